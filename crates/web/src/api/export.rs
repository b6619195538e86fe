//! A tenant's way out with its data.

use actix_web::{HttpResponse, body::SizedStream, http::header::ContentDisposition, web::Data};
use tokio_util::io::ReaderStream;
use turnout_db::ExportError;

use crate::{
    ApiError, ApiResult, Owner, State,
    routes::{Table, routes},
};

const CHUNK_BYTES: usize = 64 * 1024;

pub fn routes(table: &mut Table) {
    routes!(table, download);
}

/// Download all of the tenant's data.
///
/// Each line is a JSON object with a `table` and a `row`. Secrets, keys and passwords are left out.
#[utoipa::path(get, path = "/v1/export",
    responses((status = 200, description = "Lines of JSON", body = String, content_type = "application/x-ndjson")))]
async fn download(Owner(admin): Owner, state: Data<State>) -> ApiResult<HttpResponse> {
    state.ledger.flush().await?;
    let file = state.db.export(admin.tenant).await?;
    let size = file.metadata().await.map_err(ApiError::internal)?.len();
    Ok(HttpResponse::Ok()
        .content_type("application/x-ndjson")
        .insert_header(ContentDisposition::attachment("turnout-export.jsonl"))
        .body(SizedStream::new(
            size,
            ReaderStream::with_capacity(file, CHUNK_BYTES),
        )))
}

impl From<ExportError> for ApiError {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Db(error) => error.into(),
            ExportError::File(_) => Self::internal(error),
        }
    }
}
