//! What is recorded of one request.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Footprint, Rates};

/// The most that one argument list, result or message takes in a trail, in bytes.
const EXCERPT_BYTES: usize = 2_000;

/// One row of the request log. Its field names are the table's column names.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct Entry {
    /// A version 7 UUID: the log is ordered by it.
    pub request_id: Uuid,
    /// The time inside `request_id`. Recording sets it.
    pub at: DateTime<Utc>,
    pub theme: String,
    pub version: i32,
    /// Where the request came in: `route`, `ask`, `confirm`…
    pub interface: String,
    pub user: Option<String>,
    pub conversation: Option<String>,
    /// Earlier turns were at hand, so the text may not stand alone.
    pub follows_up: bool,
    /// Empty if the tenant logs no text.
    pub text: String,
    /// `MATCH` or `NO_MATCH`.
    pub decision: String,
    pub llm_required: bool,
    pub stage: Option<String>,
    pub agent: Option<String>,
    pub tool: Option<String>,
    pub arguments: Option<Value>,
    /// A reply's `status`, or else `routed`, `error` or `cancelled`.
    pub status: String,
    pub answer: Option<String>,
    pub error: Option<String>,
    pub llm_calls: i32,
    pub input_tokens: i64,
    pub output_tokens: i64,
    pub tokens_estimated: bool,
    pub routing_us: i64,
    pub total_us: i64,
    /// For each cache: whether it hit, if it was consulted.
    pub embedding_cache_hit: Option<bool>,
    pub search_cache_hit: Option<bool>,
    pub answer_cache_hit: Option<bool>,
    /// Left out of lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trail: Option<Vec<Step>>,
}

/// A call that a request made.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Step {
    #[serde(flatten)]
    pub call: Call,
    /// From the start of the request.
    pub started_us: i64,
    pub took_us: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Call {
    Model {
        /// `classifier`, or the agent that called.
        purpose: String,
        provider: String,
        model: String,
        input_tokens: u32,
        output_tokens: u32,
        /// The provider's, at the time of the call.
        rates: Rates,
    },
    Tool {
        tool: String,
        /// JSON, cut if long.
        arguments: String,
    },
    Search {
        text: String,
    },
}

/// The start of a text, short enough for a trail.
pub fn excerpt(text: &str) -> String {
    match text.floor_char_boundary(EXCERPT_BYTES) {
        end if end == text.len() => text.to_owned(),
        end => format!("{}…", &text[..end]),
    }
}

impl Step {
    /// What this step used, if it is a model call that a server worked on.
    pub fn footprint(&self) -> Option<Footprint> {
        let Call::Model {
            input_tokens,
            output_tokens,
            rates,
            ..
        } = &self.call
        else {
            return None;
        };
        let failed_at_once = self.error.is_some() && (*input_tokens, *output_tokens) == (0, 0);
        let seconds = self.took_us as f64 / 1e6;
        (!failed_at_once).then(|| rates.footprint(*input_tokens, *output_tokens, seconds))
    }

    fn forget_text(&mut self) {
        match &mut self.call {
            Call::Model { .. } => {}
            Call::Tool {
                arguments: text, ..
            }
            | Call::Search { text } => text.clear(),
        }
        self.output = None;
        self.error.iter_mut().for_each(withhold);
    }
}

/// An error may quote what it refused, so only the fact of it is kept.
fn withhold(error: &mut String) {
    *error = "(not logged)".into();
}

impl Entry {
    pub fn steps(&self) -> &[Step] {
        self.trail.as_deref().unwrap_or_default()
    }

    /// Whether the request got what it came for with no model: by the front door, or the cache.
    /// A request left unanswered makes no call either, and does not count.
    pub fn without_llm(&self) -> bool {
        let decided = self.decision == "MATCH" || self.stage.as_deref() == Some("cache");
        decided && self.llm_calls == 0 && !matches!(&*self.status, "error" | "cancelled")
    }

    /// Whether a pipeline with no front door would have called its models for this reply.
    pub(crate) fn is_served(&self) -> bool {
        let replied = matches!(
            &*self.status,
            "answered" | "needs_confirmation" | "declined" | "incomplete"
        );
        let confirms = self.interface == "confirm" || self.stage.as_deref() == Some("confirmation");
        replied && !confirms && (self.stage.is_some() || self.llm_calls > 0)
    }

    /// Roughly what its longest parts take in memory.
    pub(crate) fn text_bytes(&self) -> usize {
        let bytes = |text: &Option<String>| text.as_ref().map_or(0, String::len);
        let step_bytes = |step: &Step| match &step.call {
            Call::Model { .. } => size_of::<Step>() + bytes(&step.output),
            Call::Tool {
                arguments: text, ..
            }
            | Call::Search { text } => size_of::<Step>() + text.len() + bytes(&step.output),
        };
        self.text.len()
            + bytes(&self.answer)
            + bytes(&self.error)
            + self.steps().iter().map(step_bytes).sum::<usize>()
    }

    /// Drops all that a user typed or was told.
    pub(crate) fn forget_text(&mut self) {
        self.text.clear();
        (self.arguments, self.answer) = (None, None);
        self.error.iter_mut().for_each(withhold);
        self.trail.iter_mut().flatten().for_each(Step::forget_text);
    }

    /// The request's line in the server's log. It holds no text, since operators read it.
    pub(crate) fn trace(&self, tenant: turnout_db::TenantId) {
        tracing::info!(
            target: "turnout::request",
            request_id = %self.request_id,
            %tenant,
            theme = self.theme,
            version = self.version,
            interface = self.interface,
            decision = self.decision,
            stage = self.stage,
            agent = self.agent,
            tool = self.tool,
            status = self.status,
            llm_required = self.llm_required,
            llm_calls = self.llm_calls,
            input_tokens = self.input_tokens,
            output_tokens = self.output_tokens,
            routing_us = self.routing_us,
            total_us = self.total_us,
        );
    }
}
