//! `mcp`: one tool of an MCP server.

use std::sync::Arc;

use rmcp::ServiceError;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ClientRequest, PingRequest,
};
use serde_json::{Value, json};
use turnout_router::did_you_mean;

use super::{Call, ErrorReply, http};
use crate::Output;
use crate::compiler::Compiler;
use crate::limits::MAX_PAGES;
use crate::mcp::{Loan, Server, Servers, describe, is_stale};
use crate::outcome::Failure;
use crate::redact::Redactor;

#[derive(Debug)]
pub(crate) struct Mcp {
    server: Arc<Server>,
    /// Its schema asks for arguments to be repeated in HTTP headers.
    mirrors_arguments: bool,
    error_reply: Option<ErrorReply>,
}

impl Mcp {
    pub fn compile(compiler: &mut Compiler<'_>, servers: &Servers) -> Option<Self> {
        let spec = compiler.spec;
        let error_reply = ErrorReply::compile(compiler);
        let name = compiler.required("server", &spec.server)?;
        let Some(server) = servers.get(name) else {
            let hint = did_you_mean(name, servers.keys().map(String::as_str));
            compiler.error(
                "server",
                format!("`{name}` is not a valid entry of [[mcp_servers]]{hint}"),
            );
            return None;
        };
        compiler.uses.user |= server.uses_user;
        let mirrors_arguments = spec
            .input_schema
            .as_ref()
            .is_some_and(|schema| schema.to_string().contains("x-mcp-header"));
        Some(Self {
            server: server.clone(),
            mirrors_arguments,
            error_reply,
        })
    }

    pub async fn run(&self, call: &Call<'_>) -> Result<Output, Failure> {
        let mut may_reconnect = true;
        loop {
            let (loan, redactor) = self.server.connect(call.scope, call.host.reach()).await?;
            let error = match self.send(call, &loan).await {
                Ok(CallToolResponse::Complete(result)) => {
                    return self.read(call, result, &redactor);
                }
                Ok(_) => {
                    return Err(Failure::failed(
                        "the MCP server asked for more input, which a theme cannot give",
                    ));
                }
                Err(error) => error,
            };
            if is_stale(&error) {
                loan.discard();
                if loan.is_reused && !call.write_began() && std::mem::take(&mut may_reconnect) {
                    continue;
                }
            }
            return Err(redactor.failure(describe(error)));
        }
    }

    async fn send(&self, call: &Call<'_>, loan: &Loan) -> Result<CallToolResponse, ServiceError> {
        // A write is never sent twice, so a session that was lost must show before it is sent once.
        if call.tool.traits.writes && loan.is_reused && loan.has_session() {
            let pinged = loan
                .send_request(ClientRequest::PingRequest(PingRequest::default()))
                .await;
            pinged.err().filter(is_stale).map_or(Ok(()), Err)?;
        }
        // rmcp learns which arguments those are from the lists that it has seen.
        if self.mirrors_arguments && !loan.has_session() {
            loan.list_all_tools_with_max_pages(MAX_PAGES).await?;
        }
        let request = CallToolRequestParams::new(call.tool.spec().remote_name().to_owned());
        call.set_began(true);
        loan.call_tool_once(request.with_arguments(call.scope.arguments.clone()))
            .await
    }

    fn read(
        &self,
        call: &Call<'_>,
        reply: CallToolResult,
        redactor: &Redactor,
    ) -> Result<Output, Failure> {
        let texts: Vec<_> = reply
            .content
            .iter()
            .filter_map(|block| Some(block.as_text()?.text.as_str()))
            .collect();
        let text = texts.join("\n");
        let result = redactor.value(match reply.structured_content {
            Some(structured) => structured,
            None if texts.len() == reply.content.len() => http::json_or_text(&text),
            None => json!({ "content": reply.content }),
        });
        match (reply.is_error, &self.error_reply) {
            (Some(true), Some(error_reply)) => Ok(error_reply.decline(call, result, None)),
            (Some(true), None) => Err(redactor.failure(Failure::failed(format!(
                "the MCP server reported an error: {text}"
            )))),
            _ => Ok(Output::of(result)),
        }
    }
}

/// A result with images or other media, as text: its words, and a mark for each of the rest.
pub(crate) fn as_text(result: &Value) -> Option<String> {
    let line = |block: &Value| {
        let kind = block["type"].as_str()?;
        let words = [&block["text"], &block["resource"]["text"], &block["uri"]]
            .into_iter()
            .find_map(Value::as_str);
        Some(words.map_or_else(|| format!("[{kind}]"), str::to_owned))
    };
    let only = result.as_object().filter(|fields| fields.len() == 1)?;
    // How the official Python SDK returns a plain text.
    if let Some(Value::String(text)) = only.get("result") {
        return Some(text.clone());
    }
    let blocks = only.get("content")?.as_array()?;
    Some(
        blocks
            .iter()
            .map(line)
            .collect::<Option<Vec<_>>>()?
            .join("\n"),
    )
    .filter(|text| !text.is_empty())
}
