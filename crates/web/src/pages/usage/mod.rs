//! What was asked and what it used: the overview, the request log, and the operator's traffic.

mod chart;
mod dashboard;
mod export;
mod first_run;
mod limits;
mod overview;
mod privacy;
mod request;
mod requests;
mod savings;
mod traffic;
mod view;
mod words;

use actix_web::web::{ServiceConfig, get, post};

pub fn admin_routes(config: &mut ServiceConfig) {
    config
        .route("", get().to(overview::show))
        .route("/first-key", post().to(overview::create_first_key))
        .route("/requests", get().to(requests::list))
        .route("/requests.csv", get().to(export::download))
        .route("/requests/{id}", get().to(request::show))
        .route("/settings/privacy", get().to(privacy::show))
        .route("/settings/privacy", post().to(privacy::save))
        .route("/settings/privacy/erase", post().to(privacy::erase));
}

pub fn operator_routes(config: &mut ServiceConfig) {
    config
        .route("/traffic", get().to(traffic::of_all))
        .route("/traffic/{id}", get().to(traffic::of_tenant))
        .route("/traffic/{id}", post().to(traffic::set_limits));
}
