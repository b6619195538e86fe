//! One call to one model.

use std::{collections::BTreeMap, sync::atomic::Ordering};

use async_openai::{Client, config::Config, error::OpenAIError, middleware::HttpRequestFactory};
use futures_util::StreamExt;
use reqwest::header::HeaderMap;
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;
use serde_json::{Map, Value, json, value::RawValue};
use url::Url;

use super::{
    Completion, Message, ModelError,
    completion::Chunk,
    transport::{self, SawEnd},
};

/// Two names for one cap: a provider's holds, whichever of them a caller uses.
const LENGTH_FIELDS: [&str; 2] = ["max_tokens", "max_completion_tokens"];

/// A model on a server, and all that is sent with each call to it.
pub struct Endpoint {
    pub http: reqwest::Client,
    pub url: Url,
    pub headers: HeaderMap,
    pub model: String,
    /// Extra fields of the request's body. They win over a prompt's, and null leaves one out.
    pub body: Map<String, Value>,
    /// What no error may repeat.
    pub secrets: Vec<SecretString>,
    pub api_key: SecretString,
}

#[derive(Clone, Copy, Default)]
pub struct Prompt<'a> {
    pub messages: &'a [Message],
    pub tools: &'a [&'a RawValue],
    pub parameters: Option<&'a Map<String, Value>>,
}

#[derive(Serialize)]
struct Request<'a> {
    model: &'a str,
    messages: &'a [Message],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tools: &'a [&'a RawValue],
    #[serde(flatten)]
    rest: BTreeMap<&'a str, &'a Value>,
}

impl Prompt<'_> {
    /// Bytes of input, for an estimate of its tokens.
    pub fn input_len(&self) -> usize {
        let messages = self.messages.iter().map(|message| message.content().len());
        messages
            .chain(self.tools.iter().map(|tool| tool.get().len()))
            .sum()
    }
}

impl Endpoint {
    /// The body fields that a provider's settings cannot replace.
    pub const OWN_FIELDS: [&str; 4] = ["model", "messages", "tools", "stream"];

    /// Fills `completion`, which keeps what had arrived if the call fails or is dropped. With
    /// `on_text`, the reply is streamed.
    pub async fn complete(
        &self,
        prompt: Prompt<'_>,
        completion: &mut Completion,
        on_text: Option<&(dyn Fn(&str) + Sync)>,
    ) -> Result<(), ModelError> {
        let outcome = match on_text {
            Some(on_text) => self.stream(prompt, completion, on_text).await,
            None => self.whole(prompt, completion).await,
        };
        let secrets = self.secrets.iter().map(ExposeSecret::expose_secret);
        outcome
            .and_then(|()| completion.conclude())
            .map_err(|error| error.without(secrets))
    }

    async fn whole(
        &self,
        prompt: Prompt<'_>,
        completion: &mut Completion,
    ) -> Result<(), ModelError> {
        let chunk: Chunk = self
            .client(None)
            .chat()
            .create_byot(self.request(prompt, &[]))
            .await?;
        if !chunk.is_a_reply() {
            return Err(ModelError::Nonsense("it has no `choices`".into()));
        }
        completion.absorb(chunk, false).map(drop)
    }

    async fn stream(
        &self,
        prompt: Prompt<'_>,
        completion: &mut Completion,
        on_text: &(dyn Fn(&str) + Sync),
    ) -> Result<(), ModelError> {
        let saw_end = SawEnd::default();
        let streaming = [
            ("stream", json!(true)),
            ("stream_options", json!({"include_usage": true})),
        ];
        let client = self.client(Some(saw_end.clone()));
        let mut chunks = client
            .chat()
            .create_stream_byot::<_, Chunk>(self.request(prompt, &streaming))
            .await?;
        while let Some(chunk) = chunks.next().await {
            match completion.absorb(chunk?, true)? {
                "" => {}
                text => on_text(text),
            }
        }
        if completion.has_finish_reason() || saw_end.load(Ordering::Relaxed) {
            Ok(())
        } else {
            Err(ModelError::Nonsense(
                "the stream closed before its end".into(),
            ))
        }
    }

    fn request<'a>(&'a self, prompt: Prompt<'a>, streaming: &'a [(&'a str, Value)]) -> Request<'a> {
        let is_capped = LENGTH_FIELDS
            .iter()
            .any(|name| self.body.get(*name).is_some_and(Value::is_number));
        let callers = prompt.parameters.into_iter().flatten();
        let given = callers
            .filter(|(name, _)| !(is_capped && LENGTH_FIELDS.contains(&name.as_str())))
            .chain(&self.body);
        let fields = streaming.iter().map(|(name, value)| (*name, value));
        let mut rest: BTreeMap<_, _> = fields
            .chain(given.map(|(name, value)| (name.as_str(), value)))
            .collect();
        rest.retain(|_, value| !value.is_null());
        Request {
            model: &self.model,
            messages: prompt.messages,
            tools: prompt.tools,
            rest,
        }
    }

    fn client(&self, saw_end: Option<SawEnd>) -> Client<&Self> {
        let (http, url) = (self.http.clone(), self.url.clone());
        let send = tower::service_fn(move |request: HttpRequestFactory| {
            let (http, url, saw_end) = (http.clone(), url.clone(), saw_end.clone());
            async move {
                let mut request = request.build().await?;
                *request.url_mut() = url;
                Ok::<_, OpenAIError>(transport::exchange(http, request, saw_end).await?)
            }
        });
        Client::build(self.http.clone(), self).with_http_service(send)
    }
}

/// The library's own configuration would read the operator's `OPENAI_API_KEY`.
impl Config for &Endpoint {
    fn headers(&self) -> HeaderMap {
        self.headers.clone()
    }

    /// The library parses this at each call. Ours, parsed once, then takes its place.
    fn url(&self, _: &str) -> String {
        "x://x".into()
    }

    fn query(&self) -> Vec<(&str, &str)> {
        Vec::new()
    }

    fn api_base(&self) -> &str {
        self.url.as_str()
    }

    fn api_key(&self) -> &SecretString {
        &self.api_key
    }
}
