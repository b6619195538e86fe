//! A chat completion's request, read as a question.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use turnout_agent::{Question, Thread, Utterance};
use utoipa::ToSchema;

use crate::{ApiError, ApiResult};

/// Hints that promise nothing about the answer.
const HINTS: [&str; 8] = [
    "metadata",
    "store",
    "service_tier",
    "parallel_tool_calls",
    "prompt_cache_key",
    "prompt_cache_options",
    "prompt_cache_retention",
    "safety_identifier",
];

#[derive(Deserialize, ToSchema)]
pub struct ChatRequest {
    /// A theme.
    pub model: String,
    messages: Vec<ChatMessage>,
    /// The end user that an API key acts for.
    pub user: Option<String>,
    pub stream: Option<bool>,
    pub stream_options: Option<StreamOptions>,
    #[serde(flatten)]
    #[schema(ignore)]
    parameters: Map<String, Value>,
}

#[derive(Deserialize, ToSchema)]
pub struct StreamOptions {
    pub include_usage: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
struct ChatMessage {
    /// `system`, `developer`, `user` or `assistant`.
    role: String,
    content: Option<ChatContent>,
}

#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "`content` must be a string or a list of parts")]
enum ChatContent {
    Text(String),
    Parts(Vec<ChatPart>),
}

#[derive(Deserialize, ToSchema)]
struct ChatPart {
    r#type: String,
    text: Option<String>,
}

fn refuse(parameter: &str, why: &str) -> ApiError {
    ApiError::invalid(format!("`{parameter}` {why}")).details(json!({"param": parameter}))
}

impl ChatRequest {
    pub fn take_question(&mut self) -> ApiResult<Question> {
        let mut question = Question::default();
        for (name, value) in std::mem::take(&mut self.parameters) {
            if let Some((kind, fits)) = passed_on(&name, &value) {
                if !(fits || value.is_null()) {
                    return Err(refuse(&name, &format!("must be {kind}")));
                }
                question.parameters.insert(name, value);
            } else if !asks_for_nothing(&name, &value) {
                return Err(refuse(
                    &name,
                    "is not supported: a theme gives one answer, in text, with its own tools",
                ));
            }
        }
        let mut said = Vec::new();
        for (position, message) in std::mem::take(&mut self.messages).into_iter().enumerate() {
            let field = |name| format!("messages[{position}].{name}");
            let text = text_of(message.content).map_err(|kind| {
                refuse(
                    &field("content"),
                    &format!("has a part of type {kind:?}; only text is supported"),
                )
            })?;
            match message.role.as_str() {
                "system" | "developer" => question.instructions.push(text),
                "user" => said.push(Utterance::User(text)),
                "assistant" if text.is_empty() => {}
                "assistant" => said.push(Utterance::Assistant(text)),
                _ => {
                    return Err(refuse(
                        &field("role"),
                        "must be system, developer, user or assistant",
                    ));
                }
            }
        }
        match said.pop() {
            Some(Utterance::User(text)) if !text.trim().is_empty() => Ok(Question {
                text,
                thread: Thread::Held(said),
                ..question
            }),
            _ => Err(refuse(
                "messages",
                "must end with a message of the user's that has some text",
            )),
        }
    }
}

/// For a parameter that is sent on to the model: what it takes, and whether `value` is that.
fn passed_on(name: &str, value: &Value) -> Option<(&'static str, bool)> {
    Some(match name {
        "temperature"
        | "top_p"
        | "top_k"
        | "min_p"
        | "seed"
        | "max_tokens"
        | "max_completion_tokens"
        | "presence_penalty"
        | "frequency_penalty"
        | "repetition_penalty" => ("a number", value.is_number()),
        "reasoning_effort" | "verbosity" => ("a string", value.is_string()),
        "stop" => ("a string or a list", value.is_string() || value.is_array()),
        "logit_bias" => ("an object", value.is_object()),
        _ => return None,
    })
}

/// Clients often spell out their defaults.
fn asks_for_nothing(name: &str, value: &Value) -> bool {
    match name {
        _ if value.is_null() => true,
        "n" => value == 1,
        "tools" | "functions" => value.as_array().is_some_and(Vec::is_empty),
        "tool_choice" | "function_call" => value == "auto" || value == "none",
        "logprobs" => value == false,
        "top_logprobs" => value == 0,
        "response_format" => value["type"] == "text",
        "modalities" => *value == json!(["text"]),
        _ => HINTS.contains(&name),
    }
}

/// The error is the type of a part that has no text.
fn text_of(content: Option<ChatContent>) -> Result<String, String> {
    match content {
        None => Ok(String::new()),
        Some(ChatContent::Text(text)) => Ok(text),
        Some(ChatContent::Parts(parts)) => {
            let texts: Result<Vec<_>, _> = parts
                .into_iter()
                .map(|part| part.text.ok_or(part.r#type))
                .collect();
            Ok(texts?.join("\n"))
        }
    }
}
