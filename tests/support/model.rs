//! A scripted OpenAI-compatible server on a loopback socket, for control flow and faults. Under
//! `backend/` it answers from the same script, and so can stand for a tool's server too.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use actix_web::{
    App, HttpRequest, HttpResponse, HttpServer, dev::ServerHandle, http::StatusCode, web,
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

/// What the server does with one request.
#[derive(Clone)]
pub enum Line {
    /// An assistant's message, streamed if the request asks for that.
    Message(Value),
    /// This status and body, whatever was asked.
    Raw(u16, String),
    /// These `data:` events; then the stream closes, or stays open and silent.
    Events {
        data: Vec<String>,
        hang: bool,
    },
    After(Duration, Box<Line>),
}

pub fn say(text: &str) -> Line {
    Line::Message(json!({"role": "assistant", "content": text}))
}

pub fn call(tool: &str, arguments: Value) -> Line {
    calls(&[(tool, arguments)])
}

/// Several calls in one step. Arguments given as a string are sent as they are.
pub fn calls(calls: &[(&str, Value)]) -> Line {
    let calls: Vec<_> = (calls.iter().enumerate())
        .map(|(index, (name, arguments))| {
            let arguments = arguments.as_str().map_or_else(|| arguments.to_string(), str::to_owned);
            let function = json!({"name": name, "arguments": arguments});
            json!({"index": index, "id": format!("call_{index}"), "type": "function", "function": function})
        })
        .collect();
    Line::Message(json!({"role": "assistant", "content": null, "tool_calls": calls}))
}

pub fn raw(status: u16, body: impl ToString) -> Line {
    Line::Raw(status, body.to_string())
}

pub fn hang() -> Line {
    say("too late").after(Duration::from_secs(120))
}

impl Line {
    pub fn after(self, pause: Duration) -> Self {
        Self::After(pause, Box::new(self))
    }
}

/// A request as the server saw it.
#[derive(Clone, Debug)]
pub struct Seen {
    pub body: Value,
    pub headers: actix_web::http::header::HeaderMap,
}

impl Seen {
    /// The content of all its messages.
    pub fn prompt(&self) -> String {
        let messages = self.body["messages"].as_array().unwrap().iter();
        messages
            .filter_map(|message| message["content"].as_str())
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn tools(&self) -> Vec<&str> {
        let tools = self.body["tools"].as_array().into_iter().flatten();
        tools
            .map(|tool| tool["function"]["name"].as_str().unwrap())
            .collect()
    }
}

#[derive(Default)]
struct State {
    script: Mutex<VecDeque<Line>>,
    seen: Mutex<Vec<Seen>>,
    open: AtomicUsize,
}

/// Counts a request as open until its reply is dropped.
struct Open(Arc<State>);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.open.fetch_sub(1, Ordering::SeqCst);
    }
}

pub struct ScriptedModel {
    pub base_url: String,
    state: Arc<State>,
    server: ServerHandle,
}

impl ScriptedModel {
    pub const INPUT_TOKENS: u64 = 100;
    pub const OUTPUT_TOKENS: u64 = 10;

    pub fn start() -> Self {
        let state = Arc::new(State::default());
        let data = web::Data::from(state.clone());
        let server = HttpServer::new(move || {
            App::new()
                .app_data(data.clone())
                .route("/v1/chat/completions", web::post().to(complete))
                .service(web::scope("/v1/backend").default_service(web::to(complete)))
        })
        .workers(1)
        .disable_signals()
        .h1_allow_half_closed(false)
        .bind("127.0.0.1:0")
        .unwrap();
        let base_url = format!("http://{}/v1", server.addrs()[0]);
        let server = server.run();
        let handle = server.handle();
        tokio::spawn(server);
        Self {
            base_url,
            state,
            server: handle,
        }
    }

    /// Queues replies, one a request. With none left, the server answers 500.
    pub fn script(&self, lines: impl IntoIterator<Item = Line>) {
        self.state.script.lock().unwrap().extend(lines);
    }

    /// Replaces what is left of the script.
    pub fn rescript(&self, lines: impl IntoIterator<Item = Line>) {
        *self.state.script.lock().unwrap() = lines.into_iter().collect();
    }

    /// The settings of a provider that calls this server.
    pub fn provider(&self) -> Value {
        json!({"base_url": self.base_url, "model": "scripted"})
    }

    /// The requests seen since this was last called.
    pub fn take_seen(&self) -> Vec<Seen> {
        std::mem::take(&mut self.state.seen.lock().unwrap())
    }

    /// Requests whose client is still connected and waiting.
    pub fn open_requests(&self) -> usize {
        self.state.open.load(Ordering::SeqCst)
    }
}

impl Drop for ScriptedModel {
    fn drop(&mut self) {
        drop(self.server.stop(false));
    }
}

async fn complete(state: web::Data<State>, request: HttpRequest, body: web::Bytes) -> HttpResponse {
    let body: Value = serde_json::from_slice(&body).unwrap_or_default();
    state.open.fetch_add(1, Ordering::SeqCst);
    let open = Open(state.clone().into_inner());
    let streamed = body["stream"] == true;
    let seen = Seen {
        body,
        headers: request.headers().clone(),
    };
    state.seen.lock().unwrap().push(seen);
    let next = state.script.lock().unwrap().pop_front();
    let mut line = next.unwrap_or_else(|| Line::Raw(500, "the script has ended".into()));
    loop {
        line = match line {
            Line::After(pause, line) => {
                tokio::time::sleep(pause).await;
                *line
            }
            Line::Message(message) if streamed => Line::Events {
                data: events_of(message),
                hang: false,
            },
            Line::Message(message) => {
                let choice = json!({"message": message, "finish_reason": "stop"});
                return HttpResponse::Ok().json(json!({"choices": [choice], "usage": usage()}));
            }
            Line::Raw(status, body) => {
                return HttpResponse::build(StatusCode::from_u16(status).unwrap())
                    .content_type("application/json")
                    .body(body);
            }
            Line::Events { data, hang } => {
                let silence = stream::pending().take(usize::from(hang));
                let events = stream::iter(data).chain(silence).map(move |data| {
                    let _open = &open;
                    Ok::<_, std::io::Error>(web::Bytes::from(format!("data: {data}\n\n")))
                });
                return HttpResponse::Ok()
                    .content_type("text/event-stream")
                    .streaming(events);
            }
        }
    }
}

fn usage() -> Value {
    json!({"prompt_tokens": ScriptedModel::INPUT_TOKENS, "completion_tokens": ScriptedModel::OUTPUT_TOKENS})
}

/// A message as a stream: its text a word at a time, the finish reason, the usage, the end.
fn events_of(message: Value) -> Vec<String> {
    let deltas = match message["content"].as_str() {
        Some(text) => text
            .split_inclusive(' ')
            .map(|word| json!({"content": word}))
            .collect(),
        None => vec![message],
    };
    let ending = [
        json!({"choices": [{"delta": {}, "finish_reason": "stop"}]}),
        json!({"choices": [], "usage": usage()}),
    ];
    (deltas
        .into_iter()
        .map(|delta| json!({"choices": [{"delta": delta}]})))
    .chain(ending)
    .map(|event| event.to_string())
    .chain(["[DONE]".to_owned()])
    .collect()
}
