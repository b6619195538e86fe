//! How a tenant's own users get in: the sites that they come from, and its identity provider.

use actix_web::web::{Data, ServiceConfig, get, post};
use askama::Template;
use serde::Deserialize;
use turnout_auth::{AuthError, IdentityProvider};
use turnout_db::TenantId;

use crate::{
    State, audit,
    pages::{Form, Owner, Page, PageResult, Viewer, typed::items},
};

const HERE: &str = "/admin/settings/access";

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/settings/access", get().to(show))
        .route("/settings/access/origins", post().to(save_origins))
        .route("/settings/access/identity", post().to(save_identity))
        .route(
            "/settings/access/identity/delete",
            post().to(delete_identity),
        );
}

#[derive(Template)]
#[template(path = "settings/access.html")]
struct AccessPage<'a> {
    page: &'a Page,
    tenant: TenantId,
    origins: String,
    identity: IdentityForm,
}

#[derive(Deserialize)]
struct OriginsForm {
    origins: String,
}

#[derive(Default, Deserialize)]
struct IdentityForm {
    issuer: String,
    audience: String,
    jwks_url: String,
    themes: String,
}

async fn show(Viewer(page, admin): Viewer, state: Data<State>) -> PageResult {
    let identity = match state.auth.identity.get(admin.tenant).await {
        Ok(IdentityProvider {
            issuer,
            audience,
            jwks_url,
            themes,
        }) => IdentityForm {
            issuer,
            audience,
            jwks_url,
            themes: themes.unwrap_or_default().join(", "),
        },
        Err(AuthError::NotFound(_)) => IdentityForm::default(),
        Err(error) => return Err(error.into()),
    };
    let origins = state
        .auth
        .tenants
        .get(admin.tenant)
        .await?
        .origins
        .join("\n");
    page.show(&AccessPage {
        page: &page,
        tenant: admin.tenant,
        origins,
        identity,
    })
}

async fn save_origins(
    Owner(page, admin): Owner,
    state: Data<State>,
    form: Form<OriginsForm>,
) -> PageResult {
    match state
        .auth
        .tenants
        .set_origins(admin.tenant, &items(&form.origins))
        .await
    {
        Ok(origins) => {
            page.changed(audit::ORIGINS_SAVED, &origins.join(", "), HERE)
                .await
        }
        Err(error) => show(Viewer(page.refuse(&form, "origins", error)?, admin), state).await,
    }
}

async fn save_identity(
    Owner(page, admin): Owner,
    state: Data<State>,
    form: Form<IdentityForm>,
) -> PageResult {
    let provider = IdentityProvider {
        issuer: form.issuer.trim().into(),
        audience: form.audience.trim().into(),
        jwks_url: form.jwks_url.trim().into(),
        themes: Some(items(&form.themes)).filter(|themes| !themes.is_empty()),
    };
    match state.auth.identity.put(admin.tenant, &provider).await {
        Ok(()) => {
            page.changed(audit::IDENTITY_SAVED, &provider.issuer, HERE)
                .await
        }
        Err(error) => show(Viewer(page.refuse(&form, "audience", error)?, admin), state).await,
    }
}

async fn delete_identity(Owner(page, admin): Owner, state: Data<State>) -> PageResult {
    state.auth.identity.delete(admin.tenant).await?;
    page.changed(audit::IDENTITY_DELETED, "", HERE).await
}
