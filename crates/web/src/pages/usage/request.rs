//! One request, with its trail.

use actix_web::web::{Data, Path};
use askama::Template;
use turnout_agent::{WriteState, WriteSummary};
use turnout_ledger::{Call, Entry, Filter, RequestDetail, Step};
use uuid::Uuid;

use super::{requests::log_address, savings::SavingsTable};
use crate::{
    State,
    pages::{Page, PageResult, Viewer},
};

#[derive(Template)]
#[template(path = "usage/request.html")]
struct RequestPage<'a> {
    page: &'a Page,
    entry: &'a Entry,
    writes: Vec<WriteSummary>,
    /// Those of the live theme, if it is still there.
    tools: Vec<&'a str>,
    savings: SavingsTable<'a>,
}

pub async fn show(Viewer(page, admin): Viewer, state: Data<State>, id: Path<Uuid>) -> PageResult {
    let RequestDetail { entry, savings } = &state
        .ledger
        .request(admin.tenant, &admin.themes, *id)
        .await?;
    let writes = state.assistant.writes(admin.tenant, *id).await?;
    let theme = state.themes.live(admin.tenant, &entry.theme).await.ok();
    let tools = theme.iter().flat_map(|theme| theme.toolbox.tools());
    page.show(&RequestPage {
        tools: tools.map(|tool| tool.name()).collect(),
        page: &page,
        entry,
        writes,
        savings: SavingsTable {
            page: &page,
            savings,
        },
    })
}

impl RequestPage<'_> {
    /// The tester shows the request's decision, with buttons to make it an example or a test.
    fn tester(&self) -> String {
        let Entry {
            theme, text, tool, ..
        } = self.entry;
        let query = serde_html_form::to_string([("text", Some(text)), ("tool", tool.as_ref())]);
        format!("/admin/themes/{theme}/tester?{}", query.unwrap_or_default())
    }

    fn same_user(&self) -> String {
        log_address(
            "/admin/requests",
            &Filter {
                user: self.entry.user.clone(),
                ..Filter::default()
            },
        )
    }

    fn same_conversation(&self) -> String {
        let Entry {
            theme,
            user,
            conversation,
            ..
        } = self.entry.clone();
        log_address(
            "/admin/requests",
            &Filter {
                theme: Some(theme),
                user,
                conversation,
                ..Filter::default()
            },
        )
    }

    fn steps(&self) -> Vec<&Step> {
        let mut steps: Vec<_> = self.entry.steps().iter().collect();
        steps.sort_by_key(|step| step.started_us);
        steps
    }

    /// A time's share of the whole request, in percent.
    fn part(&self, microseconds: &i64) -> String {
        format!(
            "{:.1}%",
            100.0 * *microseconds as f64 / self.entry.total_us.max(1) as f64
        )
    }

    fn write_state(&self, state: &WriteState) -> &'static str {
        match state {
            WriteState::Waiting => self
                .page
                .t("waits for confirmation", "attend une confirmation"),
            WriteState::Dropped => self.page.t("was not confirmed", "n’a pas été confirmé"),
            WriteState::Expired => self
                .page
                .t("was not confirmed in time", "n’a pas été confirmé à temps"),
            WriteState::Outdated => self.page.t(
                "changed before it was confirmed",
                "a changé avant la confirmation",
            ),
            WriteState::Unknown => self.page.t(
                "began, and its outcome is unknown",
                "a commencé, et son issue est inconnue",
            ),
            WriteState::Done => self.page.t("has run", "a été exécuté"),
            WriteState::Failed => self.page.t(
                "failed, and changed nothing",
                "a échoué, sans rien modifier",
            ),
        }
    }
}
