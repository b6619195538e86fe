//! What an end user may know of a theme, for the chat page and for others like it.

use actix_web::web::{Data, Json, Path};
use serde::Serialize;
use turnout_db::TenantId;
use utoipa::ToSchema;

use crate::{
    ApiResult, State, User,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(table, get);
}

#[derive(Serialize, ToSchema)]
struct Profile {
    tenant: TenantId,
    /// The end user that the token stands for. Null with an API key.
    user: Option<String>,
    title: String,
    /// As `#rrggbb`.
    accent: Option<String>,
    language: String,
}

/// Read a theme's title, colour and language.
#[utoipa::path(get, path = "/v1/themes/{theme}/profile", responses((status = 200, description = "The profile", body = Profile)))]
async fn get(
    User(user): User,
    state: Data<State>,
    theme: Path<String>,
) -> ApiResult<Json<Profile>> {
    let document = &state.themes.live(user.tenant, &theme).await?.document;
    Ok(Json(Profile {
        tenant: user.tenant,
        user: user.user.as_deref().map(Into::into),
        title: document.title.clone().unwrap_or_else(|| theme.into_inner()),
        accent: document.accent.clone(),
        language: document.language.clone(),
    }))
}
