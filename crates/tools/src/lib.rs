//! Runs one tool.
//!
//! A [`Toolbox`] is compiled once from a theme's `[[tools]]`, and then runs them by name. It knows
//! nothing of tenants, storage, models or confirmation: secrets, documents and the way out are
//! asked of a [`Host`], and whoever calls [`Toolbox::run`] has decided that the tool may run.

mod compiler;
mod context;
mod decimal;
mod kinds;
mod limits;
mod locale;
mod mcp;
mod outcome;
mod prose;
mod redact;
mod spec;
mod template;
#[cfg(test)]
mod tests;
mod tool;
mod toolbox;

pub use context::{Context, Host, HostError, Reach, Search, Secret};
pub use mcp::{
    DiscoveryError, LentServer, RemoteTool, StdioCommand, StdioServers, awaited, discover, pin,
};
pub use outcome::{Fault, Output, Step, ToolError};
pub use spec::{Effect, Kind, ServerSpec, StepSpec, ToolSpec};
pub use tool::{Tool, check_name};
pub use toolbox::Toolbox;
