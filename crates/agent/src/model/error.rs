//! How a model call fails.

use std::time::Duration;

/// A longer pause than this is better spent on the fallback provider, or by the caller.
const LONGEST_RETRY_PAUSE: Duration = Duration::from_secs(2);
const DEFAULT_RETRY_PAUSE: Duration = Duration::from_millis(200);

/// Why a model call failed. No variant holds the provider's key.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("the model server cannot be reached: {0}")]
    Unreachable(String),
    #[error("the model server answered {status}: {message}")]
    Refused {
        status: u16,
        message: String,
        retry_after: Option<Duration>,
    },
    #[error("the model server's reply is unusable: {0}")]
    Nonsense(String),
    #[error("the model's reply has no text and no tool call")]
    Empty,
    #[error("the model did not answer in time")]
    TimedOut,
}

impl ModelError {
    /// Whether a request really went to the server, and so counts as an LLM call.
    pub fn reached_the_server(&self) -> bool {
        !matches!(self, Self::Unreachable(_))
    }

    /// Whether the server refused the request itself, and would do so again.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Refused { status: status @ 400..500, .. } if ![408, 409, 429].contains(status))
    }

    /// How long to pause before the one retry, if the server was only busy.
    pub fn retry_pause(&self) -> Option<Duration> {
        match self {
            Self::Refused {
                status: 429 | 503 | 529,
                retry_after,
                ..
            } => Some(retry_after.unwrap_or(DEFAULT_RETRY_PAUSE))
                .filter(|pause| *pause <= LONGEST_RETRY_PAUSE),
            _ => None,
        }
    }
}
