//! Documents as their owner sees them: sent, listed and deleted.

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::TenantTx;

use super::library::{self, Head, REMOVALS_KEPT};
use super::{column, execute, scoped};
use crate::error::{KnowledgeError, Result};
use crate::{Details, Failure, Key, Page, Upload, Usage};

const THIS: &str = "tenant_id = $1 AND theme_id = $2 AND document_id = $3";

const SELECT: &str = "
    SELECT d.document_id AS id, d.size, d.failure, d.updated_at, coalesce(u.details, l.details, d.details) AS details,
           l.total AS passages, u.stage, u.model, u.total, u.embedded
    FROM documents d
    LEFT JOIN editions l ON (l.tenant_id, l.theme_id, l.document_id, l.role) = (d.tenant_id, d.theme_id, d.document_id, 'live')
    LEFT JOIN editions u ON (u.tenant_id, u.theme_id, u.document_id, u.role) = (d.tenant_id, d.theme_id, d.document_id, 'upload')
    WHERE d.tenant_id = $1 AND d.theme_id = $2";

/// A document, with its live edition's size and its upload's progress.
#[derive(FromQueryResult)]
pub(crate) struct Row {
    pub id: String,
    pub size: i64,
    pub failure: Option<Failure>,
    pub updated_at: DateTime<Utc>,
    pub details: Details,
    pub passages: Option<i32>,
    pub stage: Option<String>,
    pub model: Option<String>,
    pub total: Option<i32>,
    pub embedded: Option<i32>,
}

pub(crate) async fn get(tx: &TenantTx, key: Key, id: &str) -> Result<Row> {
    let statement = scoped(key, format!("{SELECT} AND d.document_id = $3"), [id.into()]);
    Row::find_by_statement(statement)
        .one(tx)
        .await?
        .ok_or(KnowledgeError::NoDocument)
}

/// One row more than the page holds, if there is a next page.
pub(crate) async fn list(tx: &TenantTx, key: Key, page: &Page) -> Result<Vec<Row>> {
    let select = format!(
        "{SELECT} AND d.document_id > $3 AND (d.failure IS NOT NULL OR NOT $4) ORDER BY d.document_id LIMIT $5"
    );
    let values = [
        page.after.as_str().into(),
        page.failed.into(),
        (page.limit as i64 + 1).into(),
    ];
    Ok(Row::find_by_statement(scoped(key, select, values))
        .all(tx)
        .await?)
}

/// How many uploads are under way, and how many documents wait for another model.
pub(crate) async fn unfinished(tx: &TenantTx, key: Key) -> Result<(i64, i64)> {
    let count =
        "SELECT count(*) FILTER (WHERE role = 'upload'), count(*) FILTER (WHERE role = 'next')
                 FROM editions WHERE tenant_id = $1 AND theme_id = $2 AND stage <> 'done'";
    let row = tx.query_one_raw(scoped(key, count, [])).await?;
    Ok(row
        .map(|row| row.try_get_many_by_index())
        .transpose()?
        .unwrap_or_default())
}

/// Notes that a file was sent, and returns what it adds to the tenant's usage.
pub(crate) async fn record(
    tx: &TenantTx,
    key: Key,
    id: &str,
    details: &Details,
    size: i64,
) -> Result<Usage> {
    let select = format!("SELECT size FROM documents WHERE {THIS}");
    let before: Option<i64> = column(tx, scoped(key, select, [id.into()])).await?.pop();
    let upsert = "INSERT INTO documents (tenant_id, theme_id, document_id, details, size) VALUES ($1, $2, $3, $4, $5)
                  ON CONFLICT (tenant_id, theme_id, document_id)
                  DO UPDATE SET details = $4, size = $5, failure = NULL, updated_at = now()";
    execute(
        tx,
        key,
        upsert,
        [id.into(), details.clone().into(), size.into()],
    )
    .await?;
    let added = Usage {
        documents: before.is_none().into(),
        bytes: size - before.unwrap_or_default(),
    };
    library::add_usage(tx, key, added).await?;
    Ok(added)
}

/// Queues an upload, in place of any that is under way.
pub(crate) async fn queue(
    tx: &TenantTx,
    key: Key,
    head: &Head,
    id: &str,
    upload: Upload,
) -> Result<()> {
    drop_upload(tx, key, id).await?;
    let insert = "INSERT INTO editions (tenant_id, theme_id, document_id, role, stage, model, details, format, content)
                  VALUES ($1, $2, $3, 'upload', 'read', $4, $5, $6, $7)";
    let format = upload.format.media_type();
    let values = [
        id.into(),
        head.model.as_str().into(),
        upload.details.into(),
        format.into(),
        upload.content.into(),
    ];
    execute(tx, key, insert, values).await
}

/// Gives the upload up. The live edition stays.
pub(crate) async fn fail(tx: &TenantTx, key: Key, id: &str, failure: &Failure) -> Result<()> {
    let select = format!("SELECT live_size - size FROM documents WHERE {THIS}");
    let bytes = column(tx, scoped(key, select, [id.into()]))
        .await?
        .pop()
        .unwrap_or_default();
    library::add_usage(
        tx,
        key,
        Usage {
            documents: 0,
            bytes,
        },
    )
    .await?;
    let update = format!("UPDATE documents SET failure = $4, size = live_size WHERE {THIS}");
    execute(tx, key, update, [id.into(), failure.clone().into()]).await?;
    drop_upload(tx, key, id).await
}

async fn drop_upload(tx: &TenantTx, key: Key, id: &str) -> Result<()> {
    execute(
        tx,
        key,
        format!("DELETE FROM editions WHERE {THIS} AND role = 'upload'"),
        [id.into()],
    )
    .await
}

/// Makes the finished upload the live edition.
pub(super) async fn publish(tx: &TenantTx, key: Key, head: &mut Head, id: &str) -> Result<()> {
    let replaced = get(tx, key, id).await?;
    let added = replaced.total.unwrap_or_default() - replaced.passages.unwrap_or_default();
    execute(
        tx,
        key,
        format!("DELETE FROM editions WHERE {THIS} AND role <> 'upload'"),
        [id.into()],
    )
    .await?;
    library::revise(tx, key, head, added.into()).await?;
    let promote = format!(
        "WITH sized AS (UPDATE documents SET live_size = size WHERE {THIS})
         UPDATE editions SET role = 'live', revision = $4 WHERE {THIS}"
    );
    execute(tx, key, promote, [id.into(), head.revision.into()]).await?;
    library::queue_next(tx, key, head, Some(id)).await
}

pub(crate) async fn delete(tx: &TenantTx, key: Key, head: &mut Head, id: &str) -> Result<()> {
    let Row { passages, size, .. } = get(tx, key, id).await?;
    library::add_usage(
        tx,
        key,
        Usage {
            documents: -1,
            bytes: -size,
        },
    )
    .await?;
    execute(
        tx,
        key,
        format!("DELETE FROM documents WHERE {THIS}"),
        [id.into()],
    )
    .await?;
    if let Some(passages) = passages {
        library::revise(tx, key, head, -i64::from(passages)).await?;
        let note = "WITH forgotten AS (DELETE FROM removals WHERE tenant_id = $1 AND theme_id = $2 AND revision < $5)
                    INSERT INTO removals (tenant_id, theme_id, document_id, revision) VALUES ($1, $2, $3, $4)";
        execute(
            tx,
            key,
            note,
            [
                id.into(),
                head.revision.into(),
                (head.revision - REMOVALS_KEPT).into(),
            ],
        )
        .await?;
    }
    library::switch_if_ready(tx, key, head).await
}
