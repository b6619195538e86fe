//! The publish page's panel: what the draft would have done with past requests.

use actix_web::web::{Data, Path, ServiceConfig, get};
use askama::Template;
use turnout_learn::{Change, MAX_REPLAYED, Replay};

use crate::{
    ApiError, RequestId, State,
    pages::{Page, PageResult, Viewer},
    stream,
};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/replay", get().to(panel))
        .route("/themes/{theme}/replay/events", get().to(events));
}

#[derive(Template)]
#[template(path = "learning/replay.html")]
struct Panel<'a> {
    page: &'a Page,
    theme: &'a str,
}

#[derive(Template)]
#[template(path = "learning/replayed.html")]
struct Replayed {
    page: Page,
    replay: Replay,
    lacks_examples: bool,
}

struct List<'a> {
    title: &'static str,
    requests: usize,
    changes: &'a [Change],
    /// Lost and changed requests are what to look at before publishing.
    is_open: bool,
}

impl Replayed {
    fn lists(&self) -> [List<'_>; 3] {
        let (Self { page, replay, .. }, lists) = (self, &self.replay.lists);
        let list = |title, requests, changes, is_open| List {
            title,
            requests,
            changes,
            is_open,
        };
        [
            list(
                page.t("Gained", "Gagnées"),
                replay.gained,
                &lists.gained,
                false,
            ),
            list(page.t("Lost", "Perdues"), replay.lost, &lists.lost, true),
            list(
                page.t("Changed", "Modifiées"),
                replay.changed,
                &lists.changed,
                true,
            ),
        ]
    }
}

async fn panel(Viewer(page, admin): Viewer, state: Data<State>, theme: Path<String>) -> PageResult {
    state.themes.live(admin.tenant, &theme).await?;
    page.show(&Panel {
        page: &page,
        theme: &theme,
    })
}

/// The progress, then the result as HTML.
async fn events(
    Viewer(page, admin): Viewer,
    id: RequestId,
    state: Data<State>,
    theme: Path<String>,
) -> PageResult {
    let copy = state.themes.working_copy(admin.tenant, &theme).await?;
    let preview = state.themes.preview(admin.tenant, &copy).await?;
    state.themes.rehearse(&preview).await?;
    let (draft, lacks_examples) = (preview.snapshot.clone(), preview.lacks_examples());
    let replaying = state
        .learner
        .replay(admin.tenant, &theme, draft, MAX_REPLAYED)
        .await?;
    Ok(stream::replay(replaying, id, move |replay| {
        Replayed {
            page,
            replay,
            lacks_examples,
        }
        .render()
        .map_err(ApiError::internal)
    }))
}
