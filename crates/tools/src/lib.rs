//! Runs one tool.
//!
//! A [`Toolbox`] is compiled once from a theme's `[[tools]]`, and then runs them by name. It knows
//! nothing of tenants, storage, models or confirmation: secrets, documents and the way out are
//! asked of a [`Host`], and whoever calls [`Toolbox::run`] has decided that the tool may run.

mod context;
mod outcome;
mod spec;
mod toolbox;

pub use context::{Context, Host, HostError, Search, Secret};
pub use outcome::{Fault, Output, Step, ToolError};
pub use spec::{Effect, Kind, StepSpec, ToolSpec};
pub use toolbox::{Tool, Toolbox};
