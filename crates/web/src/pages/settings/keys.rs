//! API keys, each shown once.

use actix_web::web::{Data, Path, ServiceConfig, get, post};
use askama::Template;
use serde::Deserialize;
use turnout_auth::{KeyInfo, NewKey, Principal, Role};
use uuid::Uuid;

use crate::{
    State, audit,
    pages::{Form, Owner, Page, PageResult, Viewer, typed::items},
};

const HERE: &str = "/admin/settings/keys";

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/settings/keys", get().to(list))
        .route("/settings/keys", post().to(create))
        .route("/settings/keys/{id}/revoke", post().to(revoke));
}

#[derive(Template)]
#[template(path = "settings/keys.html")]
struct KeysPage<'a> {
    page: &'a Page,
    keys: Vec<KeyInfo>,
    issued: Option<String>,
}

#[derive(Deserialize)]
struct KeyForm {
    name: String,
    role: Role,
    themes: String,
}

async fn show(page: &Page, state: &State, admin: &Principal, issued: Option<String>) -> PageResult {
    let keys = state.auth.keys.list(admin.tenant, &admin.themes).await?;
    page.show(&KeysPage { page, keys, issued })
}

async fn list(Viewer(page, admin): Viewer, state: Data<State>) -> PageResult {
    show(&page, &state, &admin, None).await
}

async fn create(Owner(page, admin): Owner, state: Data<State>, form: Form<KeyForm>) -> PageResult {
    let themes = items(&form.themes);
    let new = NewKey {
        name: form.name.clone(),
        role: form.role,
        themes: Some(themes).filter(|themes| !themes.is_empty()).into(),
    };
    match state
        .auth
        .keys
        .create(admin.tenant, &admin.themes, new)
        .await
    {
        Ok(issued) => {
            page.audit(audit::KEY_CREATED, &form.name).await?;
            show(&page, &state, &admin, Some(issued.key)).await
        }
        Err(error) => show(&page.refuse(&form, "name", error)?, &state, &admin, None).await,
    }
}

async fn revoke(Owner(page, admin): Owner, state: Data<State>, id: Path<Uuid>) -> PageResult {
    let name = state.auth.keys.name(admin.tenant, *id).await?;
    state
        .auth
        .keys
        .revoke(admin.tenant, &admin.themes, *id)
        .await?;
    page.changed(audit::KEY_REVOKED, &name, HERE).await
}
