//! What every console request goes through: its session is read, anything but a GET must carry the
//! CSRF token, its error becomes a page, and the reply gets the security headers.

use std::{rc::Rc, time::Duration};

use actix_web::{
    Error, HttpMessage, HttpRequest, HttpResponse,
    body::BoxBody,
    cookie::time,
    dev::{Payload, ServiceRequest, ServiceResponse},
    http::{
        StatusCode,
        header::{self, ContentType, HeaderValue},
    },
    middleware::Next,
    web::{BytesMut, Data},
};
use askama::Template;
use futures_util::{StreamExt, stream};
use turnout_auth::{Realm, form_token, generate_secret};

use super::{
    Area, Language, Page, PageResult,
    page::{FLASH_COOKIE, Visit},
    redirect,
};
use crate::{ApiError, ApiResult, RequestId, State};

/// Sent by scripts, htmx included. Forms carry the token in their body.
const CSRF_HEADER: &str = "x-csrf-token";
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'";

pub async fn guard(
    state: Data<State>,
    id: RequestId,
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    // The path as the router decoded it, so that no spelling of it changes the area.
    let is_operator = request
        .match_info()
        .as_str()
        .starts_with(Area::Operator.home());
    let area = if is_operator {
        Area::Operator
    } else {
        Area::Admin
    };
    let sent = request
        .cookie(area.cookie())
        .map(|cookie| cookie.value().to_owned());
    // Before signing in, the cookie opens nothing and only backs the CSRF token.
    let cookie = sent
        .clone()
        .map_or_else(generate_secret, Ok)
        .map_err(ApiError::from)?;
    let mut visit = visit(state, request.request(), area, &cookie);
    let mut admitted = identify(&mut visit, &cookie).await;
    let page = Page {
        visit: Rc::new(visit),
        forms: Default::default(),
    };
    let is_safe = request.method().is_safe();
    if admitted.is_ok() && !is_safe && !carries(&mut request, &page.csrf).await {
        admitted = Err(ApiError::forbidden(page.t(
            "This form has expired, or your session has ended. Go back, reload the page, and sign in again if asked.",
            "Ce formulaire a expiré, ou votre session a pris fin. Revenez en arrière, rechargez la page, et reconnectez-vous si nécessaire.",
        )));
    }
    request.extensions_mut().insert(page.clone());
    let (request, mut response) = match admitted {
        Ok(()) => next.call(request).await?.into_parts(),
        Err(error) => request.error_response(error).into_parts(),
    };

    let by_script = request.headers().contains_key(CSRF_HEADER);
    if let Some(error) = response.error() {
        response = explain(&page, error, id, by_script)?;
    }
    if request.headers().contains_key("hx-request") && response.status().is_redirection() {
        for to in response.headers_mut().remove(header::LOCATION) {
            response = response_for_htmx(response, to);
        }
    }
    if page.flash.is_some() && is_safe && !by_script && response.status().is_success() {
        page.set_cookie(&mut response, FLASH_COOKIE, "", time::Duration::ZERO)?;
    }
    if sent.is_none() && is_safe && !response.status().is_redirection() {
        page.set_cookie(&mut response, area.cookie(), &cookie, time::Duration::WEEK)?;
    }
    protect(&mut response, "'none'")?;
    Ok(ServiceResponse::new(request, response))
}

/// `framed_by` lists the origins that may put the page in a frame.
pub fn protect(response: &mut HttpResponse, framed_by: &str) -> ApiResult<()> {
    let policy = HeaderValue::try_from(format!("{POLICY}; frame-ancestors {framed_by}"));
    let headers = response.headers_mut();
    headers.insert(
        header::CONTENT_SECURITY_POLICY,
        policy.map_err(ApiError::internal)?,
    );
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
    Ok(())
}

fn visit(state: Data<State>, request: &HttpRequest, area: Area, cookie: &str) -> Visit {
    let origin = {
        let connection = request.connection_info();
        format!("{}://{}", connection.scheme(), connection.host())
    };
    let here = request
        .uri()
        .path_and_query()
        .filter(|_| request.method().is_safe());
    Visit {
        state,
        area,
        language: Language::of(request),
        origin,
        path: request.path().into(),
        here: here.map_or(area.home(), |here| here.as_str()).into(),
        session: None,
        tenant: None,
        csrf: form_token(cookie),
        flash: request
            .cookie(FLASH_COOKIE)
            .map(|cookie| cookie.value().into()),
    }
}

async fn identify(visit: &mut Visit, cookie: &str) -> ApiResult<()> {
    let auth = &visit.state.auth;
    let session = auth.members.session(cookie).await?;
    match (visit.area, session.as_ref().map(|session| session.realm)) {
        (Area::Admin, Some(Realm::Tenant(id))) => visit.tenant = Some(auth.tenants.get(id).await?),
        (Area::Operator, Some(Realm::Operators)) => {}
        _ => return Ok(()),
    }
    visit.session = session;
    Ok(())
}

/// Reads no more of the body than it takes to find the token, which forms put first, and gives
/// that part back. No form encoding alters the token, so this serves uploads too.
async fn carries(request: &mut ServiceRequest, token: &str) -> bool {
    const FURTHEST: usize = 256 * 1024;
    const PATIENCE: Duration = Duration::from_secs(10);
    if let Some(sent) = request.headers().get(CSRF_HEADER) {
        return sent == token;
    }
    let (mut rest, mut head) = (request.take_payload(), BytesMut::new());
    let search = async {
        while head.len() < FURTHEST
            && let Some(Ok(chunk)) = rest.next().await
        {
            let from = head.len().saturating_sub(token.len());
            head.extend_from_slice(&chunk);
            if head[from..]
                .windows(token.len())
                .any(|bytes| bytes == token.as_bytes())
            {
                return true;
            }
        }
        false
    };
    let found = tokio::time::timeout(PATIENCE, search)
        .await
        .unwrap_or(false);
    let payload = stream::iter([Ok(head.freeze())]).chain(rest).boxed_local();
    request.set_payload(Payload::Stream { payload });
    found
}

/// htmx would follow a redirection and swap a whole page into a corner of this one.
fn response_for_htmx(mut response: HttpResponse, to: HeaderValue) -> HttpResponse {
    *response.status_mut() = StatusCode::OK;
    response
        .headers_mut()
        .insert(header::HeaderName::from_static("hx-redirect"), to);
    response
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    page: &'a Page,
    status: u16,
    message: String,
    id: RequestId,
}

fn explain(page: &Page, error: &Error, id: RequestId, by_script: bool) -> PageResult {
    let (status, message) = (
        error.as_response_error().status_code(),
        super::form::sentence(error),
    );
    if let Some(error) = error.as_error::<ApiError>() {
        error.report(id);
    }
    if status == StatusCode::UNAUTHORIZED && page.session.is_none() {
        let (home, next) = (
            page.area.home(),
            if by_script {
                page.area.home()
            } else {
                &page.here
            },
        );
        let next = percent_encoding::utf8_percent_encode(next, percent_encoding::NON_ALPHANUMERIC);
        return Ok(redirect(&format!("{home}/sign-in?next={next}")));
    }
    let mut response = match by_script {
        true => HttpResponse::Ok()
            .insert_header(ContentType::plaintext())
            .body(message),
        false => page.show(&ErrorPage {
            page,
            status: status.as_u16(),
            message,
            id,
        })?,
    };
    *response.status_mut() = status;
    Ok(response)
}
