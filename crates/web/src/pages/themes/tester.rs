//! The tester: sentences through the draft and through the live version, and fixes in one click.

use std::time::Duration;

use actix_web::web::{Query, ServiceConfig, get, post};
use askama::Template;
use chrono::Utc;
use serde::Deserialize;
use turnout_router::{Decision, Explanation, MAX_TEXT_CHARS, Options, Outcome, Stage};
use turnout_theme::{Document, ThemeError, Trace};
use turnout_tools::Tool;

use super::{
    arguments,
    workspace::{Editing, Viewing, Workspace, encoded},
};
use crate::{
    ApiError, ApiResult,
    pages::{Form, Page, PageResult},
};

const MOST_SENTENCES: usize = 50;
/// Longer lists of sentences do not fit in the address that a fix comes back to.
const MOST_REMEMBERED_BYTES: usize = 1_500;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/tester", get().to(open))
        .route("/themes/{theme}/tester/results", post().to(results))
        .route("/themes/{theme}/tester/fix", post().to(fix));
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sentences {
    /// One on each line.
    text: String,
    /// The tool that should take them, when the link that led here knows it.
    tool: String,
    /// Beside the editor, where there is room only for the outcome.
    brief: bool,
}

#[derive(Template)]
#[template(path = "themes/tester.html")]
struct TesterPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    asked: &'a Sentences,
}

#[derive(Template)]
#[template(path = "themes/trials.html")]
struct TrialsPiece<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    asked: &'a Sentences,
    trials: Vec<Trial>,
    left_out: usize,
}

struct Trial {
    trace: Trace,
    why: Explanation,
    live: Decision,
}

impl Trial {
    fn differs(&self) -> bool {
        match (&self.trace.decision.outcome, &self.live.outcome) {
            (
                Outcome::NoMatch { complexity, .. },
                Outcome::NoMatch {
                    complexity: live, ..
                },
            ) => complexity != live,
            (draft, live) => draft != live,
        }
    }

    fn decided_by(&self, stage: Stage) -> bool {
        self.trace.decision.stage == Some(stage)
    }

    /// The sentence in pieces, each with the name of the slot that took it.
    fn pieces(&self) -> Vec<(String, Option<&str>)> {
        let mut slots: Vec<_> = self.why.slots.iter().collect();
        slots.sort_by_key(|slot| slot.start);
        let (mut letters, mut at, mut pieces) = (self.why.text.chars(), 0, Vec::new());
        for slot in slots {
            for (end, name) in [(slot.start, None), (slot.end, Some(slot.name.as_str()))] {
                pieces.push((
                    letters.by_ref().take(end.saturating_sub(at)).collect(),
                    name,
                ));
                at = at.max(end);
            }
        }
        pieces.push((letters.collect(), None));
        pieces
    }
}

impl TrialsPiece<'_> {
    fn duration(&self, time: &Duration) -> String {
        match time.as_micros() {
            micros @ ..1_000 => format!("{micros}\u{a0}µs"),
            _ => format!(
                "{}\u{a0}ms",
                self.page.number(format!("{:.1}", time.as_secs_f64() * 1e3))
            ),
        }
    }

    /// A `MATCH`'s tool, and its arguments as the "try it" form takes them.
    fn call(&self, decision: &Decision) -> Option<(&Tool, Vec<(String, String)>)> {
        let Outcome::Match { tool, arguments } = &decision.outcome else {
            return None;
        };
        let properties = &self.theme.schema_of(tool)["properties"];
        let shown = arguments
            .iter()
            .map(|(name, value)| (name.clone(), arguments::show(value, &properties[name])));
        Some((
            self.theme.preview.snapshot.toolbox.get(tool)?,
            shown.collect(),
        ))
    }

    /// The tool that a fix proposes.
    fn suggested<'a>(&'a self, decision: &'a Decision) -> &'a str {
        let asked = Some(self.asked.tool.as_str()).filter(|tool| !tool.is_empty());
        asked.or(decision.tool()).unwrap_or_default()
    }

    /// The sentences to show again after a fix of this one.
    fn remembered<'a>(&'a self, sentence: &'a str) -> &'a str {
        let all = self.asked.text.as_str();
        [all, sentence]
            .into_iter()
            .find(|text| text.len() <= MOST_REMEMBERED_BYTES)
            .unwrap_or_default()
    }
}

async fn open(Viewing(theme): Viewing, asked: Query<Sentences>) -> PageResult {
    theme.show(&TesterPage {
        page: &theme.page,
        theme: &theme,
        asked: &asked,
    })
}

fn within_limit(page: &Page, sentence: &str) -> ApiResult<()> {
    if sentence.chars().count() <= MAX_TEXT_CHARS {
        return Ok(());
    }
    let limit = page.t(
        "Most characters in a sentence:",
        "Caractères par phrase, au plus :",
    );
    Err(ApiError::too_large(format!(
        "{limit} {}",
        page.number(MAX_TEXT_CHARS)
    )))
}

async fn results(Viewing(theme): Viewing, asked: Form<Sentences, { 1 << 20 }>) -> PageResult {
    let mut sentences = asked.text.lines().filter(|line| !line.trim().is_empty());
    let live = theme
        .state
        .themes
        .live(theme.admin.tenant, &theme.name)
        .await?;
    let mut trials = Vec::new();
    for sentence in sentences.by_ref().take(MOST_SENTENCES) {
        within_limit(&theme.page, sentence)?;
        let mut trace = theme.rehearsed().await?.snapshot.trace(sentence).await;
        trials.push(Trial {
            why: *trace.decision.explanation.take().unwrap_or_default(),
            live: live.route(sentence, &Options::at(Utc::now())).await,
            trace,
        });
    }
    let left_out = sentences.count();
    theme.show(&TrialsPiece {
        page: &theme.page,
        theme: &theme,
        asked: &asked,
        trials,
        left_out,
    })
}

#[derive(Deserialize)]
struct Fix {
    sentence: String,
    /// Empty if no tool should take the sentence.
    tool: String,
    add: Addition,
    remembered: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Addition {
    Example,
    Rule,
    Test,
}

type Change = Box<dyn FnOnce(&mut Document) + Send>;

/// Each fix only adds to the draft, so it needs no stamp.
async fn fix(Editing(theme): Editing, form: Form<Fix>) -> PageResult {
    let Fix {
        sentence,
        tool,
        add,
        remembered,
    } = form.value;
    let (page, snapshot) = (&theme.page, &theme.rehearsed().await?.snapshot);
    within_limit(page, &sentence)?;
    let mut back = format!("{}&tool={}", theme.tester_url(&remembered), encoded(&tool));
    let tool = Some(tool).filter(|tool| !tool.is_empty());
    if tool
        .as_ref()
        .is_some_and(|tool| theme.tool_index(tool).is_none())
    {
        return Err(theme.explain(ThemeError::StaleDraft));
    }
    let (what, change): (_, Change) = match (add, tool) {
        (Addition::Test, tool) => {
            let test = snapshot.test_for(&sentence, tool.as_deref()).await;
            ("test", Box::new(move |draft| draft.put_test(test)))
        }
        (Addition::Rule, Some(tool)) => {
            let winner = snapshot
                .trace(&sentence)
                .await
                .decision
                .explanation
                .and_then(|why| why.winner);
            let position = winner.map_or(theme.rules.len(), |winner| winner.rule);
            // A tool with parameters needs slots, which only the editor can place.
            if theme.schema_of(&tool)["required"][0].is_string() {
                back = theme.url(format!("rules/{position}"));
            }
            let change =
                move |draft: &mut Document| draft.add_sentence_rule(&sentence, &tool, position);
            (page.t("rule", "règle"), Box::new(change))
        }
        (Addition::Rule, None) => {
            return Err(ApiError::invalid(
                page.t("A rule needs a tool.", "Une règle demande un outil."),
            ));
        }
        (Addition::Example, tool) => {
            let what = match tool {
                Some(_) => page.t("example", "exemple"),
                None => page.t("counterexample", "contre-exemple"),
            };
            let change = move |draft: &mut Document| {
                let tool = tool.and_then(|tool| draft.tool_index(&tool));
                draft.teach([(sentence, tool)]);
            };
            (what, Box::new(change))
        }
    };
    theme
        .state
        .themes
        .edit_draft(theme.edit(None), change)
        .await?;
    theme.saved(what, &back).await
}
