//! A reply in OpenAI's shapes: one completion, or a stream of chunks.

use actix_web::web::Bytes;
use serde::Serialize;
use serde_json::{Value, json};
use turnout_agent::{Event, Reply, Status};
use utoipa::ToSchema;
use uuid::Uuid;

use super::request::ChatRequest;
use crate::{
    RequestId,
    stream::{Progress, event},
};

#[derive(Serialize, ToSchema)]
pub struct ChatCompletion<'a> {
    id: String,
    object: &'static str,
    created: u64,
    model: &'a str,
    choices: [ChatChoice<'a>; 1],
    usage: ChatUsage,
    /// What `ask` would have replied.
    #[schema(value_type = Reply)]
    turnout: &'a Reply,
}

#[derive(Serialize, ToSchema)]
struct ChatChoice<'a> {
    index: u8,
    message: ChatAnswer<'a>,
    finish_reason: &'static str,
}

#[derive(Serialize, ToSchema)]
struct ChatAnswer<'a> {
    role: &'static str,
    content: &'a str,
}

/// Of all the request's model calls together.
#[derive(Serialize, ToSchema)]
struct ChatUsage {
    prompt_tokens: u32,
    completion_tokens: u32,
    total_tokens: u32,
}

impl<'a> ChatCompletion<'a> {
    pub fn new(model: &'a str, reply: &'a Reply) -> Self {
        let (id, created) = stamp(reply.routed.request_id);
        let message = ChatAnswer {
            role: "assistant",
            content: reply.answer.text.as_deref().unwrap_or_default(),
        };
        let choices = [ChatChoice {
            index: 0,
            message,
            finish_reason: finish_reason(reply),
        }];
        Self {
            id,
            object: "chat.completion",
            created,
            model,
            choices,
            usage: usage(reply),
            turnout: reply,
        }
    }
}

fn stamp(request_id: Uuid) -> (String, u64) {
    (
        format!("chatcmpl-{request_id}"),
        request_id
            .get_timestamp()
            .map_or(0, |time| time.to_unix().0),
    )
}

fn finish_reason(reply: &Reply) -> &'static str {
    if reply.answer.status == Status::Incomplete {
        "length"
    } else {
        "stop"
    }
}

fn usage(Reply { usage, .. }: &Reply) -> ChatUsage {
    ChatUsage {
        prompt_tokens: usage.input_tokens,
        completion_tokens: usage.output_tokens,
        total_tokens: usage.input_tokens.saturating_add(usage.output_tokens),
    }
}

/// Writes one stream's chunks.
pub struct Chunks {
    id: RequestId,
    model: String,
    with_usage: bool,
    /// Only the first chunk says it, since some clients append it like text.
    role: Option<&'static str>,
}

impl Chunks {
    pub fn new(id: RequestId, request: &ChatRequest) -> Self {
        let with_usage = request
            .stream_options
            .as_ref()
            .is_some_and(|options| options.include_usage == Some(true));
        Self {
            id,
            model: request.model.clone(),
            with_usage,
            role: Some("assistant"),
        }
    }

    pub fn frame(&mut self, progress: Progress) -> Bytes {
        match progress {
            Progress::Event(Event::Text(text)) => {
                event(None, &self.delta(json!({"content": text}), None))
            }
            Progress::Event(_) => Bytes::new(),
            Progress::End(Err(error)) => event(None, &error.report(self.id)),
            Progress::End(Ok(reply)) => {
                let mut last = self.delta(json!({}), Some(finish_reason(&reply)));
                last["turnout"] = json!(reply);
                let mut frames = vec![event(None, &last)];
                if self.with_usage {
                    let mut totals = self.chunk(json!([]));
                    totals["usage"] = json!(usage(&reply));
                    frames.push(event(None, &totals));
                }
                frames.push(Bytes::from_static(b"data: [DONE]\n\n"));
                frames.concat().into()
            }
        }
    }

    fn delta(&mut self, mut delta: Value, finish_reason: Option<&str>) -> Value {
        if let Some(role) = self.role.take() {
            delta["role"] = role.into();
        }
        self.chunk(json!([{"index": 0, "delta": delta, "finish_reason": finish_reason}]))
    }

    fn chunk(&self, choices: Value) -> Value {
        let (id, created) = stamp(self.id.0);
        json!({"id": id, "object": "chat.completion.chunk", "created": created, "model": self.model, "choices": choices})
    }
}
