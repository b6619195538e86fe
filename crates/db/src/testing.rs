//! Real databases for tests: one Postgres for the test process, and a clone of a migrated template
//! for each test, so that all run in parallel. Everything is deleted when the process ends.

#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::{
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use sea_orm::{ConnectionTrait, SqlxPostgresConnector};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tokio::sync::OnceCell;
use uuid::Uuid;

use crate::{Db, TenantId, embedded::Postgres, setup, sql};

const SETTINGS: &[&str] = &["fsync=off", "full_page_writes=off", "max_connections=500"];
/// Statics are never dropped, so a shell waits for this process and its Postgres to end.
const JANITOR: &str =
    r#"read -r _; while [ -e "$0/postgres/data/postmaster.pid" ]; do sleep 1; done; rm -rf "$0""#;

/// A migrated database of the test's own.
pub struct TestDb {
    pub db: Db,
    pub url: String,
}

impl TestDb {
    pub async fn new() -> Self {
        Self::connect(migrated_database().await).await
    }

    /// Another pool on the same database, as a second server would have.
    pub async fn replica(&self) -> Self {
        Self::connect(self.url.clone()).await
    }

    /// Adds a tenant.
    pub async fn tenant(&self) -> TenantId {
        let tenant = TenantId::random();
        let tx = self.db.tenant(tenant).await.unwrap();
        let insert = sql(
            "INSERT INTO tenants (id, name) VALUES ($1, 'Test')",
            [tenant.into()],
        );
        tx.execute_raw(insert).await.unwrap();
        tx.commit_change().await.unwrap();
        tenant
    }

    async fn connect(url: String) -> Self {
        Self {
            db: Db::connect(&url, 10).await.unwrap(),
            url,
        }
    }
}

/// The URL of a new, migrated database, as its superuser.
pub async fn migrated_database() -> String {
    let postgres = shared_postgres().await;
    let name = format!("test_{}", Uuid::new_v4().simple());
    let create = format!("CREATE DATABASE {name} TEMPLATE turnout");
    execute(&postgres.url_of("postgres"), &create).await;
    postgres.url_of(&name)
}

/// Runs statements on a connection of their own.
pub async fn execute(url: &str, statements: &str) {
    let mut connection = PgConnection::connect(url).await.unwrap();
    connection.execute(AssertSqlSafe(statements)).await.unwrap();
    connection.close().await.unwrap();
}

async fn shared_postgres() -> &'static Postgres {
    static SHARED: OnceCell<(Postgres, Child)> = OnceCell::const_new();
    let start = async || {
        let folder = tempfile::TempDir::with_prefix("turnout-test-")
            .unwrap()
            .keep();
        let janitor = Command::new("/bin/sh")
            .args(["-c", JANITOR])
            .arg(&folder)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let postgres = Postgres::start_with(&folder, SETTINGS).await.unwrap();
        let pool = sqlx::PgPool::connect(&postgres.url()).await.unwrap();
        let template = SqlxPostgresConnector::from_sqlx_postgres_pool(pool);
        setup::migrate(&template).await.unwrap();
        template.close().await.unwrap();
        (postgres, janitor)
    };
    &SHARED.get_or_init(start).await.0
}
