//! How a tenant's own users get in: its identity provider, and the sites that they call from.

use actix_web::{
    HttpResponse,
    web::{Data, Json},
};
use serde::{Deserialize, Serialize};
use turnout_auth::IdentityProvider;
use utoipa::ToSchema;

use crate::{
    ApiResult, Body, Owner, State,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(
        table,
        put_provider,
        get_provider,
        delete_provider,
        put_origins,
        get_origins
    );
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Origins {
    /// Each as `https://host[:port]`.
    origins: Vec<String>,
}

/// Accept the JWTs of an identity provider.
#[utoipa::path(put, path = "/v1/identity-provider", request_body = IdentityProvider,
    responses((status = 200, description = "Its keys were read", body = IdentityProvider)))]
async fn put_provider(
    Owner(admin): Owner,
    state: Data<State>,
    Body(provider): Body<IdentityProvider>,
) -> ApiResult<Json<IdentityProvider>> {
    state.auth.identity.put(admin.tenant, &provider).await?;
    Ok(Json(provider))
}

/// Read the identity provider.
#[utoipa::path(get, path = "/v1/identity-provider",
    responses((status = 200, description = "The provider", body = IdentityProvider)))]
async fn get_provider(
    Owner(admin): Owner,
    state: Data<State>,
) -> ApiResult<Json<IdentityProvider>> {
    Ok(Json(state.auth.identity.get(admin.tenant).await?))
}

/// Stop accepting the identity provider's JWTs.
#[utoipa::path(delete, path = "/v1/identity-provider", responses((status = 204, description = "Removed")))]
async fn delete_provider(Owner(admin): Owner, state: Data<State>) -> ApiResult<HttpResponse> {
    state.auth.identity.delete(admin.tenant).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Set the sites whose pages may call the API.
#[utoipa::path(put, path = "/v1/origins", request_body = Origins,
    responses((status = 200, description = "As browsers spell them", body = Origins)))]
async fn put_origins(
    Owner(admin): Owner,
    state: Data<State>,
    Body(new): Body<Origins>,
) -> ApiResult<Json<Origins>> {
    let origins = state
        .auth
        .tenants
        .set_origins(admin.tenant, &new.origins)
        .await?;
    Ok(Json(Origins { origins }))
}

/// List the sites whose pages may call the API.
#[utoipa::path(get, path = "/v1/origins", responses((status = 200, description = "The list", body = Origins)))]
async fn get_origins(Owner(admin): Owner, state: Data<State>) -> ApiResult<Json<Origins>> {
    let origins = state.auth.tenants.get(admin.tenant).await?.origins.clone();
    Ok(Json(Origins { origins }))
}
