//! Tenants and their credentials. Every API key and token becomes one [`Principal`], in
//! [`Auth::identify`], with no round trip to the database once it has been seen.
//!
//! It must not know about HTTP, nor what a theme holds.

mod across_tenants;
mod audit;
mod error;
mod identity;
mod keys;
mod members;
mod origins;
mod principal;
mod secrets;
mod tenants;
mod tokens;
mod vault;

use aws_lc_rs::{
    constant_time::verify_slices_are_equal,
    digest::{Digest, SHA256, digest},
};
use secrecy::{ExposeSecret, SecretString};
use turnout_db::Db;
use turnout_outbound::Outbound;

pub use audit::{Audit, AuditEntry, Change};
pub use error::{AuthError, check_name};
pub use identity::{IdentityProvider, IdentityProviders};
pub use keys::{IssuedKey, KeyInfo, Keys, NewKey};
pub use members::{
    Member, MemberError, MemberRole, Members, Password, Realm, SHORTEST_PASSWORD, Session, SignIn,
    form_token,
};
pub use principal::{Bearer, Principal, Role, ThemeScope, check_user};
pub use secrets::{Secret, SecretInfo, Secrets};
pub use tenants::{CreatedTenant, Tenant, TenantChange, Tenants};
pub use tokens::{IssuedToken, NewToken, Tokens};
pub use vault::{Vault, generate_secret};

/// The shortest operator token that is accepted.
const SHORTEST_OPERATOR_TOKEN: usize = 16;

/// What the operator keeps secret.
pub struct OperatorSecrets<'a> {
    pub secret_key: &'a SecretString,
    /// Given once, to change the secret key.
    pub previous_secret_key: Option<&'a SecretString>,
    pub token: Option<&'a SecretString>,
}

/// Cheap to clone: clones share their caches.
#[derive(Clone)]
pub struct Auth {
    pub tenants: Tenants,
    pub keys: Keys,
    pub tokens: Tokens,
    pub identity: IdentityProviders,
    pub secrets: Secrets,
    pub members: Members,
    pub audit: Audit,
    pub vault: Vault,
    operator_token: Option<Digest>,
}

impl Auth {
    /// Fails if the secret key is not the one that protects this database's secrets.
    pub async fn open(
        db: &Db,
        outbound: &Outbound,
        secrets: OperatorSecrets<'_>,
    ) -> Result<Self, AuthError> {
        let operator_token = secrets.token.map(ExposeSecret::expose_secret);
        if operator_token.is_some_and(|token| token.len() < SHORTEST_OPERATOR_TOKEN) {
            return Err(AuthError::Invalid(format!(
                "the operator token must have at least {SHORTEST_OPERATOR_TOKEN} characters"
            )));
        }
        let vault = Vault::unlock(db, secrets.secret_key, secrets.previous_secret_key).await?;
        let tenants = Tenants::new(db, &vault);
        let keys = Keys::new(db);
        Ok(Self {
            identity: IdentityProviders::new(db, &tenants, outbound),
            tenants,
            tokens: Tokens::new(secrets.secret_key, &keys)?,
            secrets: Secrets::new(db, &vault),
            members: Members::new(db),
            audit: Audit::new(db),
            keys,
            vault,
            operator_token: operator_token.map(hash),
        })
    }

    /// Says who holds a bearer credential: an API key, an end user's token, or the operator's.
    pub async fn identify(&self, credential: &str) -> Result<Bearer, AuthError> {
        let hash = hash(credential);
        if self.is_operator_hash(&hash) {
            return Ok(Bearer::Operator);
        }
        let principal = match credential.strip_prefix(keys::PREFIX) {
            Some(key) => self.keys.verify(key, &hash).await?,
            None if tokens::is_ours(credential) => self.tokens.verify(credential).await?,
            None => Box::pin(self.identity.verify(credential)).await?,
        };
        self.tenants.require_active(principal.tenant).await?;
        Ok(Bearer::Tenant(principal))
    }

    /// Needs no database.
    pub fn is_operator(&self, credential: &str) -> bool {
        self.is_operator_hash(&hash(credential))
    }

    fn is_operator_hash(&self, hash: &Digest) -> bool {
        self.operator_token
            .is_some_and(|token| same(hash, token.as_ref()))
    }

    pub fn has_operator_token(&self) -> bool {
        self.operator_token.is_some()
    }
}

/// Keys are long and random, so a fast hash protects them as well as a slow one would.
fn hash(credential: &str) -> Digest {
    digest(&SHA256, credential.as_bytes())
}

fn same(hash: &Digest, expected: &[u8]) -> bool {
    verify_slices_are_equal(hash.as_ref(), expected).is_ok()
}
