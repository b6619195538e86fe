//! The operator's routes: tenants, and what each is granted.

use std::sync::Arc;

use actix_web::{
    HttpRequest, HttpResponse,
    web::{Data, Json, Path},
};
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use turnout_auth::{CreatedTenant, Tenant, TenantChange};
use turnout_db::TenantId;
use utoipa::ToSchema;

use crate::{
    ApiResult, Body, Operator, State, audit,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(
        table,
        create,
        list,
        get,
        update,
        delete,
        lend_connection,
        withdraw_connection
    );
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewTenant {
    name: String,
}

#[derive(Serialize, ToSchema)]
struct TenantList {
    tenants: Vec<Tenant>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LentConnection {
    /// A Postgres URL, which the tenant never sees.
    #[schema(value_type = String)]
    url: SecretString,
}

/// Make a tenant.
#[utoipa::path(post, path = "/v1/tenants", request_body = NewTenant,
    responses((status = 201, description = "Its first key, shown this once", body = CreatedTenant)))]
async fn create(
    _: Operator,
    state: Data<State>,
    request: HttpRequest,
    Body(new): Body<NewTenant>,
) -> ApiResult<HttpResponse> {
    audit::name_subject(&request, &new.name);
    let created = state
        .auth
        .tenants
        .create(TenantId::random(), &new.name)
        .await?;
    Ok(HttpResponse::Created().json(created))
}

/// List the tenants.
#[utoipa::path(get, path = "/v1/tenants",
    responses((status = 200, description = "Oldest first", body = TenantList)))]
async fn list(_: Operator, state: Data<State>) -> ApiResult<Json<TenantList>> {
    let tenants = state.auth.tenants.list().await?;
    Ok(Json(TenantList { tenants }))
}

/// Read a tenant.
#[utoipa::path(get, path = "/v1/tenants/{id}", params(("id" = uuid::Uuid, Path)),
    responses((status = 200, description = "The tenant", body = Tenant)))]
async fn get(_: Operator, state: Data<State>, id: Path<TenantId>) -> ApiResult<Json<Arc<Tenant>>> {
    Ok(Json(state.auth.tenants.get(*id).await?))
}

/// Rename or suspend a tenant, or allow it private hosts.
#[utoipa::path(patch, path = "/v1/tenants/{id}", params(("id" = uuid::Uuid, Path)), request_body = TenantChange,
    responses((status = 200, description = "The tenant as it now is", body = Tenant)))]
async fn update(
    _: Operator,
    state: Data<State>,
    id: Path<TenantId>,
    Body(change): Body<TenantChange>,
) -> ApiResult<Json<Tenant>> {
    Ok(Json(state.auth.tenants.update(*id, change).await?))
}

/// Delete a tenant and all that it holds.
#[utoipa::path(delete, path = "/v1/tenants/{id}", params(("id" = uuid::Uuid, Path)),
    responses((status = 204, description = "Deleted")))]
async fn delete(_: Operator, state: Data<State>, id: Path<TenantId>) -> ApiResult<HttpResponse> {
    state.auth.tenants.delete(*id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Lend a database to a tenant's `sql` tools.
#[utoipa::path(put, path = "/v1/tenants/{id}/connections/{name}", params(("id" = uuid::Uuid, Path)),
    request_body = LentConnection, responses((status = 204, description = "Lent")))]
async fn lend_connection(
    _: Operator,
    state: Data<State>,
    path: Path<(TenantId, String)>,
    Body(lent): Body<LentConnection>,
) -> ApiResult<HttpResponse> {
    let (id, name) = path.into_inner();
    state
        .auth
        .tenants
        .lend_connection(id, &name, &lent.url)
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Withdraw a lent database.
#[utoipa::path(delete, path = "/v1/tenants/{id}/connections/{name}", params(("id" = uuid::Uuid, Path)),
    responses((status = 204, description = "Withdrawn")))]
async fn withdraw_connection(
    _: Operator,
    state: Data<State>,
    path: Path<(TenantId, String)>,
) -> ApiResult<HttpResponse> {
    let (id, name) = path.into_inner();
    state.auth.tenants.withdraw_connection(id, &name).await?;
    Ok(HttpResponse::NoContent().finish())
}
