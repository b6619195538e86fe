//! The queries that look at every tenant: finding work, and following revisions.

use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::{Db, sql};
use turnout_embed::Model;
use uuid::Uuid;

use crate::Key;
use crate::error::Result;
use crate::store::jobs::{Job, LEASE_SECONDS};
use crate::store::library::Head;

#[expect(
    clippy::disallowed_methods,
    reason = "this is the crate's module for it"
)]
fn connection(db: &Db) -> &impl ConnectionTrait {
    db.across_tenants()
}

fn key(row: &sea_orm::QueryResult) -> Result<Key> {
    Ok(Key {
        tenant: row.try_get("", "tenant_id")?,
        theme: row.try_get("", "theme_id")?,
    })
}

pub(crate) async fn heads(db: &Db, keys: &[Key]) -> Result<Vec<(Key, Head)>> {
    let (tenants, themes): (Vec<Uuid>, Vec<Uuid>) =
        keys.iter().map(|key| (key.tenant.0, key.theme)).unzip();
    let query = "SELECT * FROM libraries WHERE (tenant_id, theme_id) IN (SELECT * FROM unnest($1::uuid[], $2::uuid[]))";
    let rows = connection(db)
        .query_all_raw(sql(query, [tenants.into(), themes.into()]))
        .await?;
    rows.iter()
        .map(|row| Ok((key(row)?, Head::from_query_result(row, "")?)))
        .collect()
}

/// The libraries whose theme now has another embedding model, with that model's identity.
pub(crate) async fn with_a_new_model(db: &Db, models: &[Model]) -> Result<Vec<(Key, String)>> {
    let query = "SELECT l.tenant_id, l.theme_id, m.identity FROM libraries l
                 JOIN themes t ON (t.tenant_id, t.id) = (l.tenant_id, l.theme_id)
                 JOIN unnest($1::text[], $2::text[]) AS m (name, identity) ON m.name = t.embedding_model
                 WHERE l.wanted_model <> m.identity";
    let (names, identities): (Vec<_>, Vec<_>) = models
        .iter()
        .map(|model| (model.name().to_owned(), model.identity().to_owned()))
        .unzip();
    let rows = connection(db)
        .query_all_raw(sql(query, [names.into(), identities.into()]))
        .await?;
    rows.iter()
        .map(|row| Ok((key(row)?, row.try_get("", "identity")?)))
        .collect()
}

/// Whether unfinished work needs a model.
pub(crate) async fn is_needed(db: &Db, model: &str) -> Result<bool> {
    let query = "SELECT 1 FROM editions WHERE stage <> 'done' AND model = $1 LIMIT 1";
    Ok(connection(db)
        .query_one_raw(sql(query, [model.into()]))
        .await?
        .is_some())
}

/// Leases the most pressing job of the first tenant that has one, strictly between `after` and `before`.
/// Only reading can go ahead with a model that is not `ready`.
pub(crate) async fn claim(
    db: &Db,
    after: Uuid,
    before: Uuid,
    ready: Vec<String>,
) -> Result<Option<Job>> {
    let query = "UPDATE editions
                 SET lease = gen_random_uuid(), due_at = now() + make_interval(secs => $4), attempts = attempts + 1
                 WHERE (tenant_id, id) = (
                     SELECT tenant_id, id FROM editions
                     WHERE stage <> 'done' AND due_at <= now() AND tenant_id > $1 AND tenant_id < $2
                       AND (stage = 'read' OR model = ANY($3))
                     ORDER BY tenant_id, role DESC, due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
                 RETURNING tenant_id AS tenant, theme_id AS theme, document_id AS document, id, lease, role, stage,
                           model, attempts, details";
    let statement = sql(
        query,
        [
            after.into(),
            before.into(),
            ready.into(),
            LEASE_SECONDS.into(),
        ],
    );
    Ok(Job::find_by_statement(statement)
        .one(connection(db))
        .await?)
}

/// The work that every tenant's documents still need.
#[derive(Debug, Default, FromQueryResult)]
pub struct Backlog {
    pub documents: i64,
    pub passages: i64,
}

impl crate::Knowledge {
    pub async fn backlog(&self) -> Result<Backlog> {
        let query = "SELECT count(*) AS documents, coalesce(sum(total - embedded), 0) AS passages
                     FROM editions WHERE stage <> 'done'";
        let backlog = Backlog::find_by_statement(sql(query, [])).one(connection(&self.db));
        Ok(backlog.await?.unwrap_or_default())
    }
}
