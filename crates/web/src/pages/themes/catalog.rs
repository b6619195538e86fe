//! The tenant's themes, and new ones: empty, from a file, or as a copy.

use actix_multipart::form::{MultipartForm, bytes::Bytes};
use actix_web::web::{Data, Path, Query, ServiceConfig, get, post};
use askama::Template;
use serde::Deserialize;
use turnout_auth::Principal;
use turnout_theme::{Document, Edit, Expected, Format, Report, Source, ThemeError, ThemeSummary};

use super::{upload, workspace::encoded};
use crate::{
    State,
    pages::{Editor, Field, Form, Language, Page, PageResult, Text, Viewer, redirect},
};

const THEME_CREATED: Text = Text("Theme created", "Thème créé");

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes", get().to(list))
        .route("/themes", post().to(create))
        // No theme has this name, since a name cannot hold a `+`.
        .service(upload::resource("/themes/+", post().to(import)))
        .route("/themes/{theme}", get().to(open));
}

#[derive(Template)]
#[template(path = "themes/catalog.html")]
struct CatalogPage<'a> {
    page: &'a Page,
    themes: Vec<ThemeSummary>,
    start: &'a str,
}

impl CatalogPage<'_> {
    fn starting_points(&self) -> Field<'_> {
        let page = self.page;
        let own_language = format!("language:{}", page.language.code());
        let field = page
            .field("start", page.t("Start from", "Point de départ"))
            .option(
                "language:en",
                page.t("Nothing, in English", "Rien, en anglais"),
            )
            .option(
                "language:fr",
                page.t("Nothing, in French", "Rien, en français"),
            )
            .value(if self.start.is_empty() {
                &own_language
            } else {
                self.start
            });
        self.themes
            .iter()
            .fold(field, |field, ThemeSummary { name, .. }| {
                field.option(
                    format!("copy:{name}"),
                    format!("{} {name}", page.t("A copy of", "Une copie de")),
                )
            })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NewTheme {
    name: String,
    /// `language:<tag>` for an empty theme, or `copy:<theme>`.
    start: String,
    /// The browser's, for an empty theme.
    timezone: String,
}

#[derive(MultipartForm)]
struct ThemeFile {
    file: Bytes,
}

async fn show(page: &Page, state: &State, admin: &Principal, start: &str) -> PageResult {
    let themes = state.themes.list(admin.tenant).await?;
    page.show(&CatalogPage {
        page,
        themes,
        start,
    })
}

async fn list(Viewer(page, admin): Viewer, state: Data<State>, new: Query<NewTheme>) -> PageResult {
    show(&page, &state, &admin, &new.start).await
}

async fn open(_: Viewer, theme: Path<String>) -> PageResult {
    Ok(redirect(&format!(
        "/admin/themes/{}/tools",
        encoded(&theme)
    )))
}

async fn create(
    Editor(page, admin): Editor,
    state: Data<State>,
    form: Form<NewTheme>,
) -> PageResult {
    let source = match form.start.split_once(':').unwrap_or_default() {
        ("copy", original) => Ok(state.themes.get(admin.tenant, original, None).await?.source),
        (_, language) => {
            let timezone = form
                .timezone
                .parse()
                .unwrap_or(Document::default().timezone);
            let language = Language::parse(language).map_or("en", Language::code);
            let text = format!("language = \"{language}\"\ntimezone = \"{timezone}\"\n");
            Source::new(text.as_bytes(), Format::Toml)
        }
    };
    publish(
        page.keep(&form),
        &state,
        &admin,
        "name",
        form.name.trim(),
        source,
    )
    .await
}

/// The theme is named after the file.
async fn import(
    Editor(page, admin): Editor,
    state: Data<State>,
    MultipartForm(ThemeFile { file }): MultipartForm<ThemeFile>,
) -> PageResult {
    let file_name = file.file_name.as_deref().unwrap_or_default();
    let stem = file_name
        .rsplit_once('.')
        .map_or(file_name, |(stem, _)| stem);
    let words = stem.split(|c: char| c.is_whitespace() || "()".contains(c));
    let name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    publish(page, &state, &admin, "file", &name, upload::theme_in(&file)).await
}

/// A refusal stands beside `field`.
async fn publish(
    page: Page,
    state: &State,
    admin: &Principal,
    field: &str,
    name: &str,
    source: Result<Source, Report>,
) -> PageResult {
    let edit = Edit {
        tenant: admin.tenant,
        name,
        author: page.email().into(),
        expected: Expected::Absent,
    };
    let published = async { state.themes.publish(&edit, source?).await };
    let refusal = match published.await {
        Ok(published) => {
            let tab = if published.warnings.findings().is_empty() { "tools" } else { "publish" };
            return page.changed(THEME_CREATED, name, &format!("/admin/themes/{name}/{tab}")).await;
        }
        Err(ThemeError::Stale { .. }) => page.t("A theme already has this name.", "Un thème porte déjà ce nom.").into(),
        Err(ThemeError::BadName) => (page.t(
            "A theme’s name has up to 64 letters with no accent, digits, “-”, “_” or “.”, and starts with a letter or a digit.",
            "Le nom d’un thème compte jusqu’à 64 lettres sans accent, chiffres, « - », « _ » ou « . », et commence par une lettre ou un chiffre.",
        ))
        .into(),
        Err(ThemeError::Invalid(report)) => {
            let errors = report.errors().take(10).map(ToString::to_string);
            errors.collect::<Vec<_>>().join("\n")
        }
        Err(error) => return Err(error.into()),
    };
    show(&page.complain(field, refusal), state, admin, "").await
}
