//! A library's own row: its revision, and the move from one embedding model to another.

use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::{TenantTx, sql};

use super::{column, execute, scoped};
use crate::error::Result;
use crate::{Key, Usage};

/// How many revisions a removal is remembered for. An index further behind is loaded again.
pub(crate) const REMOVALS_KEPT: i64 = 10_000;

/// The state of a library. One that never had a document has the default.
#[derive(Clone, Debug, Default, FromQueryResult)]
pub(crate) struct Head {
    pub revision: i64,
    pub documents: i64,
    pub passages: i64,
    /// The identity of the model whose vectors are searched.
    pub model: String,
    /// That of the theme's model, which takes over once every document is embedded with it.
    pub wanted_model: String,
}

const SELECT: &str = "SELECT * FROM libraries WHERE tenant_id = $1 AND theme_id = $2";

pub(crate) async fn head(tx: &TenantTx, key: Key) -> Result<Head> {
    Ok(Head::find_by_statement(scoped(key, SELECT, []))
        .one(tx)
        .await?
        .unwrap_or_default())
}

/// Makes the library's row if there is none, and the theme still exists.
pub(crate) async fn create(tx: &TenantTx, key: Key, model: &str) -> Result<()> {
    let insert = "INSERT INTO libraries (tenant_id, theme_id, model, wanted_model)
                  SELECT tenant_id, id, $3, $3 FROM themes
                  WHERE tenant_id = $1 AND id = $2 FOR KEY SHARE ON CONFLICT DO NOTHING";
    execute(tx, key, insert, [model.into()]).await
}

/// Waits for the library's other writers. None if it has no row.
pub(crate) async fn lock(tx: &TenantTx, key: Key) -> Result<Option<Head>> {
    Ok(
        Head::find_by_statement(scoped(key, format!("{SELECT} FOR NO KEY UPDATE"), []))
            .one(tx)
            .await?,
    )
}

/// Waits for the tenant's uploads to other themes, so that two cannot both take the last room.
pub(crate) async fn take_turn_at_quota(tx: &TenantTx) -> Result<()> {
    let lock = "SELECT pg_advisory_xact_lock(hashtextextended('documents of ' || $1::text, 0))";
    tx.execute_raw(sql(lock, [tx.tenant().into()])).await?;
    Ok(())
}

pub(crate) async fn usage(tx: &TenantTx) -> Result<Usage> {
    let sum =
        "SELECT sum(documents)::bigint AS documents, sum(bytes)::bigint AS bytes FROM libraries
               WHERE tenant_id = $1 GROUP BY tenant_id";
    Ok(Usage::find_by_statement(sql(sum, [tx.tenant().into()]))
        .one(tx)
        .await?
        .unwrap_or_default())
}

pub(super) async fn add_usage(tx: &TenantTx, key: Key, added: Usage) -> Result<()> {
    let update = "UPDATE libraries SET documents = documents + $3, bytes = bytes + $4 WHERE tenant_id = $1 AND theme_id = $2";
    execute(
        tx,
        key,
        update,
        [added.documents.into(), added.bytes.into()],
    )
    .await
}

/// Moves to the next revision, with this many more passages.
pub(super) async fn revise(tx: &TenantTx, key: Key, head: &mut Head, added: i64) -> Result<()> {
    head.revision += 1;
    head.passages += added;
    let update = "UPDATE libraries SET revision = $3, passages = $4, model = $5 WHERE tenant_id = $1 AND theme_id = $2";
    execute(
        tx,
        key,
        update,
        [
            head.revision.into(),
            head.passages.into(),
            head.model.as_str().into(),
        ],
    )
    .await
}

/// Starts, redirects or calls off a move to the theme's model.
pub(crate) async fn move_to(
    tx: &TenantTx,
    key: Key,
    locked: &mut Head,
    wanted: String,
) -> Result<()> {
    if wanted == locked.wanted_model {
        return Ok(());
    }
    let update = "UPDATE libraries SET wanted_model = $3 WHERE tenant_id = $1 AND theme_id = $2";
    execute(tx, key, update, [wanted.as_str().into()]).await?;
    locked.wanted_model = wanted;
    execute(
        tx,
        key,
        "DELETE FROM editions WHERE tenant_id = $1 AND theme_id = $2 AND role = 'next'",
        [],
    )
    .await?;
    queue_next(tx, key, locked, None).await?;
    switch_if_ready(tx, key, locked).await
}

/// During a move, queues one live document, or all of them, for the wanted model.
pub(super) async fn queue_next(
    tx: &TenantTx,
    key: Key,
    head: &Head,
    document: Option<&str>,
) -> Result<()> {
    if head.model != head.wanted_model {
        let insert = "INSERT INTO editions (tenant_id, theme_id, document_id, role, stage, model, details, format, content)
                      SELECT tenant_id, theme_id, document_id, 'next', 'split', $3, details, format, content FROM editions
                      WHERE tenant_id = $1 AND theme_id = $2 AND role = 'live' AND ($4::text IS NULL OR document_id = $4)";
        execute(
            tx,
            key,
            insert,
            [head.wanted_model.as_str().into(), document.into()],
        )
        .await?;
    }
    Ok(())
}

/// Ends a move, if every document has been embedded with the wanted model.
pub(super) async fn switch_if_ready(tx: &TenantTx, key: Key, head: &mut Head) -> Result<()> {
    const HERE: &str = "tenant_id = $1 AND theme_id = $2";
    let unfinished = format!(
        "SELECT 1 FROM editions WHERE {HERE} AND role = 'next' AND stage <> 'done' LIMIT 1"
    );
    if head.model == head.wanted_model
        || tx
            .query_one_raw(scoped(key, unfinished, []))
            .await?
            .is_some()
    {
        return Ok(());
    }
    execute(
        tx,
        key,
        format!("DELETE FROM editions WHERE {HERE} AND role = 'live'"),
        [],
    )
    .await?;
    let promote = format!(
        "UPDATE editions SET role = 'live', revision = $3 WHERE {HERE} AND role = 'next' RETURNING total"
    );
    let totals: Vec<i32> = column(tx, scoped(key, promote, [(head.revision + 1).into()])).await?;
    // Uploads under way were split for the old model.
    let restart = format!(
        "WITH restarted AS (
             UPDATE editions SET model = $3, stage = CASE stage WHEN 'read' THEN 'read' ELSE 'split' END,
                                 total = 0, embedded = 0, lease = NULL, attempts = 0, due_at = now()
             WHERE {HERE} AND role = 'upload' RETURNING id)
         DELETE FROM passages WHERE tenant_id = $1 AND edition_id IN (SELECT id FROM restarted)"
    );
    execute(tx, key, restart, [head.wanted_model.as_str().into()]).await?;
    head.model.clone_from(&head.wanted_model);
    head.passages = 0;
    revise(tx, key, head, totals.into_iter().map(i64::from).sum()).await
}
