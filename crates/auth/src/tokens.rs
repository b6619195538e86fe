//! End users' tokens: JWTs that an API key asks for, and that end with that key.

use std::sync::Arc;

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use turnout_db::TenantId;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{AuthError, Keys, Principal, Role, ThemeScope, check_user, vault::derive};

const ALGORITHM: Algorithm = Algorithm::HS256;
/// Both the issuer and the audience.
const TURNOUT: &str = "turnout";
const DEFAULT_SECONDS: i64 = 3600;
const MOST_SECONDS: i64 = 30 * 24 * 3600;

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewToken {
    pub user: String,
    /// The only themes that it reaches. Absent: those of the key that asks.
    #[serde(default)]
    #[schema(value_type = Option<Vec<String>>)]
    pub themes: ThemeScope,
    /// In seconds.
    pub expires_in: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedToken {
    pub token: String,
    pub expires_at: DateTime<Utc>,
}

#[derive(Serialize, Deserialize)]
struct Claims {
    iss: String,
    aud: String,
    exp: i64,
    sub: Arc<str>,
    tenant: TenantId,
    key: Uuid,
    themes: ThemeScope,
}

#[derive(Clone)]
pub struct Tokens {
    keys: Keys,
    signer: Arc<Signer>,
}

struct Signer {
    encoding: EncodingKey,
    decoding: DecodingKey,
    validation: Validation,
}

impl Tokens {
    pub(crate) fn new(secret_key: &SecretString, keys: &Keys) -> Result<Self, AuthError> {
        let secret = derive(secret_key, "tokens");
        let unusable = |_| AuthError::Crypto("making a key");
        let signer = Signer {
            encoding: EncodingKey::from_secret(secret.as_ref()).map_err(unusable)?,
            decoding: DecodingKey::from_secret(secret.as_ref()).map_err(unusable)?,
            validation: strict(ALGORITHM, TURNOUT, TURNOUT),
        };
        Ok(Self {
            keys: keys.clone(),
            signer: Arc::new(signer),
        })
    }

    /// Makes a token with a user's rights, on no theme beyond those of the key that asks.
    pub fn issue(&self, by: &Principal, new: NewToken) -> Result<IssuedToken, AuthError> {
        if by.user.is_some() {
            return Err(AuthError::Forbidden("only an API key can make a token"));
        }
        check_user(&new.user)?;
        let seconds = new.expires_in.unwrap_or(DEFAULT_SECONDS);
        if !(1..=MOST_SECONDS).contains(&seconds) {
            return Err(AuthError::Invalid(format!(
                "`expires_in` must be from 1 to {MOST_SECONDS} seconds"
            )));
        }
        let expires_at = Utc::now().trunc_subsecs(0) + TimeDelta::seconds(seconds);
        let claims = Claims {
            iss: TURNOUT.into(),
            aud: TURNOUT.into(),
            exp: expires_at.timestamp(),
            sub: new.user.into(),
            tenant: by.tenant,
            key: by.key,
            themes: by.themes.delegate(new.themes)?,
        };
        let token = jsonwebtoken::encode(&Header::new(ALGORITHM), &claims, &self.signer.encoding);
        let token = token.map_err(|_| AuthError::Crypto("signing a token"))?;
        Ok(IssuedToken { token, expires_at })
    }

    pub(crate) async fn verify(&self, token: &str) -> Result<Principal, AuthError> {
        let Signer {
            decoding,
            validation,
            ..
        } = &*self.signer;
        let claims: Claims = jsonwebtoken::decode(token, decoding, validation)?.claims;
        self.keys.live(claims.tenant, claims.key).await?;
        Ok(Principal {
            tenant: claims.tenant,
            role: Role::User,
            key: claims.key,
            user: Some(claims.sub),
            themes: claims.themes,
        })
    }
}

/// An identity provider signs with a private key, so never with our algorithm.
pub(crate) fn is_ours(token: &str) -> bool {
    jsonwebtoken::decode_header(token).is_ok_and(|header| header.alg == ALGORITHM)
}

/// By default the library requires only `exp`, and ignores `nbf`.
pub(crate) fn strict(algorithm: Algorithm, issuer: &str, audience: &str) -> Validation {
    let mut validation = Validation::new(algorithm);
    validation.set_required_spec_claims(&["iss", "aud", "exp", "sub"]);
    validation.set_issuer(&[issuer]);
    validation.set_audience(&[audience]);
    validation.validate_nbf = true;
    validation.leeway = 0;
    validation
}
