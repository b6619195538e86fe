//! Files sent to the editor: a theme, or a CSV.

use actix_multipart::form::{MultipartForm, MultipartFormConfig, bytes::Bytes, text::Text};
use actix_web::{Resource, Route, web};
use turnout_theme::{Document, Format, ImportError, MAX_THEME_BYTES, Report, Source};

use super::workspace::{Refused, Workspace};
use crate::{ApiError, pages::PageResult};

/// Room for the largest theme, and for the form's other fields.
const MOST_BYTES: usize = MAX_THEME_BYTES + (64 << 10);

#[derive(MultipartForm)]
pub struct Upload {
    pub file: Bytes,
    pub stamp: Text<String>,
}

/// A route whose handler takes a file.
pub fn resource(path: &str, route: Route) -> Resource {
    let limits = MultipartFormConfig::default()
        .memory_limit(MOST_BYTES)
        .total_limit(MOST_BYTES)
        .error_handler(|error, _| {
            let most = MAX_THEME_BYTES >> 20;
            ApiError::invalid(format!(
                "the file was not read, and may have {most} MiB at most ({error})"
            ))
            .into()
        });
    web::resource(path).app_data(limits).route(route)
}

pub fn theme_in(file: &Bytes) -> Result<Source, Report> {
    let name = file.file_name.as_deref().unwrap_or_default();
    Source::new(&file.data, Format::of_file(name.as_ref())).map(Source::editable)
}

/// Adds a CSV's rows to the draft and goes to the page `to`, or has `show` say why not.
pub async fn import_rows(
    theme: Workspace,
    Upload { file, stamp }: Upload,
    import: fn(&mut Document, &[u8]) -> Result<usize, ImportError>,
    to: &str,
    show: impl FnOnce(&Workspace) -> PageResult,
) -> PageResult {
    let mut after = Document::clone(&theme);
    let read = move || import(&mut after, &file.data).map(|rows| (after, rows));
    let (after, rows) = match theme
        .state
        .embedder
        .workers()
        .urgent(theme.admin.tenant.0, read)
        .await
    {
        Ok(imported) => imported,
        Err(error) => return show(&theme.complain("file", error)),
    };
    match theme
        .save(Some(&stamp), move |draft| draft.clone_from(&after))
        .await?
    {
        Ok(theme) => {
            let what = format!("{} ({rows})", theme.page.t("CSV rows", "lignes CSV"));
            theme.saved(&what, &theme.url(to)).await
        }
        Err(Refused(theme)) => show(&theme),
    }
}
