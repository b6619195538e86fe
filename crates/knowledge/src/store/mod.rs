//! Documents in Postgres.
//!
//! A document has up to three *editions*, each with its own passages: the `live` one that is
//! searched, an `upload` on its way to replace it, and the `next`, which is the live text under
//! the embedding model that the theme is moving to. An unfinished edition is its own job.
//! Every write locks the library's row first, so revisions follow the order of commits.

pub(crate) mod changes;
pub(crate) mod documents;
pub(crate) mod jobs;
pub(crate) mod library;

use sea_orm::{ConnectionTrait, Statement, TryGetable, Value};
use turnout_db::{TenantTx, sql};

use crate::Key;
use crate::error::Result;

/// A statement whose `$1` and `$2` are a tenant and a theme.
fn scoped(key: Key, text: impl Into<String>, values: impl IntoIterator<Item = Value>) -> Statement {
    sql(
        text,
        [key.tenant.into(), key.theme.into()]
            .into_iter()
            .chain(values),
    )
}

/// Runs a [`scoped`] statement.
async fn execute(
    tx: &TenantTx,
    key: Key,
    text: impl Into<String>,
    values: impl IntoIterator<Item = Value>,
) -> Result<()> {
    tx.execute_raw(scoped(key, text, values)).await?;
    Ok(())
}

/// The first column of each row.
async fn column<T: TryGetable>(
    connection: &impl ConnectionTrait,
    statement: Statement,
) -> Result<Vec<T>> {
    let rows = connection.query_all_raw(statement).await?;
    Ok(rows
        .iter()
        .map(|row| row.try_get_by_index(0))
        .collect::<std::result::Result<_, _>>()?)
}
