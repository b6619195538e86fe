//! Why a request got no reply.

use turnout_db::DbError;
use turnout_knowledge::KnowledgeError;
use turnout_ledger::{LedgerError, Refusal};
use turnout_theme::ThemeError;
use turnout_tools::ToolError;

use crate::{ModelError, ProviderError, WriteState};

#[derive(Debug, thiserror::Error)]
pub enum AgentError {
    #[error("{0}")]
    Invalid(String),
    #[error("`text` is longer than {0} characters")]
    TextTooLong(usize),
    #[error("no call waits for confirmation under this request")]
    NothingToConfirm,
    #[error("this call no longer waits for confirmation: {}", .0.explanation())]
    NoLongerWaiting(WriteState),
    #[error("the request was not answered within its {0} seconds")]
    TimedOut(u64),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Tool(#[from] ToolError),
    #[error(transparent)]
    Theme(#[from] ThemeError),
    #[error(transparent)]
    Knowledge(#[from] KnowledgeError),
    #[error(transparent)]
    Provider(#[from] ProviderError),
    #[error(transparent)]
    Database(#[from] DbError),
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the server stopped while a change was being made")]
    Interrupted,
}

impl AgentError {
    /// No model could be had: it failed, was too slow, or its budget is spent.
    pub(crate) fn is_the_models(&self) -> bool {
        matches!(self, Self::Model(_) | Self::Refused(_) | Self::TimedOut(_))
    }
}

impl From<sea_orm::DbErr> for AgentError {
    fn from(error: sea_orm::DbErr) -> Self {
        Self::Database(error.into())
    }
}

/// A request's error, and whether sending it again is safe.
#[derive(Debug)]
pub struct Failure {
    pub error: AgentError,
    /// A `write` tool had started, so a retry could make the change twice.
    pub write_began: bool,
}

impl<E: Into<AgentError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self {
            error: error.into(),
            write_began: false,
        }
    }
}
