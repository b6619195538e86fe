//! Calls from pages on other sites. Each tenant lists its own; cookies are never allowed.
//!
//! A preflight carries no credential, so it passes if any tenant lists the site. The call itself
//! is then refused unless the caller's tenant does.

use actix_web::{
    HttpResponse,
    dev::ServiceRequest,
    http::{
        Method,
        header::{self, HeaderMap, HeaderValue},
    },
};
use turnout_auth::{Bearer, Tenants};

use crate::{ApiError, ApiResult};

const EXPOSED: &str =
    "x-request-id, retry-after, x-should-retry, etag, mcp-session-id, www-authenticate";
const PREFLIGHT_SECONDS: u32 = 7200;

/// The site that a call to the API comes from, when it is not ours.
pub(crate) struct Origin(HeaderValue);

impl Origin {
    pub fn of(request: &ServiceRequest) -> Option<Self> {
        let headers = request.headers();
        let origin = headers.get(header::ORIGIN)?;
        let host = origin
            .to_str()
            .ok()
            .and_then(|origin| Some(origin.split_once("://")?.1));
        // A proxy may rewrite `Host`, and browsers send `Sec-Fetch-Site` to secure sites only.
        let is_ours = headers
            .get("sec-fetch-site")
            .is_some_and(|site| site == "same-origin")
            || headers
                .get(header::HOST)
                .zip(host)
                .is_some_and(|(ours, host)| ours == host);
        let is_api = ["/v1/", "/mcp/"]
            .iter()
            .any(|prefix| request.path().starts_with(prefix));
        (is_api && !is_ours).then(|| Self(origin.clone()))
    }

    /// Where no tenant is known, a listed site may still read why it was refused.
    pub async fn check(&self, tenants: &Tenants, caller: Option<&Bearer>) -> ApiResult<()> {
        let origin = self.0.to_str().unwrap_or_default();
        let is_listed = match caller {
            Some(Bearer::Tenant(principal)) => tenants
                .get(principal.tenant)
                .await?
                .origins
                .iter()
                .any(|listed| listed == origin),
            Some(Bearer::Operator) => false,
            None => tenants.any_lists_origin(origin).await?,
        };
        is_listed.then_some(()).ok_or_else(|| {
            ApiError::forbidden(format!(
                "pages on {origin} may not call this API; an admin lists sites at /v1/origins"
            ))
        })
    }

    pub fn allow(self, headers: &mut HeaderMap) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, self.0);
        headers.insert(
            header::ACCESS_CONTROL_EXPOSE_HEADERS,
            HeaderValue::from_static(EXPOSED),
        );
        headers.append(header::VARY, HeaderValue::from_static("origin"));
    }
}

/// The reply to a preflight, if that is what the request is.
pub(crate) fn preflight(request: &ServiceRequest) -> Option<HttpResponse> {
    let asked = |name| request.headers().get(name).cloned();
    let method = asked(header::ACCESS_CONTROL_REQUEST_METHOD)
        .filter(|_| request.method() == Method::OPTIONS)?;
    let mut reply = HttpResponse::NoContent();
    reply.insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, method));
    reply.insert_header((header::ACCESS_CONTROL_MAX_AGE, PREFLIGHT_SECONDS));
    if let Some(names) = asked(header::ACCESS_CONTROL_REQUEST_HEADERS) {
        reply.insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, names));
    }
    Some(reply.finish())
}
