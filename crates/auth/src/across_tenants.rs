//! The queries that no single tenant's scope can answer.

#![expect(clippy::disallowed_methods)]

use aws_lc_rs::digest::Digest;
use sea_orm::{ConnectionTrait, FromQueryResult, Statement, TryGetable};
use turnout_db::{Db, TenantId, sql};

use crate::{AuthError, Realm, Tenant, members::Candidate, tenants::SELECT_TENANTS};

pub(crate) async fn tenants(db: &Db) -> Result<Vec<Tenant>, AuthError> {
    let query = Tenant::find_by_statement(sql(SELECT_TENANTS, []));
    Ok(query.all(db.across_tenants()).await?)
}

/// The tenants that accept the tokens of this issuer, for any of these audiences.
pub(crate) async fn trusting(
    db: &Db,
    issuer: &str,
    audiences: &[String],
) -> Result<Vec<TenantId>, AuthError> {
    let query = sql(
        "SELECT tenant_id FROM identity_providers WHERE issuer = $1 AND audience = ANY ($2)",
        [issuer.into(), audiences.to_vec().into()],
    );
    column(db, query).await
}

/// The audiences under which the other tenants accept this issuer's tokens.
pub(crate) async fn other_audiences(
    db: &Db,
    issuer: &str,
    tenant: TenantId,
) -> Result<Vec<String>, AuthError> {
    let query = "SELECT audience FROM identity_providers WHERE issuer = $1 AND tenant_id <> $2";
    column(db, sql(query, [issuer.into(), tenant.into()])).await
}

async fn column<T: TryGetable>(db: &Db, query: Statement) -> Result<Vec<T>, AuthError> {
    let rows = db.across_tenants().query_all_raw(query).await?;
    rows.iter()
        .map(|row| Ok(row.try_get_by_index(0)?))
        .collect()
}

pub(crate) async fn any_lists_origin(db: &Db, origin: &str) -> Result<bool, AuthError> {
    let query = sql(
        "SELECT 1 FROM tenants WHERE $1 = ANY (origins) LIMIT 1",
        [origin.into()],
    );
    Ok(db.across_tenants().query_one_raw(query).await?.is_some())
}

/// The installation's sealed key. At the first start, `fresh` becomes it.
pub(crate) async fn sealed_key(db: &Db, fresh: Vec<u8>) -> Result<Vec<u8>, AuthError> {
    let first_or_stored = sql(
        "INSERT INTO installation (sealed_key) VALUES ($1)
         ON CONFLICT (singleton) DO UPDATE SET singleton = true RETURNING sealed_key",
        [fresh.into()],
    );
    let row = db.across_tenants().query_one_raw(first_or_stored).await?;
    Ok(row
        .ok_or(sea_orm::DbErr::RecordNotInserted)?
        .try_get_by_index(0)?)
}

pub(crate) async fn replace_sealed_key(db: &Db, sealed: Vec<u8>) -> Result<(), AuthError> {
    let update = sql("UPDATE installation SET sealed_key = $1", [sealed.into()]);
    db.across_tenants().execute_raw(update).await?;
    Ok(())
}

/// The memberships of an address in one realm, or else in every tenant.
pub(crate) async fn candidates(
    db: &Db,
    email: &str,
    realm: Option<Realm>,
) -> Result<Vec<Candidate>, AuthError> {
    let query = Candidate::find_by_statement(sql(
        "SELECT tenant_id, coalesce(name, '') AS tenant_name, members.id, password
         FROM members LEFT JOIN tenants ON tenants.id = tenant_id
         WHERE email = $1 AND password IS NOT NULL AND tenant_id = coalesce($2, real_tenant_id)
         ORDER BY signed_in_at DESC LIMIT 20",
        [email.into(), realm.map(|realm| realm.id().0).into()],
    ));
    Ok(query.all(db.across_tenants()).await?)
}

/// Counts an attempt to sign in, and returns how many this quarter of an hour has seen.
pub(crate) async fn count_attempt(db: &Db, address: &Digest) -> Result<i32, sea_orm::DbErr> {
    let sweep = "DELETE FROM sign_in_attempts WHERE since < now() - interval '15 minutes'";
    db.across_tenants().execute_unprepared(sweep).await?;
    let count = sql(
        "INSERT INTO sign_in_attempts AS old (address_hash) VALUES ($1)
         ON CONFLICT (address_hash) DO UPDATE SET attempts = old.attempts + 1 RETURNING attempts",
        [address.as_ref().into()],
    );
    let row = db.across_tenants().query_one_raw(count).await?;
    row.ok_or(sea_orm::DbErr::RecordNotInserted)?
        .try_get_by_index(0)
}

pub(crate) async fn forgive_attempt(db: &Db, address: &Digest) -> Result<(), sea_orm::DbErr> {
    let update = "UPDATE sign_in_attempts SET attempts = attempts - 1 WHERE address_hash = $1";
    let update = sql(update, [address.as_ref().into()]);
    db.across_tenants().execute_raw(update).await.map(drop)
}
