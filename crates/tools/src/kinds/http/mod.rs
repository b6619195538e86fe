//! `http`: one request to another server.

mod body;
mod endpoint;

use encoding_rs::{Encoding, UTF_8};
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderValue};
use reqwest::{Method, StatusCode};
use serde_json::Value;
use turnout_outbound::{OutboundError, read_body};

use super::{Call, ErrorReply};
use crate::Output;
use crate::compiler::Compiler;
use crate::limits::MAX_BYTES;
use crate::outcome::Failure;
use body::Body;
pub(crate) use endpoint::{Address, Endpoint, percent_encoded};

const METHODS: [Method; 6] = [
    Method::GET,
    Method::POST,
    Method::PUT,
    Method::PATCH,
    Method::DELETE,
    Method::HEAD,
];

#[derive(Debug)]
pub(crate) struct Http {
    method: Method,
    pub endpoint: Endpoint,
    body: Option<Body>,
    error_reply: Option<ErrorReply>,
}

impl Http {
    pub fn compile(compiler: &mut Compiler<'_>) -> Option<Self> {
        let spec = compiler.spec;
        let name = spec.method.as_deref().unwrap_or("GET");
        let method = METHODS
            .into_iter()
            .find(|method| method.as_str().eq_ignore_ascii_case(name));
        match &method {
            None => compiler.error(
                "method",
                "the method must be GET, POST, PUT, PATCH, DELETE or HEAD",
            ),
            Some(Method::GET) if spec.body.is_some() => {
                compiler.warn(
                    "body",
                    "most servers ignore the body of a GET; is `method` missing?",
                );
            }
            Some(_) => {}
        }
        let url = compiler.required("url", &spec.url);
        let endpoint = url.and_then(|url| Endpoint::compile(url, spec.headers.as_ref(), compiler));
        let body = Body::compile(
            compiler,
            matches!(method, Some(Method::POST | Method::PUT | Method::PATCH)),
        );
        let error_reply = ErrorReply::compile(compiler);
        Some(Self {
            method: method?,
            endpoint: endpoint?,
            body,
            error_reply,
        })
    }

    pub fn writes_by_default(&self) -> bool {
        self.method != Method::GET
    }

    pub async fn run(&self, call: &Call<'_>) -> Result<Output, Failure> {
        let Address {
            url,
            mut headers,
            redactor,
        } = self.endpoint.address(call.scope, call.host.reach()).await?;
        let client = call
            .host
            .reach()
            .outbound()
            .await
            .map_err(Failure::host)?
            .client(&url)?;
        let mut request = client.request(self.method.clone(), url);
        headers
            .entry(ACCEPT)
            .or_insert(HeaderValue::from_static("application/json, */*;q=0.8"));
        if let Some(body) = &self.body {
            headers
                .entry(CONTENT_TYPE)
                .or_insert(HeaderValue::from_static(body.content_type()));
            request = request.body(body.render(call.scope)?);
        }

        call.set_began(true);
        let response = request
            .headers(headers)
            .send()
            .await
            .map_err(OutboundError::from);
        if let Err(OutboundError::Private(_) | OutboundError::Unreachable(_)) = response {
            call.set_began(false);
        }
        let response = response?;
        let status = response.status();
        let error_reply = self
            .error_reply
            .as_ref()
            .filter(|_| is_everyday_refusal(status));
        if !status.is_success() && error_reply.is_none() {
            let note = if status.is_redirection() {
                ", and redirects are not followed"
            } else {
                ""
            };
            return Err(Failure::failed(format!(
                "the server answered {status}{note}"
            )));
        }

        let media_type = response
            .headers()
            .get(CONTENT_TYPE)
            .and_then(|value| value.to_str().ok());
        let media_type = media_type.unwrap_or_default().to_ascii_lowercase();
        let body = read_body(response, MAX_BYTES).await;
        if let Some(error_reply) = error_reply {
            let text = decode(&body.unwrap_or_default(), &media_type);
            let result = redactor.value(parse(&text, &media_type).unwrap_or_else(|| text.into()));
            return Ok(error_reply.decline(call, result, Some(status.as_u16())));
        }
        let result = parse(&decode(&body?, &media_type), &media_type)
            .ok_or_else(|| Failure::failed("the server announced JSON, and sent something else"))?;
        Ok(Output::of(redactor.value(result)))
    }
}

/// The other 4xx say that the tool is set up wrongly or overused, not that the request was.
fn is_everyday_refusal(status: StatusCode) -> bool {
    status.is_client_error() && !matches!(status.as_u16(), 401 | 403 | 429)
}

fn decode(bytes: &[u8], media_type: &str) -> String {
    let label = media_type
        .split(';')
        .find_map(|part| part.trim().strip_prefix("charset="));
    let encoding = label.and_then(|label| Encoding::for_label(label.trim_matches('"').as_bytes()));
    encoding.unwrap_or(UTF_8).decode(bytes).0.into_owned()
}

fn parse(text: &str, media_type: &str) -> Option<Value> {
    let essence = media_type.split(';').next().unwrap_or_default().trim();
    if text.trim().is_empty() {
        Some(Value::Null)
    } else if essence.ends_with("/json") || essence.ends_with("+json") {
        serde_json::from_str(text).ok()
    } else {
        Some(json_or_text(text))
    }
}

/// Many servers send JSON as text, so a text that looks like it is tried.
pub(super) fn json_or_text(text: &str) -> Value {
    let json = text
        .trim_start()
        .starts_with(['{', '['])
        .then(|| serde_json::from_str(text).ok());
    json.flatten().unwrap_or_else(|| text.into())
}
