//! Argon2id hashes, computed off the async workers and a few at a time.

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use secrecy::{ExposeSecret, SecretString};
use tokio::sync::Semaphore;

use super::MemberError;
use crate::AuthError;

pub const SHORTEST_PASSWORD: usize = 10;

/// Each hash takes a core and 19 MB, so a flood of sign-ins must queue.
static HASHING: Semaphore = Semaphore::const_new(2);

/// A new password that is long enough, hashed.
pub struct Password(pub(super) String);

impl Password {
    pub async fn new(typed: &SecretString) -> Result<Self, MemberError> {
        if typed.expose_secret().chars().count() < SHORTEST_PASSWORD {
            return Err(MemberError::ShortPassword);
        }
        Ok(Self(hash(typed).await?))
    }
}

pub(super) async fn hash(typed: &SecretString) -> Result<String, AuthError> {
    let hash = in_turn(typed, |bytes| {
        Argon2::default()
            .hash_password(bytes)
            .map(|hash| hash.to_string())
    });
    hash.await?
        .map_err(|_| AuthError::Crypto("hashing a password"))
}

pub(super) async fn matches(typed: &SecretString, hash: String) -> Result<bool, AuthError> {
    in_turn(typed, move |bytes| {
        Argon2::default()
            .verify_password(bytes, hash.as_str())
            .is_ok()
    })
    .await
}

async fn in_turn<T: Send + 'static>(
    typed: &SecretString,
    work: impl FnOnce(&[u8]) -> T + Send + 'static,
) -> Result<T, AuthError> {
    let (turn, typed) = (HASHING.acquire().await, typed.clone());
    let done = tokio::task::spawn_blocking(move || {
        // Held here, since the work goes on when the caller leaves.
        let _turn = turn;
        work(typed.expose_secret().as_bytes())
    });
    done.await
        .map_err(|_| AuthError::Crypto("hashing a password"))
}
