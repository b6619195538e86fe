//! What can go wrong, and the checks on names that several modules share.

use turnout_db::DbError;

#[derive(Debug, Clone, thiserror::Error)]
pub enum AuthError {
    #[error("this key or token is unknown, or has been revoked")]
    BadCredential,
    #[error("this token has expired")]
    Expired,
    #[error("this tenant is suspended; only the operator can lift that")]
    Suspended,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("no such {0}")]
    NotFound(&'static str),
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Taken(&'static str),
    #[error("the keys of this token's identity provider cannot be read")]
    NoKeySet,
    #[error("the secret key is not the one that protects this database's secrets")]
    WrongSecretKey,
    #[error("cryptography failed while {0}")]
    Crypto(&'static str),
    #[error(transparent)]
    Db(#[from] DbError),
}

impl From<sea_orm::DbErr> for AuthError {
    fn from(error: sea_orm::DbErr) -> Self {
        Self::Db(error.into())
    }
}

impl From<jsonwebtoken::errors::Error> for AuthError {
    fn from(error: jsonwebtoken::errors::Error) -> Self {
        match error.kind() {
            jsonwebtoken::errors::ErrorKind::ExpiredSignature => Self::Expired,
            _ => Self::BadCredential,
        }
    }
}

/// A short line of text, meant for people.
pub(crate) fn check_label(field: &str, text: &str) -> Result<(), AuthError> {
    const LONGEST: usize = 200;
    if text.trim().is_empty() || text.chars().count() > LONGEST || text.contains(char::is_control) {
        return Err(AuthError::Invalid(format!(
            "`{field}` must be one line of 1 to {LONGEST} characters"
        )));
    }
    Ok(())
}

/// The name by which a theme refers to a secret or a connection.
pub fn check_name(name: &str) -> Result<(), AuthError> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    if !(1..=64).contains(&name.len()) || !name.chars().all(allowed) {
        let rule = "a name has 1 to 64 characters among A-Z, a-z, 0-9, `_` and `-`";
        return Err(AuthError::Invalid(rule.into()));
    }
    Ok(())
}

/// Turns a statement that touched no row into "not found".
pub(crate) fn found(result: sea_orm::ExecResult, what: &'static str) -> Result<(), AuthError> {
    match result.rows_affected() {
        0 => Err(AuthError::NotFound(what)),
        _ => Ok(()),
    }
}
