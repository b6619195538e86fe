//! What a caller gets back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use turnout_knowledge::Passage;
use turnout_router::{Arguments, Decision};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Usage, WriteState};

/// A decision, and the version that made it.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Routed {
    pub request_id: Uuid,
    pub version: i32,
    #[serde(flatten)]
    pub decision: Decision,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Reply {
    #[serde(flatten)]
    pub routed: Routed,
    #[serde(flatten)]
    pub answer: Answer,
    pub llm_calls: u32,
    pub usage: Usage,
}

/// The part of a reply that a tool or an agent makes, and that the cache keeps.
#[derive(Debug, Clone, Default, Serialize, ToSchema)]
pub struct Answer {
    pub status: Status,
    #[serde(rename = "answer")]
    pub text: Option<String>,
    pub result: Option<Arc<Value>>,
    /// The tool words its own reply, so only admins may see the result behind it.
    #[serde(skip)]
    pub(crate) result_is_private: bool,
    pub agent: Option<Agent>,
    /// The call that an agent chose. After a `MATCH`, the decision names it instead.
    #[serde(flatten)]
    #[schema(ignore)]
    pub call: Option<Call>,
    /// Where the request's `write` call stands, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub write: Option<WriteState>,
    #[serde(skip)]
    pub(crate) write_id: Option<Uuid>,
    pub sources: Vec<Source>,
}

impl Answer {
    pub(crate) fn new(status: Status, text: impl Into<String>) -> Self {
        Self {
            status,
            text: Some(text.into()),
            ..Self::default()
        }
    }

    pub(crate) fn about_write(self, id: Uuid, state: WriteState) -> Self {
        Self {
            write_id: Some(id),
            write: Some(state),
            ..self
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = ToolCall)]
pub struct Call {
    pub tool: String,
    #[schema(value_type = Object)]
    pub arguments: Arguments,
}

/// A passage that the model was given, under the number that the answer cites it by.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Source {
    pub number: usize,
    #[serde(flatten)]
    pub passage: Passage,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Answered,
    NeedsConfirmation,
    Declined,
    Incomplete,
    Unanswered,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Answered => "answered",
            Self::NeedsConfirmation => "needs_confirmation",
            Self::Declined => "declined",
            Self::Incomplete => "incomplete",
            Self::Unanswered => "unanswered",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Agent {
    Direct,
    Tool,
    React,
}

impl Agent {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::Tool => "tool",
            Self::React => "react",
        }
    }
}
