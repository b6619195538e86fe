//! The whole draft as text: editing it, importing a file over it, and exporting it.

use actix_multipart::form::MultipartForm;
use actix_web::{
    HttpResponse,
    http::header::ContentDisposition,
    web::{ServiceConfig, get, post},
};
use askama::Template;
use turnout_theme::{Format, Report, Source};

use super::{
    sheet::Post,
    upload::{self, Upload},
    workspace::{Editing, Refused, Viewing, Workspace},
};
use crate::pages::{Page, PageResult};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/source", get().to(open))
        .route("/themes/{theme}/source", post().to(update))
        .route("/themes/{theme}/source/export", get().to(export))
        .service(upload::resource(
            "/themes/{theme}/source/import",
            post().to(import),
        ));
}

#[derive(Template)]
#[template(path = "themes/source.html")]
struct SourcePage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    text: &'a str,
    report: &'a Report,
}

fn show(theme: &Workspace, text: &str, report: &Report) -> PageResult {
    theme.show(&SourcePage {
        page: &theme.page,
        theme,
        text,
        report,
    })
}

async fn open(Viewing(theme): Viewing) -> PageResult {
    show(&theme, theme.copy.source.text(), &theme.preview.report)
}

async fn update(Editing(theme): Editing, post: Post) -> PageResult {
    let text = post.get("text");
    // No TOML starts with a brace.
    let format = if text.trim_start().starts_with('{') {
        Format::Json
    } else {
        Format::Toml
    };
    match Source::new(text.as_bytes(), format) {
        Ok(source) => save(theme, post.stamp(), source).await,
        Err(report) => show(&theme.unsaved(post.stamp()), text, &report),
    }
}

async fn import(Editing(theme): Editing, MultipartForm(form): MultipartForm<Upload>) -> PageResult {
    match upload::theme_in(&form.file) {
        Ok(source) => save(theme, &form.stamp, source).await,
        Err(report) => open(Viewing(theme.complain("file", report))).await,
    }
}

/// A text that cannot be saved is shown, so that it can be mended where it stands.
async fn save(theme: Workspace, stamp: &str, source: Source) -> PageResult {
    let (workers, read) = (theme.state.embedder.workers(), source.clone());
    if let Err(report) = workers
        .urgent(theme.admin.tenant.0, move || read.document())
        .await
    {
        return show(&theme.unsaved(stamp), source.text(), &report);
    }
    match theme.replace(stamp, source.clone()).await? {
        Ok(theme) => theme.saved("TOML", &theme.url("source")).await,
        Err(Refused(theme)) => show(&theme, source.text(), &Report::default()),
    }
}

async fn export(Viewing(theme): Viewing) -> PageResult {
    Ok(download(&theme.name, &theme.copy.source))
}

pub fn download(name: &str, source: &Source) -> HttpResponse {
    let media_type = source.format().media_type();
    let extension = media_type.trim_start_matches("application/");
    HttpResponse::Ok()
        .content_type(media_type)
        .insert_header(ContentDisposition::attachment(format!(
            "{name}.{extension}"
        )))
        .body(source.text().to_owned())
}
