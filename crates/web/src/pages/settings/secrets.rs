//! Secrets, which can be written and never read.

use actix_web::web::{Data, Path, ServiceConfig, get, post};
use askama::Template;
use secrecy::SecretString;
use serde::Deserialize;
use turnout_auth::{Secret, SecretInfo};

use crate::{
    State, audit,
    pages::{Form, Owner, Page, PageResult, Viewer},
};

const HERE: &str = "/admin/settings/secrets";

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/settings/secrets", get().to(list))
        .route("/settings/secrets", post().to(save))
        .route("/settings/secrets/{name}/delete", post().to(delete));
}

#[derive(Template)]
#[template(path = "settings/secrets.html")]
struct SecretsPage<'a> {
    page: &'a Page,
    secrets: Vec<SecretInfo>,
}

#[derive(Deserialize)]
struct SecretForm {
    name: String,
    value: SecretString,
    host: String,
}

async fn list(Viewer(page, admin): Viewer, state: Data<State>) -> PageResult {
    let secrets = state.auth.secrets.list(admin.tenant).await?;
    page.show(&SecretsPage {
        page: &page,
        secrets,
    })
}

async fn save(Owner(page, admin): Owner, state: Data<State>, form: Form<SecretForm>) -> PageResult {
    let (name, host) = (form.name.trim(), form.host.trim());
    let secret = Secret {
        value: form.value.value.clone(),
        host: (!host.is_empty()).then(|| host.into()),
    };
    match state.auth.secrets.put(admin.tenant, name, secret).await {
        Ok(_) => page.changed(audit::SECRET_SAVED, name, HERE).await,
        Err(error) => list(Viewer(page.refuse(&form, "name", error)?, admin), state).await,
    }
}

async fn delete(Owner(page, admin): Owner, state: Data<State>, name: Path<String>) -> PageResult {
    state.auth.secrets.delete(admin.tenant, &name).await?;
    page.changed(audit::SECRET_DELETED, &name, HERE).await
}
