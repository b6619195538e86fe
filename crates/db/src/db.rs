//! The shared handle on the database.

use std::{sync::Arc, time::Duration};

use sea_orm::{DatabaseConnection, SqlxPostgresConnector, TransactionTrait};
use sqlx::{
    ConnectOptions, Connection,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use tokio_util::task::AbortOnDropHandle;

use crate::{DbError, SetupError, TenantId, TenantTx, revisions::Revisions, setup};

/// How long a query waits for a connection before the database counts as unreachable.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);

/// Cheap to clone: clones share one pool.
#[derive(Clone)]
pub struct Db(Arc<Shared>);

struct Shared {
    pool: DatabaseConnection,
    tenant_role: String,
    revisions: Arc<Revisions>,
    _following: AbortOnDropHandle<()>,
}

impl Db {
    /// Connects, and brings the schema up to date. One of the `connections` listens for changes.
    pub async fn connect(url: &str, connections: u32) -> Result<Self, SetupError> {
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(SetupError::NotPostgres);
        }
        let options: PgConnectOptions = url.parse().map_err(SetupError::Connect)?;
        let options = options.disable_statement_logging();
        // A pool retries in silence and then reports a time-out; one connection tells the cause.
        let first = options.connect().await.map_err(SetupError::Connect)?;
        first.close().await.map_err(SetupError::Connect)?;

        let sqlx_pool = PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .connect_lazy_with(options);
        let pool = SqlxPostgresConnector::from_sqlx_postgres_pool(sqlx_pool.clone());
        let tenant_role = setup::migrate(&pool).await?;

        let revisions = Arc::new(Revisions::default());
        revisions.poll(&sqlx_pool).await?;
        let following = tokio::spawn(revisions.clone().follow(sqlx_pool));
        Ok(Self(Arc::new(Shared {
            pool,
            tenant_role,
            revisions,
            _following: AbortOnDropHandle::new(following),
        })))
    }

    /// Begins a transaction that can read and write this tenant's rows, and no others.
    pub async fn tenant(&self, tenant: TenantId) -> Result<TenantTx, DbError> {
        let tx = self.0.pool.begin().await?;
        TenantTx::enter(tx, &self.0.tenant_role, tenant, self.0.revisions.clone()).await
    }

    /// The pool itself, which row-level security does not restrain. A lint keeps its uses inside
    /// each crate's `across_tenants` module.
    pub fn across_tenants(&self) -> &DatabaseConnection {
        &self.0.pool
    }

    /// A number, read from memory, that differs after each [`TenantTx::commit_change`] on any
    /// replica. Compare it for equality only.
    pub fn revision(&self, tenant: TenantId) -> i64 {
        self.0.revisions.of(tenant)
    }

    /// How long ago the database last answered the check for changes, which runs every 2 seconds.
    pub fn silence(&self) -> Duration {
        self.0.revisions.silence()
    }

    /// Makes sure that a database named after this one and `suffix` exists on the same server,
    /// and returns its URL. The URL's role owns that database, and has no right in this one.
    pub async fn side_database(&self, suffix: &str) -> Result<String, DbError> {
        setup::side_database(&self.0.pool, suffix).await
    }
}
