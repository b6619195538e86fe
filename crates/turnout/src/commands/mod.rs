//! A file for each command.

mod serve;

use std::process::ExitCode;

/// Gives each request the cheapest means that answers it correctly.
#[derive(clap::Parser)]
#[command(name = "turnout", version)]
pub enum Command {
    Serve(Box<serve::Serve>),
}

impl Command {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Serve(command) => command.run().await,
        }
    }
}
