//! The queries that no single tenant's scope can answer.

#![expect(clippy::disallowed_methods)]

use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::{Db, TenantId, sql};

use crate::{AuthError, Tenant, tenants::SELECT_TENANTS};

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
