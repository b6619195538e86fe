//! One theme, open in the editor, and the one way in which its forms save.

use std::{fmt::Display, ops::Deref, sync::Arc};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::StatusCode, web::Data};
use askama::DynTemplate;
use futures_util::future::LocalBoxFuture;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use turnout_auth::Principal;
use turnout_router::{Place, Problem, Segment};
use turnout_theme::{
    Document, DraftEdit, Edit, Expected, Preview, Source, Test, ThemeError, Verdict, WorkingCopy,
};
use turnout_tools::Kind;

use super::diff::Diff;
use crate::{
    ApiError, ApiResult, State,
    pages::{Editor, Page, PageResult, Text, Viewer},
};

const DRAFT_SAVED: Text = Text("Saved in the draft", "Enregistré dans le brouillon");
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'.');

/// Templates have it as `theme`.
pub struct Workspace {
    pub page: Page,
    pub admin: Principal,
    pub state: Data<State>,
    pub name: String,
    pub copy: WorkingCopy,
    pub preview: Arc<Preview>,
    /// After a stale save: what saving again would change.
    pub conflict: Option<Diff>,
}

/// The path's theme, for any member.
pub struct Viewing(pub Workspace);

/// The path's theme, for a member who may change it.
pub struct Editing(pub Workspace);

/// A save that did not happen. Its form is to be shown again in this workspace.
pub struct Refused(pub Workspace);

impl Deref for Workspace {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.copy.document
    }
}

impl Workspace {
    async fn open(
        page: Page,
        admin: Principal,
        state: Data<State>,
        name: String,
    ) -> ApiResult<Self> {
        let copy = state.themes.working_copy(admin.tenant, &name).await?;
        let preview = state.themes.preview(admin.tenant, &copy).await?;
        Ok(Self {
            page,
            admin,
            state,
            name,
            copy,
            preview,
            conflict: None,
        })
    }

    pub fn url(&self, path: impl Display) -> String {
        format!("/admin/themes/{}/{path}", self.name)
    }

    pub fn tool_url(&self, tool: &str) -> String {
        self.url(format!("tools/{}", encoded(tool)))
    }

    pub fn tester_url(&self, text: &str) -> String {
        self.url(format!("tester?text={}", encoded(text)))
    }

    /// The form in which a place of the document is edited.
    pub fn place_url(&self, place: &Place) -> String {
        let [Segment::Key(part), rest @ ..] = place.segments() else {
            return self.url("source");
        };
        match (part.as_str(), rest.first()) {
            ("tools", Some(Segment::Index(index))) if *index < self.tools.len() => {
                self.tool_url(&self.tools[*index].name)
            }
            ("rules" | "tests", Some(Segment::Index(index))) => self.url(format!("{part}/{index}")),
            ("tools" | "rules" | "keywords" | "tests", _) => self.url(part),
            ("fragments", _) => self.url("rules"),
            ("mcp_servers", _) => self.url("servers"),
            ("counterexamples" | "precision", _) => self.url("examples"),
            _ => self.url("settings"),
        }
    }

    /// The draft's errors and warnings at a place, or inside it.
    pub fn problems_in(&self, place: &Place) -> Vec<&Problem> {
        let problems = self
            .preview
            .report
            .findings()
            .iter()
            .map(|found| &found.problem);
        problems
            .filter(|problem| problem.place.segments().starts_with(place.segments()))
            .collect()
    }

    pub fn is_live(&self, version: &i32) -> bool {
        *version == self.copy.live_version
    }

    pub fn error_count(&self) -> usize {
        self.preview.report.errors().count()
    }

    /// The tools that a rule or a test may name.
    pub fn matchable_tools(&self) -> Vec<&str> {
        let tools = self.tools.iter();
        let tools = tools.filter(|tool| !tool.internal && tool.kind != Kind::Strategy);
        tools.map(|tool| tool.name.as_str()).collect()
    }

    /// The input schema of a tool, or null.
    pub fn schema_of(&self, tool: &str) -> &Value {
        let tool = self.tool_index(tool).map(|index| &self.tools[index]);
        tool.and_then(|tool| tool.input_schema.as_ref())
            .unwrap_or(&Value::Null)
    }

    /// The preview, once it has learned its examples.
    pub async fn rehearsed(&self) -> ApiResult<&Preview> {
        self.state.themes.rehearse(&self.preview).await?;
        Ok(&self.preview)
    }

    /// Each of the draft's tests, with its position and its verdict.
    pub async fn test_results(&self) -> ApiResult<Vec<(usize, &Test, Verdict)>> {
        let verdicts = self.rehearsed().await?.verdicts().await;
        let results = self.tests.iter().zip(verdicts).enumerate();
        Ok(results
            .map(|(index, (test, verdict))| (index, test, verdict))
            .collect())
    }

    pub fn show(&self, template: &dyn DynTemplate) -> PageResult {
        let mut response = self.page.show(template)?;
        if self.conflict.is_some() {
            *response.status_mut() = StatusCode::CONFLICT;
        }
        Ok(response)
    }

    /// A change to the live theme.
    pub fn change(&self, expected: Expected) -> Edit<'_> {
        Edit {
            tenant: self.admin.tenant,
            name: &self.name,
            author: self.page.email().into(),
            expected,
        }
    }

    /// A change to the draft.
    pub fn edit<'a>(&'a self, stamp: Option<&'a str>) -> DraftEdit<'a> {
        DraftEdit {
            tenant: self.admin.tenant,
            name: &self.name,
            author: self.page.email(),
            stamp,
        }
    }

    /// This workspace, with a message beside a field, or with `""` at the top of the posted form.
    pub fn complain(self, field: &str, message: impl Display) -> Self {
        Self {
            page: self.page.clone().complain(field, message),
            ..self
        }
    }

    /// For a form whose fields carry their own messages. It keeps the `stamp` that it was posted
    /// with, or mending a field would hide a conflict.
    pub fn unsaved(mut self, stamp: &str) -> Self {
        self.copy.stamp = stamp.to_owned();
        let message = self.page.t(
            "Nothing was saved. Mend the marked fields.",
            "Rien n’a été enregistré. Corrigez les champs signalés.",
        );
        self.complain("", message)
    }

    /// Saves a change that was made on the draft with this `stamp`. With none, the change is one
    /// that suits any draft.
    pub async fn save(
        self,
        stamp: Option<&str>,
        change: impl Fn(&mut Document) + Clone + Send + 'static,
    ) -> ApiResult<Result<Self, Refused>> {
        let saved = self
            .state
            .themes
            .edit_draft(self.edit(stamp), change.clone())
            .await;
        self.conclude(saved, |copy| {
            Ok(copy.changed(change).map_err(ThemeError::from)?)
        })
        .await
    }

    /// Replaces the whole of the draft with this `stamp`.
    pub async fn replace(self, stamp: &str, source: Source) -> ApiResult<Result<Self, Refused>> {
        let saved = self
            .state
            .themes
            .save_draft(self.edit(Some(stamp)), source.clone())
            .await;
        self.conclude(saved, |_| Ok(source)).await
    }

    /// The end of a save. `what` names the part of the theme that changed.
    pub async fn saved(&self, what: &str, to: &str) -> PageResult {
        self.page
            .changed(DRAFT_SAVED, &format!("{} › {what}", self.name), to)
            .await
    }

    /// Saves a change that one button asks for. There is no form to show again if it is stale.
    pub async fn save_at_once(
        self,
        stamp: &str,
        what: &str,
        to: &str,
        change: impl FnOnce(&mut Document) + Send + 'static,
    ) -> PageResult {
        self.state
            .themes
            .edit_draft(self.edit(Some(stamp)), change)
            .await
            .map_err(|error| self.explain(error))?;
        self.saved(what, &self.url(to)).await
    }

    /// A stale click, in the member's words.
    pub fn explain(&self, error: ThemeError) -> ApiError {
        match error {
            ThemeError::StaleDraft | ThemeError::Stale { .. } => ApiError::conflict(self.page.t(
                "Someone changed this theme after you opened the page, so nothing was done. Go back and reload it.",
                "Quelqu’un a modifié ce thème depuis l’ouverture de la page : rien n’a été fait. Revenez en arrière et rechargez-la.",
            )),
            other => other.into(),
        }
    }

    async fn conclude(
        self,
        saved: Result<(), ThemeError>,
        wanted: impl FnOnce(&WorkingCopy) -> ApiResult<Source>,
    ) -> ApiResult<Result<Self, Refused>> {
        match saved {
            Ok(()) => Ok(Ok(self)),
            Err(ThemeError::StaleDraft) => {
                let mut now = Self::open(self.page, self.admin, self.state, self.name).await?;
                let wanted = wanted(&now.copy)?;
                now.conflict = Some(Diff::between(now.copy.source.text(), wanted.text()));
                Ok(Err(Refused(now)))
            }
            Err(ThemeError::Invalid(report)) => Ok(Err(Refused(self.complain("", report)))),
            Err(error) => Err(error.into()),
        }
    }
}

/// A text as a part of an address.
pub fn encoded(text: &str) -> impl Display {
    utf8_percent_encode(text, RESERVED)
}

macro_rules! extractor {
    ($proof:ident, $role:ident) => {
        impl FromRequest for $proof {
            type Error = ApiError;
            type Future = LocalBoxFuture<'static, ApiResult<Self>>;

            fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
                let request = request.clone();
                Box::pin(async move {
                    let $role(page, admin) = $role::extract(&request).await?;
                    let state = Data::extract(&request).await.map_err(ApiError::internal)?;
                    let name = request.match_info().query("theme").to_owned();
                    Workspace::open(page, admin, state, name).await.map(Self)
                })
            }
        }
    };
}

extractor!(Viewing, Viewer);
extractor!(Editing, Editor);
