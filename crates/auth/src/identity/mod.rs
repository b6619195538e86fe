//! A tenant's own identity provider, whose JWTs are accepted as they are.
//!
//! A token names no tenant, so its issuer and audience do: one tenant at most may register a pair.

mod key_set;

use std::{sync::Arc, time::Duration};

use jsonwebtoken::dangerous::insecure_decode_claims;
use jsonwebtoken::errors::ErrorKind;
use moka::sync::Cache;
use sea_orm::{ConnectionTrait, FromQueryResult, SqlErr};
use serde::{Deserialize, Serialize};
use turnout_db::{Db, TenantCache, TenantId, sql};
use turnout_outbound::Outbound;
use utoipa::ToSchema;

use crate::{
    AuthError, Principal, Role, Tenants, ThemeScope, across_tenants, check_user,
    error::{check_label, found},
    tokens::strict,
};
use key_set::KeySet;

const CACHED: u64 = 10_000;
const OWNER_LIFE: Duration = Duration::from_secs(600);
/// For a token that names no key. Each try costs a signature check.
const MOST_KEYS_TRIED: usize = 8;
/// How far the provider's clock may be from ours, in seconds.
const CLOCK_SKEW: u64 = 30;
const NAME: &str = "identity provider";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, FromQueryResult, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct IdentityProvider {
    /// The tokens' `iss`, letter for letter.
    pub issuer: String,
    /// A value of the tokens' `aud`.
    pub audience: String,
    /// Where the provider publishes its public keys.
    #[serde(alias = "jwks_uri")]
    pub jwks_url: String,
    /// The only themes that its users reach. Absent: all.
    pub themes: Option<Vec<String>>,
}

struct Live {
    provider: IdentityProvider,
    themes: ThemeScope,
    keys: KeySet,
}

/// What a token claims of itself, before anything is verified.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
struct Addressing {
    iss: String,
    aud: Audience,
}

#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged)]
enum Audience {
    One(String),
    Several(Vec<String>),
}

impl Addressing {
    fn audiences(&self) -> &[String] {
        match &self.aud {
            Audience::One(audience) => std::slice::from_ref(audience),
            Audience::Several(audiences) => audiences,
        }
    }
}

#[derive(Deserialize)]
struct Claims {
    sub: Arc<str>,
}

#[derive(Clone)]
pub struct IdentityProviders {
    db: Db,
    tenants: Tenants,
    outbound: Outbound,
    owners: Cache<Addressing, TenantId>,
    live: TenantCache<(), Option<Arc<Live>>>,
}

impl IdentityProviders {
    pub(crate) fn new(db: &Db, tenants: &Tenants, outbound: &Outbound) -> Self {
        Self {
            db: db.clone(),
            tenants: tenants.clone(),
            outbound: outbound.clone(),
            owners: Cache::builder()
                .max_capacity(CACHED)
                .time_to_live(OWNER_LIFE)
                .build(),
            live: TenantCache::new(db, CACHED),
        }
    }

    /// Replaces the tenant's provider, once its key set has been read.
    pub async fn put(
        &self,
        tenant: TenantId,
        provider: &IdentityProvider,
    ) -> Result<(), AuthError> {
        check_label("issuer", &provider.issuer)?;
        check_label("audience", &provider.audience)?;
        ThemeScope::default().delegate(provider.themes.clone().into())?;
        let outbound = self.tenants.outbound(tenant, &self.outbound).await?;
        let keys = key_set::fetch(&provider.jwks_url, &outbound).await;
        keys.map_err(|cause| AuthError::Invalid(format!("`jwks_url`: {cause}")))?;

        // Every token would carry the audiences of two tenants, and the other's users be shut out.
        let others = across_tenants::other_audiences(&self.db, &provider.issuer, tenant).await?;
        if others
            .iter()
            .any(|other| is_in_every_token(other) || is_in_every_token(&provider.audience))
        {
            return Err(AuthError::Taken(
                "another tenant uses this issuer, so each needs an audience of its own, \
                 and not one that is in every token, such as `account`",
            ));
        }

        let tx = self.db.tenant(tenant).await?;
        let IdentityProvider {
            issuer,
            audience,
            jwks_url,
            themes,
        } = provider.clone();
        let upsert = sql(
            "INSERT INTO identity_providers (tenant_id, issuer, audience, jwks_url, themes)
             VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (tenant_id) DO UPDATE SET issuer = $2, audience = $3, jwks_url = $4, themes = $5",
            [tenant.into(), issuer.into(), audience.into(), jwks_url.into(), themes.into()],
        );
        tx.execute_raw(upsert).await.map_err(|error| match error.sql_err() {
            Some(SqlErr::UniqueConstraintViolation(_)) => AuthError::Taken(
                "this issuer and audience are taken; give your application an audience of its own",
            ),
            _ => error.into(),
        })?;
        Ok(tx.commit_change().await?)
    }

    pub async fn get(&self, tenant: TenantId) -> Result<IdentityProvider, AuthError> {
        let live = self.live(tenant).await?.ok_or(AuthError::NotFound(NAME))?;
        Ok(live.provider.clone())
    }

    pub async fn delete(&self, tenant: TenantId) -> Result<(), AuthError> {
        let tx = self.db.tenant(tenant).await?;
        found(
            tx.execute_unprepared("DELETE FROM identity_providers")
                .await?,
            NAME,
        )?;
        Ok(tx.commit_change().await?)
    }

    pub(crate) async fn verify(&self, token: &str) -> Result<Principal, AuthError> {
        let header = jsonwebtoken::decode_header(token)?;
        let (tenant, live) = self.addressed(insecure_decode_claims(token)?).await?;
        let outbound = self.tenants.outbound(tenant, &self.outbound).await?;
        let keys = live
            .keys
            .for_key(header.kid.as_deref(), &live.provider.jwks_url, &outbound)
            .await?;

        let mut validation = strict(header.alg, &live.provider.issuer, &live.provider.audience);
        validation.leeway = CLOCK_SKEW;
        let Claims { sub } = keys
            .iter()
            .filter(|key| key.verifies(&header))
            .take(MOST_KEYS_TRIED)
            .map(|key| jsonwebtoken::decode(token, &key.decoding, &validation))
            .find(
                |read| !matches!(read, Err(error) if *error.kind() == ErrorKind::InvalidSignature),
            )
            .ok_or(AuthError::BadCredential)??
            .claims;
        check_user(&sub).map_err(|_| AuthError::BadCredential)?;
        Ok(Principal {
            tenant,
            role: Role::User,
            // No API key stands behind these tokens: they count as one key of their own.
            key: tenant.0,
            user: Some(sub),
            themes: live.themes.clone(),
        })
    }

    async fn addressed(&self, to: Addressing) -> Result<(TenantId, Arc<Live>), AuthError> {
        if let Some(tenant) = self.owners.get(&to)
            && let Some(live) = self.live(tenant).await?
            && live.provider.issuer == to.iss
            && to.audiences().contains(&live.provider.audience)
        {
            return Ok((tenant, live));
        }
        if to
            .audiences()
            .iter()
            .chain([&to.iss])
            .any(|text| text.contains('\0'))
        {
            return Err(AuthError::BadCredential);
        }
        let trusting = across_tenants::trusting(&self.db, &to.iss, to.audiences());
        // A token with the audiences of two tenants belongs to neither.
        let [tenant] = self.db.for_a_stranger(trusting).await?[..] else {
            return Err(AuthError::BadCredential);
        };
        let live = self.live(tenant).await?.ok_or(AuthError::BadCredential)?;
        self.owners.insert(to, tenant);
        Ok((tenant, live))
    }

    async fn live(&self, tenant: TenantId) -> Result<Option<Arc<Live>>, AuthError> {
        let load = async |stale: Option<Option<Arc<Live>>>| {
            let tx = self.db.tenant(tenant).await?;
            let query =
                IdentityProvider::find_by_statement(sql("SELECT * FROM identity_providers", []));
            Ok(query.one(&tx).await?.map(|provider| match stale.flatten() {
                Some(stale) if stale.provider == provider => stale,
                _ => Arc::new(Live {
                    themes: provider.themes.clone().into(),
                    keys: KeySet::default(),
                    provider,
                }),
            }))
        };
        self.live.get(tenant, &(), load).await
    }
}

/// Keycloak adds the first to its tokens, and Auth0 the second.
fn is_in_every_token(audience: &str) -> bool {
    audience == "account" || audience.ends_with("/userinfo")
}
