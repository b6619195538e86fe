//! A theme's versions: what each changed, and the way back to one.

use actix_web::web::{Path, Query, ServiceConfig, get, post};
use askama::Template;
use serde::Deserialize;
use turnout_theme::{Expected, Source, VersionSummary};

use super::{
    diff::Diff,
    source::download,
    workspace::{Editing, Viewing, Workspace},
};
use crate::{
    ApiResult, audit,
    pages::{Form, Page, PageResult},
};

const VERSIONS_A_PAGE: u16 = 50;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/history", get().to(list))
        .route("/themes/{theme}/history/{version}", get().to(open))
        .route("/themes/{theme}/history/{version}/export", get().to(export))
        .route(
            "/themes/{theme}/history/{version}/rollback",
            post().to(rollback),
        );
}

#[derive(Template)]
#[template(path = "themes/history.html")]
struct HistoryPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    versions: Vec<VersionSummary>,
}

#[derive(Template)]
#[template(path = "themes/version.html")]
struct VersionPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    version: i32,
    diff: Diff,
}

#[derive(Deserialize)]
struct Older {
    before: Option<i32>,
}

#[derive(Deserialize)]
struct Seen {
    live: i32,
}

/// A version's text, as the editor shows it.
pub async fn text_of(theme: &Workspace, version: i32) -> ApiResult<Source> {
    let (state, tenant) = (&theme.state, theme.admin.tenant);
    let stored = state.themes.get(tenant, &theme.name, Some(version)).await?;
    Ok(state
        .embedder
        .workers()
        .urgent(tenant.0, || stored.source.editable())
        .await)
}

async fn list(Viewing(theme): Viewing, older: Query<Older>) -> PageResult {
    let themes = &theme.state.themes;
    let versions = themes
        .versions(
            theme.admin.tenant,
            &theme.name,
            older.before,
            VERSIONS_A_PAGE,
        )
        .await?;
    theme.show(&HistoryPage {
        page: &theme.page,
        theme: &theme,
        versions,
    })
}

async fn open(Viewing(theme): Viewing, path: Path<(String, i32)>) -> PageResult {
    let (version, new) = (path.1, text_of(&theme, path.1).await?);
    let diff = match version {
        1 => Diff::between("", new.text()),
        _ => Diff::between(text_of(&theme, version - 1).await?.text(), new.text()),
    };
    theme.show(&VersionPage {
        page: &theme.page,
        theme: &theme,
        version,
        diff,
    })
}

async fn export(Viewing(theme): Viewing, path: Path<(String, i32)>) -> PageResult {
    Ok(download(
        &format!("{}-{}", theme.name, path.1),
        &text_of(&theme, path.1).await?,
    ))
}

async fn rollback(
    Editing(theme): Editing,
    path: Path<(String, i32)>,
    seen: Form<Seen>,
) -> PageResult {
    let edit = theme.change(Expected::OneOf(vec![seen.live]));
    theme
        .state
        .themes
        .rollback(&edit, path.1)
        .await
        .map_err(|error| theme.explain(error))?;
    let subject = format!("{}, version {}", theme.name, path.1);
    theme
        .page
        .changed(audit::THEME_ROLLED_BACK, &subject, &theme.url("history"))
        .await
}
