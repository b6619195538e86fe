//! What every request goes through: it gets an id, its credential is checked before any of its
//! body is read, and its error takes the API's shape.

use std::future::{Ready, ready};

use actix_web::{
    Error, FromRequest, HttpMessage, HttpRequest, HttpResponse,
    body::BoxBody,
    dev::{Payload, ServiceRequest, ServiceResponse},
    http::header::{self, HeaderName, HeaderValue},
    middleware::Next,
    web::Data,
};
use turnout_auth::Bearer;
use turnout_db::TenantId;
use uuid::Uuid;

use crate::{
    ApiError, ApiResult, State, audit,
    cors::{self, Origin},
    load::Share,
};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Ordered by time. It is in the `x-request-id` header of every reply.
#[derive(Debug, Clone, Copy)]
pub struct RequestId(pub Uuid);

pub(crate) struct Arrival {
    pub id: RequestId,
    /// `None` with no credential. A bad one fails only the routes that ask who is calling.
    pub caller: Option<ApiResult<Bearer>>,
}

pub(crate) async fn edge(
    state: Data<State>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    if !audit::may_be_a_change(&request) {
        return handle(state, request, next).await;
    }
    // A change goes on to its audit record even if its client leaves.
    let handled = actix_web::rt::spawn(handle(state, request, next)).await;
    handled.map_err(ApiError::internal)?
}

async fn handle(
    state: Data<State>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let id = RequestId(Uuid::now_v7());
    let (mut caller, _running) = match bearer(&request) {
        None => (None, None),
        Some(credential) => match admit(&state, credential).await {
            Ok((caller, running)) => (Some(Ok(caller)), running),
            Err(refusal) => (Some(Err(refusal)), None),
        },
    };

    let mut origin = Origin::of(&request);
    let mut preflight = origin.as_ref().and_then(|_| cors::preflight(&request));
    if let Some(site) = &origin
        && let Err(refusal) =
            Box::pin(site.check(&state.auth.tenants, caller.iter().flatten().next())).await
    {
        origin = None;
        preflight = preflight.map(|_| HttpResponse::from_error(refusal.clone()));
        caller = caller.map(|caller| caller.and(Err(refusal)));
    }

    request.extensions_mut().insert(Arrival { id, caller });
    let mut response = match preflight {
        Some(reply) => request.into_response(reply),
        None => next.call(request).await?,
    };
    if audit::is_change(&response) {
        Box::pin(audit::record_call(&state, response.request())).await;
    }
    if let Some(error) = response
        .response()
        .error()
        .and_then(|error| error.as_error::<ApiError>())
    {
        let shaped = error.response(id);
        response = response.into_response(shaped);
    }
    state.metrics.count_response(response.status().as_str());
    let mut buffer = Uuid::encode_buffer();
    let id = HeaderValue::from_str(id.0.hyphenated().encode_lower(&mut buffer))?;
    response.headers_mut().insert(REQUEST_ID, id);
    if let Some(origin) = origin {
        origin.allow(response.headers_mut());
    }
    Ok(response)
}

/// Says who is calling, and counts the request as running. The operator is never turned away.
async fn admit(state: &State, credential: &str) -> ApiResult<(Bearer, Option<Share>)> {
    if let Err(away) = state.load.require_database(&state.db) {
        let operator = state
            .auth
            .is_operator(credential)
            .then_some((Bearer::Operator, None));
        return operator.ok_or(away);
    }
    let caller = state.auth.identify(credential).await?;
    let Bearer::Tenant(principal) = &caller else {
        return Ok((caller, None));
    };
    let mut running = state.load.requests.share(Some(principal.tenant));
    running.take(1)?;
    Ok((caller, Some(running)))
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
    pub fn tenant(&self) -> Option<TenantId> {
        match &self.caller {
            Some(Ok(Bearer::Tenant(principal))) => Some(principal.tenant),
            _ => None,
        }
    }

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
