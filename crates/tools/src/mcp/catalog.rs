//! Asks servers for their tools, and writes the chosen ones into a theme.

use std::collections::{HashMap, HashSet};

use futures_util::future::join_all;
use rmcp::model::PaginatedRequestParams;
use serde::Serialize;
use serde_json::Value;
use tokio::time::timeout;
use turnout_router::{Arguments, Complexity, Language, Place, Problem, did_you_mean};

use super::{Server, describe};
use crate::limits::{
    DISCOVERY_TIMEOUT, MAX_LIST_BYTES, MAX_MCP_SERVERS, MAX_NAME_CHARS, MAX_PAGES, MAX_REMOTE_TOOLS,
};
use crate::locale::Locale;
use crate::outcome::Failure;
use crate::template::Scope;
use crate::tool::is_name_character;
use crate::{Kind, Reach, ServerSpec, ToolError, ToolSpec};

/// In `include`, every tool.
const ALL: &str = "*";

/// A tool as its server describes it.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct RemoteTool {
    pub name: String,
    pub description: String,
    #[schema(value_type = Object)]
    pub input_schema: Value,
    #[schema(value_type = Option<Object>)]
    pub output_schema: Option<Value>,
    /// The server's own claim. Only the theme's `effect` counts.
    pub read_only_hint: Option<bool>,
}

#[derive(Debug, thiserror::Error)]
pub enum DiscoveryError {
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
    Invalid(Vec<Problem>),
    /// Its `tool` is the server's name.
    #[error("MCP server `{}`: {}", .0.tool, .0.cause)]
    Failed(Box<ToolError>),
}

/// The tools that a server has now.
pub async fn discover(
    spec: &ServerSpec,
    reach: &dyn Reach,
) -> Result<Vec<RemoteTool>, DiscoveryError> {
    let mut problems = Vec::new();
    let server = Server::compile(spec, Place::default(), &mut problems)
        .ok_or(DiscoveryError::Invalid(problems))?;
    let listed = timeout(DISCOVERY_TIMEOUT, list(&server, reach)).await;
    listed
        .unwrap_or_else(|_| Err(Failure::timed_out()))
        .map_err(|failure| DiscoveryError::Failed(Box::new(failure.of(&spec.name, false))))
}

async fn list(server: &Server, reach: &dyn Reach) -> Result<Vec<RemoteTool>, Failure> {
    let (locale, arguments) = (
        Locale {
            language: Language::Other,
            timezone: chrono_tz::UTC,
        },
        Arguments::new(),
    );
    let (loan, redactor) = server
        .connect(Scope::new(locale, &arguments, None), reach)
        .await?;
    let (mut tools, mut cursor, mut cursors, mut bytes) = (Vec::new(), None, HashSet::new(), 0);
    loop {
        let page = loan
            .list_tools(Some(PaginatedRequestParams::default().with_cursor(cursor)))
            .await;
        let page = page.map_err(|error| redactor.failure(describe(error)))?;
        bytes += serde_json::to_vec(&page.tools).map_or(0, |json| json.len());
        tools.extend(page.tools.into_iter().map(|tool| {
            let description = tool
                .description
                .map(String::from)
                .filter(|text| !text.trim().is_empty());
            RemoteTool {
                description: redactor.text(
                    description
                        .or(tool.title)
                        .unwrap_or_else(|| tool.name.to_string()),
                ),
                name: redactor.text(tool.name.into()),
                input_schema: redactor.value((*tool.input_schema).clone().into()),
                output_schema: tool
                    .output_schema
                    .map(|schema| redactor.value((*schema).clone().into())),
                read_only_hint: tool
                    .annotations
                    .and_then(|annotations| annotations.read_only_hint),
            }
        }));
        if tools.len() > MAX_REMOTE_TOOLS || bytes > MAX_LIST_BYTES || cursors.len() >= MAX_PAGES {
            return Err(Failure::failed(format!(
                "its list passes {MAX_REMOTE_TOOLS} tools, {MAX_PAGES} pages or {MAX_LIST_BYTES} bytes"
            )));
        }
        // An empty cursor is a cursor. One that comes back would only repeat pages.
        cursor = page
            .next_cursor
            .filter(|cursor| cursors.insert(cursor.clone()));
        if cursor.is_none() {
            let mut names = HashSet::new();
            tools.retain(|tool| names.insert(tool.name.clone()));
            return Ok(tools);
        }
    }
}

impl RemoteTool {
    /// A theme's tool for it, named apart from the tools that are `taken`.
    pub fn to_spec(&self, server: &str, taken: &[ToolSpec]) -> ToolSpec {
        let name = local_name(&self.name, server, taken);
        ToolSpec {
            server: Some(server.to_owned()),
            remote: Some(self.name.clone()),
            input_schema: Some(self.input_schema.clone()),
            output_schema: self.output_schema.clone(),
            ..ToolSpec::new(name, self.description.clone(), Complexity::Tool, Kind::Mcp)
        }
    }
}

fn local_name(remote: &str, server: &str, taken: &[ToolSpec]) -> String {
    let name = |text: &str| -> String {
        text.chars()
            .map(|c| if is_name_character(c) { c } else { '_' })
            .take(MAX_NAME_CHARS)
            .collect()
    };
    let own = name(remote);
    if taken.iter().any(|tool| tool.name == own) {
        name(&format!("{server}_{own}"))
    } else {
        own
    }
}

/// Tells whether [`pin`] may add the tool of a given name, or give it its schema.
pub fn awaited(servers: &[ServerSpec], tools: &[ToolSpec]) -> impl Fn(&str) -> bool + use<> {
    let (mut names, mut adds_any) = (HashMap::new(), false);
    for server in servers.iter().take(MAX_MCP_SERVERS) {
        for remote in server.unpinned(tools) {
            adds_any |= remote == ALL;
            names.insert(local_name(remote, &server.name, tools), true);
        }
    }
    let lacks_schema = |tool: &ToolSpec| tool.kind == Kind::Mcp && tool.input_schema.is_none();
    names.extend(
        tools
            .iter()
            .map(|tool| (tool.name.clone(), lacks_schema(tool))),
    );
    move |name| names.get(name).copied().unwrap_or(adds_any)
}

/// Writes into `tools` what a theme leaves to its servers: the tools of `include`, and the input
/// schemas that `mcp` tools do not give. A server that has nothing to add is not called.
pub async fn pin(
    servers: &mut [ServerSpec],
    tools: &mut Vec<ToolSpec>,
    reach: &dyn Reach,
) -> Vec<Problem> {
    let lists = join_all(servers.iter().take(MAX_MCP_SERVERS).map(async |server| {
        let lacks_schema = tools
            .iter()
            .any(|tool| server.serves(tool) && tool.input_schema.is_none());
        if lacks_schema || server.unpinned(tools).next().is_some() {
            Some(discover(server, reach).await)
        } else {
            None
        }
    }))
    .await;
    let mut problems = Vec::new();
    for (index, (server, list)) in servers.iter_mut().zip(lists).enumerate() {
        let place = Place::new("mcp_servers").index(index);
        match list {
            // Compiling the theme reports an invalid server.
            None | Some(Err(DiscoveryError::Invalid(_))) => {}
            Some(Err(error)) if server.unpinned(tools).next().is_some() => {
                problems.push(Problem::error(
                    place.key("include"),
                    format!("its tools cannot be listed: {error}"),
                ));
            }
            Some(Err(error)) => {
                let message =
                    format!("tools with no `input_schema` are published without one: {error}");
                problems.push(Problem::warning(place, message));
            }
            Some(Ok(remote)) => adopt(server, &place, &remote, tools, &mut problems),
        }
    }
    problems
}

fn adopt(
    server: &mut ServerSpec,
    place: &Place,
    remote: &[RemoteTool],
    tools: &mut Vec<ToolSpec>,
    problems: &mut Vec<Problem>,
) {
    let mut find = |name: &str, place: Place| {
        let found = remote.iter().find(|tool| tool.name == name);
        if found.is_none() {
            let hint = did_you_mean(name, remote.iter().map(|tool| tool.name.as_str()));
            problems.push(Problem::error(
                place,
                format!("the server has no tool `{name}`{hint}"),
            ));
        }
        found
    };
    for (index, tool) in tools.iter_mut().enumerate() {
        if server.serves(tool) && tool.input_schema.is_none() {
            let found = find(
                tool.remote_name(),
                Place::new("tools").index(index).key("remote"),
            );
            tool.input_schema = found.map(|found| found.input_schema.clone());
        }
    }
    if server.include.iter().any(|name| name == ALL) {
        server.include = remote.iter().map(|tool| tool.name.clone()).collect();
    }
    for (index, name) in server.include.iter().enumerate().take(MAX_REMOTE_TOOLS) {
        if !server.has_pinned(name, tools)
            && let Some(found) = find(name, place.key("include").index(index))
        {
            tools.push(found.to_spec(&server.name, tools));
        }
    }
}

impl ServerSpec {
    /// The names in `include` that are not yet among the `tools`.
    pub(crate) fn unpinned<'a>(
        &'a self,
        tools: &'a [ToolSpec],
    ) -> impl Iterator<Item = &'a String> {
        self.include
            .iter()
            .take(MAX_REMOTE_TOOLS)
            .filter(|name| !self.has_pinned(name, tools))
    }

    fn has_pinned(&self, remote: &str, tools: &[ToolSpec]) -> bool {
        tools
            .iter()
            .any(|tool| self.serves(tool) && tool.remote_name() == remote)
    }

    /// Whether a tool is one of this server's.
    pub fn serves(&self, tool: &ToolSpec) -> bool {
        tool.kind == Kind::Mcp && tool.server.as_ref() == Some(&self.name)
    }
}
