//! Rates, budgets and quotas: operators set them, and a tenant reads its own.

use actix_web::{
    http::{
        StatusCode,
        header::{self, HeaderName, HeaderValue},
    },
    web::{Data, Json, Path},
};
use serde_json::json;
use turnout_db::TenantId;
use turnout_ledger::{LimitValues, Refusal, Standing};

use crate::{
    Admin, ApiError, ApiResult, Body, Operator, State,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(table, own, get, change, lift);
}

/// Read this tenant's limits, and what is left of them.
#[utoipa::path(get, path = "/v1/limits",
    responses((status = 200, description = "The limits", body = Standing)))]
async fn own(Admin(admin): Admin, state: Data<State>) -> ApiResult<Json<Standing>> {
    Ok(Json(state.limits.standing(admin.tenant).await?))
}

/// Read a tenant's limits, and what is left of them.
#[utoipa::path(get, path = "/v1/tenants/{id}/limits", params(("id" = uuid::Uuid, Path)),
    responses((status = 200, description = "The limits", body = Standing)))]
async fn get(_: Operator, state: Data<State>, id: Path<TenantId>) -> ApiResult<Json<Standing>> {
    Ok(Json(state.limits.standing(*id).await?))
}

/// Change some of a tenant's limits.
///
/// One that is absent is unchanged, and null is no limit.
#[utoipa::path(patch, path = "/v1/tenants/{id}/limits", params(("id" = uuid::Uuid, Path)), request_body = LimitValues,
    responses((status = 200, description = "The limits as they now are", body = Standing)))]
async fn change(
    _: Operator,
    state: Data<State>,
    id: Path<TenantId>,
    Body(values): Body<LimitValues>,
) -> ApiResult<Json<Standing>> {
    Ok(Json(state.limits.set(&state.ledger, *id, &values).await?))
}

/// Lift all of a tenant's limits.
#[utoipa::path(delete, path = "/v1/tenants/{id}/limits", params(("id" = uuid::Uuid, Path)),
    responses((status = 200, description = "The limits as they now are", body = Standing)))]
async fn lift(_: Operator, state: Data<State>, id: Path<TenantId>) -> ApiResult<Json<Standing>> {
    Ok(Json(
        state
            .limits
            .set(&state.ledger, *id, &LimitValues::unlimited())
            .await?,
    ))
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        let too_many = |code| Self::new(StatusCode::TOO_MANY_REQUESTS, code, &refusal);
        let (error, limit) = match &refusal {
            Refusal::Rate { limit, .. } => (too_many("rate_limited"), limit),
            Refusal::Budget { limit, .. } => {
                // OpenAI's clients would otherwise try again at once, and in vain.
                let name = HeaderName::from_static("x-should-retry");
                (
                    too_many("budget_spent").header(name, HeaderValue::from_static("false")),
                    limit,
                )
            }
            Refusal::Db(error) => return error.clone().into(),
        };
        let seconds = refusal.retry_after().unwrap_or(1);
        error
            .details(json!({"limit": limit}))
            .header(header::RETRY_AFTER, seconds.into())
    }
}
