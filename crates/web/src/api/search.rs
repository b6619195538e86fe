//! Search in a theme's documents.

use std::sync::Arc;

use actix_web::web::{Data, Json, Path};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use turnout_knowledge::{Passage, Query};
use utoipa::ToSchema;

use crate::{
    ApiResult, Body, State, User,
    routes::{Table, routes},
};

const DEFAULT_LIMIT: usize = 10;

pub fn routes(table: &mut Table) {
    routes!(table, search);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    text: String,
    /// From 1 to 100; 10 by default.
    limit: Option<usize>,
    /// Every index by default.
    index: Option<String>,
    /// For each field or metadata key: a value, a list of values, or bounds such as `{"gte": "2030"}`.
    #[schema(value_type = Option<Object>)]
    filters: Option<Map<String, Value>>,
}

#[derive(Serialize, ToSchema)]
struct SearchResults {
    #[schema(value_type = Vec<Passage>)]
    results: Arc<[Passage]>,
    /// Whether the cache of results answered.
    cached: bool,
    /// False when only words were compared, because the embedding model is not ready.
    complete: bool,
}

/// Search a theme's documents, by their words and their meaning.
#[utoipa::path(post, path = "/v1/themes/{theme}/search", request_body = Search,
    responses((status = 200, description = "Passages, the best first", body = SearchResults)))]
async fn search(
    User(user): User,
    state: Data<State>,
    theme: Path<String>,
    Body(search): Body<Search>,
) -> ApiResult<Json<SearchResults>> {
    let theme = state.themes.live(user.tenant, &theme).await?;
    state.limits.admit(&user, None).await?;
    let query = Query {
        text: search.text,
        limit: search.limit.unwrap_or(DEFAULT_LIMIT),
        index: search.index,
        filters: search.filters.unwrap_or_default(),
    };
    let found = state
        .knowledge
        .search(&theme.library(), &query, None)
        .await?;
    Ok(Json(SearchResults {
        results: found.passages,
        cached: found.cached,
        complete: found.complete,
    }))
}
