//! The chat page. It knows no session: its script calls the API with the token in the URL's
//! fragment, which browsers never send to a server.

use actix_web::{
    HttpResponse,
    http::header::ContentType,
    web::{Data, Path, Query, ServiceConfig, get},
};
use serde::Deserialize;
use turnout_auth::{AuthError, NewToken};
use turnout_db::TenantId;

use super::{Editor, PageResult, protect, redirect};
use crate::State;

const HTML: &str = include_str!("../../../../web/templates/chat.html");
const WORKING_DAY_SECONDS: i64 = 8 * 3600;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/chat", get().to(show))
        .route("/chat/{theme}", get().to(show));
}

#[derive(Deserialize)]
struct Framing {
    /// Whose sites may frame the page. The script refuses a token of any other tenant.
    tenant: Option<TenantId>,
}

async fn show(state: Data<State>, framing: Query<Framing>) -> PageResult {
    let mut framed_by = vec!["'self'".to_owned()];
    if let Some(id) = framing.tenant {
        match state.auth.tenants.get(id).await {
            Ok(tenant) => framed_by.extend_from_slice(&tenant.origins),
            Err(AuthError::NotFound(_)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    let mut response = HttpResponse::Ok()
        .insert_header(ContentType::html())
        .body(HTML);
    protect(&mut response, &framed_by.join(" "))?;
    Ok(response)
}

/// Opens the chat from the console, as an end user whose id is the member's address.
pub async fn open(
    Editor(page, admin): Editor,
    state: Data<State>,
    theme: Path<String>,
) -> PageResult {
    state.themes.live(admin.tenant, &theme).await?;
    let new = NewToken {
        user: page.email().into(),
        themes: Some(vec![theme.clone()]).into(),
        expires_in: Some(WORKING_DAY_SECONDS),
    };
    let token = state.auth.tokens.issue(&admin, new)?.token;
    Ok(redirect(&format!("/chat/{theme}#token={token}&details")))
}
