//! A theme's suggestions, to accept into its draft, edit or dismiss.

use std::{slice, time::Duration};

use actix_web::web::{Data, Path, Query, ServiceConfig, get, post};
use askama::Template;
use chrono::{DateTime, Utc, serde::ts_microseconds_option};
use serde::Deserialize;
use tokio::time::timeout;
use turnout_auth::Principal;
use turnout_learn::{Inbox, Kind, Proposal, Suggestion};
use turnout_theme::{DraftEdit, WorkingCopy};

use crate::{
    ApiResult, State, audit,
    pages::{Editor, Form, Page, PageResult, Text, Viewer, Wanted, Window},
};

/// How long a page waits for a survey of the log, before it shows the last one.
const PATIENCE: Duration = Duration::from_millis(80);
const ADDED: Text = Text(
    "Suggestions added to the draft",
    "Suggestions ajoutées au brouillon",
);

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/inbox", get().to(list))
        .route("/themes/{theme}/inbox/accept", post().to(accept))
        .route("/themes/{theme}/inbox/accept-all", post().to(accept_all))
        .route("/themes/{theme}/inbox/dismiss", post().to(dismiss))
        .route("/themes/{theme}/inbox/{id}", get().to(edit))
        .route("/themes/{theme}/inbox/{id}", post().to(save));
}

#[derive(Template)]
#[template(path = "learning/inbox.html")]
struct InboxPage<'a> {
    page: &'a Page,
    theme: &'a str,
    here: String,
    has_draft: bool,
    inbox: &'a Inbox,
    window: Window<&'a Suggestion>,
    /// The survey that is still under way, by its `until`.
    awaited: Option<DateTime<Utc>>,
    seen: Option<DateTime<Utc>>,
}

#[derive(Template)]
#[template(path = "learning/edit.html")]
struct EditPage<'a> {
    page: &'a Page,
    theme: &'a str,
    inbox: String,
    tools: Vec<&'a str>,
    proposal: Proposal,
}

/// Given by a page that waits for a survey.
#[derive(Deserialize)]
struct Waiting {
    #[serde(default, with = "ts_microseconds_option")]
    until: Option<DateTime<Utc>>,
    #[serde(default, with = "ts_microseconds_option")]
    seen: Option<DateTime<Utc>>,
}

#[derive(Deserialize)]
struct Shown {
    /// When the newest suggestion on the page was listed.
    #[serde(with = "chrono::serde::ts_microseconds")]
    seen: DateTime<Utc>,
}

/// The ticked rows, or the one whose own button was pressed.
#[derive(Deserialize)]
struct Selection {
    #[serde(default)]
    ids: Vec<String>,
    only: Option<String>,
}

#[derive(Deserialize)]
struct EditForm {
    kind: Kind,
    tool: String,
    text: String,
}

impl Selection {
    fn ids(&self) -> &[String] {
        self.only.as_ref().map_or(&self.ids, slice::from_ref)
    }
}

impl Page {
    fn kind_name(&self, kind: &Kind) -> &'static str {
        match kind {
            Kind::Pattern => self.t("Pattern", "Motif"),
            Kind::Example => self.t("Example", "Exemple"),
            Kind::Counterexample => self.t("Counterexample", "Contre-exemple"),
            Kind::Test => "Test",
        }
    }
}

impl InboxPage<'_> {
    fn newest(&self) -> i64 {
        let times = self.inbox.suggestions.iter().map(|one| one.listed_at);
        times.max().unwrap_or_default().timestamp_micros()
    }

    /// How many suggestions came after the page that asks for this one.
    fn unseen(&self) -> usize {
        let is_unseen = |one: &&Suggestion| self.seen.is_some_and(|seen| one.listed_at > seen);
        self.inbox.suggestions.iter().filter(is_unseen).count()
    }

    /// This page's suggestions, by tool.
    fn groups(&self) -> impl Iterator<Item = &[&Suggestion]> {
        self.window
            .items
            .chunk_by(|a, b| a.proposal.tool == b.proposal.tool)
    }
}

fn address(theme: &str) -> String {
    format!("/admin/themes/{theme}/inbox")
}

/// The draft, and the suggestions that it does not hold yet.
async fn open(state: &State, admin: &Principal, theme: &str) -> ApiResult<(WorkingCopy, Inbox)> {
    let copy = state.themes.working_copy(admin.tenant, theme).await?;
    let draft = Some(copy.document.clone());
    let inbox = state.learner.last_inbox(admin.tenant, theme, draft).await?;
    Ok((copy, inbox))
}

async fn add(
    page: &Page,
    state: &State,
    admin: &Principal,
    theme: &str,
    proposals: Vec<Proposal>,
) -> PageResult {
    let subject = format!("{theme} (+{})", page.number(proposals.len()));
    let edit = DraftEdit {
        tenant: admin.tenant,
        name: theme,
        author: page.email(),
        stamp: None,
    };
    state
        .themes
        .edit_draft(edit, |draft| Proposal::apply(proposals, draft))
        .await?;
    page.changed(ADDED, &subject, &address(theme)).await
}

fn nothing_selected(page: &Page, theme: &str) -> PageResult {
    page.flash(
        page.t(
            "Tick at least one row first.",
            "Cochez d’abord au moins une ligne.",
        ),
        &address(theme),
    )
}

async fn list(
    Viewer(page, admin): Viewer,
    state: Data<State>,
    theme: Path<String>,
    waiting: Query<Waiting>,
    wanted: Query<Wanted>,
) -> PageResult {
    let due = state
        .learner
        .due_survey(admin.tenant, &theme, waiting.until)
        .await?;
    // Read first, so that the survey does not slow it down.
    let (mut copy, mut inbox) = open(&state, &admin, &theme).await?;
    let mut awaited = due.as_ref().map(|survey| survey.until);
    let patience = waiting.until.map_or(PATIENCE, |_| Duration::MAX);
    if let Some(survey) = due
        && let Ok(ended) = timeout(patience, survey.run()).await
    {
        ended?;
        ((copy, inbox), awaited) = (open(&state, &admin, &theme).await?, None);
    }
    page.show(&InboxPage {
        page: &page,
        theme: &theme,
        here: address(&theme),
        has_draft: copy.saved.is_some(),
        inbox: &inbox,
        window: Window::new(&wanted, inbox.suggestions.iter().collect()),
        awaited,
        seen: waiting.seen,
    })
}

async fn accept(
    Editor(page, admin): Editor,
    state: Data<State>,
    theme: Path<String>,
    form: Form<Selection>,
) -> PageResult {
    if form.ids().is_empty() {
        return nothing_selected(&page, &theme);
    }
    let inbox = state.learner.last_inbox(admin.tenant, &theme, None).await?;
    add(&page, &state, &admin, &theme, inbox.take(form.ids())?).await
}

async fn accept_all(
    Editor(page, admin): Editor,
    state: Data<State>,
    theme: Path<String>,
    shown: Query<Shown>,
) -> PageResult {
    let (_, inbox) = open(&state, &admin, &theme).await?;
    let seen = inbox
        .suggestions
        .into_iter()
        .filter(|one| one.listed_at <= shown.seen);
    let proposals = seen.map(|one| one.proposal);
    add(&page, &state, &admin, &theme, proposals.collect()).await
}

async fn dismiss(
    Editor(page, admin): Editor,
    state: Data<State>,
    theme: Path<String>,
    form: Form<Selection>,
) -> PageResult {
    if form.ids().is_empty() {
        return nothing_selected(&page, &theme);
    }
    state
        .learner
        .dismiss(admin.tenant, &theme, form.ids())
        .await?;
    page.changed(audit::SUGGESTIONS_DISMISSED, &theme, &address(&theme))
        .await
}

fn show_editor(page: &Page, theme: &str, copy: &WorkingCopy, proposal: Proposal) -> PageResult {
    let offered = copy.document.tools.iter().filter(|tool| !tool.internal);
    page.show(&EditPage {
        page,
        theme,
        inbox: address(theme),
        tools: offered.map(|tool| tool.name.as_str()).collect(),
        proposal,
    })
}

async fn edit(
    Editor(page, admin): Editor,
    state: Data<State>,
    path: Path<(String, String)>,
) -> PageResult {
    let (theme, id) = path.into_inner();
    let (copy, inbox) = open(&state, &admin, &theme).await?;
    show_editor(&page, &theme, &copy, inbox.take(&[id])?.remove(0))
}

async fn save(
    Editor(page, admin): Editor,
    state: Data<State>,
    path: Path<(String, String)>,
    form: Form<EditForm>,
) -> PageResult {
    let (theme, id) = path.into_inner();
    let copy = state.themes.working_copy(admin.tenant, &theme).await?;
    let typed = Proposal {
        kind: form.kind,
        tool: Some(form.tool.clone()).filter(|tool| !tool.is_empty()),
        text: form.text.clone(),
    };
    let proposal = match typed.checked(&copy.document) {
        Ok(proposal) => proposal,
        Err(error) => {
            return show_editor(&page.refuse(&form, "text", error)?, &theme, &copy, typed);
        }
    };
    let added = add(&page, &state, &admin, &theme, vec![proposal]).await?;
    // The theme now holds other words than the suggestion's, so it would be listed again.
    state.learner.dismiss(admin.tenant, &theme, &[id]).await?;
    Ok(added)
}
