//! Probes for load balancers and orchestrators, and metrics.

use actix_web::{
    HttpResponse,
    web::{Data, Json},
};
use serde::Serialize;
use turnout_telemetry::{Levels, TEXT_FORMAT};
use utoipa::ToSchema;

use crate::{
    ApiError, ApiResult, Operator, State,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(table, alive, ready, metrics);
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
}

/// Whether the process is alive.
#[utoipa::path(get, path = "/healthz", security(()), responses((status = 200, description = "Alive", body = Health)))]
async fn alive() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// Whether this replica should be sent requests.
#[utoipa::path(get, path = "/readyz", security(()), responses((status = 200, description = "Ready", body = Health)))]
async fn ready(state: Data<State>) -> ApiResult<Json<Health>> {
    state.load.require_database(&state.db)?;
    if state.ledger.is_full() {
        return Err(ApiError::unavailable("the request log's queue is full"));
    }
    Ok(Json(Health { status: "ok" }))
}

/// This replica's metrics.
#[utoipa::path(get, path = "/metrics",
    responses((status = 200, description = "Prometheus text", body = String, content_type = "text/plain")))]
async fn metrics(_: Operator, state: Data<State>) -> ApiResult<HttpResponse> {
    let levels = Levels {
        running_requests: state.load.requests.in_use(),
        body_bytes: state.load.body_bytes.in_use(),
        log_backlog: state.ledger.backlog(),
        database_silence: state.db.silence(),
    };
    let text = state.metrics.render(&levels).map_err(ApiError::internal)?;
    Ok(HttpResponse::Ok().content_type(TEXT_FORMAT).body(text))
}
