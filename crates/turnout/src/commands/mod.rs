//! A file for each command.

mod backup;
mod check;
mod eval;
mod ingest;
mod read_file;
mod reset_operator;
mod route;
mod serve;

use std::process::ExitCode;

/// Gives each request the cheapest means that answers it correctly.
#[derive(clap::Parser)]
#[command(name = "turnout", version)]
pub enum Command {
    Serve(Box<serve::Serve>),
    Check(check::Check),
    Route(route::Route),
    Eval(eval::Eval),
    Ingest(ingest::Ingest),
    #[command(hide = true)]
    ReadFile(read_file::ReadFile),
    Backup(backup::Backup),
    Restore(backup::Restore),
    ResetOperator(reset_operator::ResetOperator),
}

impl Command {
    pub async fn run(self, settings: Vec<turnout_web::Setting>) -> anyhow::Result<ExitCode> {
        match self {
            Self::Serve(command) => command.run(settings).await,
            Self::Check(command) => command.run().await,
            Self::Route(command) => command.run().await,
            Self::Eval(command) => command.run().await,
            Self::Ingest(command) => command.run().await,
            Self::ReadFile(command) => command.run(),
            Self::Backup(command) => command.run().await,
            Self::Restore(command) => command.run().await,
            Self::ResetOperator(command) => command.run().await,
        }
    }
}
