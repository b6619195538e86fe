//! Encryption of what is stored and must be read again: AES-256-GCM, with a random nonce.
//!
//! Values are sealed with a key of the installation's, which the operator's secret key seals in
//! turn. Changing the secret key therefore rewrites one row.

use std::sync::Arc;

use aws_lc_rs::{
    aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey},
    hmac, rand,
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use secrecy::{ExposeSecret, SecretString};
use turnout_db::{Db, TenantId};
use uuid::Uuid;

use crate::{AuthError, across_tenants};

const SHORTEST_KEY: usize = 32;
const NOBODY: TenantId = TenantId(Uuid::nil());
const KEY_NAME: &str = "installation key";

/// A sealed value opens only for the same tenant and name, so a row copied elsewhere is useless.
#[derive(Clone)]
pub struct Vault(Arc<RandomizedNonceKey>);

impl Vault {
    /// Fails unless `secret_key` opens this database, or `previous` does and is now replaced.
    pub(crate) async fn unlock(
        db: &Db,
        secret_key: &SecretString,
        previous: Option<&SecretString>,
    ) -> Result<Self, AuthError> {
        let outer = Self::new(secret_key)?;
        let fresh = outer.seal(NOBODY, KEY_NAME, &generate_secret()?.into())?;
        let sealed = across_tenants::sealed_key(db, fresh).await?;
        if let Ok(key) = outer.open(NOBODY, KEY_NAME, &sealed) {
            return Self::new(&key);
        }
        let previous = Self::new(previous.ok_or(AuthError::WrongSecretKey)?)?;
        let key = previous
            .open(NOBODY, KEY_NAME, &sealed)
            .map_err(|_| AuthError::WrongSecretKey)?;
        across_tenants::replace_sealed_key(db, outer.seal(NOBODY, KEY_NAME, &key)?).await?;
        tracing::info!("the secret key is changed; the previous one is no longer needed");
        Self::new(&key)
    }

    fn new(secret_key: &SecretString) -> Result<Self, AuthError> {
        if secret_key.expose_secret().chars().count() < SHORTEST_KEY {
            return Err(AuthError::Invalid(format!(
                "the secret key must have at least {SHORTEST_KEY} characters"
            )));
        }
        let key = RandomizedNonceKey::new(&AES_256_GCM, derive(secret_key, "vault").as_ref());
        Ok(Self(Arc::new(
            key.map_err(|_| AuthError::Crypto("making a key"))?,
        )))
    }

    /// `name` says what the value is among all of the tenant's, such as `provider/default`.
    pub fn seal(
        &self,
        tenant: TenantId,
        name: &str,
        value: &SecretString,
    ) -> Result<Vec<u8>, AuthError> {
        let mut sealed = value.expose_secret().as_bytes().to_vec();
        let nonce = self
            .0
            .seal_in_place_append_tag(binding(tenant, name), &mut sealed);
        let nonce = nonce.map_err(|_| AuthError::Crypto("sealing a secret"))?;
        sealed.extend(nonce.as_ref());
        Ok(sealed)
    }

    pub fn open(
        &self,
        tenant: TenantId,
        name: &str,
        sealed: &[u8],
    ) -> Result<SecretString, AuthError> {
        let open = || {
            let (sealed, nonce) = sealed.split_last_chunk::<NONCE_LEN>()?;
            let mut buffer = sealed.to_vec();
            let value =
                self.0
                    .open_in_place(Nonce::from(nonce), binding(tenant, name), &mut buffer);
            Some(str::from_utf8(value.ok()?).ok()?.into())
        };
        open().ok_or(AuthError::Crypto("opening a secret"))
    }
}

fn binding(tenant: TenantId, name: &str) -> Aad<Vec<u8>> {
    Aad::from([tenant.0.as_bytes(), name.as_bytes()].concat())
}

/// An independent key for each purpose.
pub(crate) fn derive(secret_key: &SecretString, purpose: &str) -> hmac::Tag {
    let key = hmac::Key::new(hmac::HMAC_SHA256, secret_key.expose_secret().as_bytes());
    hmac::sign(&key, purpose.as_bytes())
}

pub(crate) fn random<const N: usize>() -> Result<[u8; N], AuthError> {
    let mut bytes = [0; N];
    rand::fill(&mut bytes).map_err(|_| AuthError::Crypto("drawing random bytes"))?;
    Ok(bytes)
}

/// 256 random bits, as text.
pub fn generate_secret() -> Result<String, AuthError> {
    Ok(BASE64_URL_SAFE_NO_PAD.encode(random::<32>()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_opens_only_with_its_key_tenant_and_name() {
        let vault = || Vault::new(&generate_secret().unwrap().into()).unwrap();
        let (ours, tenant) = (vault(), TenantId::random());
        let sealed = ours.seal(tenant, "a", &"sésame".into()).unwrap();

        assert_eq!(
            ours.open(tenant, "a", &sealed).unwrap().expose_secret(),
            "sésame"
        );
        assert_ne!(ours.seal(tenant, "a", &"sésame".into()).unwrap(), sealed);
        assert!(ours.open(tenant, "b", &sealed).is_err());
        assert!(ours.open(TenantId::random(), "a", &sealed).is_err());
        assert!(vault().open(tenant, "a", &sealed).is_err());
        assert!((0..sealed.len()).all(|cut| ours.open(tenant, "a", &sealed[..cut]).is_err()));
    }
}
