//! What a database needs before it serves: the schema, and roles with the right grants.

use sea_orm::{ConnectionTrait, DatabaseConnection, DbErr, TransactionTrait, TryGetable};
use sea_orm_migration::MigratorTrait;
use sqlx::ConnectOptions;
use turnout_migrations::Migrator;
use uuid::Uuid;

use crate::{DbError, sql};

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("the database URL must look like postgres://user:password@host/database")]
    NotPostgres,
    #[error("cannot connect to the database: {0}")]
    Connect(sqlx::Error),
    #[error(
        "tenants are isolated through a plain role, which this database user cannot set up \
         ({cause}).\nRun this as a Postgres administrator, then start again:\n\n{sql}\n"
    )]
    Role { sql: String, cause: DbErr },
    #[error(transparent)]
    Db(#[from] DbError),
}

impl From<DbErr> for SetupError {
    fn from(error: DbErr) -> Self {
        Self::Db(error.into())
    }
}

/// Applies the missing migrations, and returns the role that tenant transactions take.
pub(crate) async fn migrate(pool: &DatabaseConnection) -> Result<String, SetupError> {
    // Replicas that start together take turns, and the later ones find nothing to do.
    let tx = pool.begin().await?;
    tx.execute_unprepared(
        "SET LOCAL client_min_messages = warning;
         SELECT pg_advisory_xact_lock(hashtext('turnout migrations'))",
    )
    .await?;
    let role = tenant_role(&tx).await?;
    Migrator::up(&tx, None).await?;
    grant_isolated_tables(&tx, &role).await?;
    tx.commit().await?;
    Ok(role)
}

/// Roles belong to the whole server. This one is named after the login, so that two installations
/// on one server gain no right on each other's tables.
async fn tenant_role(tx: &sea_orm::DatabaseTransaction) -> Result<String, SetupError> {
    let login: String = value(tx, "SELECT current_user::text", []).await?;
    let role = format!("{login}_tenant");
    let take_role = format!("SET LOCAL ROLE {}", quoted(&role));
    // A savepoint, rolled back whatever the outcome.
    let attempt = tx.begin().await?;
    let usable = attempt.execute_unprepared(&take_role).await.is_ok();
    attempt.rollback().await?;
    if usable {
        return Ok(role);
    }

    let mut sql = format!("GRANT {} TO {};", quoted(&role), quoted(&login));
    if !role_exists(tx, &role).await? {
        sql = format!("CREATE ROLE {} NOLOGIN;\n{sql}", quoted(&role));
    }
    match tx.execute_unprepared(&sql).await {
        Ok(_) => Ok(role),
        Err(cause) => Err(SetupError::Role { sql, cause }),
    }
}

/// Done at each start and not in the migrations, so that a dump restores under any login.
async fn grant_isolated_tables(tx: &impl ConnectionTrait, role: &str) -> Result<(), DbErr> {
    let missing = "
        SELECT coalesce(string_agg(statement, ';'), '') FROM (
            SELECT format('GRANT USAGE ON SCHEMA %I TO %I', current_schema(), $1)
            WHERE NOT has_schema_privilege($1::name, current_schema(), 'USAGE')
            UNION ALL
            SELECT format('GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO %I', polrelid::regclass, $1)
            FROM pg_policy
            WHERE polname = 'own_rows' AND pg_table_is_visible(polrelid)
              AND NOT has_table_privilege($1::name, polrelid, 'SELECT')
        ) AS grants (statement)";
    let grants: String = value(tx, missing, [role]).await?;
    tx.execute_unprepared(&grants).await.map(drop)
}

pub(crate) async fn side_database(
    pool: &DatabaseConnection,
    suffix: &str,
) -> Result<String, DbError> {
    let main: String = value(pool, "SELECT current_database()::text", []).await?;
    let name = format!("{main}_{suffix}");
    let (identifier, password) = (quoted(&name), Uuid::new_v4().simple().to_string());

    let verb = if role_exists(pool, &name).await? {
        "ALTER"
    } else {
        "CREATE"
    };
    pool.execute_unprepared(&format!(
        "{verb} ROLE {identifier} LOGIN PASSWORD '{password}'"
    ))
    .await?;
    let exists = "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)";
    if !value::<bool, 1>(pool, exists, [&name]).await? {
        // One at a time: CREATE DATABASE refuses the transaction that a batch would open.
        for statement in [
            format!("GRANT {identifier} TO current_user"),
            format!("CREATE DATABASE {identifier} OWNER {identifier}"),
            format!("REVOKE ALL ON DATABASE {identifier} FROM PUBLIC"),
        ] {
            pool.execute_unprepared(&statement).await?;
        }
    }
    let options = pool.get_postgres_connection_pool().connect_options();
    let options = (*options).clone().username(&name).password(&password);
    let mut url = options.database(&name).to_url_lossy();
    // The other parameters are sqlx's own, and the tools that get this URL refuse them.
    let is_sslmode = |pair: &&str| pair.starts_with("sslmode=");
    let query = url.query().unwrap_or_default().to_owned();
    url.set_query(query.split('&').find(is_sslmode));
    Ok(url.into())
}

async fn role_exists(db: &impl ConnectionTrait, role: &str) -> Result<bool, DbErr> {
    let exists = "SELECT EXISTS (SELECT FROM pg_roles WHERE rolname = $1)";
    value(db, exists, [role]).await
}

/// The one value of a query that always returns a row.
async fn value<T: TryGetable, const N: usize>(
    db: &impl ConnectionTrait,
    query: &str,
    texts: [&str; N],
) -> Result<T, DbErr> {
    let row = db.query_one_raw(sql(query, texts.map(Into::into))).await?;
    row.ok_or_else(|| DbErr::RecordNotFound(query.into()))?
        .try_get_by_index(0)
}

fn quoted(identifier: &str) -> String {
    format!("\"{}\"", identifier.replace('"', "\"\""))
}
