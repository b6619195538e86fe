//! The one saved draft that a theme may have.

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult, raw_sql};
use turnout_db::TenantTx;
use uuid::Uuid;

use super::source_in;
use crate::{Format, Source, ThemeError};

/// The last save of a draft.
#[derive(Clone, Debug, FromQueryResult)]
pub struct Saved {
    pub saved_by: String,
    pub saved_at: DateTime<Utc>,
    /// The version that was live at the draft's first save.
    pub base_version: i32,
}

/// Makes the theme's other editors wait until the transaction ends.
pub(crate) async fn lock(tx: &TenantTx, name: &str) -> Result<(), ThemeError> {
    let tenant = tx.tenant().0;
    tx.execute_raw(raw_sql!(
        Postgres,
        "SELECT FROM themes WHERE tenant_id = {tenant} AND name = {name} FOR NO KEY UPDATE"
    ))
    .await?;
    Ok(())
}

pub(crate) async fn get(tx: &TenantTx, theme: Uuid) -> Result<Option<(Source, Saved)>, ThemeError> {
    let tenant = tx.tenant().0;
    let query = raw_sql!(
        Postgres,
        "SELECT * FROM theme_drafts WHERE tenant_id = {tenant} AND theme_id = {theme}"
    );
    let Some(row) = tx.query_one_raw(query).await? else {
        return Ok(None);
    };
    Ok(Some((
        source_in(&row)?,
        Saved::from_query_result(&row, "")?,
    )))
}

pub(crate) async fn put(
    tx: &TenantTx,
    theme: Uuid,
    source: &Source,
    author: &str,
) -> Result<(), ThemeError> {
    let (tenant, is_toml, text) = (tx.tenant().0, source.format == Format::Toml, source.text());
    tx.execute_raw(raw_sql!(
        Postgres,
        "INSERT INTO theme_drafts (tenant_id, theme_id, base_version, source, is_toml, saved_by)
         SELECT tenant_id, id, version, {text}, {is_toml}, {author} FROM themes
         WHERE tenant_id = {tenant} AND id = {theme}
         ON CONFLICT (tenant_id, theme_id) DO UPDATE SET source = excluded.source,
             is_toml = excluded.is_toml, saved_by = excluded.saved_by, saved_at = excluded.saved_at"
    ))
    .await?;
    Ok(())
}

pub(crate) async fn delete(tx: &TenantTx, theme: Uuid) -> Result<(), ThemeError> {
    let tenant = tx.tenant().0;
    tx.execute_raw(raw_sql!(
        Postgres,
        "DELETE FROM theme_drafts WHERE tenant_id = {tenant} AND theme_id = {theme}"
    ))
    .await?;
    Ok(())
}

/// Ends the draft if it is the text being published. One that was saved again meanwhile stays.
pub(crate) async fn delete_if_published(
    tx: &TenantTx,
    theme: Uuid,
    published: &Source,
) -> Result<(), ThemeError> {
    let (tenant, text) = (tx.tenant().0, published.text());
    tx.execute_raw(raw_sql!(
        Postgres,
        "DELETE FROM theme_drafts WHERE tenant_id = {tenant} AND theme_id = {theme} AND source = {text}"
    ))
    .await?;
    Ok(())
}
