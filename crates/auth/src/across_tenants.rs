//! The queries that no single tenant's scope can answer.

#![expect(clippy::disallowed_methods)]

use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::{Db, TenantId, sql};
use uuid::Uuid;

use crate::{AuthError, Tenant, Vault, tenants::SELECT_TENANTS};

pub(crate) async fn tenants(db: &Db) -> Result<Vec<Tenant>, AuthError> {
    let query = Tenant::find_by_statement(sql(SELECT_TENANTS, []));
    Ok(query.all(db.across_tenants()).await?)
}

/// The first start leaves a sealed value, which every later start must be able to open.
pub(crate) async fn check_secret_key(db: &Db, vault: &Vault) -> Result<(), AuthError> {
    let (nobody, name) = (TenantId(Uuid::nil()), "key check");
    let first_or_stored = sql(
        "INSERT INTO installation (key_check) VALUES ($1)
         ON CONFLICT (singleton) DO UPDATE SET singleton = true RETURNING key_check",
        [vault.seal(nobody, name, &name.into())?.into()],
    );
    let row = db.across_tenants().query_one_raw(first_or_stored).await?;
    let stored: Vec<u8> = row
        .ok_or(sea_orm::DbErr::RecordNotInserted)?
        .try_get_by_index(0)?;
    let opened = vault.open(nobody, name, &stored);
    opened.map(drop).map_err(|_| AuthError::WrongSecretKey)
}
