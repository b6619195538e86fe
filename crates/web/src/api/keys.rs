//! API keys, and the tokens that they make for end users.

use actix_web::{
    HttpRequest, HttpResponse,
    web::{Data, Json, Path},
};
use serde::Serialize;
use turnout_auth::{IssuedKey, IssuedToken, KeyInfo, NewKey, NewToken};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    Admin, ApiResult, Body, State, User, audit,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(table, create, list, revoke, create_token);
}

#[derive(Serialize, ToSchema)]
struct KeyList {
    keys: Vec<KeyInfo>,
}

/// Make an API key.
#[utoipa::path(post, path = "/v1/keys", request_body = NewKey,
    responses((status = 201, description = "The key, shown this once", body = IssuedKey)))]
async fn create(
    Admin(admin): Admin,
    state: Data<State>,
    request: HttpRequest,
    Body(new): Body<NewKey>,
) -> ApiResult<HttpResponse> {
    audit::name_subject(&request, &new.name);
    let issued = state
        .auth
        .keys
        .create(admin.tenant, &admin.themes, new)
        .await?;
    Ok(HttpResponse::Created().json(issued))
}

/// List the API keys.
#[utoipa::path(get, path = "/v1/keys",
    responses((status = 200, description = "Oldest first", body = KeyList)))]
async fn list(Admin(admin): Admin, state: Data<State>) -> ApiResult<Json<KeyList>> {
    let keys = state.auth.keys.list(admin.tenant, &admin.themes).await?;
    Ok(Json(KeyList { keys }))
}

/// Revoke an API key, and the tokens that it made.
#[utoipa::path(delete, path = "/v1/keys/{id}", params(("id" = Uuid, Path)),
    responses((status = 204, description = "Revoked")))]
async fn revoke(
    Admin(admin): Admin,
    state: Data<State>,
    request: HttpRequest,
    id: Path<Uuid>,
) -> ApiResult<HttpResponse> {
    audit::name_subject(&request, &state.auth.keys.name(admin.tenant, *id).await?);
    state
        .auth
        .keys
        .revoke(admin.tenant, &admin.themes, *id)
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Make a token for one end user.
///
/// Any API key may ask. The token has a user's rights, and ends when that key is revoked.
#[utoipa::path(post, path = "/v1/tokens", request_body = NewToken,
    responses((status = 201, description = "A JWT", body = IssuedToken)))]
async fn create_token(
    User(key): User,
    state: Data<State>,
    Body(new): Body<NewToken>,
) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Created().json(state.auth.tokens.issue(&key, new)?))
}
