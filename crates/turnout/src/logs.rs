//! The server's own log, on standard error.

use std::io::{self, IsTerminal};

use anyhow::Context;
use clap::{Args, ValueEnum};
use tracing_subscriber::EnvFilter;

/// Comes after the operator's filter, and so overrides it: async-openai logs whole replies.
const ALWAYS: &str = "async_openai=off";

#[derive(Args)]
#[command(next_help_heading = "Logs")]
pub struct LogSettings {
    /// What to log, as a level or as tracing directives
    #[arg(
        long,
        env = "TURNOUT_LOG",
        value_name = "FILTER",
        default_value = "warn,turnout=info"
    )]
    log: String,

    /// How to write each line
    #[arg(
        long,
        env = "TURNOUT_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text"
    )]
    log_format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn start(settings: &LogSettings) -> anyhow::Result<()> {
    let filter = EnvFilter::try_new(format!("{},{ALWAYS}", settings.log)).context("--log")?;
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr);
    match settings.log_format {
        Format::Text => logs.with_ansi(io::stderr().is_terminal()).init(),
        Format::Json => logs.json().flatten_event(true).init(),
    }
    Ok(())
}
