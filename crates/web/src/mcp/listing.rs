//! A theme's tools as MCP describes them, and their results as MCP returns them.

use std::sync::Arc;

use rmcp::model::{CallToolResult, ContentBlock, ToolAnnotations, object};
use serde::Deserialize;
use serde_json::{Value, json};
use turnout_agent::{Answer, Status};
use turnout_theme::Snapshot;
use turnout_tools::{Effect, Tool};

/// Ours hides a theme's tool of the same name.
pub(super) const ASK: &str = "ask";

pub(super) fn is_listed(tool: &Tool) -> bool {
    !tool.spec().internal && tool.name() != ASK
}

pub(super) fn ask(theme: &Snapshot) -> rmcp::model::Tool {
    let description = "Takes a request in plain words and answers it, from this assistant's rules, tools and \
        documents. A change waits for the user's yes, unless its tool is set to run at once.";
    let schema = json!({
        "type": "object",
        "required": ["text"],
        "additionalProperties": false,
        "properties": {
            "text": {"type": "string", "description": "The user's request, word for word"},
            "conversation": {"type": "string", "description": "Any name, the same for each turn of one conversation"},
            "route": {"type": "boolean", "description": "If no rule knows the request, return NO_MATCH and the candidate tools, and call no model"},
        },
    });
    let tools = theme.toolbox.tools();
    let annotations = ToolAnnotations::new()
        .read_only(tools.iter().all(|tool| tool.effect() == Effect::Read))
        .open_world(tools.iter().any(Tool::is_live));
    rmcp::model::Tool::new(ASK, description, object(schema)).with_annotations(annotations)
}

pub(super) fn describe(tool: &Tool, is_admin: bool) -> rmcp::model::Tool {
    let mut input = tool
        .input()
        .plain()
        .as_object()
        .cloned()
        .unwrap_or_default();
    input.insert("type".into(), "object".into());
    let annotations = ToolAnnotations::new()
        .read_only(tool.effect() == Effect::Read)
        .open_world(tool.is_live());
    let mut described = rmcp::model::Tool::new(
        tool.name().to_owned(),
        tool.spec().description.clone(),
        input,
    );
    // A declared schema promises a result, which only admins get from a tool with a template.
    let output = tool.output().filter(|_| is_admin || !tool.has_reply());
    described.output_schema = output
        .and_then(|schema| object_schema(schema.plain()))
        .map(|schema| Arc::new(object(schema)));
    described.with_annotations(annotations)
}

/// The earlier revisions take only objects as structured content, so anything else is wrapped.
fn object_schema(schema: &Value) -> Option<Value> {
    if schema["type"] == "object" {
        return Some(schema.clone());
    }
    // Moving a schema would break its references.
    let can_move = !schema.to_string().contains("\"$ref\"");
    can_move.then(
        || json!({"type": "object", "required": ["result"], "properties": {"result": schema}}),
    )
}

pub(super) fn result(tool: &Tool, answer: Answer) -> CallToolResult {
    let text = vec![ContentBlock::text(answer.text.unwrap_or_default())];
    if answer.status == Status::Declined {
        return CallToolResult::error(text);
    }
    let Some(result) = answer.result else {
        return CallToolResult::success(text);
    };
    if let Ok(Media { content }) = Media::deserialize(&*result)
        && !content.is_empty()
        && tool.output().is_none()
        && !tool.has_reply()
    {
        return CallToolResult::success(content);
    }
    let is_object = tool.output().map_or(result.is_object(), |schema| {
        schema.plain()["type"] == "object"
    });
    let mut reply = CallToolResult::success(text);
    reply.structured_content = Some(if is_object {
        Arc::unwrap_or_clone(result)
    } else {
        json!({"result": result})
    });
    reply
}

/// The result of an `mcp` tool that holds images or other media, which are passed on as they came.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Media {
    content: Vec<ContentBlock>,
}
