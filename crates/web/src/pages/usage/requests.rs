//! The request log, and its filters.

use actix_web::web::{Data, Query};
use askama::Template;
use turnout_ledger::{Entry, Filter, LedgerError, Seen};
use uuid::Uuid;

use super::words::{STAGES, STATUSES};
use crate::{
    State,
    pages::{Field, Page, PageResult, Viewer},
};

pub fn log_address(path: &str, filter: &Filter) -> String {
    match serde_html_form::to_string(filter).unwrap_or_default() {
        query if query.is_empty() => path.into(),
        query => format!("{path}?{query}"),
    }
}

#[derive(Template)]
#[template(path = "usage/requests.html")]
struct RequestsPage<'a> {
    page: &'a Page,
    filter: &'a Filter,
    seen: Seen,
    requests: Vec<Entry>,
    next: Option<Uuid>,
    /// Why the filter cannot be used.
    mistake: Option<String>,
}

pub async fn list(
    Viewer(page, admin): Viewer,
    state: Data<State>,
    filter: Query<Filter>,
) -> PageResult {
    let (requests, next, mistake) = match state
        .ledger
        .requests(admin.tenant, &admin.themes, &filter)
        .await
    {
        Ok(found) => (found.requests, found.next, None),
        Err(LedgerError::Invalid(mistake)) => (Vec::new(), None, Some(mistake)),
        Err(error) => return Err(error.into()),
    };
    let seen = state
        .ledger
        .seen(admin.tenant, &admin.themes, filter.theme.as_deref())
        .await?;
    page.show(&RequestsPage {
        page: &page,
        filter: &filter,
        seen,
        requests,
        next,
        mistake,
    })
}

impl RequestsPage<'_> {
    /// The same list, from another place in it.
    fn address(&self, path: &str, before: Option<&Uuid>) -> String {
        log_address(
            path,
            &Filter {
                before: before.copied(),
                ..self.filter.clone()
            },
        )
    }

    fn is_filtered(&self) -> bool {
        !self.address("", None).is_empty()
    }

    fn has_rare_filter(&self) -> bool {
        let rest = Filter {
            q: None,
            theme: None,
            stage: None,
            status: None,
            before: None,
            ..self.filter.clone()
        };
        rest != Filter::default()
    }

    fn text(&self, name: &str, label: &str, value: &Option<String>) -> Field<'_> {
        let field = self
            .page
            .field(name, label)
            .unrequired()
            .value(value.as_deref().unwrap_or_default());
        let mistake = self
            .mistake
            .as_deref()
            .and_then(|mistake| mistake.strip_prefix(&format!("`{name}` ")));
        match mistake {
            Some(mistake) => field.problem(format!("{label} {mistake}")),
            None => field,
        }
    }

    fn menu(
        &self,
        name: &str,
        label: &str,
        value: &Option<String>,
        choices: Vec<(&str, &str)>,
    ) -> Field<'_> {
        // A value from the address stays chosen, even if the log has never seen it.
        let unlisted = value
            .as_deref()
            .filter(|value| choices.iter().all(|(choice, _)| choice != value));
        let choices = choices
            .into_iter()
            .chain(unlisted.map(|value| (value, value)));
        let menu = self
            .text(name, label, value)
            .attr("data-autosubmit", "")
            .option("", self.page.t("Any", "Tout"));
        choices.fold(menu, |menu, (value, label)| menu.option(value, label))
    }

    fn usual_fields(&self) -> [Field<'_>; 4] {
        let (page, filter) = (self.page, self.filter);
        let stages = STAGES.map(|(stage, name)| (stage, page.say(name)));
        let statuses = STATUSES.map(|(status, name, _)| (status, page.say(name)));
        [
            self.text(
                "q",
                page.t("Search the text", "Chercher dans le texte"),
                &filter.q,
            )
            .kind("search"),
            self.menu(
                "theme",
                page.t("Theme", "Thème"),
                &filter.theme,
                as_they_are(&self.seen.themes),
            ),
            self.menu(
                "stage",
                page.t("Stage", "Étape"),
                &filter.stage,
                stages.into(),
            ),
            self.menu(
                "status",
                page.t("Status", "Statut"),
                &filter.status,
                statuses.into(),
            ),
        ]
    }

    fn rare_fields(&self) -> [Field<'_>; 9] {
        let (page, filter) = (self.page, self.filter);
        let without_llm = filter.without_llm.map(|wanted| wanted.to_string());
        let yes_or_no = vec![
            ("true", page.t("Yes", "Oui")),
            ("false", page.t("No", "Non")),
        ];
        let time = |name, label, value| {
            self.text(name, label, value).attr(
                "placeholder",
                page.t("YYYY-MM-DD HH:MM", "AAAA-MM-JJ HH:MM"),
            )
        };
        [
            time("from", page.t("From (UTC)", "Du (UTC)"), &filter.from),
            time("to", page.t("To (UTC)", "Au (UTC)"), &filter.to),
            self.menu(
                "without_llm",
                page.t("Handled with no LLM", "Traitée sans LLM"),
                &without_llm,
                yes_or_no,
            ),
            self.menu(
                "tool",
                page.t("Tool", "Outil"),
                &filter.tool,
                as_they_are(&self.seen.tools),
            ),
            self.menu(
                "agent",
                "Agent",
                &filter.agent,
                as_they_are(&["direct", "tool", "react"]),
            ),
            self.menu(
                "decision",
                page.t("Decision", "Décision"),
                &filter.decision,
                as_they_are(&["MATCH", "NO_MATCH"]),
            ),
            self.menu(
                "interface",
                "Interface",
                &filter.interface,
                as_they_are(&self.seen.interfaces),
            ),
            self.text("user", page.t("End user", "Utilisateur"), &filter.user),
            self.text("conversation", "Conversation", &filter.conversation),
        ]
    }
}

fn as_they_are(values: &[impl AsRef<str>]) -> Vec<(&str, &str)> {
    values
        .iter()
        .map(|value| (value.as_ref(), value.as_ref()))
        .collect()
}
