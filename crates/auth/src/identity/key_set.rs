//! A provider's public keys, kept fresh as it rotates them.

use std::{
    error::Error,
    sync::Arc,
    time::{Duration, Instant},
};

use jsonwebtoken::{
    Algorithm, AlgorithmFamily, DecodingKey, Header,
    jwk::{Jwk, PublicKeyUse},
};
use parking_lot::RwLock;
use serde::Deserialize;
use turnout_outbound::{Outbound, OutboundError, read_body};
use url::Url;

use crate::AuthError;

/// A key that the provider has withdrawn stops working after this long.
const FRESH_FOR: Duration = Duration::from_secs(300);
/// While the provider is down, the keys that we have still serve this long.
const USABLE_FOR: Duration = Duration::from_secs(3600);
/// Anyone can send a token with an unknown key, so that must not flood the provider.
const PAUSE: Duration = Duration::from_secs(5);
const TIMEOUT: Duration = Duration::from_secs(5);
const LARGEST_SET: usize = 256 * 1024;

pub(super) struct Key {
    id: Option<String>,
    algorithm: Option<Algorithm>,
    pub decoding: DecodingKey,
}

impl Key {
    /// `None` for what cannot check a signature. A shared secret that is published proves nothing.
    fn read(jwk: serde_json::Value) -> Option<Self> {
        let jwk: Jwk = serde_json::from_value(jwk).ok()?;
        let decoding = DecodingKey::from_jwk(&jwk).ok()?;
        let signs = jwk
            .common
            .public_key_use
            .is_none_or(|use_| use_ == PublicKeyUse::Signature);
        let algorithm = jwk
            .common
            .key_algorithm
            .map(|named| named.to_string().parse());
        (signs && decoding.family() != AlgorithmFamily::Hmac).then_some(Self {
            id: jwk.common.key_id,
            algorithm: algorithm.transpose().ok()?,
            decoding,
        })
    }

    /// An id is optional, on a token and on a key.
    fn is_named(&self, id: Option<&str>) -> bool {
        id.is_none() || self.id.is_none() || self.id.as_deref() == id
    }

    /// The key's own record says which algorithms it serves, and never the token.
    pub fn verifies(&self, header: &Header) -> bool {
        self.is_named(header.kid.as_deref())
            && self.decoding.family().algorithms().contains(&header.alg)
            && self
                .algorithm
                .is_none_or(|algorithm| algorithm == header.alg)
    }
}

#[derive(Default)]
pub(super) struct KeySet {
    fetched: RwLock<Option<(Instant, Arc<[Key]>)>>,
    /// Held during a fetch. It holds the end of the last one, unless that gave the first keys.
    fetching: tokio::sync::Mutex<Option<Instant>>,
}

impl KeySet {
    /// The keys, read again if they are old or lack the one named `id`.
    pub async fn for_key(
        &self,
        id: Option<&str>,
        url: &str,
        outbound: &Outbound,
    ) -> Result<Arc<[Key]>, AuthError> {
        let having = |age| {
            self.younger_than(age)
                .filter(|keys| keys.iter().any(|key| key.is_named(id)))
        };
        if let Some(keys) = having(FRESH_FOR) {
            return Ok(keys);
        }
        let mut last_try = match (self.fetching.try_lock(), having(USABLE_FOR)) {
            (Ok(turn), _) => turn,
            (Err(_), Some(keys)) => return Ok(keys),
            (Err(_), None) => self.fetching.lock().await,
        };
        if having(FRESH_FOR).is_none() && last_try.is_none_or(|at| at.elapsed() > PAUSE) {
            let is_first = match fetch(url, outbound).await {
                Ok(keys) => self
                    .fetched
                    .write()
                    .replace((Instant::now(), keys))
                    .is_none(),
                Err(error) => {
                    tracing::warn!(%error, "cannot read an identity provider's keys");
                    false
                }
            };
            *last_try = (!is_first).then(Instant::now);
        }
        self.younger_than(USABLE_FOR).ok_or(AuthError::NoKeySet)
    }

    fn younger_than(&self, age: Duration) -> Option<Arc<[Key]>> {
        let (at, keys) = self.fetched.read().clone()?;
        (at.elapsed() < age).then_some(keys)
    }
}

pub(super) async fn fetch(
    url: &str,
    outbound: &Outbound,
) -> Result<Arc<[Key]>, Box<dyn Error + Send + Sync>> {
    #[derive(Deserialize)]
    struct Set {
        keys: Vec<serde_json::Value>,
    }

    let url = Url::parse(url)?;
    let request = outbound.client(&url)?.get(url).timeout(TIMEOUT);
    let response = request.send().await.map_err(OutboundError::from)?;
    if !response.status().is_success() {
        return Err(format!("the server answered {}", response.status()).into());
    }
    let set: Set = serde_json::from_slice(&read_body(response, LARGEST_SET).await?)
        .map_err(|_| "the reply is not a key set; use the provider's `jwks_uri`")?;
    let keys: Arc<[Key]> = set.keys.into_iter().filter_map(Key::read).collect();
    if keys.is_empty() {
        return Err("the set has no RSA, elliptic-curve or Ed25519 key for signatures".into());
    }
    Ok(keys)
}
