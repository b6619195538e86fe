//! The fields at the top of the document, and the theme's deletion.

use actix_web::web::{ServiceConfig, get, post};
use askama::Template;
use serde_json::Value;
use turnout_router::Place;
use turnout_theme::{Document, Expected};

use super::{
    shape::Shape,
    sheet::{Fields, Post, Sheet, table},
    workspace::{Editing, Refused, Viewing, Workspace},
};
use crate::{
    ApiResult, audit,
    pages::{Page, PageResult},
};

const FIELDS: &Fields = &[
    ("language", Shape::Line),
    ("timezone", Shape::Line),
    ("instructions", Shape::Prose),
    ("fallback", Shape::Prose),
    ("provider", Shape::Line),
    ("classifier_provider", Shape::Line),
    ("fallback_provider", Shape::Line),
    ("embedding_model", Shape::Line),
    ("max_steps", Shape::Number),
    ("timeout_seconds", Shape::Number),
    ("cache_seconds", Shape::Number),
    ("title", Shape::Line),
    ("accent", Shape::Line),
];

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/settings", get().to(open))
        .route("/themes/{theme}/settings", post().to(update))
        .route("/themes/{theme}/settings/delete", post().to(delete));
}

#[derive(Template)]
#[template(path = "themes/settings.html")]
struct SettingsPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    form: Sheet,
    providers: &'a [String],
}

impl SettingsPage<'_> {
    fn embedding_models(&self) -> Vec<&str> {
        let models = self.theme.state.embedder.models().iter();
        models.map(|model| model.name()).collect()
    }
}

/// A form for some of the document's top-level fields.
pub fn showing(theme: &Workspace, fields: &Fields) -> Sheet {
    let sheet = Sheet::default().showing(fields, &table(&*theme.copy.document), &Value::Null);
    sheet.judged(theme, &Place::default())
}

/// Saves such a form and goes back to its page, or has `show` put it up again.
pub async fn save(
    theme: Workspace,
    fields: &Fields,
    post: &Post,
    what: &str,
    show: impl FnOnce(&Workspace, Sheet) -> PageResult,
) -> PageResult {
    let mut form = post.sheet();
    let written = form.write(
        &theme.page,
        fields,
        table(&*theme.copy.document),
        &Value::Null,
    );
    let Some(after) = form.finish::<Document>(written) else {
        return show(&theme.unsaved(post.stamp()), form);
    };
    match theme
        .save(Some(post.stamp()), move |draft| draft.clone_from(&after))
        .await?
    {
        Ok(theme) => theme.saved(what, &theme.page.path).await,
        Err(Refused(theme)) => show(&theme, form),
    }
}

fn show(theme: &Workspace, form: Sheet, providers: &[String]) -> PageResult {
    theme.show(&SettingsPage {
        page: &theme.page,
        theme,
        form,
        providers,
    })
}

async fn provider_names(theme: &Workspace) -> ApiResult<Vec<String>> {
    let providers = theme
        .state
        .assistant
        .providers()
        .list(theme.admin.tenant)
        .await?;
    let mut names = vec![Document::default().provider];
    names.extend(providers.into_iter().map(|provider| provider.name));
    names.sort();
    names.dedup();
    Ok(names)
}

async fn open(Viewing(theme): Viewing) -> PageResult {
    show(
        &theme,
        showing(&theme, FIELDS),
        &provider_names(&theme).await?,
    )
}

async fn update(Editing(theme): Editing, post: Post) -> PageResult {
    let (providers, what) = (
        provider_names(&theme).await?,
        theme.page.t("settings", "réglages"),
    );
    save(theme, FIELDS, &post, what, |theme, form| {
        show(theme, form, &providers)
    })
    .await
}

async fn delete(Editing(theme): Editing, post: Post) -> PageResult {
    if post.get("confirmation").trim() != theme.name {
        let message = theme.page.t(
            "This is not the theme’s name.",
            "Ce n’est pas le nom du thème.",
        );
        let theme = theme.complain("confirmation", message);
        return show(
            &theme,
            showing(&theme, FIELDS),
            &provider_names(&theme).await?,
        );
    }
    theme
        .state
        .themes
        .delete(&theme.change(Expected::Anything))
        .await?;
    theme
        .page
        .changed(audit::THEME_DELETED, &theme.name, "/admin/themes")
        .await
}
