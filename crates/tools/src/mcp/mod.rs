//! The MCP client: a theme's `[[mcp_servers]]`, over Streamable HTTP or lent by the operator.

mod catalog;
mod errors;
mod links;
mod stdio;

use std::collections::HashMap;
use std::sync::Arc;

use reqwest::header::HeaderMap;
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use turnout_outbound::Outbound;
use turnout_router::{Place, Problem, Schema};

use crate::compiler::Compiler;
use crate::kinds::http::{Address, Endpoint};
use crate::limits::{MAX_BYTES, MAX_MCP_SERVERS};
use crate::outcome::Failure;
use crate::redact::Redactor;
use crate::template::{Scope, Uses};
use crate::tool::check_name;
use crate::{Reach, ServerSpec};
pub use catalog::{DiscoveryError, RemoteTool, awaited, discover, pin};
pub(crate) use errors::{describe, is_stale};
pub(crate) use links::Loan;
use links::{Links, handshake};
pub use stdio::{LentServer, StdioCommand, StdioServers};

pub(crate) type Servers = HashMap<String, Arc<Server>>;

/// One of a theme's servers.
#[derive(Debug)]
pub(crate) struct Server {
    name: String,
    place: Place,
    pub uses_user: bool,
    /// `None` for a server that the operator lends.
    endpoint: Option<Endpoint>,
    links: Links<Identity>,
}

/// A connection is shared only by calls that would have opened the very same one, and for the same
/// end user, since a server may remember things by session.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    outbound: Outbound,
    user: Option<String>,
    url: String,
    headers: Vec<Vec<u8>>,
}

/// Servers with errors are left out, so that their tools cannot run.
pub(crate) fn compile_all(specs: &[ServerSpec], problems: &mut Vec<Problem>) -> Servers {
    let list = Place::new("mcp_servers");
    if specs.len() > MAX_MCP_SERVERS {
        problems.push(Problem::error(
            list.clone(),
            format!("a theme may have {MAX_MCP_SERVERS} MCP servers"),
        ));
    }
    let mut servers = Servers::new();
    for (index, spec) in specs.iter().enumerate().take(MAX_MCP_SERVERS) {
        let place = list.index(index);
        if specs[..index]
            .iter()
            .any(|earlier| earlier.name == spec.name)
        {
            problems.push(Problem::error(
                place.key("name"),
                format!("the name `{}` is used twice", spec.name),
            ));
        }
        if let Some(server) = Server::compile(spec, place, problems) {
            servers.insert(spec.name.clone(), Arc::new(server));
        }
    }
    servers
}

impl Server {
    fn compile(spec: &ServerSpec, place: Place, problems: &mut Vec<Problem>) -> Option<Self> {
        let (known_problems, no_arguments) = (problems.len(), Schema::default());
        let mut compiler = Compiler {
            spec,
            place,
            input: Some(&no_arguments),
            uses: Uses::default(),
            problems,
        };
        if let Err(message) = check_name(&spec.name) {
            compiler.error("name", message);
        }
        if spec.url.is_none() && spec.headers.is_some() {
            compiler.error(
                "headers",
                "a server with no `url` is one that the operator lends, and takes no headers",
            );
        }
        let endpoint = spec
            .url
            .as_ref()
            .and_then(|url| Endpoint::compile(url, spec.headers.as_ref(), &mut compiler));
        let (uses_user, place) = (compiler.uses.user, compiler.place);
        (problems.len() == known_problems).then(|| Self {
            name: spec.name.clone(),
            place,
            uses_user,
            endpoint,
            links: Links::default(),
        })
    }

    /// Warns of what would make every call fail. Nothing is sent.
    pub async fn obstacles(&self, reach: &dyn Reach) -> Vec<Problem> {
        let Some(endpoint) = &self.endpoint else {
            return Vec::new();
        };
        let found = endpoint.obstacles(reach).await.into_iter();
        let warn = |(field, cause)| Problem::warning(self.place.key(field), cause);
        found.map(warn).collect()
    }

    /// A connection, and the secrets that it carries.
    pub async fn connect(
        &self,
        scope: Scope<'_>,
        reach: &dyn Reach,
    ) -> Result<(Loan, Redactor), Failure> {
        let Some(endpoint) = &self.endpoint else {
            let lent = reach.lent_server(&self.name).await.map_err(Failure::host)?;
            let cause = format!(
                "the MCP server `{}` has no `url`, and the operator lends none of that name",
                self.name
            );
            return lent.ok_or_else(|| Failure::failed(cause))?.connect().await;
        };
        let Address {
            url,
            headers,
            redactor,
        } = endpoint.address(scope, reach).await?;
        let outbound = reach.outbound().await.map_err(Failure::host)?;
        let client = outbound.client(&url)?;
        let identity = Identity {
            outbound,
            user: scope.user.map(str::to_owned),
            url: url.to_string(),
            headers: headers
                .values()
                .map(|value| value.as_bytes().to_vec())
                .collect(),
        };
        let open = || async move {
            handshake(StreamableHttpClientTransport::with_client(
                client,
                config(url.as_str(), &headers),
            ))
            .await
        };
        match self.links.borrow(identity, open).await {
            Ok(loan) => Ok((loan, redactor)),
            Err(cause) => Err(redactor.failure(Failure::failed(cause))),
        }
    }
}

fn config(url: &str, headers: &HeaderMap) -> StreamableHttpClientTransportConfig {
    // Listing tools is done for no end user, which leaves such a header empty.
    let headers = headers.iter().filter(|(_, value)| !value.is_empty());
    StreamableHttpClientTransportConfig::with_uri(url)
        .custom_headers(
            headers
                .map(|(name, value)| (name.clone(), value.clone()))
                .collect(),
        )
        .max_concurrent_requests(64)
        .max_json_response_size(MAX_BYTES)
        .max_sse_event_size(MAX_BYTES)
        // It would send the call again, even one that writes.
        .reinit_on_expired_session(false)
}
