//! A theme's documents.

use actix_web::{
    HttpMessage, HttpRequest, HttpResponse, ResponseError,
    http::StatusCode,
    web::{Data, Json, Path, Query},
};
use serde::Deserialize;
use serde_json::{Map, Value};
use turnout_db::TenantId;
use turnout_knowledge::{
    Details, Document, Format, KnowledgeError, Listing, MAX_FILE_BYTES, Page, Quota, Upload,
};
use turnout_ledger::Limit;
use utoipa::ToSchema;

use crate::{
    Admin, ApiError, ApiResult, RawBody, State,
    routes::{Table, routes},
};

/// What clients label a body with when they are not told.
const UNLABELLED: [&str; 3] = [
    "",
    "application/octet-stream",
    "application/x-www-form-urlencoded",
];

pub fn routes(table: &mut Table) {
    routes!(table, list, put, get, delete);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewDocument {
    text: String,
    /// `text` by default; also `markdown` or `html`.
    format: Option<Format>,
    title: Option<String>,
    source: Option<String>,
    author: Option<String>,
    date: Option<String>,
    index: Option<String>,
    #[schema(value_type = Option<Object>)]
    metadata: Option<Map<String, Value>>,
}

/// List a theme's documents.
#[utoipa::path(get, path = "/v1/themes/{theme}/documents", params(Page),
    responses((status = 200, description = "In the order of their ids", body = Listing)))]
async fn list(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
    page: Query<Page>,
) -> ApiResult<Json<Listing>> {
    let theme = state.themes.live(admin.tenant, &theme).await?;
    Ok(Json(state.knowledge.list(&theme.library(), &page).await?))
}

/// Add or replace a document.
///
/// The body is JSON, or a file with its content type. The query string may give `title`, `source`,
/// `author`, `date`, `index` and `metadata.NAME`. An earlier version stays searchable until this one is ready.
#[utoipa::path(put, path = "/v1/themes/{theme}/documents/{id}",
    request_body(content(
        (NewDocument = "application/json"), (String = "text/plain"), (String = "text/markdown"), (String = "text/html"),
        ("text/csv"), ("application/pdf"), ("application/vnd.openxmlformats-officedocument.wordprocessingml.document"))),
    responses((status = 202, description = "Stored, and queued", body = Document)))]
async fn put(
    Admin(admin): Admin,
    state: Data<State>,
    path: Path<(String, String)>,
    details: Query<Vec<(String, String)>>,
    request: HttpRequest,
    body: ApiResult<RawBody<MAX_FILE_BYTES>>,
) -> ApiResult<HttpResponse> {
    let (theme, id) = path.into_inner();
    let theme = state.themes.live(admin.tenant, &theme).await?;
    let (library, quota) = (theme.library(), quota(&state, admin.tenant).await?);
    let body = match body {
        Err(error) if error.status_code() == StatusCode::PAYLOAD_TOO_LARGE => {
            return Err(state
                .knowledge
                .refuse_oversized(&library, &id, quota)
                .await
                .into());
        }
        body => body?,
    };
    let upload = upload(
        &request,
        &id,
        body,
        Details::from_pairs(details.into_inner())?,
    )?;
    Ok(HttpResponse::Accepted().json(state.knowledge.put(&library, &id, upload, quota).await?))
}

/// Read a document's status.
#[utoipa::path(get, path = "/v1/themes/{theme}/documents/{id}",
    responses((status = 200, description = "Searchable once `status` is `ready`", body = Document)))]
async fn get(
    Admin(admin): Admin,
    state: Data<State>,
    path: Path<(String, String)>,
) -> ApiResult<Json<Document>> {
    let (theme, id) = path.into_inner();
    let theme = state.themes.live(admin.tenant, &theme).await?;
    Ok(Json(state.knowledge.document(&theme.library(), &id).await?))
}

/// Delete a document.
#[utoipa::path(delete, path = "/v1/themes/{theme}/documents/{id}", responses((status = 204, description = "Deleted")))]
async fn delete(
    Admin(admin): Admin,
    state: Data<State>,
    path: Path<(String, String)>,
) -> ApiResult<HttpResponse> {
    let (theme, id) = path.into_inner();
    let theme = state.themes.live(admin.tenant, &theme).await?;
    state.knowledge.delete(&theme.library(), &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub(crate) async fn quota(state: &State, tenant: TenantId) -> ApiResult<Quota> {
    Ok(Quota {
        documents: state.limits.quota(tenant, Limit::Documents).await?,
        bytes: state.limits.quota(tenant, Limit::StorageBytes).await?,
    })
}

fn upload(
    request: &HttpRequest,
    id: &str,
    body: RawBody<MAX_FILE_BYTES>,
    details: Details,
) -> ApiResult<Upload> {
    let media_type = request.content_type().to_ascii_lowercase();
    let unlabelled = UNLABELLED.contains(&media_type.as_str());
    if media_type == "application/json"
        || (unlabelled && body.0.trim_ascii_start().starts_with(b"{"))
    {
        return Ok(body.json::<NewDocument>()?.over(details));
    }
    let format = if unlabelled {
        Format::from_file_name(id)
    } else {
        Format::from_media_type(&media_type)
    };
    let format = format.ok_or_else(|| {
        let types = Format::ALL.map(Format::media_type).join(", ");
        ApiError::unsupported_type(format!(
            "send the body as application/json, or as one of {types}"
        ))
    })?;
    // Clients say UTF-8 without looking, so only another charset is taken at its word.
    let content = match request.encoding() {
        Ok(charset) if charset.name() != "UTF-8" && media_type.starts_with("text/") => {
            charset.decode(&body.0).0.into_owned().into()
        }
        _ => body.0.into(),
    };
    Ok(Upload {
        format,
        content,
        details,
    })
}

impl NewDocument {
    fn over(self, details: Details) -> Upload {
        let details = Details {
            title: self.title.or(details.title),
            source: self.source.or(details.source),
            author: self.author.or(details.author),
            date: self.date.or(details.date),
            index: self.index.unwrap_or(details.index),
            metadata: self.metadata.unwrap_or(details.metadata),
        };
        Upload {
            format: self.format.unwrap_or_default(),
            content: self.text.into(),
            details,
        }
    }
}

impl From<KnowledgeError> for ApiError {
    fn from(error: KnowledgeError) -> Self {
        match error {
            KnowledgeError::NoDocument | KnowledgeError::NoTheme => Self::not_found(error),
            KnowledgeError::Invalid(_) => Self::invalid(error),
            KnowledgeError::Oversized(_) => Self::too_large(error),
            KnowledgeError::OverQuota { .. } => {
                Self::new(StatusCode::TOO_MANY_REQUESTS, "quota_exceeded", error)
            }
            KnowledgeError::Db(error) => error.into(),
            KnowledgeError::Embed(error) => error.into(),
            KnowledgeError::Io(_) => Self::internal(error),
        }
    }
}
