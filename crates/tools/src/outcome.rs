//! How a run ends. Nothing here holds a secret.

use serde::Serialize;
use serde_json::Value;
use turnout_outbound::OutboundError;
use turnout_router::Arguments;

use crate::HostError;

/// What a tool gave.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    pub result: Value,
    /// The rendered `reply`, or `error_reply` if declined. `None` when the tool has no template.
    pub reply: Option<String>,
    /// The other server refused in an everyday way, and `reply` says so.
    pub declined: bool,
    /// Rows past the cap were left out. [`Toolbox::answer`](crate::Toolbox::answer) says so.
    pub truncated: bool,
    /// The tool is one that writes, and ran to its end.
    pub wrote: bool,
    /// How many rows an `sql` tool that writes has touched, if Postgres tells.
    pub rows_changed: Option<u64>,
    /// Why the `reply` of a write that was made could not word it. For admins.
    pub flaw: Option<String>,
    /// A circuit's steps that ran, in order.
    pub steps: Vec<Step>,
}

/// A circuit's step that ran to its end.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Step {
    pub name: String,
    pub tool: String,
    pub arguments: Arguments,
    /// What the step would have answered on its own.
    pub answer: String,
    pub milliseconds: u64,
}

/// The kinds of failure that a caller treats differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// No such tool, or one that runs only inside circuits.
    UnknownTool,
    /// The arguments do not suit the tool. The caller can correct them.
    BadArguments,
    /// The tool needs an end user, and the request has none.
    MissingUser,
    /// The tool, or the system behind it, failed.
    Failed,
    TimedOut,
    /// The [`Host`](crate::Host) failed; `source` has the cause.
    Host,
}

/// Why a tool gave no result. It displays as a sentence that names the tool and the cause.
#[derive(Debug, thiserror::Error)]
#[error("tool `{tool}`: {cause}")]
pub struct ToolError {
    pub tool: String,
    pub fault: Fault,
    pub cause: String,
    /// A change may have been made, so the call must not be repeated.
    pub write_began: bool,
    /// A circuit's steps that had run.
    pub steps: Vec<Step>,
    pub source: Option<HostError>,
}

/// A [`ToolError`] that does not know its tool yet.
#[derive(Debug)]
pub(crate) struct Failure {
    pub fault: Fault,
    pub cause: String,
    pub steps: Vec<Step>,
    pub source: Option<HostError>,
}

impl Failure {
    pub fn new(fault: Fault, cause: impl Into<String>) -> Self {
        Self {
            fault,
            cause: cause.into(),
            steps: Vec::new(),
            source: None,
        }
    }

    pub fn failed(cause: impl Into<String>) -> Self {
        Self::new(Fault::Failed, cause)
    }

    pub fn bad_arguments(cause: impl Into<String>) -> Self {
        Self::new(Fault::BadArguments, cause)
    }

    pub fn timed_out() -> Self {
        Self::new(Fault::TimedOut, "it did not answer in time")
    }

    pub fn host(source: HostError) -> Self {
        Self {
            source: Some(source),
            ..Self::new(Fault::Host, "an internal error stopped it")
        }
    }

    pub fn of(self, tool: &str, write_began: bool) -> ToolError {
        let Self {
            fault,
            cause,
            steps,
            source,
        } = self;
        ToolError {
            tool: tool.to_owned(),
            fault,
            cause,
            write_began,
            steps,
            source,
        }
    }
}

impl From<OutboundError> for Failure {
    fn from(error: OutboundError) -> Self {
        match error {
            OutboundError::TimedOut => Self::timed_out(),
            other => Self::failed(other.to_string()),
        }
    }
}

impl Output {
    pub(crate) fn of(result: impl Into<Value>) -> Self {
        Self {
            result: result.into(),
            ..Self::default()
        }
    }
}
