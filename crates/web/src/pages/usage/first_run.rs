//! The steps from an empty organisation to its first answer.

use askama::{Template, filters::HtmlSafe};
use serde_json::json;
use turnout_auth::Principal;
use turnout_router::PatternId;
use turnout_theme::{Snapshot, ThemeSummary};
use turnout_tools::Effect;

use crate::{ApiResult, State, pages::Page};

#[derive(Template)]
#[template(path = "usage/first_run.html")]
pub struct FirstRun<'a> {
    page: &'a Page,
    has_model: bool,
    has_own_key: bool,
    /// `None` until there is a theme to ask.
    command: Option<String>,
}

impl HtmlSafe for FirstRun<'_> {}

impl<'a> FirstRun<'a> {
    /// With a `key` that was just made, the command works as it stands.
    pub async fn read(
        page: &'a Page,
        state: &State,
        admin: &Principal,
        themes: &[ThemeSummary],
        key: Option<&str>,
    ) -> ApiResult<Self> {
        let providers = state.assistant.providers();
        let has_model = providers.operators_model().is_some()
            || !providers.list(admin.tenant).await?.is_empty();
        let command = match themes.iter().max_by_key(|theme| theme.published_at) {
            Some(ThemeSummary { name, .. }) => {
                let theme = state.themes.live(admin.tenant, name).await?;
                let text =
                    harmless_request(&theme).unwrap_or_else(|| page.t("Hello", "Bonjour").into());
                Some(curl(
                    &format!("{}/v1/themes/{name}/ask", page.origin),
                    key,
                    &text,
                ))
            }
            None => None,
        };
        Ok(Self {
            page,
            has_model,
            has_own_key: key.is_some(),
            command,
        })
    }
}

/// A sentence that one of the theme's rules answers, by a tool that changes nothing.
fn harmless_request(theme: &Snapshot) -> Option<String> {
    let is_harmless = |tool: &str| {
        theme
            .toolbox
            .get(tool)
            .is_some_and(|tool| tool.effect() == Effect::Read && !tool.uses_user())
    };
    let tested = theme
        .document
        .tests
        .iter()
        .find(|test| test.tool.as_deref().is_some_and(is_harmless));
    let rules = theme.document.rules.iter().enumerate();
    let mut harmless_rules = rules.filter(|(_, rule)| is_harmless(&rule.tool));
    let sampled = || {
        harmless_rules.find_map(|(rule, _)| theme.samples(PatternId { rule, pattern: 0 }, 1).pop())
    };
    tested.map(|test| test.text.clone()).or_else(sampled)
}

fn curl(url: &str, key: Option<&str>, text: &str) -> String {
    let quoted = |word: &str| format!("'{}'", word.replace('\'', r"'\''"));
    format!(
        "curl {} \\\n  -H \"Authorization: Bearer {}\" \\\n  -H 'Content-Type: application/json' \\\n  -d {}",
        quoted(url),
        key.unwrap_or("$TURNOUT_KEY"),
        quoted(&json!({"text": text}).to_string()),
    )
}
