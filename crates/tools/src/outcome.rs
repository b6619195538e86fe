//! How a run ends. Nothing here holds a secret.

use serde::Serialize;
use serde_json::Value;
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
    /// How many rows an `sql` tool that writes has touched, if Postgres tells.
    pub rows_changed: Option<u64>,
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
