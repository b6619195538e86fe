//! Why nothing could be learned or changed.

use turnout_agent::AgentError;
use turnout_db::DbError;
use turnout_ledger::LedgerError;
use turnout_theme::ThemeError;

#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error("no such request")]
    NoSuchRequest,
    #[error("there is no suggestion `{0}`: it may have been accepted or dismissed since")]
    NoSuchSuggestion(String),
    #[error("only an admin may name the right tool")]
    NotAdmin,
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Theme(#[from] ThemeError),
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    #[error(transparent)]
    Agent(#[from] AgentError),
    #[error(transparent)]
    Db(#[from] DbError),
}

impl From<sea_orm::DbErr> for LearnError {
    fn from(error: sea_orm::DbErr) -> Self {
        Self::Db(error.into())
    }
}
