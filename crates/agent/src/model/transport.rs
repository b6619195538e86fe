//! The HTTP exchange under async-openai, whose own one retries unasked and reads without limit.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use async_openai::error::OpenAIError;
use futures_util::StreamExt;
use reqwest::{Body, Client, Request, Response, header::RETRY_AFTER};
use turnout_outbound::{OutboundError, read_body};

use super::{ModelError, completion::error_message};
use crate::history::abridged;

const MAX_REPLY_BYTES: usize = 4 << 20;
/// Each token of a stream comes in an envelope of some 250 bytes.
const MAX_STREAM_BYTES: usize = 32 << 20;
const MAX_ERROR_BYTES: usize = 64 << 10;

/// Set once a stream has sent `[DONE]`. async-openai ends the same way when a stream just closes.
pub(super) type SawEnd = Arc<AtomicBool>;

/// Sends a request once. Its reply is a stream if `saw_end` is given.
pub(super) async fn exchange(
    http: Client,
    request: Request,
    saw_end: Option<SawEnd>,
) -> Result<Response, ModelError> {
    let response = http.execute(request).await.map_err(OutboundError::from)?;
    if !response.status().is_success() {
        return Err(refusal(response).await);
    }
    let body = match saw_end {
        Some(saw_end) => watched(response, saw_end),
        None => read_body(response, MAX_REPLY_BYTES).await?.into(),
    };
    Ok(http::Response::new(body).into())
}

async fn refusal(response: Response) -> ModelError {
    let status = response.status().as_u16();
    let seconds = response
        .headers()
        .get(RETRY_AFTER)
        .and_then(|value| value.to_str().ok()?.parse().ok());
    let body = read_body(response, MAX_ERROR_BYTES)
        .await
        .unwrap_or_default();
    let message = serde_json::from_slice(&body).map_or_else(
        |_| String::from_utf8_lossy(&body).into_owned(),
        |json| error_message(&json),
    );
    ModelError::Refused {
        status,
        message,
        retry_after: seconds.map(Duration::from_secs),
    }
}

fn watched(response: Response, saw_end: SawEnd) -> Body {
    let (mut received, mut tail) = (0, Vec::new());
    Body::wrap_stream(response.bytes_stream().map(move |chunk| {
        let chunk = chunk.map_err(OutboundError::from)?;
        received += chunk.len();
        if received > MAX_STREAM_BYTES {
            return Err(OutboundError::TooLarge(MAX_STREAM_BYTES));
        }
        tail.extend_from_slice(&chunk[chunk.len().saturating_sub(16)..]);
        tail.drain(..tail.len().saturating_sub(16));
        saw_end.fetch_or(
            tail.trim_ascii_end().ends_with(b"[DONE]"),
            Ordering::Relaxed,
        );
        Ok(chunk)
    }))
}

impl From<OutboundError> for ModelError {
    fn from(error: OutboundError) -> Self {
        match error {
            OutboundError::Unreachable(cause) => Self::Unreachable(cause),
            OutboundError::Invalid(_) | OutboundError::Private(_) => {
                Self::Unreachable(error.to_string())
            }
            OutboundError::TimedOut => Self::TimedOut,
            OutboundError::Broken(_) | OutboundError::TooLarge(_) => {
                Self::Nonsense(error.to_string())
            }
        }
    }
}

impl From<ModelError> for OpenAIError {
    fn from(error: ModelError) -> Self {
        Self::Boxed(Box::new(error))
    }
}

impl From<OpenAIError> for ModelError {
    fn from(error: OpenAIError) -> Self {
        match error {
            OpenAIError::Boxed(cause) => cause
                .downcast()
                .map_or_else(|other| Self::Nonsense(other.to_string()), |ours| *ours),
            OpenAIError::JSONDeserialize(cause, body) => {
                Self::Nonsense(serde_json::from_str(&body).map_or_else(
                    |_| format!("it is not JSON ({cause})"),
                    |json| format!("it is not a completion: {}", error_message(&json)),
                ))
            }
            OpenAIError::StreamError(_) => Self::Nonsense("the stream broke off".into()),
            OpenAIError::Reqwest(cause) => OutboundError::from(cause).into(),
            other => Self::Nonsense(other.to_string()),
        }
    }
}

impl ModelError {
    /// Servers quote what they were sent, at any length.
    pub(super) fn without<'a>(mut self, secrets: impl Iterator<Item = &'a str>) -> Self {
        if let Self::Refused { message, .. } | Self::Nonsense(message) = &mut self {
            let hidden = secrets.fold(std::mem::take(message), |text, secret| {
                text.replace(secret, "[secret]")
            });
            *message = abridged(hidden, 400);
        }
        self
    }
}
