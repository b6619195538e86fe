//! A theme's documents: sending files, following their progress, and trying a search.

use std::sync::Arc;

use actix_web::{
    HttpResponse,
    web::{Data, Path, Query, ServiceConfig, get, post},
};
use askama::Template;
use serde::Deserialize;
use turnout_knowledge::{
    self as knowledge, Cause, Details, Failure, Format, Listing, MAX_FILE_BYTES, Passage, Status,
    Upload,
};
use turnout_theme::Snapshot;

use crate::{
    ApiError, RawBody, State,
    api::documents::quota,
    audit,
    pages::{Editor, Page, PageResult, Viewer},
};

const ROWS: usize = 50;
const RESULTS: usize = 5;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/documents", get().to(show))
        .route("/themes/{theme}/documents/list", get().to(list))
        .route("/themes/{theme}/documents/upload", post().to(upload))
        .route("/themes/{theme}/documents/delete", post().to(delete));
}

#[derive(Template)]
#[template(path = "documents/page.html")]
struct DocumentsPage<'a> {
    page: &'a Page,
    theme: &'a str,
    list: List<'a>,
    results: Option<Arc<[Passage]>>,
}

#[derive(Template)]
#[template(path = "documents/list.html")]
struct List<'a> {
    page: &'a Page,
    theme: &'a str,
    view: &'a View,
    listing: Listing,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct View {
    q: String,
    after: String,
    failed: bool,
}

#[derive(Deserialize)]
struct Named {
    id: String,
    #[serde(default)]
    index: String,
}

impl View {
    async fn listing(&self, state: &State, theme: &Snapshot) -> Result<Listing, ApiError> {
        let page = knowledge::Page {
            after: self.after.clone(),
            limit: ROWS,
            failed: self.failed,
        };
        Ok(state.knowledge.list(&theme.library(), &page).await?)
    }
}

async fn show(
    Viewer(page, admin): Viewer,
    state: Data<State>,
    theme: Path<String>,
    view: Query<View>,
) -> PageResult {
    let live = state.themes.live(admin.tenant, &theme).await?;
    let listing = view.listing(&state, &live).await?;
    let results = match view.q.trim() {
        "" => None,
        text => Some(
            state
                .knowledge
                .search(&live.library(), &knowledge::Query::new(text, RESULTS), None)
                .await?
                .passages,
        ),
    };
    let (page, theme) = (&page, theme.as_str());
    page.show(&DocumentsPage {
        page,
        theme,
        list: List {
            page,
            theme,
            view: &view,
            listing,
        },
        results,
    })
}

async fn list(
    Viewer(page, admin): Viewer,
    state: Data<State>,
    theme: Path<String>,
    view: Query<View>,
) -> PageResult {
    let live = state.themes.live(admin.tenant, &theme).await?;
    let listing = view.listing(&state, &live).await?;
    page.show(&List {
        page: &page,
        theme: &theme,
        view: &view,
        listing,
    })
}

/// The page's script sends each file as the body of a request of its own.
async fn upload(
    Editor(page, admin): Editor,
    state: Data<State>,
    theme: Path<String>,
    Query(Named { id, index }): Query<Named>,
    RawBody(content): RawBody<MAX_FILE_BYTES>,
) -> PageResult {
    let format = Format::from_file_name(&id).ok_or_else(|| {
        ApiError::unsupported_type(page.t(
            "Only text, Markdown, HTML, CSV, PDF and DOCX files can be read.",
            "Seuls les fichiers texte, Markdown, HTML, CSV, PDF et DOCX sont lus.",
        ))
    })?;
    let mut details = Details {
        source: Some(id.clone()),
        ..Details::default()
    };
    if !index.trim().is_empty() {
        details.index = index.trim().to_owned();
    }
    let live = state.themes.live(admin.tenant, &theme).await?;
    let upload = Upload {
        format,
        content: content.into(),
        details,
    };
    state
        .knowledge
        .put(
            &live.library(),
            &id,
            upload,
            quota(&state, admin.tenant).await?,
        )
        .await?;
    page.audit(audit::DOCUMENT_SAVED, &format!("{theme} {id}"))
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

async fn delete(
    Editor(page, admin): Editor,
    state: Data<State>,
    theme: Path<String>,
    named: Query<Named>,
) -> PageResult {
    let live = state.themes.live(admin.tenant, &theme).await?;
    state.knowledge.delete(&live.library(), &named.id).await?;
    let here = format!("/admin/themes/{theme}/documents");
    page.changed(
        audit::DOCUMENT_DELETED,
        &format!("{theme} {}", named.id),
        &here,
    )
    .await
}

impl List<'_> {
    fn explain<'a>(&self, failure: &'a Failure) -> &'a str {
        let french = match failure.cause {
            Cause::Empty => "Le document ne contient aucun texte.",
            Cause::Scanned => {
                "Le fichier ne contient que des images, comme un scan. Passez-le d’abord à l’OCR."
            }
            Cause::Encrypted => {
                "Le fichier est chiffré, ou à l’ancien format .doc. Envoyez une copie sans mot de passe."
            }
            Cause::Corrupt => "Le fichier est corrompu, ou n’est pas du type que son nom indique.",
            Cause::Oversized | Cause::UnpacksTooMuch => {
                "Le fichier est trop volumineux. Découpez-le."
            }
            Cause::TooComplex => "Le fichier est corrompu, ou trop complexe pour être lu.",
            Cause::ThemeFull => "Le thème est plein. Supprimez des documents.",
            Cause::Interrupted => {
                "Le traitement a été interrompu trop de fois. Renvoyez le fichier."
            }
        };
        self.page.t(&failure.message, french)
    }
}
