//! The API's description of itself.

use std::sync::LazyLock;

use actix_web::web::Json;
use utoipa::openapi::OpenApi;

use crate::routes::{Table, routes};

static DOCUMENT: LazyLock<OpenApi> = LazyLock::new(|| super::table().document());

pub fn routes(table: &mut Table) {
    routes!(table, document);
}

/// This document.
#[utoipa::path(get, path = "/openapi.json", security(()), responses((status = 200, description = "OpenAPI 3", body = Object)))]
async fn document() -> Json<&'static OpenApi> {
    Json(&DOCUMENT)
}
