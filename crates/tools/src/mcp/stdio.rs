//! MCP servers that run as child processes. Only the operator names a command.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rmcp::transport::TokioChildProcess;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use tokio::process::Command;
use uuid::Uuid;

use super::links::{Links, Loan, handshake};
use crate::limits::MAX_BYTES;
use crate::outcome::Failure;
use crate::redact::Redactor;

/// All that a child inherits: our own environment holds the keys to every tenant.
const INHERITED: [&str; 4] = ["PATH", "HOME", "LANG", "TMPDIR"];

/// How to start one server.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StdioCommand {
    command: PathBuf,
    #[serde(default)]
    args: Vec<String>,
    /// These are treated as secrets.
    #[serde(default)]
    env: BTreeMap<String, SecretString>,
}

/// The operator's servers, by name. Clones share the processes.
#[derive(Clone, Default)]
pub struct StdioServers(Arc<BTreeMap<String, Arc<Program>>>);

struct Program {
    command: StdioCommand,
    /// One for each borrower, so that no two tenants share a process's memory.
    processes: Links<Uuid>,
}

/// One of the operator's servers, for one borrower.
pub struct LentServer {
    program: Arc<Program>,
    borrower: Uuid,
}

impl StdioServers {
    pub fn new(commands: BTreeMap<String, StdioCommand>) -> Self {
        let program = |(name, command)| {
            (
                name,
                Arc::new(Program {
                    command,
                    processes: Links::default(),
                }),
            )
        };
        Self(Arc::new(commands.into_iter().map(program).collect()))
    }

    /// Whoever calls this has checked that the borrower may have it.
    pub fn lend(&self, name: &str, borrower: Uuid) -> Option<LentServer> {
        Some(LentServer {
            program: self.0.get(name)?.clone(),
            borrower,
        })
    }
}

impl LentServer {
    pub(super) async fn connect(&self) -> Result<(Loan, Redactor), Failure> {
        let Program { command, processes } = &*self.program;
        let mut redactor = Redactor::default();
        command
            .env
            .values()
            .for_each(|value| redactor.add(value.expose_secret()));
        let program = self.program.clone();
        let open = || async move { handshake(program.command.spawn()?).await };
        match processes.borrow(self.borrower, open).await {
            Ok(loan) => Ok((loan, redactor)),
            Err(cause) => Err(redactor.failure(Failure::failed(cause))),
        }
    }
}

impl StdioCommand {
    fn spawn(&self) -> Result<TokioChildProcess, String> {
        let mut command = Command::new(&self.command);
        command
            .args(&self.args)
            .env_clear()
            .envs(
                INHERITED
                    .iter()
                    .filter_map(|name| Some((name, std::env::var_os(name)?))),
            )
            .envs(
                self.env
                    .iter()
                    .map(|(name, value)| (name, value.expose_secret())),
            )
            .kill_on_drop(true);
        let child = TokioChildProcess::builder(command)
            .max_line_length(MAX_BYTES)
            .process_tree_cleanup(true)
            .spawn();
        child
            .map(|(child, _)| child)
            .map_err(|error| format!("the operator's MCP server cannot start: {error}"))
    }
}
