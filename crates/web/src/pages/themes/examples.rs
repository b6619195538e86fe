//! What the example stage learns from: each tool's examples, and the counterexamples.

use actix_multipart::form::MultipartForm;
use actix_web::web::{ServiceConfig, get, post};
use askama::Template;
use turnout_theme::Document;

use super::{
    settings,
    shape::Shape,
    sheet::{Fields, Post, Sheet},
    upload::{self, Upload},
    workspace::{Editing, Viewing, Workspace},
};
use crate::pages::{Page, PageResult};

const FIELDS: &Fields = &[
    ("counterexamples", Shape::Lines),
    ("precision", Shape::Number),
];

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/examples", get().to(open))
        .route("/themes/{theme}/examples", post().to(update))
        .service(upload::resource(
            "/themes/{theme}/examples/import",
            post().to(import),
        ));
}

#[derive(Template)]
#[template(path = "themes/examples.html")]
struct ExamplesPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    form: Sheet,
}

fn show(theme: &Workspace, form: Sheet) -> PageResult {
    theme.show(&ExamplesPage {
        page: &theme.page,
        theme,
        form,
    })
}

async fn open(Viewing(theme): Viewing) -> PageResult {
    show(&theme, settings::showing(&theme, FIELDS))
}

async fn update(Editing(theme): Editing, post: Post) -> PageResult {
    let what = theme.page.t("examples", "exemples");
    settings::save(theme, FIELDS, &post, what, show).await
}

async fn import(Editing(theme): Editing, MultipartForm(file): MultipartForm<Upload>) -> PageResult {
    let again = |theme: &Workspace| show(theme, settings::showing(theme, FIELDS));
    upload::import_rows(theme, file, Document::import_examples, "examples", again).await
}
