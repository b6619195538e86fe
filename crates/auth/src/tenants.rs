//! Tenants, and what the operator grants each one: private hosts and database connections.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use turnout_db::{Db, TenantCache, TenantId, TenantTx, sql};
use turnout_outbound::{AllowedHost, Outbound};
use utoipa::ToSchema;

use crate::{
    AuthError, NewKey, Role, ThemeScope, Vault, across_tenants,
    error::{check_label, check_name, found},
    keys,
};

const CACHED: u64 = 10_000;
pub(crate) const SELECT_TENANTS: &str = "
    SELECT id, name, suspended, allowed_hosts, mcp_servers, origins, created_at,
           ARRAY(SELECT name FROM lent_connections WHERE tenant_id = id ORDER BY name) AS connections
    FROM tenants ORDER BY created_at, id";

#[derive(Debug, Serialize, FromQueryResult, ToSchema)]
pub struct Tenant {
    pub id: TenantId,
    pub name: String,
    /// Its data is kept, and all its credentials are refused.
    pub suspended: bool,
    /// Private hosts that its tools and providers may reach.
    pub allowed_hosts: Vec<String>,
    /// The names of the operator's stdio MCP servers that are lent to it.
    pub mcp_servers: Vec<String>,
    /// The sites, as `https://host[:port]`, whose pages may call the API for it.
    pub origins: Vec<String>,
    /// The names of the connections lent to it.
    pub connections: Vec<String>,
    pub created_at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
pub struct CreatedTenant {
    pub id: TenantId,
    pub admin_key: String,
}

/// What is absent stays as it is.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TenantChange {
    pub name: Option<String>,
    pub suspended: Option<bool>,
    /// Private hosts, with or without a port. Replaces the list.
    #[schema(value_type = Option<Vec<String>>)]
    pub allowed_hosts: Option<Vec<AllowedHost>>,
    /// The operator's stdio MCP servers to lend it, by name. Replaces the list.
    pub mcp_servers: Option<Vec<String>>,
}

#[derive(Clone)]
pub struct Tenants {
    pub(crate) db: Db,
    vault: Vault,
    tenants: TenantCache<(), Arc<Tenant>>,
    connections: TenantCache<String, Option<SecretString>>,
}

impl Tenants {
    pub(crate) fn new(db: &Db, vault: &Vault) -> Self {
        Self {
            db: db.clone(),
            vault: vault.clone(),
            tenants: TenantCache::new(db, CACHED),
            connections: TenantCache::new(db, CACHED),
        }
    }

    /// Makes a tenant, with its first admin key.
    pub async fn create(&self, id: TenantId, name: &str) -> Result<CreatedTenant, AuthError> {
        check_label("name", name)?;
        let tx = self.db.tenant(id).await?;
        let insert = "INSERT INTO tenants (id, name) VALUES ($1, $2)";
        tx.execute_raw(sql(insert, [id.into(), name.trim().into()]))
            .await?;
        let first = NewKey {
            name: "First admin key".into(),
            role: Role::Admin,
            themes: ThemeScope::default(),
        };
        let admin_key = keys::insert(&tx, first).await?.key;
        tx.commit_change().await?;
        Ok(CreatedTenant { id, admin_key })
    }

    /// Oldest first.
    pub async fn list(&self) -> Result<Vec<Tenant>, AuthError> {
        across_tenants::tenants(&self.db).await
    }

    /// Makes no round trip when warm.
    pub async fn get(&self, id: TenantId) -> Result<Arc<Tenant>, AuthError> {
        let load = async |_| Ok(Arc::new(read(&self.db.tenant(id).await?).await?));
        self.tenants.get(id, &(), load).await
    }

    /// Refuses a tenant that is suspended or gone. Makes no round trip when warm.
    pub async fn require_active(&self, id: TenantId) -> Result<(), AuthError> {
        match self.get(id).await {
            Ok(tenant) if tenant.suspended => Err(AuthError::Suspended),
            Err(AuthError::NotFound(_)) => Err(AuthError::BadCredential),
            other => other.map(drop),
        }
    }

    /// The way out for this tenant: `shared`, and the hosts allowed to it alone.
    pub async fn outbound(&self, id: TenantId, shared: &Outbound) -> Result<Outbound, AuthError> {
        let tenant = self.get(id).await?;
        Ok(shared.allowing(tenant.allowed_hosts.iter().flat_map(|host| host.parse())))
    }

    pub async fn update(&self, id: TenantId, change: TenantChange) -> Result<Tenant, AuthError> {
        let name = change.name.as_deref();
        name.map(|name| check_label("name", name)).transpose()?;
        change
            .mcp_servers
            .iter()
            .flatten()
            .try_for_each(|name| check_name(name))?;
        let hosts = change
            .allowed_hosts
            .map(|hosts| hosts.into_iter().map(String::from).collect::<Vec<_>>());
        let tx = self.db.tenant(id).await?;
        tx.execute_raw(sql(
            "UPDATE tenants SET name = coalesce($1, name), suspended = coalesce($2, suspended),
                                allowed_hosts = coalesce($3, allowed_hosts),
                                mcp_servers = coalesce($4, mcp_servers) WHERE id = $5",
            [
                name.map(str::trim).into(),
                change.suspended.into(),
                hosts.into(),
                change.mcp_servers.into(),
                id.into(),
            ],
        ))
        .await?;
        let tenant = read(&tx).await?;
        tx.commit_change().await?;
        Ok(tenant)
    }

    /// Deletes the tenant and all that it holds.
    pub async fn delete(&self, id: TenantId) -> Result<(), AuthError> {
        let tx = self.db.tenant(id).await?;
        let delete = sql("DELETE FROM tenants WHERE id = $1", [id.into()]);
        found(tx.execute_raw(delete).await?, "tenant")?;
        Ok(tx.commit_change().await?)
    }

    /// Lets the tenant's `sql` tools use a database by `name`, without ever seeing its URL.
    pub async fn lend_connection(
        &self,
        id: TenantId,
        name: &str,
        url: &SecretString,
    ) -> Result<(), AuthError> {
        check_name(name)?;
        let scheme = url
            .expose_secret()
            .split_once("://")
            .map(|(scheme, _)| scheme);
        if !matches!(scheme, Some("postgres" | "postgresql")) {
            return Err(AuthError::Invalid(
                "`url` must start with postgres://".into(),
            ));
        }
        let sealed = self.vault.seal(id, &label(name), url)?;
        let tx = self.db.tenant(id).await?;
        let upsert = sql(
            "INSERT INTO lent_connections (tenant_id, name, sealed) SELECT id, $1, $2 FROM tenants
             ON CONFLICT (tenant_id, name) DO UPDATE SET sealed = $2",
            [name.into(), sealed.into()],
        );
        found(tx.execute_raw(upsert).await?, "tenant")?;
        Ok(tx.commit_change().await?)
    }

    pub async fn withdraw_connection(&self, id: TenantId, name: &str) -> Result<(), AuthError> {
        let tx = self.db.tenant(id).await?;
        let delete = sql(
            "DELETE FROM lent_connections WHERE name = $1",
            [name.into()],
        );
        found(tx.execute_raw(delete).await?, "connection")?;
        Ok(tx.commit_change().await?)
    }

    /// The URL of a lent connection, for tools only. Makes no round trip when warm.
    pub async fn lent_connection(
        &self,
        id: TenantId,
        name: &str,
    ) -> Result<Option<SecretString>, AuthError> {
        let load = async |_| {
            let tx = self.db.tenant(id).await?;
            let query = sql(
                "SELECT sealed FROM lent_connections WHERE name = $1",
                [name.into()],
            );
            let Some(row) = tx.query_one_raw(query).await? else {
                return Ok(None);
            };
            let sealed: Vec<u8> = row.try_get_by_index(0)?;
            self.vault.open(id, &label(name), &sealed).map(Some)
        };
        self.connections.get(id, name, load).await
    }
}

async fn read(tx: &TenantTx) -> Result<Tenant, AuthError> {
    let tenant = Tenant::find_by_statement(sql(SELECT_TENANTS, []))
        .one(tx)
        .await?;
    tenant.ok_or(AuthError::NotFound("tenant"))
}

fn label(name: &str) -> String {
    format!("connection/{name}")
}
