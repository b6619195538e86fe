//! Learning from traffic: replay, suggestions and feedback.

use std::sync::Arc;

use actix_web::{
    HttpRequest, HttpResponse,
    web::{Data, Json, Path, Query},
};
use serde::{Deserialize, Serialize};
use turnout_learn::{Feedback, Inbox, LearnError, MAX_REPLAYED, Replay};
use turnout_theme::{MAX_THEME_BYTES, Published, Report};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::themes::{edit, published, source};
use crate::{
    Admin, ApiError, ApiResult, Body, RawBody, RequestId, State, User,
    routes::{Table, routes},
    stream,
};

/// Room for every id of a full inbox.
const MAX_IDS_BYTES: usize = 1 << 20;

pub fn routes(table: &mut Table) {
    routes!(table, replay, suggestions, accept, dismiss, feedback);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReplayOptions {
    /// How many of the newest requests to replay: 100,000 by default, and at most.
    limit: Option<usize>,
    /// Answer with server-sent events: `progress`, then `done` or `error`.
    stream: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct Replayed {
    #[serde(flatten)]
    replay: Replay,
    /// The draft's warnings, which say so if its examples could not be used.
    warnings: Report,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SuggestionIds {
    ids: Vec<String>,
}

/// Run a draft's front door over the logged requests.
///
/// Nothing is published, no tool runs, and no LLM is called.
#[utoipa::path(post, path = "/v1/themes/{theme}/replay", params(ReplayOptions),
    request_body(content((Object = "application/json"), (String = "application/toml"))),
    responses((status = 200, description = "What would change",
        content((Replayed = "application/json"), (Object = "text/event-stream")))))]
async fn replay(
    Admin(admin): Admin,
    id: RequestId,
    state: Data<State>,
    theme: Path<String>,
    Query(options): Query<ReplayOptions>,
    request: HttpRequest,
    body: RawBody<MAX_THEME_BYTES>,
) -> ApiResult<HttpResponse> {
    // A missing theme is refused before its draft is trained.
    state.themes.live(admin.tenant, &theme).await?;
    let draft = state
        .themes
        .compile(admin.tenant, &theme, source(&request, &body)?)
        .await?;
    let (warnings, limit) = (draft.report().await, options.limit.unwrap_or(MAX_REPLAYED));
    let replaying = state
        .learner
        .replay(admin.tenant, &theme, Arc::new(draft.snapshot), limit)
        .await?;
    let reply = move |replay| Replayed { replay, warnings };
    if options.stream == Some(true) {
        return Ok(stream::replay(replaying, id, |replay| Ok(reply(replay))));
    }
    Ok(HttpResponse::Ok().json(reply(replaying.finish().await?)))
}

/// List what the front door could learn from the requests that went to a model.
#[utoipa::path(get, path = "/v1/themes/{theme}/suggestions",
    responses((status = 200, description = "Suggestions, feedback and ideas", body = Inbox)))]
async fn suggestions(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
) -> ApiResult<Json<Inbox>> {
    Ok(Json(state.learner.inbox(admin.tenant, &theme).await?))
}

/// Publish the live version with these suggestions added.
///
/// Honours `If-Match`. If one id is unknown, nothing is published.
#[utoipa::path(post, path = "/v1/themes/{theme}/suggestions/accept", request_body = SuggestionIds,
    responses((status = 200, description = "The new version", body = Published)))]
async fn accept(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
    request: HttpRequest,
    Body(body): Body<SuggestionIds, MAX_IDS_BYTES>,
) -> ApiResult<HttpResponse> {
    let edit = edit(&state, &admin, &theme, &request).await;
    Ok(published(state.learner.accept(&edit, &body.ids).await?))
}

/// Stop listing these suggestions or ideas.
#[utoipa::path(post, path = "/v1/themes/{theme}/suggestions/dismiss", request_body = SuggestionIds,
    responses((status = 204, description = "Dismissed")))]
async fn dismiss(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
    Body(body): Body<SuggestionIds, MAX_IDS_BYTES>,
) -> ApiResult<HttpResponse> {
    state
        .learner
        .dismiss(admin.tenant, &theme, &body.ids)
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Mark a request's answer as wrong.
///
/// The answer leaves the cache, and the request shows among the theme's suggestions.
#[utoipa::path(post, path = "/v1/requests/{id}/feedback", params(("id" = Uuid, Path)),
    request_body(content = Option<Feedback>),
    responses((status = 204, description = "Recorded")))]
async fn feedback(
    User(caller): User,
    state: Data<State>,
    asked: Path<Uuid>,
    Body(body): Body<Option<Feedback>>,
) -> ApiResult<HttpResponse> {
    let feedback = body.unwrap_or_default();
    let user = caller.acting_for(feedback.user.as_deref())?;
    state.limits.admit(&caller, user).await?;
    state
        .learner
        .mark_wrong(&caller, user, *asked, &feedback)
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

impl From<LearnError> for ApiError {
    fn from(error: LearnError) -> Self {
        match error {
            LearnError::NoSuchRequest | LearnError::NoSuchSuggestion(_) => Self::not_found(error),
            LearnError::NotAdmin => Self::forbidden(error),
            LearnError::Invalid(_) => Self::invalid(error),
            LearnError::Theme(error) => error.into(),
            LearnError::Ledger(error) => error.into(),
            LearnError::Agent(error) => error.into(),
            LearnError::Db(error) => error.into(),
        }
    }
}
