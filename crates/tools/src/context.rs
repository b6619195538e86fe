//! What a running tool is given: who asks, until when, and the tenant's resources.

use futures_util::future::BoxFuture;
use secrecy::SecretString;
use serde_json::Value;
use tokio::time::Instant;
use turnout_outbound::{Database, Outbound};

use crate::LentServer;

/// The request that a tool runs for.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The end user, from the credential and never from a model or the text.
    pub user: Option<&'a str>,
    pub deadline: Instant,
    pub host: &'a dyn Host,
}

/// A failure of the host's own. Its text is kept out of the tool's error message.
pub type HostError = Box<dyn std::error::Error + Send + Sync>;

/// What one theme's tools run against.
pub trait Host: Sync {
    fn reach(&self) -> &dyn Reach;

    /// The theme's relevant passages, best first, each an object with at least a `text`.
    fn search<'a>(&'a self, search: Search<'a>) -> BoxFuture<'a, Result<Vec<Value>, HostError>>;
}

/// One tenant's ways to other systems, each asked for only when it is needed.
pub trait Reach: Send + Sync {
    /// The way out, with the hosts that this tenant may reach.
    fn outbound(&self) -> BoxFuture<'_, Result<Outbound, HostError>>;

    fn secret<'a>(&'a self, name: &'a str) -> BoxFuture<'a, Result<Option<Secret>, HostError>>;

    /// The connection of that name that the operator lends, when the tenant has no such secret.
    fn lent_connection<'a>(
        &'a self,
        name: &'a str,
    ) -> BoxFuture<'a, Result<Option<Database>, HostError>>;

    /// The stdio MCP server of that name, if the operator lends it to this tenant.
    fn lent_server<'a>(
        &'a self,
        name: &'a str,
    ) -> BoxFuture<'a, Result<Option<LentServer>, HostError>>;
}

/// A tenant's secret.
#[derive(Clone, Debug)]
pub struct Secret {
    pub value: SecretString,
    /// The only host that it is sent to. With none, it serves only as a `connection`.
    pub host: Option<String>,
}

/// What a `search` tool looks for.
#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    pub text: &'a str,
    pub index: &'a str,
    pub limit: usize,
}
