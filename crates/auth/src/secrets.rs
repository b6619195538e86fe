//! A tenant's secrets: written by its admins, read only by its tools.

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult};
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;
use turnout_db::{Db, TenantCache, TenantId, sql};
use turnout_outbound::AllowedHost;
use utoipa::ToSchema;

use crate::{
    AuthError, Vault,
    error::{check_name, found},
};

const LONGEST_VALUE: usize = 16 * 1024;
const CACHED_SECRETS: u64 = 10_000;

#[derive(Debug, Clone)]
pub struct Secret {
    pub value: SecretString,
    /// The only host that it may be sent to. With none, it serves only as a `connection`.
    pub host: Option<String>,
}

/// All that can be read back.
#[derive(Debug, Serialize, FromQueryResult, ToSchema)]
pub struct SecretInfo {
    pub name: String,
    pub host: Option<String>,
    pub updated_at: DateTime<Utc>,
}

#[derive(Clone)]
pub struct Secrets {
    db: Db,
    vault: Vault,
    opened: TenantCache<String, Option<Secret>>,
}

impl Secrets {
    pub(crate) fn new(db: &Db, vault: &Vault) -> Self {
        Self {
            db: db.clone(),
            vault: vault.clone(),
            opened: TenantCache::new(db, CACHED_SECRETS),
        }
    }

    /// Sets the value and the host together, so that no stored value can be pointed elsewhere.
    pub async fn put(
        &self,
        tenant: TenantId,
        name: &str,
        secret: Secret,
    ) -> Result<SecretInfo, AuthError> {
        check_name(name)?;
        if !(1..=LONGEST_VALUE).contains(&secret.value.expose_secret().len()) {
            return Err(AuthError::Invalid(format!(
                "`value` must have 1 to {LONGEST_VALUE} bytes"
            )));
        }
        if let Some(Err(error)) = secret.host.as_deref().map(str::parse::<AllowedHost>) {
            return Err(AuthError::Invalid(format!("`host`: {error}")));
        }
        let sealed =
            self.vault
                .seal(tenant, &label(name, secret.host.as_deref()), &secret.value)?;
        let tx = self.db.tenant(tenant).await?;
        let upsert = SecretInfo::find_by_statement(sql(
            "INSERT INTO secrets (tenant_id, name, host, sealed) VALUES ($1, $2, $3, $4)
             ON CONFLICT (tenant_id, name) DO UPDATE SET host = $3, sealed = $4, updated_at = now()
             RETURNING name, host, updated_at",
            [
                tenant.into(),
                name.into(),
                secret.host.into(),
                sealed.into(),
            ],
        ));
        let info = upsert
            .one(&tx)
            .await?
            .ok_or(sea_orm::DbErr::RecordNotInserted)?;
        tx.commit_change().await?;
        Ok(info)
    }

    pub async fn list(&self, tenant: TenantId) -> Result<Vec<SecretInfo>, AuthError> {
        let tx = self.db.tenant(tenant).await?;
        let query = sql(
            "SELECT name, host, updated_at FROM secrets ORDER BY name",
            [],
        );
        Ok(SecretInfo::find_by_statement(query).all(&tx).await?)
    }

    pub async fn delete(&self, tenant: TenantId, name: &str) -> Result<(), AuthError> {
        let tx = self.db.tenant(tenant).await?;
        let delete = sql("DELETE FROM secrets WHERE name = $1", [name.into()]);
        found(tx.execute_raw(delete).await?, "secret")?;
        Ok(tx.commit_change().await?)
    }

    /// For tools only. Makes no round trip when warm.
    pub async fn get(&self, tenant: TenantId, name: &str) -> Result<Option<Secret>, AuthError> {
        let load = async |_| {
            let tx = self.db.tenant(tenant).await?;
            let query = sql(
                "SELECT host, sealed FROM secrets WHERE name = $1",
                [name.into()],
            );
            let Some(row) = tx.query_one_raw(query).await? else {
                return Ok(None);
            };
            let (host, sealed): (Option<String>, Vec<u8>) = row.try_get_many_by_index()?;
            let value = self
                .vault
                .open(tenant, &label(name, host.as_deref()), &sealed)?;
            Ok(Some(Secret { value, host }))
        };
        self.opened.get(tenant, name, load).await
    }
}

fn label(name: &str, host: Option<&str>) -> String {
    format!("secret/{name}/{}", host.unwrap_or_default())
}
