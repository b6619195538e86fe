//! A tenant's secrets, which can be written and never read.

use actix_web::{
    HttpResponse,
    web::{Data, Json, Path},
};
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use turnout_auth::{Secret, SecretInfo};
use utoipa::ToSchema;

use crate::{
    ApiResult, Body, Owner, State,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(table, put, list, delete);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewSecret {
    #[schema(value_type = String)]
    value: SecretString,
    /// The only host that it is sent to. With none, it serves only as a `connection`.
    host: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SecretList {
    secrets: Vec<SecretInfo>,
}

/// Set a secret.
#[utoipa::path(put, path = "/v1/secrets/{name}", request_body = NewSecret,
    responses((status = 200, description = "Stored", body = SecretInfo)))]
async fn put(
    Owner(admin): Owner,
    state: Data<State>,
    name: Path<String>,
    Body(NewSecret { value, host }): Body<NewSecret>,
) -> ApiResult<Json<SecretInfo>> {
    let secret = Secret { value, host };
    Ok(Json(
        state.auth.secrets.put(admin.tenant, &name, secret).await?,
    ))
}

/// List the secrets, without their values.
#[utoipa::path(get, path = "/v1/secrets",
    responses((status = 200, description = "By name", body = SecretList)))]
async fn list(Owner(admin): Owner, state: Data<State>) -> ApiResult<Json<SecretList>> {
    let secrets = state.auth.secrets.list(admin.tenant).await?;
    Ok(Json(SecretList { secrets }))
}

/// Delete a secret.
#[utoipa::path(delete, path = "/v1/secrets/{name}", responses((status = 204, description = "Deleted")))]
async fn delete(
    Owner(admin): Owner,
    state: Data<State>,
    name: Path<String>,
) -> ApiResult<HttpResponse> {
    state.auth.secrets.delete(admin.tenant, &name).await?;
    Ok(HttpResponse::NoContent().finish())
}
