//! What a call to this crate can fail with. A bad file is not among them: see [`crate::Failure`].

use turnout_db::DbError;
use turnout_embed::EmbedError;

#[derive(Debug, thiserror::Error)]
pub enum KnowledgeError {
    #[error("There is no such document.")]
    NoDocument,
    #[error("There is no such theme.")]
    NoTheme,
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Oversized(crate::Failure),
    #[error("The quota of {limit} {unit} is reached. Delete some, or ask the operator for more.")]
    OverQuota { limit: u64, unit: &'static str },
    #[error(transparent)]
    Db(#[from] DbError),
    #[error(transparent)]
    Embed(#[from] EmbedError),
    #[error("background work failed: {0}")]
    Io(#[from] std::io::Error),
}

impl From<sea_orm::DbErr> for KnowledgeError {
    fn from(error: sea_orm::DbErr) -> Self {
        Self::Db(error.into())
    }
}

impl From<serde_json::Error> for KnowledgeError {
    fn from(error: serde_json::Error) -> Self {
        Self::Io(error.into())
    }
}

pub(crate) type Result<T> = std::result::Result<T, KnowledgeError>;
