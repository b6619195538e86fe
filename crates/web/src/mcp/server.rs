//! One theme as an MCP server, for the length of one message.

use std::{sync::Arc, time::Duration};

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
        Implementation, ListToolsResult, PaginatedRequestParams, ProgressNotificationParam,
        ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
};
use serde::Deserialize;
use serde_json::json;
use turnout_agent::{
    AgentError, Assistant, Call, Caller, Events, Failure, Question, Status, Thread,
};
use turnout_router::Arguments;
use turnout_theme::Snapshot;
use turnout_tools::Tool;

use super::listing::{self, ASK};
use crate::{ApiError, RequestId};

const PROGRESS_EVERY: Duration = Duration::from_secs(1);

pub(super) struct ThemeServer {
    pub assistant: Assistant,
    pub name: String,
    pub theme: Arc<Snapshot>,
    pub caller: Caller,
    pub id: RequestId,
    pub is_admin: bool,
    pub front_door_only: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ask {
    text: String,
    conversation: Option<String>,
    route: Option<bool>,
}

impl ServerHandler for ThemeServer {
    fn get_info(&self) -> ServerConfig {
        let title = self.theme.document.title.as_ref().unwrap_or(&self.name);
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build()).with_server_info(
            Implementation::new("turnout", env!("CARGO_PKG_VERSION")).with_title(title),
        )
    }

    fn get_tool(&self, name: &str) -> Option<rmcp::model::Tool> {
        self.listed(name)
            .map(|tool| listing::describe(tool, self.is_admin))
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        if page.is_some_and(|page| page.cursor.is_some()) {
            return Err(ErrorData::invalid_params(
                "the list has one page, and no cursor",
                None,
            ));
        }
        let tools = self
            .theme
            .toolbox
            .tools()
            .iter()
            .filter(|tool| listing::is_listed(tool));
        let tools = tools
            .map(|tool| listing::describe(tool, self.is_admin))
            .chain([listing::ask(&self.theme)]);
        // A publish may change it at any moment, and it depends on the caller's role.
        Ok(ListToolsResult::with_all_items(tools.collect())
            .with_ttl_ms(0)
            .with_cache_scope(CacheScope::Private))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (name, arguments) = (request.name, request.arguments.unwrap_or_default());
        let work = async {
            let outcome = match self.listed(&name) {
                Some(tool) => self.call(tool, arguments).await,
                None if name == ASK => self.ask(arguments).await,
                None => {
                    return Err(ErrorData::invalid_params(
                        format!("there is no tool `{name:.128}`"),
                        None,
                    ));
                }
            };
            Ok(outcome
                .unwrap_or_else(|failure| self.failed(failure))
                .into())
        };
        tokio::select! {
            biased;
            outcome = work => outcome,
            () = report_progress(&context) => Err(ErrorData::internal_error("the client has left", None)),
        }
    }
}

impl ThemeServer {
    fn listed(&self, name: &str) -> Option<&Tool> {
        self.theme
            .toolbox
            .get(name)
            .filter(|tool| listing::is_listed(tool))
    }

    async fn call(&self, tool: &Tool, arguments: Arguments) -> Result<CallToolResult, Failure> {
        let call = Call {
            tool: tool.name().to_owned(),
            arguments,
        };
        let reply = self
            .assistant
            .call(self.caller.clone(), &self.name, call)
            .await?;
        Ok(listing::result(tool, reply.answer))
    }

    async fn ask(&self, arguments: Arguments) -> Result<CallToolResult, Failure> {
        let ask: Ask = serde_json::from_value(arguments.into())
            .map_err(|error| AgentError::Invalid(error.to_string()))?;
        let question = Question {
            thread: ask.conversation.map_or(Thread::None, Thread::Stored),
            front_door_only: self.front_door_only || ask.route == Some(true),
            ..Question::new(ask.text)
        };
        let reply = self
            .assistant
            .ask(self.caller.clone(), &self.name, question, Events::default())
            .await?;
        // Many clients show their model the text alone, so short of an answer it is the whole reply.
        let mut result = CallToolResult::structured(json!(reply));
        if let (Status::Answered | Status::Declined, Some(text)) =
            (reply.answer.status, reply.answer.text)
        {
            result.content = vec![ContentBlock::text(text)];
        }
        Ok(result)
    }

    /// A result and not a protocol error, so that the calling model reads it.
    fn failed(&self, failure: Failure) -> CallToolResult {
        let warning = if failure.write_began {
            " The change may have been made: do not call again."
        } else {
            ""
        };
        let report = json!(ApiError::from(failure).report(self.id));
        let field = |name| report["error"][name].as_str().unwrap_or_default();
        let text = format!(
            "{} ({}, request {}).{warning}",
            field("message"),
            field("code"),
            self.id.0
        );
        CallToolResult::error(vec![ContentBlock::text(text)])
    }
}

/// Counts the seconds for a client that asks, so that it keeps waiting. Ends when the client leaves.
async fn report_progress(context: &RequestContext<RoleServer>) {
    let count = async {
        let token = context.meta.get_progress_token()?;
        for seconds in 1_u32.. {
            tokio::time::sleep(PROGRESS_EVERY).await;
            let progress = ProgressNotificationParam::new(token.clone(), seconds.into());
            context.peer.notify_progress(progress).await.ok()?;
        }
        Some(())
    };
    context.ct.run_until_cancelled(count).await;
    context.ct.cancelled().await;
}
