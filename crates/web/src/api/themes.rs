//! Themes and their versions.

use actix_web::{
    HttpMessage, HttpRequest, HttpResponse,
    http::{
        StatusCode,
        header::{self, ETag, EntityTag, HeaderName},
    },
    web::{Data, Json, Path, Query},
};
use serde::{Deserialize, Serialize};
use turnout_auth::Principal;
use turnout_theme::{
    Edit, Expected, Format, MAX_THEME_BYTES, Published, Report, Source, Stored, ThemeError,
    ThemeSummary, VersionSummary,
};
use utoipa::{IntoParams, ToSchema};

use crate::{
    Admin, ApiError, ApiResult, Body, RawBody, State, audit,
    routes::{Table, routes},
};

const VERSIONS_A_PAGE: u16 = 100;

pub fn routes(table: &mut Table) {
    routes!(
        table,
        list,
        publish,
        get,
        delete,
        check,
        versions,
        get_version,
        rollback
    );
}

#[derive(Serialize, ToSchema)]
struct ThemeList {
    themes: Vec<ThemeSummary>,
}

#[derive(Serialize, ToSchema)]
struct VersionList {
    versions: Vec<VersionSummary>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Older {
    /// Lists only the versions before this one.
    before: Option<i32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Rollback {
    version: i32,
}

#[derive(Serialize, ToSchema)]
struct Checked {
    /// Whether a publish would be accepted.
    valid: bool,
    findings: Report,
}

/// List the themes.
#[utoipa::path(get, path = "/v1/themes",
    responses((status = 200, description = "Those that the key reaches, by name", body = ThemeList)))]
async fn list(Admin(admin): Admin, state: Data<State>) -> ApiResult<Json<ThemeList>> {
    let mut themes = state.themes.list(admin.tenant).await?;
    themes.retain(|theme| admin.may_use(&theme.name));
    Ok(Json(ThemeList { themes }))
}

/// Publish a theme.
///
/// The reply comes once the version is live on this replica. With `If-Match`, the live version
/// must be the one named; with `If-None-Match: *`, the theme must be new.
#[utoipa::path(put, path = "/v1/themes/{theme}",
    request_body(content((Object = "application/json"), (String = "application/toml"))),
    responses((status = 200, description = "The new version", body = Published)))]
async fn publish(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
    request: HttpRequest,
    body: RawBody<MAX_THEME_BYTES>,
) -> ApiResult<HttpResponse> {
    let source = source(&request, &body)?;
    let edit = edit(&state, &admin, &theme, &request).await;
    Ok(published(state.themes.publish(&edit, source).await?))
}

/// Read the live version.
///
/// The `ETag` is its number. `Accept: application/toml` asks for TOML.
#[utoipa::path(get, path = "/v1/themes/{theme}",
    responses((status = 200, description = "The document, as published",
        content((Object = "application/json"), (String = "application/toml")))))]
async fn get(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    let stored = state.themes.get(admin.tenant, &theme, None).await?;
    document(&state, &admin, stored, &request).await
}

/// Delete a theme, with its versions and documents.
#[utoipa::path(delete, path = "/v1/themes/{theme}",
    responses((status = 204, description = "Deleted")))]
async fn delete(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    state
        .themes
        .delete(&edit(&state, &admin, &theme, &request).await)
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Check a theme and run its tests, without publishing it.
#[utoipa::path(post, path = "/v1/themes/{theme}/check",
    request_body(content((Object = "application/json"), (String = "application/toml"))),
    responses((status = 200, description = "The errors and warnings", body = Checked)))]
async fn check(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
    request: HttpRequest,
    body: RawBody<MAX_THEME_BYTES>,
) -> ApiResult<Json<Checked>> {
    let checked = async {
        let source = source(&request, &body)?;
        let mut draft = state.themes.compile(admin.tenant, &theme, source).await?;
        Ok(draft.test().await?)
    };
    let (valid, findings) = match checked.await {
        Ok(warnings) => (true, warnings),
        Err(ThemeError::Invalid(findings)) => (false, findings),
        Err(error) => return Err(error.into()),
    };
    Ok(Json(Checked { valid, findings }))
}

/// List a theme's versions.
#[utoipa::path(get, path = "/v1/themes/{theme}/versions", params(Older),
    responses((status = 200, description = "Up to 100, newest first", body = VersionList)))]
async fn versions(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
    Query(Older { before }): Query<Older>,
) -> ApiResult<Json<VersionList>> {
    let themes = &state.themes;
    let versions = themes
        .versions(admin.tenant, &theme, before, VERSIONS_A_PAGE)
        .await?;
    Ok(Json(VersionList { versions }))
}

/// Read one version.
#[utoipa::path(get, path = "/v1/themes/{theme}/versions/{version}",
    params(("theme" = String, Path), ("version" = i32, Path)),
    responses((status = 200, description = "The document, as published",
        content((Object = "application/json"), (String = "application/toml")))))]
async fn get_version(
    Admin(admin): Admin,
    state: Data<State>,
    path: Path<(String, i32)>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    let (theme, version) = path.into_inner();
    let stored = state
        .themes
        .get(admin.tenant, &theme, Some(version))
        .await?;
    document(&state, &admin, stored, &request).await
}

/// Publish an earlier version again, under a new number.
#[utoipa::path(post, path = "/v1/themes/{theme}/rollback", request_body = Rollback,
    responses((status = 200, description = "The new version", body = Published)))]
async fn rollback(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
    request: HttpRequest,
    Body(Rollback { version }): Body<Rollback>,
) -> ApiResult<HttpResponse> {
    let edit = edit(&state, &admin, &theme, &request).await;
    Ok(published(state.themes.rollback(&edit, version).await?))
}

/// The theme document that a request carries.
pub(super) fn source(
    request: &HttpRequest,
    RawBody(bytes): &RawBody<MAX_THEME_BYTES>,
) -> Result<Source, ThemeError> {
    Ok(Source::new(bytes, format_named(request.content_type()))?)
}

/// A change by this admin, under the request's preconditions.
pub(super) async fn edit<'a>(
    state: &State,
    admin: &Principal,
    name: &'a str,
    request: &HttpRequest,
) -> Edit<'a> {
    Edit {
        tenant: admin.tenant,
        name,
        author: audit::actor(state, admin).await,
        expected: expected(request),
    }
}

/// Proxies weaken tags and people leave out the quotes, so `W/"3"` and `3` both name version 3.
fn expected(request: &HttpRequest) -> Expected {
    let tags = |name: HeaderName| -> Vec<&str> {
        let values = request.headers().get_all(name);
        let tags = values.flat_map(|value| value.to_str().unwrap_or_default().split(','));
        tags.map(|tag| tag.trim().trim_start_matches("W/").trim_matches('"'))
            .collect()
    };
    match tags(header::IF_MATCH).as_slice() {
        [] if tags(header::IF_NONE_MATCH) == ["*"] => Expected::Absent,
        [] => Expected::Anything,
        ["*"] => Expected::Present,
        tags => Expected::OneOf(tags.iter().filter_map(|tag| tag.parse().ok()).collect()),
    }
}

fn format_named(media_types: &str) -> Format {
    if media_types.to_ascii_lowercase().contains("toml") {
        Format::Toml
    } else {
        Format::Json
    }
}

fn tag(version: i32) -> ETag {
    ETag(EntityTag::new_strong(version.to_string()))
}

pub(super) fn published(published: Published) -> HttpResponse {
    HttpResponse::Ok()
        .insert_header(tag(published.version))
        .json(published)
}

async fn document(
    state: &State,
    admin: &Principal,
    Stored { version, source }: Stored,
    request: &HttpRequest,
) -> ApiResult<HttpResponse> {
    let accept = request.headers().get(header::ACCEPT);
    let format = format_named(
        accept
            .and_then(|types| types.to_str().ok())
            .unwrap_or_default(),
    );
    let convert = move || source.into_text(format);
    let text = state.embedder.workers().urgent(admin.tenant.0, convert);
    Ok(HttpResponse::Ok()
        .content_type(format.media_type())
        .insert_header(tag(version))
        .insert_header((header::VARY, "accept"))
        .body(text.await.map_err(ApiError::invalid)?))
}

impl From<ThemeError> for ApiError {
    fn from(error: ThemeError) -> Self {
        match error {
            ThemeError::NotFound | ThemeError::NoSuchVersion(_) => Self::not_found(error),
            ThemeError::BadName => Self::invalid(error),
            ThemeError::Invalid(ref report) => Self::invalid(&error).details(report),
            ThemeError::Stale { .. } | ThemeError::StaleDraft => Self::conflict(error),
            ThemeError::OverQuota(_) => {
                Self::new(StatusCode::TOO_MANY_REQUESTS, "quota_exceeded", error)
            }
            ThemeError::Db(error) => error.into(),
        }
    }
}
