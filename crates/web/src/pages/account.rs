//! A member's own password, and signing out. A suspended tenant's members keep both.

use actix_web::{
    HttpRequest, HttpResponse,
    cookie::time::Duration,
    web::{Data, Path, ServiceConfig, get, post},
};
use askama::Template;
use secrecy::SecretString;
use serde::Deserialize;
use turnout_auth::Password;
use uuid::Uuid;

use super::{Form, Page, PageResult, Text, Visitor, redirect};
use crate::{ApiError, State};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/account", get().to(show))
        .route("/account", post().to(change_password))
        .route("/session/{member}", get().to(form_token))
        .route("/sign-out", post().to(sign_out));
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    page: &'a Page,
}

#[derive(Deserialize)]
struct PasswordForm {
    current: SecretString,
    password: SecretString,
}

/// Lets a page that was opened in an earlier session of the same member send its forms.
async fn form_token(Visitor(page): Visitor, member: Path<Uuid>) -> PageResult {
    match &page.session {
        Some(session) if session.member.id == *member => Ok(HttpResponse::Ok()
            .content_type("text/plain")
            .body(page.csrf.clone())),
        _ => Err(ApiError::forbidden("this member is not signed in")),
    }
}

async fn show(Visitor(page): Visitor) -> PageResult {
    page.signed_in()?;
    page.show(&AccountPage { page: &page })
}

async fn change_password(
    Visitor(page): Visitor,
    state: Data<State>,
    form: Form<PasswordForm>,
) -> PageResult {
    let session = page.signed_in()?;
    let changing = async {
        let password = Password::new(&form.password).await?;
        state
            .auth
            .members
            .change_password(session, &form.current, &password)
            .await
    };
    match changing.await {
        Ok(session) => {
            let done = page
                .changed(
                    Text("Password changed", "Mot de passe modifié"),
                    "",
                    &page.path,
                )
                .await?;
            page.admit(done, page.area, &session)
        }
        Err(error) => show(Visitor(page.refuse_member(&form, error)?)).await,
    }
}

async fn sign_out(Visitor(page): Visitor, state: Data<State>, request: HttpRequest) -> PageResult {
    if let Some(cookie) = request.cookie(page.area.cookie()) {
        state
            .auth
            .members
            .sign_out(page.signed_in()?.realm, cookie.value())
            .await?;
    }
    let mut response = redirect(&format!("{}/sign-in", page.area.home()));
    page.set_cookie(&mut response, page.area.cookie(), "", Duration::ZERO)?;
    Ok(response)
}
