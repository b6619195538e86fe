//! What every request goes through: it gets an id, its credential is checked before any of its
//! body is read, and its error takes the API's shape.

use std::future::{Ready, ready};

use actix_web::{
    Error, FromRequest, HttpMessage, HttpRequest,
    body::BoxBody,
    dev::{Payload, ServiceRequest, ServiceResponse},
    http::header::{self, HeaderName, HeaderValue},
    middleware::Next,
    web::Data,
};
use turnout_auth::Caller;
use uuid::Uuid;

use crate::{ApiError, ApiResult, State};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Ordered by time. It is in the `x-request-id` header of every reply.
#[derive(Debug, Clone, Copy)]
pub struct RequestId(pub Uuid);

pub(crate) struct Arrival {
    pub id: RequestId,
    /// `None` with no credential. A bad one fails only the routes that ask who is calling.
    pub caller: Option<ApiResult<Caller>>,
}

pub(crate) async fn edge(
    state: Data<State>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let id = RequestId(Uuid::now_v7());
    let caller = match bearer(&request) {
        Some(credential) => Some(state.auth.identify(credential).await.map_err(Into::into)),
        None => None,
    };
    request.extensions_mut().insert(Arrival { id, caller });

    let mut response = next.call(request).await?;
    if let Some(error) = response
        .response()
        .error()
        .and_then(|error| error.as_error::<ApiError>())
    {
        let shaped = error.response(id);
        response = response.into_response(shaped);
    }
    let mut buffer = Uuid::encode_buffer();
    let id = HeaderValue::from_str(id.0.hyphenated().encode_lower(&mut buffer))?;
    response.headers_mut().insert(REQUEST_ID, id);
    Ok(response)
}

fn bearer(request: &ServiceRequest) -> Option<&str> {
    let value = request
        .headers()
        .get(header::AUTHORIZATION)?
        .to_str()
        .ok()?;
    let (scheme, credential) = value.split_once(' ')?;
    scheme
        .eq_ignore_ascii_case("bearer")
        .then(|| credential.trim())
}

impl Arrival {
    pub fn read<T>(
        request: &HttpRequest,
        read: impl FnOnce(&Self) -> ApiResult<T>,
    ) -> ApiResult<T> {
        match request.extensions().get() {
            Some(arrival) => read(arrival),
            None => Err(ApiError::internal("a request did not pass the edge")),
        }
    }
}

impl FromRequest for RequestId {
    type Error = ApiError;
    type Future = Ready<ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Arrival::read(request, |arrival| Ok(arrival.id)))
    }
}
