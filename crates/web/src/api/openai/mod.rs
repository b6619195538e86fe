//! OpenAI's chat API, with a theme as the model.

mod reply;
mod request;

use actix_web::{
    HttpRequest, HttpResponse,
    web::{Data, Json, Path},
};
use serde::Serialize;
use turnout_agent::{Caller, Event, Events, Interface, Question};
use turnout_theme::ThemeSummary;
use utoipa::ToSchema;

use self::{
    reply::{ChatCompletion, Chunks},
    request::ChatRequest,
};
use super::ask::wants_a_fresh_answer;
use crate::{
    ApiError, ApiResult, Body, RequestId, State, User,
    routes::{Table, routes},
    stream,
};

const MAX_BODY_BYTES: usize = 1 << 20;

pub fn routes(table: &mut Table) {
    routes!(table, complete, models, model);
}

#[derive(Serialize, ToSchema)]
struct ModelList {
    object: &'static str,
    data: Vec<Model>,
}

#[derive(Serialize, ToSchema)]
struct Model {
    id: String,
    object: &'static str,
    created: i64,
    owned_by: &'static str,
}

impl From<ThemeSummary> for Model {
    fn from(theme: ThemeSummary) -> Self {
        Self {
            id: theme.name,
            object: "model",
            created: theme.published_at.timestamp(),
            owned_by: "turnout",
        }
    }
}

/// Answer the last message, with the others as its history.
///
/// The decision is in the extra `turnout` field.
#[utoipa::path(post, path = "/v1/chat/completions", request_body = ChatRequest,
    responses((status = 200, description = "A completion, or its chunks",
        content((ChatCompletion = "application/json"), (Object = "text/event-stream")))))]
async fn complete(
    User(user): User,
    id: RequestId,
    state: Data<State>,
    request: HttpRequest,
    Body(mut body): Body<ChatRequest, MAX_BODY_BYTES>,
) -> ApiResult<HttpResponse> {
    let caller = Caller::new(id.0, Interface::Chat, user, body.user.as_deref())?;
    let question = Question {
        skip_cache: wants_a_fresh_answer(&request),
        ..body.take_question()?
    };
    if body.stream == Some(true) {
        let progress = stream::ask(
            state.assistant.clone(),
            caller,
            body.model.clone(),
            question,
        );
        let mut chunks = Chunks::new(id, &body);
        return stream::respond(
            progress,
            |event| matches!(event, Event::Text(_)),
            move |item| chunks.frame(item),
        )
        .await;
    }
    let reply = state
        .assistant
        .ask(caller, &body.model, question, Events::default())
        .await?;
    Ok(HttpResponse::Ok().json(ChatCompletion::new(&body.model, &reply)))
}

/// List the themes that this credential may use, as models.
#[utoipa::path(get, path = "/v1/models", responses((status = 200, description = "The themes", body = ModelList)))]
async fn models(user: User, state: Data<State>) -> ApiResult<Json<ModelList>> {
    Ok(Json(ModelList {
        object: "list",
        data: usable(&user, &state).await?,
    }))
}

/// Describe one theme as a model.
#[utoipa::path(get, path = "/v1/models/{theme}", responses((status = 200, description = "The theme", body = Model)))]
async fn model(user: User, state: Data<State>, theme: Path<String>) -> ApiResult<Json<Model>> {
    let found = usable(&user, &state)
        .await?
        .into_iter()
        .find(|model| model.id == *theme);
    found
        .map(Json)
        .ok_or_else(|| ApiError::from(turnout_theme::ThemeError::NotFound))
}

async fn usable(User(user): &User, state: &State) -> ApiResult<Vec<Model>> {
    let themes = state.themes.list(user.tenant).await?;
    Ok(themes
        .into_iter()
        .filter(|theme| user.may_use(&theme.name))
        .map(Model::from)
        .collect())
}
