//! The draft against the live version: its diff, warnings and tests, and the button that makes it live.

use actix_web::web::{ServiceConfig, get, post};
use askama::Template;
use serde::Deserialize;
use turnout_router::Problem;
use turnout_theme::{Test, ThemeError, Verdict};

use super::{
    diff::Diff,
    history::text_of,
    workspace::{Editing, Viewing, Workspace},
};
use crate::{
    audit,
    pages::{Form, Page, PageResult, Text},
};

const DRAFT_DISCARDED: Text = Text("Draft discarded", "Brouillon abandonné");

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/publish", get().to(review))
        .route("/themes/{theme}/publish", post().to(publish))
        .route("/themes/{theme}/publish/tests", get().to(tests))
        .route("/themes/{theme}/publish/discard", post().to(discard));
}

#[derive(Template)]
#[template(path = "themes/publish.html")]
struct PublishPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    diff: Diff,
    cautions: Vec<Problem>,
}

/// Loaded after its page, since it may have to train the draft first.
#[derive(Template)]
#[template(path = "themes/publish_tests.html")]
struct TestsPiece<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    not_passed: Vec<(usize, &'a Test, Verdict)>,
}

/// What the editor had before them.
#[derive(Deserialize)]
struct Reviewed {
    stamp: String,
    #[serde(default)]
    live: i32,
    /// Agrees to undo the versions that went live after the draft was begun.
    #[serde(default)]
    undo: bool,
}

async fn review(Viewing(theme): Viewing) -> PageResult {
    let live = text_of(&theme, theme.copy.live_version).await?;
    let diff = Diff::between(live.text(), theme.copy.source.text());
    let themes = &theme.state.themes;
    let cautions = themes.cautions(&theme.name, &theme.preview.snapshot).await;
    theme.show(&PublishPage {
        cautions,
        page: &theme.page,
        theme: &theme,
        diff,
    })
}

async fn tests(Viewing(theme): Viewing) -> PageResult {
    let mut not_passed = theme.test_results().await?;
    not_passed.retain(|(_, _, verdict)| *verdict != Verdict::Passed);
    theme.show(&TestsPiece {
        page: &theme.page,
        theme: &theme,
        not_passed,
    })
}

async fn publish(Editing(theme): Editing, seen: Form<Reviewed>) -> PageResult {
    if theme.copy.is_outdated() && !seen.undo {
        let refusal = theme.page.t(
            "Not published: this draft is older than the live version. Discard it, or tick the box.",
            "Non publié : ce brouillon est antérieur à la version en ligne. Abandonnez-le, ou cochez la case.",
        );
        return review(Viewing(theme.complain("", refusal))).await;
    }
    let published = theme
        .state
        .themes
        .publish_draft(theme.edit(Some(&seen.stamp)), seen.live)
        .await;
    let refusal = match published {
        Ok(published) => {
            let subject = format!("{}, version {}", theme.name, published.version);
            return theme.page.changed(audit::THEME_PUBLISHED, &subject, &theme.url("history")).await;
        }
        Err(ThemeError::Invalid(report)) => {
            format!("{} {report}", theme.page.t("Not published:", "Non publié :"))
        }
        Err(ThemeError::StaleDraft | ThemeError::Stale { .. }) => (theme.page.t(
            "Not published: someone changed the theme while you were reading. Here are the changes as they now stand.",
            "Non publié : quelqu’un a modifié le thème pendant votre lecture. Voici les changements à jour.",
        ))
        .into(),
        Err(error) => return Err(error.into()),
    };
    review(Viewing(theme.complain("", refusal))).await
}

async fn discard(Editing(theme): Editing, seen: Form<Reviewed>) -> PageResult {
    let discarded = theme
        .state
        .themes
        .discard_draft(theme.edit(Some(&seen.stamp)))
        .await;
    discarded.map_err(|error| theme.explain(error))?;
    theme
        .page
        .changed(DRAFT_DISCARDED, &theme.name, &theme.url("tools"))
        .await
}
