//! Probes for load balancers and orchestrators.

use actix_web::web::{Data, Json};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    ApiResult, State,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(table, alive, ready);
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
    Ok(Json(Health { status: "ok" }))
}
