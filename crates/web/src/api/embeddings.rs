//! The local embedding models, in OpenAI's format.

use actix_web::{
    http::StatusCode,
    web::{Data, Json},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use turnout_auth::Principal;
use turnout_embed::{EmbedError, Model};
use turnout_theme::ThemeError;
use utoipa::ToSchema;

use crate::{
    ApiError, ApiResult, Body, State, User,
    routes::{Table, routes},
};

const MAX_INPUTS: usize = 2048;
const MAX_BODY_BYTES: usize = 1 << 20;

pub fn routes(table: &mut Table) {
    routes!(table, create);
}

#[derive(Deserialize, ToSchema)]
struct EmbeddingRequest {
    #[schema(inline)]
    input: Input,
    /// An allowed model, or a theme, for its model. By default, the first allowed model.
    model: Option<String>,
    #[schema(inline)]
    encoding_format: Option<Encoding>,
    /// Must be the model's own.
    dimensions: Option<usize>,
}

#[derive(Deserialize, ToSchema)]
#[serde(
    untagged,
    expecting = "expected a text or a list of texts; token numbers belong to another model"
)]
enum Input {
    One(String),
    Many(Vec<String>),
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Encoding {
    Float,
    Base64,
}

#[derive(Serialize, ToSchema)]
struct EmbeddingList {
    object: &'static str,
    data: Vec<Embedding>,
    model: String,
    #[schema(inline)]
    usage: Tokens,
}

#[derive(Serialize, ToSchema)]
struct Embedding {
    object: &'static str,
    index: usize,
    #[schema(inline)]
    embedding: Encoded,
    /// The text ran past the model's window, and the vector stands for its start only.
    truncated: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Encoded {
    Float(Vec<f32>),
    /// Little-endian 32-bit floats.
    Base64(String),
}

#[derive(Serialize, ToSchema)]
struct Tokens {
    prompt_tokens: usize,
    total_tokens: usize,
}

/// Embed texts with a local model, as OpenAI's API does.
#[utoipa::path(post, path = "/v1/embeddings", request_body = EmbeddingRequest,
    responses((status = 200, description = "One vector for each text, in order", body = EmbeddingList)))]
async fn create(
    User(user): User,
    state: Data<State>,
    Body(request): Body<EmbeddingRequest, MAX_BODY_BYTES>,
) -> ApiResult<Json<EmbeddingList>> {
    let texts = request.input.checked()?;
    let model = model(&state, &user, request.model.as_deref()).await?;
    state.limits.admit(&user, None).await?;
    let encoder = model.available().await?;
    let (dimensions, window) = (encoder.dimensions(), encoder.window());
    if request.dimensions.is_some_and(|asked| asked != dimensions) {
        return Err(ApiError::invalid(format!(
            "`dimensions`: this model has {dimensions}"
        )));
    }
    let count = move || {
        (
            texts
                .iter()
                .map(|text| encoder.count_tokens(text))
                .collect::<Vec<_>>(),
            texts,
        )
    };
    let (tokens, texts) = state
        .embedder
        .workers()
        .background(user.tenant.0, count)
        .await;
    let vectors = model.passages(user.tenant.0, texts).await?;
    let data = vectors.iter().enumerate().map(|(index, vector)| Embedding {
        object: "embedding",
        index,
        embedding: request
            .encoding_format
            .unwrap_or(Encoding::Float)
            .encode(vector),
        truncated: tokens[index] > window,
    });
    let read = tokens.iter().map(|tokens| window.min(*tokens)).sum();
    let usage = Tokens {
        prompt_tokens: read,
        total_tokens: read,
    };
    Ok(Json(EmbeddingList {
        object: "list",
        data: data.collect(),
        model: model.name().to_owned(),
        usage,
    }))
}

async fn model(state: &State, user: &Principal, name: Option<&str>) -> ApiResult<Model> {
    let Some(name) = name else {
        return Ok(state.embedder.models()[0].clone());
    };
    match state.embedder.model(name) {
        Err(unknown) if user.may_use(name) => match state.themes.live(user.tenant, name).await {
            Err(ThemeError::NotFound) => Err(unknown.into()),
            theme => Ok(theme?.embedding_model().clone()),
        },
        model => Ok(model?.clone()),
    }
}

impl Input {
    fn checked(self) -> ApiResult<Vec<String>> {
        let texts = match self {
            Self::One(text) => vec![text],
            Self::Many(texts) => texts,
        };
        if !(1..=MAX_INPUTS).contains(&texts.len()) || texts.iter().any(String::is_empty) {
            return Err(ApiError::invalid(format!(
                "`input` takes from 1 to {MAX_INPUTS} texts, none of them empty"
            )));
        }
        Ok(texts)
    }
}

impl Encoding {
    fn encode(self, vector: &[f32]) -> Encoded {
        match self {
            Self::Float => Encoded::Float(vector.to_vec()),
            Self::Base64 => {
                let bytes: Vec<u8> = vector
                    .iter()
                    .flat_map(|value| value.to_le_bytes())
                    .collect();
                Encoded::Base64(BASE64_STANDARD.encode(bytes))
            }
        }
    }
}

impl From<EmbedError> for ApiError {
    fn from(error: EmbedError) -> Self {
        match error {
            EmbedError::NotAllowed { .. } => {
                Self::new(StatusCode::NOT_FOUND, "model_not_found", error)
            }
            // The cause of a missing model may name the operator's folders.
            EmbedError::NotReady { .. } => {
                Self::unavailable("the embedding model is not ready; try again shortly")
                    .cause(error)
            }
            EmbedError::Settings(_) | EmbedError::Failed(_) => Self::internal(error),
        }
    }
}
