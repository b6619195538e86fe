//! "Try it": runs one of the draft's tools for real, as a request would.

use actix_web::web::{Path, ServiceConfig, post};
use askama::Template;
use tokio::time::Instant;
use turnout_auth::check_user;
use turnout_tools::{Context, Effect, Output};

use super::{arguments, sheet::Post, workspace::Editing};
use crate::pages::{Page, PageResult, Text};

const WRITE_TRIED: Text = Text(
    "Tool that writes run from the editor",
    "Outil d’écriture exécuté depuis l’éditeur",
);

pub fn routes(config: &mut ServiceConfig) {
    config.route("/themes/{theme}/tools/{tool}/run", post().to(run));
}

#[derive(Template)]
#[template(path = "themes/run.html")]
struct RunPiece<'a> {
    page: &'a Page,
    /// The answer and what it was made from, or why there is none.
    outcome: Result<(String, Output), String>,
    milliseconds: u128,
}

async fn run(Editing(theme): Editing, path: Path<(String, String)>, post: Post) -> PageResult {
    let (state, name) = (&theme.state, path.1.as_str());
    let user = Some(post.get("user").trim()).filter(|user| !user.is_empty());
    user.map(check_user).transpose()?;
    state.limits.admit(&theme.admin, user).await?;

    let toolbox = &theme.preview.snapshot.toolbox;
    if toolbox
        .get(name)
        .is_some_and(|tool| tool.effect() == Effect::Write)
    {
        theme
            .page
            .audit(WRITE_TRIED, &format!("{} › {name}", theme.name))
            .await?;
    }
    let properties = &theme.schema_of(name)["properties"];
    let given = post
        .under("argument.")
        .filter(|(_, text)| !text.trim().is_empty());
    let given =
        given.map(|(name, text)| (name.to_owned(), arguments::read(text, &properties[name])));
    // Documents belong to the live theme, whatever the draft says.
    let live = state.themes.live(theme.admin.tenant, &theme.name).await?;
    let started = Instant::now();
    let context = Context {
        user,
        deadline: started + theme.timeout(),
        host: &state.assistant.host(theme.admin.tenant, live),
    };
    let outcome = toolbox.run(name, given.collect(), &context).await;
    theme.show(&RunPiece {
        page: &theme.page,
        outcome: match outcome {
            Ok(output) => match output.flaw {
                Some(flaw) => Err(format!("the change was made, but {flaw}")),
                None => Ok((toolbox.answer(&output), output)),
            },
            Err(error) => Err(error.to_string()),
        },
        milliseconds: started.elapsed().as_millis(),
    })
}
