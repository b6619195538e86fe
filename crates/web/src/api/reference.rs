//! The API's description of itself.

use std::sync::LazyLock;

use actix_web::{
    HttpResponse,
    web::{self, Json, Path, ServiceConfig},
};
use serde_json::Value;
use utoipa_swagger_ui::Config;

use crate::{
    ApiError, ApiResult,
    routes::{Table, routes},
};

static DOCUMENT: LazyLock<Value> = LazyLock::new(|| super::table().document());

pub fn routes(table: &mut Table) {
    routes!(table, document);
}

/// This document.
#[utoipa::path(get, path = "/openapi.json", security(()), responses((status = 200, description = "OpenAPI 3", body = Object)))]
async fn document() -> Json<&'static Value> {
    Json(&DOCUMENT)
}

/// Swagger UI on the document, at `/docs/`. It loads nothing from elsewhere.
pub fn page(config: &mut ServiceConfig) {
    config.service(web::redirect("/docs", "/docs/"));
    config.route("/docs/{file:[a-z0-9.-]*}", web::get().to(file));
}

async fn file(name: Path<String>) -> ApiResult<HttpResponse> {
    let config = Config::from("/openapi.json")
        .use_base_layout()
        .validator_url("none");
    let file = utoipa_swagger_ui::serve(&name, config.into()).map_err(ApiError::internal)?;
    let file = file.ok_or_else(|| ApiError::not_found("the reference has no such file"))?;
    Ok(HttpResponse::Ok()
        .content_type(file.content_type)
        .body(file.bytes.into_owned()))
}
