//! Themes and their versions in Postgres. Every function works within one tenant's transaction.

pub(crate) mod drafts;
pub(crate) mod learning;

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult, QueryResult, raw_sql};
use serde::Serialize;
use turnout_db::{TenantId, TenantTx};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Format, Snapshot, Source, ThemeError};

/// Which live version an edit may replace.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Expected {
    #[default]
    Anything,
    /// The theme must not exist yet.
    Absent,
    /// The theme must exist.
    Present,
    OneOf(Vec<i32>),
}

impl Expected {
    pub fn check(&self, live: Option<i32>) -> Result<(), ThemeError> {
        let holds = match self {
            Self::Anything => true,
            Self::Absent => live.is_none(),
            Self::Present => live.is_some(),
            Self::OneOf(versions) => live.is_some_and(|version| versions.contains(&version)),
        };
        holds.then_some(()).ok_or(ThemeError::Stale { live })
    }
}

/// Who changes which theme, and from what.
#[derive(Clone, Debug)]
pub struct Edit<'a> {
    pub tenant: TenantId,
    pub name: &'a str,
    pub author: String,
    pub expected: Expected,
}

#[derive(Clone, Debug, Serialize, ToSchema, FromQueryResult)]
pub struct ThemeSummary {
    pub name: String,
    pub version: i32,
    pub language: String,
    pub published_at: DateTime<Utc>,
    /// Whether the console holds changes that are not published.
    pub has_draft: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema, FromQueryResult)]
pub struct VersionSummary {
    pub version: i32,
    pub published_at: DateTime<Utc>,
    pub published_by: String,
    /// The version that a rollback brought back.
    pub restores: Option<i32>,
}

/// One version, as it was published.
#[derive(Clone, Debug)]
pub struct Stored {
    pub version: i32,
    pub source: Source,
}

/// A theme's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromQueryResult)]
pub(crate) struct Head {
    pub id: Uuid,
    pub version: i32,
}

pub(crate) async fn head(tx: &TenantTx, name: &str) -> Result<Option<Head>, ThemeError> {
    let tenant = tx.tenant().0;
    let query = raw_sql!(
        Postgres,
        "SELECT id, version FROM themes WHERE tenant_id = {tenant} AND name = {name}"
    );
    Ok(Head::find_by_statement(query).one(tx).await?)
}

pub(crate) async fn list(tx: &TenantTx) -> Result<Vec<ThemeSummary>, ThemeError> {
    let tenant = tx.tenant().0;
    let query = raw_sql!(
        Postgres,
        "SELECT name, t.version, language, published_at,
             EXISTS (SELECT FROM theme_drafts d WHERE (d.tenant_id, d.theme_id) = (t.tenant_id, t.id)) AS has_draft
         FROM themes t
         JOIN theme_versions v ON (v.tenant_id, v.theme_id, v.version) = (t.tenant_id, t.id, t.version)
         WHERE t.tenant_id = {tenant} ORDER BY name"
    );
    Ok(ThemeSummary::find_by_statement(query).all(tx).await?)
}

pub(crate) async fn versions(
    tx: &TenantTx,
    theme: Uuid,
    before: i32,
    limit: i64,
) -> Result<Vec<VersionSummary>, ThemeError> {
    let tenant = tx.tenant().0;
    let query = raw_sql!(
        Postgres,
        "SELECT version, published_at, published_by, restores FROM theme_versions
         WHERE tenant_id = {tenant} AND theme_id = {theme} AND version < {before}
         ORDER BY version DESC LIMIT {limit}"
    );
    Ok(VersionSummary::find_by_statement(query).all(tx).await?)
}

pub(crate) async fn source(tx: &TenantTx, theme: Uuid, version: i32) -> Result<Source, ThemeError> {
    let tenant = tx.tenant().0;
    let query = raw_sql!(
        Postgres,
        "SELECT is_toml, source FROM theme_versions
         WHERE tenant_id = {tenant} AND theme_id = {theme} AND version = {version}"
    );
    let row = tx
        .query_one_raw(query)
        .await?
        .ok_or(ThemeError::NoSuchVersion(version))?;
    source_in(&row)
}

fn source_in(row: &QueryResult) -> Result<Source, ThemeError> {
    let format = if row.try_get("", "is_toml")? {
        Format::Toml
    } else {
        Format::Json
    };
    Ok(Source {
        format,
        text: row.try_get("", "source")?,
    })
}

/// Counts a theme that was just added. The lock keeps two from both taking the last place.
pub(crate) async fn check_quota(tx: &TenantTx, most: u64) -> Result<(), ThemeError> {
    let tenant = tx.tenant().0;
    let lock = raw_sql!(
        Postgres,
        "SELECT pg_advisory_xact_lock(hashtextextended('themes of ' || {tenant}::text, 0))"
    );
    tx.execute_raw(lock).await?;
    let allowed = most.cast_signed();
    let surplus = raw_sql!(Postgres, "SELECT FROM themes OFFSET {allowed} LIMIT 1");
    match tx.query_one_raw(surplus).await? {
        Some(_) => Err(ThemeError::OverQuota(most)),
        None => Ok(()),
    }
}

/// Makes the next version live. The theme's row stays locked, so concurrent publishes take turns.
pub(crate) async fn append(
    tx: &TenantTx,
    edit: &Edit<'_>,
    snapshot: &Snapshot,
    source: &Source,
    restores: Option<i32>,
) -> Result<Head, ThemeError> {
    let (tenant, name, new_id) = (edit.tenant.0, edit.name, Uuid::now_v7());
    let (language, model) = (
        snapshot.document.language.as_str(),
        snapshot.embedding_model().name(),
    );
    let query = raw_sql!(
        Postgres,
        "INSERT INTO themes (tenant_id, id, name, version, language, embedding_model)
         VALUES ({tenant}, {new_id}, {name}, 1, {language}, {model})
         ON CONFLICT (tenant_id, name) DO UPDATE
         SET version = themes.version + 1, language = excluded.language, embedding_model = excluded.embedding_model
         RETURNING id, version"
    );
    let head = Head::find_by_statement(query)
        .one(tx)
        .await?
        .ok_or(ThemeError::NotFound)?;
    let Head { id, version } = head;
    edit.expected.check((id != new_id).then_some(version - 1))?;
    let (is_toml, text, author) = (
        source.format == Format::Toml,
        source.text(),
        edit.author.as_str(),
    );
    tx.execute_raw(raw_sql!(
        Postgres,
        "INSERT INTO theme_versions (tenant_id, theme_id, version, is_toml, source, published_by, restores)
         VALUES ({tenant}, {id}, {version}, {is_toml}, {text}, {author}, {restores})"
    ))
    .await?;
    Ok(head)
}

pub(crate) async fn delete(tx: &TenantTx, edit: &Edit<'_>) -> Result<(), ThemeError> {
    let (tenant, name) = (edit.tenant.0, edit.name);
    let query = raw_sql!(
        Postgres,
        "DELETE FROM themes WHERE tenant_id = {tenant} AND name = {name} RETURNING id, version"
    );
    let head = Head::find_by_statement(query)
        .one(tx)
        .await?
        .ok_or(ThemeError::NotFound)?;
    edit.expected.check(Some(head.version))
}
