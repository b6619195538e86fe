//! What a caller hands in.

use serde_json::{Map, Value};
use turnout_auth::{AuthError, Principal};
use turnout_router::MAX_TEXT_CHARS;
use uuid::Uuid;

use crate::{AgentError, Utterance};

/// Longer than the front door reads ([`MAX_TEXT_CHARS`]): an agent can still take a pasted page.
const MAX_REQUEST_CHARS: usize = 8 * MAX_TEXT_CHARS;
const MAX_NAME_BYTES: usize = 256;

/// Who asks, and by which way in.
#[derive(Debug, Clone)]
pub struct Caller {
    pub(crate) request_id: Uuid,
    pub(crate) interface: Interface,
    pub(crate) principal: Principal,
    /// The end user: a token's subject, or the one that an API key says it acts for.
    pub(crate) user: Option<String>,
}

impl Caller {
    /// `named` is the end user that the request says it is for.
    pub fn new(
        request_id: Uuid,
        interface: Interface,
        principal: Principal,
        named: Option<&str>,
    ) -> Result<Self, AuthError> {
        let user = principal.acting_for(named)?.map(str::to_owned);
        Ok(Self {
            request_id,
            interface,
            principal,
            user,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    Route,
    Ask,
    Confirm,
    Chat,
    Mcp,
}

impl Interface {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Route => "route",
            Self::Ask => "ask",
            Self::Confirm => "confirm",
            Self::Chat => "chat",
            Self::Mcp => "mcp",
        }
    }
}

#[derive(Debug, Default)]
pub struct Question {
    pub text: String,
    pub thread: Thread,
    /// Neither reads nor waits for a cached answer.
    pub skip_cache: bool,
    /// Whether the decision says which rules came near, and why they lost.
    pub explain: bool,
    /// A `NO_MATCH` goes back to the caller as it is, and no model is called.
    pub front_door_only: bool,
    /// The caller's system messages, which follow the theme's instructions.
    pub instructions: Vec<String>,
    /// Sampling and length parameters, for the model calls that may word the answer.
    pub parameters: Map<String, Value>,
}

/// Where a question's earlier turns are.
#[derive(Debug, Default)]
pub enum Thread {
    #[default]
    None,
    /// In Postgres, under the caller's name for the conversation.
    Stored(String),
    /// With the caller, who sends them each time, oldest first.
    Held(Vec<Utterance>),
}

impl Thread {
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::None | Self::Held(_) => None,
            Self::Stored(name) => Some(name),
        }
    }
}

impl Question {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub(crate) fn check(&self) -> Result<(), AgentError> {
        if self.text.chars().nth(MAX_REQUEST_CHARS).is_some() {
            return Err(AgentError::TextTooLong(MAX_REQUEST_CHARS));
        }
        if self.text.trim().is_empty() {
            return Err(AgentError::Invalid("`text` is empty".into()));
        }
        if self.text.contains('\0') {
            return Err(AgentError::Invalid("`text` holds a NUL character".into()));
        }
        match self.thread.name() {
            Some(name) if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains('\0') => {
                Err(AgentError::Invalid(format!(
                    "`conversation` takes 1 to {MAX_NAME_BYTES} bytes, with no NUL"
                )))
            }
            _ => Ok(()),
        }
    }
}
