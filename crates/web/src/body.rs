//! Request bodies, bounded in size and in time.

use std::time::Duration;

use actix_web::{
    FromRequest, HttpMessage, HttpRequest,
    dev::Payload,
    http::{StatusCode, header},
    web::{Bytes, BytesMut, Data},
};
use futures_util::{FutureExt, StreamExt, future::LocalBoxFuture};
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout_at};

use crate::{ApiError, ApiResult, State, edge::Arrival, load::Share};

const DEFAULT_LIMIT: usize = 64 * 1024;
/// A body has this long, and one more second for each [`SLOWEST_RATE`] bytes that it has sent.
const GRACE: Duration = Duration::from_secs(5);
const SLOWEST_RATE: usize = 16 * 1024;

/// A JSON body of at most `LIMIT` bytes. An empty one reads as `{}`.
pub struct Body<T, const LIMIT: usize = DEFAULT_LIMIT>(pub T);

/// A body of any type, of at most `LIMIT` bytes.
pub struct RawBody<const LIMIT: usize>(pub Bytes);

impl<const LIMIT: usize> RawBody<LIMIT> {
    /// Errors name the field at fault.
    pub fn json<T: DeserializeOwned>(&self) -> ApiResult<T> {
        let bytes = self
            .0
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&self.0);
        let bytes = if bytes.is_empty() { b"{}" } else { bytes };
        // Tracking the path costs allocations, so only a refused body pays for it.
        serde_json::from_slice(bytes).map_err(|error| {
            if !error.is_data() {
                return ApiError::invalid(format!("the body is not valid JSON: {error}"));
            }
            let mut json = serde_json::Deserializer::from_slice(bytes);
            match serde_path_to_error::deserialize::<_, T>(&mut json) {
                Err(at) if at.path().iter().next().is_some() => {
                    ApiError::invalid(format!("`{}`: {error}", at.path()))
                }
                _ => ApiError::invalid(error),
            }
        })
    }

    fn read(
        request: &HttpRequest,
        payload: &mut Payload,
    ) -> impl Future<Output = ApiResult<Self>> + use<LIMIT> {
        // Small bodies are bounded by the number of running requests.
        let memory = (LIMIT > DEFAULT_LIMIT)
            .then(|| memory_for(request))
            .flatten();
        Self::collect(declared_length(request), payload.take(), memory)
    }

    async fn collect(
        declared: Option<usize>,
        mut payload: Payload,
        mut memory: Option<Share>,
    ) -> ApiResult<Self> {
        let too_large =
            || ApiError::too_large(format!("the body is over the limit of {LIMIT} bytes"));
        if declared > Some(LIMIT) {
            return Err(too_large());
        }
        let began = Instant::now();
        let mut body = BytesMut::new();
        loop {
            let deadline = began + GRACE + Duration::from_secs((body.len() / SLOWEST_RATE) as u64);
            let chunk = match timeout_at(deadline, payload.next()).await {
                Ok(Some(Ok(chunk))) => chunk,
                Ok(None) => {
                    return Ok(Self(match memory {
                        Some(_memory) => Bytes::from_owner(Counted { body, _memory }),
                        None => body.freeze(),
                    }));
                }
                Ok(Some(Err(error))) => {
                    return Err(ApiError::invalid(format!("the body broke off: {error}")));
                }
                Err(_) => {
                    let message = "the body is arriving too slowly";
                    return Err(ApiError::new(
                        StatusCode::REQUEST_TIMEOUT,
                        "too_slow",
                        message,
                    ));
                }
            };
            if body.len() + chunk.len() > LIMIT {
                return Err(too_large());
            }
            memory
                .as_mut()
                .map(|memory| memory.take(chunk.len()))
                .transpose()?;
            body.extend_from_slice(&chunk);
        }
    }
}

impl<const LIMIT: usize> FromRequest for RawBody<LIMIT> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        Self::read(request, payload).boxed_local()
    }
}

impl<T: DeserializeOwned, const LIMIT: usize> FromRequest for Body<T, LIMIT> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let may_be_json = may_be_json(request.content_type());
        let read = RawBody::<LIMIT>::read(request, payload);
        Box::pin(async move {
            if !may_be_json {
                return Err(ApiError::unsupported_type(
                    "send the body as application/json",
                ));
            }
            read.await?.json().map(Self)
        })
    }
}

/// A body that counts against the replica's memory for as long as it is kept.
struct Counted {
    body: BytesMut,
    _memory: Share,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

fn memory_for(request: &HttpRequest) -> Option<Share> {
    let tenant = request.extensions().get().and_then(Arrival::tenant);
    Some(
        request
            .app_data::<Data<State>>()?
            .load
            .body_bytes
            .share(tenant),
    )
}

fn declared_length(request: &HttpRequest) -> Option<usize> {
    let length = request.headers().get(header::CONTENT_LENGTH)?;
    length.to_str().ok()?.parse().ok()
}

/// `curl -d` and `fetch` label a body as a form and as plain text, unless told otherwise.
fn may_be_json(content_type: &str) -> bool {
    let unlabelled = [
        "application/json",
        "",
        "application/x-www-form-urlencoded",
        "text/plain",
    ];
    content_type.ends_with("+json")
        || unlabelled
            .iter()
            .any(|known| content_type.eq_ignore_ascii_case(known))
}
