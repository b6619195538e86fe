//! The shared handle on the database.

use std::{sync::Arc, time::Duration};

use sea_orm::{DatabaseConnection, SqlxPostgresConnector, TransactionTrait};
use sqlx::{
    ConnectOptions, Connection, Executor,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use crate::{DbError, SetupError, TenantId, TenantTx, revisions::Revisions, setup, shares::Shares};

/// How long a query waits for a connection before the database counts as unreachable.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);

/// Frees the locks of a replica that vanished in mid-transaction, which TCP takes hours to notice.
const END_ABANDONED: &str = "SET idle_in_transaction_session_timeout = '60s'";

/// Cheap to clone: clones share one pool.
#[derive(Clone)]
pub struct Db(Arc<Shared>);

struct Shared {
    pool: DatabaseConnection,
    tenant_role: String,
    revisions: Arc<Revisions>,
    shares: Shares,
    _following: AbortOnDropHandle<()>,
}

impl Db {
    /// Connects, and brings the schema up to date. One of the `connections` listens for changes.
    pub async fn connect(url: &str, connections: u32) -> Result<Self, SetupError> {
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(SetupError::NotPostgres);
        }
        let options: PgConnectOptions = url.parse().map_err(SetupError::Connect)?;
        // PgBouncer refuses `extra_float_digits`, which Postgres 12 and later do not need.
        let options = options.disable_statement_logging().extra_float_digits(None);
        // A pool retries in silence and then reports a time-out; one connection tells the cause.
        let first = options.connect().await.map_err(SetupError::Connect)?;
        first.close().await.map_err(SetupError::Connect)?;

        let sqlx_pool = PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .after_connect(|connection, _| {
                Box::pin(async { connection.execute(END_ABANDONED).await.map(drop) })
            })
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
            shares: Shares::of(connections as usize),
            _following: AbortOnDropHandle::new(following),
        })))
    }

    /// Begins a transaction that can read and write this tenant's rows, and no others.
    pub async fn tenant(&self, tenant: TenantId) -> Result<TenantTx, DbError> {
        let begin = async {
            (
                self.0.shares.tenant(tenant).await,
                self.0.pool.begin().await,
            )
        };
        let (turn, tx) = in_time(begin).await?;
        TenantTx::enter(
            tx?,
            &self.0.tenant_role,
            tenant,
            self.0.revisions.clone(),
            turn,
        )
        .await
    }

    /// Runs the look-up of a credential that may be made up, which anyone can ask for.
    pub async fn for_a_stranger<T, E: From<DbError>>(
        &self,
        look_up: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        let in_turn = async {
            let _turn = self.0.shares.stranger().await;
            look_up.await
        };
        in_time(in_turn).await?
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

async fn in_time<T>(wait: impl Future<Output = T>) -> Result<T, DbError> {
    let outcome = timeout(ACQUIRE_TIMEOUT, wait).await;
    outcome.map_err(|_| sqlx::Error::PoolTimedOut.into())
}
