//! End users' requests: route one, answer one, confirm one.

use actix_web::{
    HttpRequest, HttpResponse,
    http::{StatusCode, header},
    web::{Bytes, Data, Json, Path},
};
use serde::Deserialize;
use serde_json::json;
use turnout_agent::{
    AgentError, Caller, Event, Events, Failure, Interface, ModelError, Question, Reply, Routed,
    Thread,
};
use turnout_tools::{Fault, ToolError};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    Admin, ApiError, ApiResult, Body, RequestId, State, User,
    routes::{Table, routes},
    stream::{self, Progress},
};

/// Room for the longest text, with every character escaped.
const MAX_BODY_BYTES: usize = 256 << 10;

pub fn routes(table: &mut Table) {
    routes!(table, ask, route, confirm, clear_cache);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Ask {
    text: String,
    /// The end user that an API key acts for.
    user: Option<String>,
    /// Any name of the caller's. With none, the request has no history.
    conversation: Option<String>,
    /// Answer with server-sent events.
    stream: Option<bool>,
    /// Say which rules came near, and why they lost.
    explain: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Route {
    text: String,
    user: Option<String>,
    /// Say which rules came near, and why they lost.
    explain: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Confirm {
    /// If given, the call must be this user's.
    user: Option<String>,
}

/// Answer a request, by the cheapest means.
///
/// `Cache-Control: no-cache` asks for a fresh answer.
#[utoipa::path(post, path = "/v1/themes/{theme}/ask", request_body = Ask,
    responses((status = 200, description = "The decision and the answer",
        content((Reply = "application/json"), (Object = "text/event-stream")))))]
async fn ask(
    User(user): User,
    id: RequestId,
    state: Data<State>,
    request: HttpRequest,
    theme: Path<String>,
    Body(body): Body<Ask, MAX_BODY_BYTES>,
) -> ApiResult<HttpResponse> {
    let caller = Caller::new(id.0, Interface::Ask, user, body.user.as_deref())?;
    let question = Question {
        thread: body.conversation.map_or(Thread::None, Thread::Stored),
        skip_cache: wants_a_fresh_answer(&request),
        explain: body.explain.unwrap_or_default(),
        ..Question::new(body.text)
    };
    if body.stream == Some(true) {
        let progress = stream::ask(
            state.assistant.clone(),
            caller,
            theme.into_inner(),
            question,
        );
        return stream::respond(progress, |_| true, move |item| frame(item, id)).await;
    }
    Ok(HttpResponse::Ok().json(
        state
            .assistant
            .ask(caller, &theme, question, Events::default())
            .await?,
    ))
}

/// Get the front door's decision. Nothing runs, and no LLM is called.
#[utoipa::path(post, path = "/v1/themes/{theme}/route", request_body = Route,
    responses((status = 200, description = "The decision", body = Routed)))]
async fn route(
    User(user): User,
    id: RequestId,
    state: Data<State>,
    theme: Path<String>,
    Body(body): Body<Route, MAX_BODY_BYTES>,
) -> ApiResult<Json<Routed>> {
    let caller = Caller::new(id.0, Interface::Route, user, body.user.as_deref())?;
    let question = Question {
        explain: body.explain.unwrap_or_default(),
        ..Question::new(body.text)
    };
    Ok(Json(state.assistant.route(caller, &theme, question).await?))
}

/// Run the call that a reply asked confirmation for.
///
/// It runs at most once: a second confirmation gets 409.
#[utoipa::path(post, path = "/v1/requests/{id}/confirm", params(("id" = Uuid, Path)),
    request_body(content = Option<Confirm>),
    responses((status = 200, description = "The answer", body = Reply)))]
async fn confirm(
    User(user): User,
    id: RequestId,
    state: Data<State>,
    asked: Path<Uuid>,
    Body(body): Body<Option<Confirm>>,
) -> ApiResult<Json<Reply>> {
    let named = body.and_then(|body| body.user);
    let caller = Caller::new(id.0, Interface::Confirm, user, named.as_deref())?;
    Ok(Json(state.assistant.confirm(caller, *asked).await?))
}

/// Clear a theme's cached answers, on every replica.
#[utoipa::path(delete, path = "/v1/themes/{theme}/cache", responses((status = 204, description = "Cleared")))]
async fn clear_cache(
    Admin(admin): Admin,
    state: Data<State>,
    theme: Path<String>,
) -> ApiResult<HttpResponse> {
    state.assistant.forget(admin.tenant, &theme, None).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub(super) fn wants_a_fresh_answer(request: &HttpRequest) -> bool {
    let values = request
        .headers()
        .get_all(header::CACHE_CONTROL)
        .filter_map(|value| value.to_str().ok());
    let mut directives = values.flat_map(|value| value.split(',')).map(str::trim);
    directives.any(|directive| {
        ["no-cache", "no-store"]
            .iter()
            .any(|known| directive.eq_ignore_ascii_case(known))
    })
}

fn frame(progress: Progress, id: RequestId) -> Bytes {
    match progress {
        Progress::Event(Event::Decision(routed)) => stream::event(Some("decision"), &routed),
        Progress::Event(Event::Step(call)) => stream::event(Some("step"), &call),
        Progress::Event(Event::Sources(sources)) => {
            stream::event(Some("sources"), &json!({"sources": sources}))
        }
        Progress::Event(Event::Text(text)) => stream::event(Some("text"), &json!({"text": text})),
        Progress::End(Ok(reply)) => stream::event(Some("done"), &reply),
        Progress::End(Err(error)) => stream::event(Some("error"), &error.report(id)),
    }
}

impl From<Failure> for ApiError {
    fn from(Failure { error, write_began }: Failure) -> Self {
        match (Self::from(error), write_began) {
            (error, true) => error.not_to_retry(),
            (error, false) => error,
        }
    }
}

impl From<AgentError> for ApiError {
    fn from(error: AgentError) -> Self {
        match error {
            AgentError::Invalid(_) => Self::invalid(error),
            AgentError::TextTooLong(_) => Self::too_large(error),
            AgentError::NothingToConfirm => Self::not_found(error),
            AgentError::NoLongerWaiting(state) => Self::conflict(error)
                .details(json!({"write": state}))
                .not_to_retry(),
            AgentError::TimedOut(_) => Self::new(StatusCode::GATEWAY_TIMEOUT, "timed_out", error),
            AgentError::Interrupted => Self::internal(error),
            AgentError::Model(error) => error.into(),
            AgentError::Tool(error) => error.into(),
            AgentError::Theme(error) => error.into(),
            AgentError::Knowledge(error) => error.into(),
            AgentError::Provider(error) => error.into(),
            AgentError::Database(error) => error.into(),
            AgentError::Ledger(error) => error.into(),
            AgentError::Refused(error) => error.into(),
        }
    }
}

impl From<ModelError> for ApiError {
    fn from(error: ModelError) -> Self {
        match error {
            ModelError::TimedOut => {
                Self::new(StatusCode::GATEWAY_TIMEOUT, "model_timed_out", error)
            }
            _ if error.is_final() => {
                Self::new(StatusCode::BAD_GATEWAY, "model_failed", error).not_to_retry()
            }
            _ => Self::new(StatusCode::BAD_GATEWAY, "model_failed", error),
        }
    }
}

impl From<ToolError> for ApiError {
    fn from(error: ToolError) -> Self {
        let (status, code) = match error.fault {
            Fault::UnknownTool => (StatusCode::NOT_FOUND, "not_found"),
            Fault::BadArguments => (StatusCode::UNPROCESSABLE_ENTITY, "invalid"),
            Fault::MissingUser => (StatusCode::UNPROCESSABLE_ENTITY, "user_required"),
            Fault::Failed => (StatusCode::BAD_GATEWAY, "tool_failed"),
            Fault::TimedOut => (StatusCode::GATEWAY_TIMEOUT, "tool_timed_out"),
            Fault::Host => (StatusCode::SERVICE_UNAVAILABLE, "unavailable"),
        };
        let steps: Vec<_> = error.steps.iter().map(|step| &step.name).collect();
        let shown =
            Self::new(status, code, &error).details(json!({"tool": error.tool, "steps": steps}));
        match error.source {
            Some(cause) => shown.cause(cause),
            None => shown,
        }
    }
}
