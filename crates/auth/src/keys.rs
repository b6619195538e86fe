//! API keys: shown once, stored as a hash.
//!
//! A key spells its tenant and its own id before its random part, so even looking it up happens
//! under row-level security.

use std::sync::Arc;

use aws_lc_rs::digest::Digest;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult};
use serde::{Deserialize, Serialize};
use turnout_db::{Db, TenantCache, TenantId, TenantTx, sql};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    AuthError, Principal, Role, ThemeScope,
    error::{check_label, found},
    hash, same,
    vault::random,
};

pub(crate) const PREFIX: &str = "tk_";
const CACHED_KEYS: u64 = 100_000;

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewKey {
    pub name: String,
    pub role: Role,
    /// The only themes that it reaches. Absent: those of the key that asks.
    #[serde(default)]
    #[schema(value_type = Option<Vec<String>>)]
    pub themes: ThemeScope,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedKey {
    pub id: Uuid,
    pub key: String,
}

#[derive(Debug, Serialize, FromQueryResult, ToSchema)]
pub struct KeyInfo {
    pub id: Uuid,
    pub name: String,
    pub role: Role,
    pub themes: Option<Vec<String>>,
    pub created_at: DateTime<Utc>,
    #[serde(skip)]
    hash: Vec<u8>,
}

impl KeyInfo {
    fn scope(&self) -> ThemeScope {
        self.themes.clone().into()
    }
}

pub(crate) struct LiveKey {
    pub principal: Principal,
    hash: Vec<u8>,
}

#[derive(Clone)]
pub struct Keys {
    db: Db,
    live: TenantCache<Uuid, Arc<LiveKey>>,
}

impl Keys {
    pub(crate) fn new(db: &Db) -> Self {
        Self {
            db: db.clone(),
            live: TenantCache::new(db, CACHED_KEYS),
        }
    }

    /// Makes a key that reaches no theme beyond `within`, the scope of whoever asks for it.
    pub async fn create(
        &self,
        tenant: TenantId,
        within: &ThemeScope,
        new: NewKey,
    ) -> Result<IssuedKey, AuthError> {
        let themes = within.delegate(new.themes)?;
        let tx = self.db.tenant(tenant).await?;
        let issued = insert(&tx, NewKey { themes, ..new }).await?;
        tx.commit().await?;
        Ok(issued)
    }

    /// The keys that reach no theme beyond `within`, oldest first.
    pub async fn list(
        &self,
        tenant: TenantId,
        within: &ThemeScope,
    ) -> Result<Vec<KeyInfo>, AuthError> {
        let tx = self.db.tenant(tenant).await?;
        let query = sql("SELECT * FROM api_keys ORDER BY created_at, id", []);
        let mut keys = KeyInfo::find_by_statement(query).all(&tx).await?;
        keys.retain(|key| within.covers(&key.scope()));
        Ok(keys)
    }

    pub async fn name(&self, tenant: TenantId, id: Uuid) -> Result<String, AuthError> {
        let key = find(&self.db.tenant(tenant).await?, id).await?;
        Ok(key.ok_or(AuthError::NotFound("key"))?.name)
    }

    /// Ends a key that [`Keys::list`] would show, and the tokens that it made.
    pub async fn revoke(
        &self,
        tenant: TenantId,
        within: &ThemeScope,
        id: Uuid,
    ) -> Result<(), AuthError> {
        let tx = self.db.tenant(tenant).await?;
        let key = find(&tx, id)
            .await?
            .filter(|key| within.covers(&key.scope()));
        key.ok_or(AuthError::NotFound("key"))?;
        let delete = sql("DELETE FROM api_keys WHERE id = $1", [id.into()]);
        found(tx.execute_raw(delete).await?, "key")?;
        Ok(tx.commit_change().await?)
    }

    /// `key` comes without its prefix; `hash` is that of the whole.
    pub(crate) async fn verify(&self, key: &str, hash: &Digest) -> Result<Principal, AuthError> {
        let (tenant, id) = ids_in(key).ok_or(AuthError::BadCredential)?;
        let live = self.live(tenant, id).await?;
        let principal = same(hash, &live.hash).then(|| live.principal.clone());
        principal.ok_or(AuthError::BadCredential)
    }

    pub(crate) async fn live(&self, tenant: TenantId, id: Uuid) -> Result<Arc<LiveKey>, AuthError> {
        let load = async |seen_before: Option<_>| match seen_before {
            Some(_) => self.load(tenant, id).await,
            None => self.db.for_a_stranger(self.load(tenant, id)).await,
        };
        self.live.get(tenant, &id, load).await
    }

    async fn load(&self, tenant: TenantId, id: Uuid) -> Result<Arc<LiveKey>, AuthError> {
        let tx = self.db.tenant(tenant).await?;
        let key = match find(&tx, id).await? {
            Some(key) => key,
            None => of_editor(&tx, id).await?.ok_or(AuthError::BadCredential)?,
        };
        let principal = Principal {
            tenant,
            role: key.role,
            key: id,
            user: None,
            themes: key.scope(),
        };
        Ok(Arc::new(LiveKey {
            principal,
            hash: key.hash,
        }))
    }
}

pub(crate) async fn insert(tx: &TenantTx, new: NewKey) -> Result<IssuedKey, AuthError> {
    check_label("name", &new.name)?;
    let id = Uuid::new_v4();
    let bytes = [tx.tenant().0.into_bytes(), id.into_bytes(), random()?].concat();
    let key = format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(bytes));
    tx.execute_raw(sql(
        "INSERT INTO api_keys (tenant_id, id, name, role, themes, hash) VALUES ($1, $2, $3, $4, $5, $6)",
        [
            tx.tenant().into(),
            id.into(),
            new.name.trim().into(),
            new.role.into(),
            new.themes.names().map(<[_]>::to_vec).into(),
            hash(&key).as_ref().into(),
        ],
    ))
    .await?;
    Ok(IssuedKey { id, key })
}

fn ids_in(key: &str) -> Option<(TenantId, Uuid)> {
    let mut bytes = [0; 48];
    let length = BASE64_URL_SAFE_NO_PAD.decode_slice(key, &mut bytes).ok()?;
    let ([tenant, id, _random], []) = bytes[..length].as_chunks() else {
        return None;
    };
    Some((TenantId(Uuid::from_bytes(*tenant)), Uuid::from_bytes(*id)))
}

async fn find(tx: &TenantTx, id: Uuid) -> Result<Option<KeyInfo>, AuthError> {
    let query = sql("SELECT * FROM api_keys WHERE id = $1", [id.into()]);
    Ok(KeyInfo::find_by_statement(query).one(tx).await?)
}

/// An editor makes chat tokens as a key does, and they end with the role. No key has an empty hash.
async fn of_editor(tx: &TenantTx, id: Uuid) -> Result<Option<KeyInfo>, AuthError> {
    let query = sql(
        "SELECT id, email AS name, 'user' AS role, NULL::text[] AS themes, now() AS created_at, ''::bytea AS hash
         FROM members WHERE id = $1 AND role <> 'viewer'",
        [id.into()],
    );
    Ok(KeyInfo::find_by_statement(query).one(tx).await?)
}
