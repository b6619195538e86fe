//! Why a request or a model call may not go ahead.

use std::time::Duration;

use turnout_db::DbError;

use crate::Limit;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Refusal {
    #[error("too many requests: `{limit}` is {most}")]
    Rate {
        limit: Limit,
        most: u64,
        wait: Duration,
    },
    #[error("the budget `{limit}` is spent; requests that need no LLM still work")]
    Budget { limit: Limit, wait: Duration },
    /// The limits could not be read, or the call could not be counted.
    #[error(transparent)]
    Db(#[from] DbError),
}

impl Refusal {
    /// The value of `Retry-After`, in seconds, rounded up.
    pub fn retry_after(&self) -> Option<u64> {
        match self {
            Self::Rate { wait, .. } | Self::Budget { wait, .. } => {
                Some((wait.as_secs_f64().ceil() as u64).max(1))
            }
            Self::Db(_) => None,
        }
    }
}

impl From<sea_orm::DbErr> for Refusal {
    fn from(error: sea_orm::DbErr) -> Self {
        Self::Db(error.into())
    }
}
