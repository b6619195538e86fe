//! The request log, usage totals, and what is kept of end users.

use actix_web::{
    HttpRequest,
    web::{Data, Json, Path, Query},
};
use serde::Serialize;
use turnout_agent::WriteSummary;
use turnout_ledger::{
    Erased, Filter, LedgerError, LogPolicy, LogPolicyChange, OverallUsage, RequestDetail,
    RequestPage, TenantUsage, UsageQuery,
};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    Admin, ApiError, ApiResult, Body, Operator, Owner, State,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(
        table,
        list,
        get,
        usage,
        overall_usage,
        policy,
        change_policy,
        erase_user
    );
}

/// List requests, newest first.
#[utoipa::path(get, path = "/v1/requests", params(Filter),
    responses((status = 200, description = "A page of the log", body = RequestPage)))]
async fn list(
    Admin(admin): Admin,
    state: Data<State>,
    filter: Query<Filter>,
) -> ApiResult<Json<RequestPage>> {
    Ok(Json(
        state
            .ledger
            .requests(admin.tenant, &admin.themes, &filter)
            .await?,
    ))
}

#[derive(Serialize, ToSchema)]
struct LoggedRequest {
    #[serde(flatten)]
    request: RequestDetail,
    /// The `write` calls that it made or asked about, as they stand now.
    writes: Vec<WriteSummary>,
}

/// Read one request, with its trail of model and tool calls.
#[utoipa::path(get, path = "/v1/requests/{id}", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The request", body = LoggedRequest)))]
async fn get(
    Admin(admin): Admin,
    state: Data<State>,
    id: Path<Uuid>,
) -> ApiResult<Json<LoggedRequest>> {
    let request = state
        .ledger
        .request(admin.tenant, &admin.themes, *id)
        .await?;
    let writes = state.assistant.writes(admin.tenant, *id).await?;
    Ok(Json(LoggedRequest { request, writes }))
}

/// Sum up requests, LLM calls and savings over a period.
#[utoipa::path(get, path = "/v1/usage", params(UsageQuery),
    responses((status = 200, description = "The totals", body = TenantUsage)))]
async fn usage(
    Admin(admin): Admin,
    state: Data<State>,
    query: Query<UsageQuery>,
) -> ApiResult<Json<TenantUsage>> {
    Ok(Json(
        state
            .ledger
            .usage(admin.tenant, &admin.themes, &query)
            .await?,
    ))
}

/// Sum up every tenant's usage, for the operator.
#[utoipa::path(get, path = "/v1/usage/tenants", params(UsageQuery),
    responses((status = 200, description = "The totals, which hold no text", body = OverallUsage)))]
async fn overall_usage(
    _: Operator,
    state: Data<State>,
    query: Query<UsageQuery>,
) -> ApiResult<Json<OverallUsage>> {
    Ok(Json(state.ledger.overall_usage(&query).await?))
}

/// Read what the log keeps, and for how long.
#[utoipa::path(get, path = "/v1/log-policy",
    responses((status = 200, description = "The policy", body = LogPolicy)))]
async fn policy(Admin(admin): Admin, state: Data<State>) -> ApiResult<Json<LogPolicy>> {
    Ok(Json(state.ledger.policy(admin.tenant).await?))
}

/// Stop logging text, or keep requests for less long.
#[utoipa::path(patch, path = "/v1/log-policy", request_body = LogPolicyChange,
    responses((status = 200, description = "The policy as it now is", body = LogPolicy)))]
async fn change_policy(
    Owner(owner): Owner,
    state: Data<State>,
    Body(change): Body<LogPolicyChange>,
) -> ApiResult<Json<LogPolicy>> {
    Ok(Json(
        state.ledger.change_policy(owner.tenant, change).await?,
    ))
}

/// Erase all that is stored about one end user.
#[utoipa::path(delete, path = "/v1/users/{user}",
    responses((status = 200, description = "Erased, even if there was nothing", body = Erased)))]
async fn erase_user(
    Owner(owner): Owner,
    state: Data<State>,
    user: Path<String>,
    request: HttpRequest,
) -> ApiResult<Json<Erased>> {
    // The audit log would otherwise keep the very name that is erased.
    crate::audit::name_subject(&request, "");
    Ok(Json(state.assistant.erase_user(owner.tenant, &user).await?))
}

impl From<LedgerError> for ApiError {
    fn from(error: LedgerError) -> Self {
        match error {
            LedgerError::Unavailable => Self::unavailable(error),
            LedgerError::NotFound(_) => Self::not_found(error),
            LedgerError::Invalid(_) => Self::invalid(error),
            LedgerError::Auth(error) => error.into(),
            LedgerError::Db(error) => error.into(),
        }
    }
}
