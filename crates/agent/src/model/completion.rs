//! What a model sends back, read leniently: compatible servers omit and bend much of the format.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Message, ModelError, ToolCall, thoughts::Thoughts};

/// A model's reply, whole or as far as it has streamed.
#[derive(Debug, Default)]
pub struct Completion {
    pub text: String,
    pub calls: Vec<ToolCall>,
    pub usage: Option<Usage>,
    reasoning: Option<String>,
    thoughts: Thoughts,
    /// All the text that the model wrote, shown or not.
    written_bytes: usize,
    finish_reason: Option<String>,
    /// The `index` that each of `calls` was streamed under.
    call_indexes: Vec<Option<u64>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, utoipa::ToSchema)]
#[schema(as = TokenUsage)]
pub struct Usage {
    pub input_tokens: u32,
    pub output_tokens: u32,
    /// A server gave no figures, so some were guessed from the length of the text.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub estimated: bool,
}

/// A whole reply, or one event of a stream.
#[derive(Deserialize)]
pub(super) struct Chunk {
    choices: Option<Vec<Choice>>,
    usage: Option<WireUsage>,
    error: Option<Value>,
}

impl Chunk {
    pub(super) fn is_a_reply(&self) -> bool {
        self.error.is_some()
            || self
                .choices
                .as_ref()
                .is_some_and(|choices| !choices.is_empty())
    }
}

#[derive(Deserialize)]
struct Choice {
    message: Option<Delta>,
    delta: Option<Delta>,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Delta {
    content: Option<Content>,
    reasoning_content: Option<String>,
    refusal: Option<String>,
    tool_calls: Option<Vec<CallDelta>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Parts(Vec<Part>),
}

#[derive(Deserialize)]
struct Part {
    text: Option<String>,
}

#[derive(Deserialize)]
struct CallDelta {
    index: Option<u64>,
    id: Option<String>,
    function: Option<FunctionDelta>,
    extra_content: Option<Value>,
}

#[derive(Deserialize)]
struct FunctionDelta {
    name: Option<String>,
    #[serde(default)]
    arguments: Value,
}

#[derive(Deserialize)]
struct WireUsage {
    prompt_tokens: Option<u32>,
    completion_tokens: Option<u32>,
    total_tokens: Option<u32>,
}

impl Completion {
    /// Whether a length limit or a content filter ended the text early.
    pub fn is_cut_off(&self) -> bool {
        matches!(
            self.finish_reason.as_deref(),
            Some("length" | "model_length" | "max_tokens" | "content_filter")
        )
    }

    pub(super) fn has_finish_reason(&self) -> bool {
        self.finish_reason.is_some()
    }

    /// Bytes of output, for an estimate of its tokens.
    pub fn output_len(&self) -> usize {
        let calls = self
            .calls
            .iter()
            .map(|call| call.name.len() + call.arguments.len());
        let reasoning = self.reasoning.as_ref().map_or(0, String::len);
        self.written_bytes + reasoning + calls.sum::<usize>()
    }

    /// The reply as a message of the next prompt.
    pub fn into_message(self) -> Message {
        Message::Assistant {
            content: self.text,
            reasoning_content: self.reasoning,
            tool_calls: self.calls,
        }
    }

    /// Adds a chunk, and returns the text that it brought.
    pub(super) fn absorb(&mut self, chunk: Chunk, streamed: bool) -> Result<&str, ModelError> {
        if let Some(error) = chunk.error {
            return Err(ModelError::Nonsense(error_message(&error)));
        }
        if let Some(WireUsage {
            prompt_tokens: Some(input_tokens),
            completion_tokens: Some(output_tokens),
            total_tokens,
        }) = chunk.usage
        {
            // xAI counts reasoning in the total alone.
            let rest = total_tokens.unwrap_or(0).saturating_sub(input_tokens);
            self.usage = Some(Usage {
                input_tokens,
                output_tokens: output_tokens.max(rest),
                estimated: false,
            });
        }
        let known = self.text.len();
        if let Some(choice) = chunk.choices.into_iter().flatten().next() {
            if let Some(reason) = choice.finish_reason.filter(|reason| !reason.is_empty()) {
                self.finish_reason = Some(reason);
            }
            match (choice.delta, choice.message) {
                (Some(_), Some(message)) if !streamed => self.absorb_delta(message, false),
                (Some(delta), _) => self.absorb_delta(delta, true),
                (None, Some(message)) => self.absorb_delta(message, false),
                (None, None) => {}
            }
        }
        Ok(&self.text[known..])
    }

    fn absorb_delta(&mut self, delta: Delta, streamed: bool) {
        let mut piece = match delta.content {
            Some(Content::Text(text)) => text,
            Some(Content::Parts(parts)) => parts.into_iter().filter_map(|part| part.text).collect(),
            None => String::new(),
        };
        piece.extend(delta.refusal);
        self.written_bytes += piece.len();
        self.thoughts.sift(&piece, &mut self.text);
        if let Some(reasoning) = delta.reasoning_content {
            self.reasoning.get_or_insert_default().push_str(&reasoning);
        }
        for call in delta.tool_calls.into_iter().flatten() {
            let continued = if streamed {
                self.call_continued_by(&call)
            } else {
                None
            };
            let position = continued.unwrap_or_else(|| {
                self.calls.push(ToolCall {
                    id: call.id.unwrap_or_default(),
                    ..ToolCall::default()
                });
                self.call_indexes.push(call.index);
                self.calls.len() - 1
            });
            let known = &mut self.calls[position];
            known.extra_content = call.extra_content.or(known.extra_content.take());
            let Some(function) = call.function else {
                continue;
            };
            if known.name.is_empty() {
                known.name = function.name.unwrap_or_default();
            }
            match function.arguments {
                Value::Null => {}
                Value::String(fragment) => known.arguments.push_str(&fragment),
                object => known.arguments = object.to_string(),
            }
        }
    }

    /// Streamed calls come with no index, all at index 0, or interleaved; a new id opens a new one.
    fn call_continued_by(&self, delta: &CallDelta) -> Option<usize> {
        match (delta.id.as_deref().filter(|id| !id.is_empty()), delta.index) {
            (Some(id), _) => self.calls.iter().rposition(|call| call.id == id),
            (None, Some(_)) => self
                .call_indexes
                .iter()
                .rposition(|index| *index == delta.index),
            (None, None) => self.calls.len().checked_sub(1),
        }
    }

    /// Checks that the model said something to its end, and gives every call an id of its own.
    pub(super) fn conclude(&mut self) -> Result<(), ModelError> {
        if let Some(reason @ ("error" | "abort" | "network_error")) = self.finish_reason.as_deref()
        {
            return Err(ModelError::Nonsense(format!("it ends with `{reason}`")));
        }
        self.thoughts.end(&mut self.text);
        let mut ids = std::collections::HashSet::new();
        for call in &mut self.calls {
            if call.id.is_empty() || !ids.insert(call.id.clone()) {
                call.id = ToolCall::new_id();
            }
        }
        if self.text.trim().is_empty() && self.calls.is_empty() && !self.is_cut_off() {
            return Err(ModelError::Empty);
        }
        Ok(())
    }
}

/// The sentence in an error body: `{"error": {"message"}}`, `{"error": "…"}`, or a list of those.
pub(super) fn error_message(body: &Value) -> String {
    let inner = ["error", "message", "detail"]
        .iter()
        .find_map(|field| body.get(field))
        .or_else(|| body.get(0));
    match (body, inner) {
        (Value::String(message), _) => message.clone(),
        (_, Some(inner)) => error_message(inner),
        (other, None) => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn streamed(deltas: &[Value]) -> Vec<(String, String)> {
        let mut completion = Completion::default();
        for delta in deltas {
            let chunk = json!({"choices": [{"delta": {"tool_calls": [delta]}}]});
            completion
                .absorb(serde_json::from_value(chunk).unwrap(), true)
                .unwrap();
        }
        completion.conclude().unwrap();
        assert!(completion.calls.iter().all(|call| !call.id.is_empty()));
        completion
            .calls
            .into_iter()
            .map(|call| (call.name, call.arguments))
            .collect()
    }

    fn piece(index: Option<u64>, id: Option<&str>, name: Option<&str>, arguments: &str) -> Value {
        json!({"index": index, "id": id, "function": {"name": name, "arguments": arguments}})
    }

    #[test]
    fn streamed_calls_are_put_together_however_they_are_numbered() {
        let numbered = |first, second| {
            vec![
                piece(first, Some("x"), Some("a"), "{\"n\""),
                piece(first, None, None, ":1}"),
                piece(second, Some("y"), Some("b"), "{\"n\""),
                piece(second, Some(""), None, ":2}"),
            ]
        };
        let interleaved = |first, second| {
            vec![
                piece(Some(0), first, Some("a"), "{\"n\""),
                piece(Some(1), second, Some("b"), "{\"n\""),
                piece(Some(0), None, None, ":1}"),
                piece(Some(1), None, Some("b"), ":2}"),
            ]
        };
        let expected = [("a", "{\"n\":1}"), ("b", "{\"n\":2}")]
            .map(|(name, arguments)| (name.to_owned(), arguments.to_owned()));
        for deltas in [
            numbered(Some(0), Some(1)),
            numbered(Some(0), Some(0)),
            numbered(None, None),
            interleaved(Some("x"), Some("y")),
            interleaved(None, None),
        ] {
            assert_eq!(streamed(&deltas), expected, "{deltas:?}");
        }
    }

    fn whole(reply: Value) -> Result<Completion, ModelError> {
        let mut completion = Completion::default();
        completion.absorb(serde_json::from_value(reply).unwrap(), false)?;
        completion.conclude().map(|()| completion)
    }

    #[test]
    fn a_reply_that_stopped_short_is_not_taken_for_whole() {
        for (reason, is_cut_off) in [
            ("eos", Some(false)),
            ("model_length", Some(true)),
            ("error", None),
            ("abort", None),
        ] {
            let choice = json!({"message": {"content": "The refund is"}, "finish_reason": reason});
            let completion = whole(json!({"choices": [choice]})).ok();
            assert_eq!(completion.map(|it| it.is_cut_off()), is_cut_off, "{reason}");
        }
    }

    #[test]
    fn reasoning_is_counted_and_sent_back_but_not_shown() {
        let message = json!({"content": "<think>hm</think> Yes.", "reasoning_content": "because"});
        let usage = json!({"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 2015});
        let reply = json!({"choices": [{"message": message, "delta": {}}], "usage": usage});
        let completion = whole(reply).unwrap();
        assert_eq!(completion.usage.unwrap().output_tokens, 2005);
        assert_eq!(
            json!(completion.into_message()),
            json!({"role": "assistant", "content": "Yes.", "reasoning_content": "because"})
        );
    }

    #[test]
    fn an_error_is_found_in_each_shape_of_body() {
        for body in [
            json!({"error": {"message": "no such model", "code": 404}}),
            json!([{"error": {"message": "no such model"}}]),
            json!({"error": "no such model"}),
            json!({"detail": "no such model"}),
        ] {
            assert_eq!(error_message(&body), "no such model");
        }
    }
}
