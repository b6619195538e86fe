//! End users' tokens: JWTs that an API key asks for, and that end with that key.

use std::sync::Arc;

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation, errors::ErrorKind};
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
        let mut validation = Validation::new(ALGORITHM);
        validation.set_required_spec_claims(&["iss", "aud", "exp", "sub"]);
        validation.set_issuer(&[TURNOUT]);
        validation.set_audience(&[TURNOUT]);
        validation.validate_nbf = true;
        validation.leeway = 0;
        let secret = derive(secret_key, "tokens");
        let unusable = |_| AuthError::Crypto("making a key");
        let signer = Signer {
            encoding: EncodingKey::from_secret(secret.as_ref()).map_err(unusable)?,
            decoding: DecodingKey::from_secret(secret.as_ref()).map_err(unusable)?,
            validation,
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
        let claims = match jsonwebtoken::decode::<Claims>(token, decoding, validation) {
            Ok(token) => token.claims,
            Err(error) if *error.kind() == ErrorKind::ExpiredSignature => {
                return Err(AuthError::Expired);
            }
            Err(_) => return Err(AuthError::BadCredential),
        };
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
