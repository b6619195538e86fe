//! Learning from traffic: the inbox, the publish page's replay, and marking an answer as wrong.

mod inbox;
mod replay;

use actix_web::web::{Data, Path, ServiceConfig, post};
use serde::Deserialize;
use turnout_learn::Feedback;
use uuid::Uuid;

use crate::{
    State,
    pages::{Editor, Form, PageResult, Text},
};

const MARKED_WRONG: Text = Text("Answer marked as wrong", "Réponse signalée comme fausse");

pub fn routes(config: &mut ServiceConfig) {
    inbox::routes(config);
    replay::routes(config);
    config.route("/requests/{id}/wrong", post().to(mark_wrong));
}

#[derive(Deserialize)]
struct WrongForm {
    tool: Option<String>,
    comment: Option<String>,
}

async fn mark_wrong(
    Editor(page, admin): Editor,
    state: Data<State>,
    id: Path<Uuid>,
    form: Form<WrongForm>,
) -> PageResult {
    let WrongForm { tool, comment } = form.value;
    let feedback = Feedback {
        tool: tool.filter(|tool| !tool.is_empty()),
        comment,
        user: None,
    };
    state
        .learner
        .mark_wrong(&admin, None, *id, &feedback)
        .await?;
    page.changed(
        MARKED_WRONG,
        &id.to_string(),
        &format!("/admin/requests/{id}"),
    )
    .await
}
