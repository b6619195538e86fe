//! What can go wrong in reading or writing the ledger.

use turnout_auth::AuthError;
use turnout_db::DbError;

#[derive(Debug, Clone, thiserror::Error)]
pub enum LedgerError {
    /// The same call may work later.
    #[error("the request log cannot be written at the moment; try again shortly")]
    Unavailable,
    #[error("no such {0}")]
    NotFound(&'static str),
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Auth(#[from] AuthError),
    #[error(transparent)]
    Db(#[from] DbError),
}

impl From<sea_orm::DbErr> for LedgerError {
    fn from(error: sea_orm::DbErr) -> Self {
        Self::Db(error.into())
    }
}
