//! This crate's one query that sees every tenant.

use sqlx::PgPool;
use uuid::Uuid;

use crate::{DbError, TenantId};

pub(crate) async fn revisions(
    pool: &PgPool,
) -> Result<impl Iterator<Item = (TenantId, i64)>, DbError> {
    let query = sqlx::query_as("SELECT id, revision FROM tenants");
    let rows: Vec<(Uuid, i64)> = query.fetch_all(pool).await?;
    Ok(rows
        .into_iter()
        .map(|(id, revision)| (TenantId(id), revision)))
}
