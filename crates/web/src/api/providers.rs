//! A tenant's model providers.

use actix_web::{
    HttpResponse,
    http::StatusCode,
    web::{Data, Json, Path},
};
use serde::Serialize;
use turnout_agent::{Provider, ProviderDraft, ProviderError};
use utoipa::ToSchema;

use crate::{
    ApiError, ApiResult, Body, Owner, State,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(table, put, list, delete, test);
}

#[derive(Serialize, ToSchema)]
struct ProviderList {
    providers: Vec<Provider>,
    /// The operator's model, which serves as `default` unless the tenant has its own.
    operators_model: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ProviderTest {
    milliseconds: u64,
}

/// Add or replace a provider.
#[utoipa::path(put, path = "/v1/providers/{name}", request_body = ProviderDraft,
    responses((status = 200, description = "The provider, less its credentials", body = Provider)))]
async fn put(
    Owner(owner): Owner,
    state: Data<State>,
    name: Path<String>,
    Body(draft): Body<ProviderDraft>,
) -> ApiResult<Json<Provider>> {
    Ok(Json(
        state
            .assistant
            .providers()
            .put(owner.tenant, &name, draft)
            .await?,
    ))
}

/// List the providers.
#[utoipa::path(get, path = "/v1/providers", responses((status = 200, description = "By name", body = ProviderList)))]
async fn list(Owner(owner): Owner, state: Data<State>) -> ApiResult<Json<ProviderList>> {
    let providers = state.assistant.providers();
    Ok(Json(ProviderList {
        providers: providers.list(owner.tenant).await?,
        operators_model: providers.operators_model().map(Into::into),
    }))
}

/// Delete a provider.
#[utoipa::path(delete, path = "/v1/providers/{name}", responses((status = 204, description = "Deleted")))]
async fn delete(
    Owner(owner): Owner,
    state: Data<State>,
    name: Path<String>,
) -> ApiResult<HttpResponse> {
    state
        .assistant
        .providers()
        .delete(owner.tenant, &name)
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Ask a provider for one word. An error says what failed.
#[utoipa::path(post, path = "/v1/providers/{name}/test", responses((status = 200, description = "It answered", body = ProviderTest)))]
async fn test(
    Owner(owner): Owner,
    state: Data<State>,
    name: Path<String>,
) -> ApiResult<Json<ProviderTest>> {
    state.limits.admit(&owner, None).await?;
    let took = state
        .assistant
        .providers()
        .test(owner.tenant, &name)
        .await?;
    Ok(Json(ProviderTest {
        milliseconds: took.as_millis().try_into().unwrap_or(u64::MAX),
    }))
}

impl From<ProviderError> for ApiError {
    fn from(error: ProviderError) -> Self {
        match error {
            ProviderError::NotFound => Self::not_found(error),
            ProviderError::Invalid(_) => Self::invalid(error),
            ProviderError::Unusable(..) => {
                Self::new(StatusCode::BAD_GATEWAY, "model_failed", error)
            }
            ProviderError::Model(error) => error.into(),
            ProviderError::Auth(error) => error.into(),
        }
    }
}
