//! Rules in their order, each pattern with its errors in place or with sentences that it takes.

use actix_web::web::{Path, Query, ServiceConfig, get, post};
use askama::Template;
use serde_json::Value;
use turnout_router::{PatternId, Place, Problem, Rule};
use turnout_theme::{Document, Shift};

use super::{
    settings,
    shape::Shape,
    sheet::{Fields, Post, Sheet, table},
    workspace::{Editing, Refused, Viewing, Workspace},
};
use crate::{
    ApiError,
    pages::{Page, PageResult, Wanted, Window},
};

const FIELDS: &Fields = &[
    ("tool", Shape::Line),
    ("patterns", Shape::Lines),
    ("arguments", Shape::Arguments),
    ("exact", Shape::Flag),
];
const FRAGMENTS: &Fields = &[("fragments", Shape::Pairs('='))];
const PATTERNS_LISTED: usize = 5;
const PATTERNS_PREVIEWED: usize = 200;
const SAMPLES_PREVIEWED: usize = 4;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/themes/{theme}/rules", get().to(list))
        .route("/themes/{theme}/rules", post().to(save_fragments))
        .route("/themes/{theme}/rules/new", get().to(new))
        .route("/themes/{theme}/rules/new", post().to(create))
        .route("/themes/{theme}/rules/preview", post().to(preview))
        .route("/themes/{theme}/rules/{index}", get().to(open))
        .route("/themes/{theme}/rules/{index}", post().to(update))
        .route("/themes/{theme}/rules/{index}/delete", post().to(delete))
        .route("/themes/{theme}/rules/{index}/{shift}", post().to(shift));
}

#[derive(Template)]
#[template(path = "themes/rules.html")]
struct RulesPage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    query: &'a str,
    window: Window<(usize, &'a Rule)>,
    fragments: Sheet,
}

#[derive(Template)]
#[template(path = "themes/rule.html")]
struct RulePage<'a> {
    page: &'a Page,
    theme: &'a Workspace,
    index: Option<usize>,
    form: Sheet,
}

#[derive(Template)]
#[template(path = "themes/rule_preview.html")]
struct PreviewPiece<'a> {
    page: &'a Page,
    slots: Vec<&'a str>,
    patterns: Vec<Pattern>,
}

struct Pattern {
    /// The pattern, cut around the character at which its first problem lies.
    before: String,
    fault: String,
    after: String,
    problems: Vec<Problem>,
    samples: Vec<String>,
}

impl Pattern {
    fn new(source: &str, id: PatternId, problems: &[&Problem], samples: Vec<String>) -> Self {
        let place = id.place();
        let problems = problems.iter().filter(|problem| problem.place == place);
        let problems: Vec<Problem> = problems.copied().cloned().collect();
        let offset = problems.iter().find_map(|problem| problem.offset);
        let mut letters = source.chars();
        Self {
            before: letters
                .by_ref()
                .take(offset.unwrap_or(usize::MAX))
                .collect(),
            fault: letters.next().into_iter().collect(),
            after: letters.collect(),
            problems,
            samples,
        }
    }
}

impl RulePage<'_> {
    /// The form's values, for a viewer: a disabled form sends none to the preview.
    fn as_json(&self) -> Value {
        let fields = FIELDS.iter().map(|(name, _)| (*name, self.form.get(name)));
        fields.collect()
    }
}

impl RulesPage<'_> {
    fn patterns(&self, index: &usize) -> Vec<Pattern> {
        let (rule, snapshot) = (*index, &self.theme.preview.snapshot);
        let problems = self.theme.problems_in(&Place::new("rules").index(rule));
        let sources = self.theme.rules[rule].patterns.iter().enumerate();
        let patterns = sources.map(|(pattern, source)| (PatternId { rule, pattern }, source));
        let has_problem =
            |id: PatternId| problems.iter().any(|problem| problem.place == id.place());
        patterns
            .filter(|(id, _)| id.pattern < PATTERNS_LISTED || has_problem(*id))
            .map(|(id, source)| Pattern::new(source, id, &problems, snapshot.samples(id, 1)))
            .collect()
    }

    /// The rule's problems that are not a pattern's.
    fn notes(&self, index: &usize) -> Vec<&Problem> {
        let place = Place::new("rules").index(*index);
        let mut problems = self.theme.problems_in(&place);
        let patterns = place.key("patterns");
        problems.retain(|problem| {
            problem.place == patterns || !problem.place.segments().starts_with(patterns.segments())
        });
        problems
    }
}

fn show_list(theme: &Workspace, wanted: &Query<Wanted>, fragments: Sheet) -> PageResult {
    let rules = theme.rules.iter().enumerate();
    let rules = rules.filter(|(_, rule)| wanted.finds(rule.patterns.iter().chain([&rule.tool])));
    theme.show(&RulesPage {
        page: &theme.page,
        theme,
        query: &wanted.q,
        window: Window::new(wanted, rules.collect()),
        fragments,
    })
}

async fn list(Viewing(theme): Viewing, wanted: Query<Wanted>) -> PageResult {
    show_list(&theme, &wanted, settings::showing(&theme, FRAGMENTS))
}

async fn save_fragments(Editing(theme): Editing, wanted: Query<Wanted>, post: Post) -> PageResult {
    let show = |theme: &Workspace, form| show_list(theme, &wanted, form);
    settings::save(theme, FRAGMENTS, &post, "fragments", show).await
}

fn show(theme: &Workspace, index: Option<usize>, form: Sheet) -> PageResult {
    theme.show(&RulePage {
        page: &theme.page,
        theme,
        index,
        form,
    })
}

async fn new(Editing(theme): Editing, wanted: Query<Wanted>) -> PageResult {
    let mut form = Sheet::default();
    if theme.tool_index(&wanted.q).is_some() {
        form.set("tool", &wanted.q);
    }
    show(&theme, None, form)
}

async fn open(Viewing(theme): Viewing, path: Path<(String, usize)>) -> PageResult {
    let missing = theme.page.t(
        "The draft has no such rule.",
        "Le brouillon n’a pas cette règle.",
    );
    let rule = theme
        .rules
        .get(path.1)
        .ok_or_else(|| ApiError::not_found(missing))?;
    let mut form = Sheet::default()
        .showing(FIELDS, &table(rule), theme.schema_of(&rule.tool))
        .judged(&theme, &Place::new("rules").index(path.1));
    form.set("was", &rule.tool);
    show(&theme, Some(path.1), form)
}

fn read(theme: &Workspace, form: &mut Sheet, old: Option<&Rule>) -> Option<Rule> {
    let written = form.write(
        &theme.page,
        FIELDS,
        table(old),
        theme.schema_of(form.get("tool")),
    );
    form.finish(written)
}

/// What is being typed, before it is saved.
async fn preview(Viewing(theme): Viewing, post: Post) -> PageResult {
    let rule = read(&theme, &mut post.sheet(), None).unwrap_or_default();
    let snapshot = theme.preview.snapshot.clone();
    let compile = move || {
        let sources: Vec<_> = rule
            .patterns
            .iter()
            .take(PATTERNS_PREVIEWED)
            .cloned()
            .collect();
        let (router, problems) = snapshot.try_rule(Rule {
            patterns: sources.clone(),
            ..rule
        });
        let problems: Vec<_> = problems.iter().collect();
        let patterns = sources.iter().enumerate().map(|(pattern, source)| {
            let id = PatternId { rule: 0, pattern };
            Pattern::new(source, id, &problems, router.samples(id, SAMPLES_PREVIEWED))
        });
        patterns.collect()
    };
    let workers = theme.state.embedder.workers();
    let patterns = workers.urgent(theme.admin.tenant.0, compile).await;
    let properties: &Value = &theme.schema_of(post.get("tool"))["properties"];
    let slots = properties
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, _)| name.as_str());
    theme.show(&PreviewPiece {
        page: &theme.page,
        slots: slots.collect(),
        patterns,
    })
}

async fn create(Editing(theme): Editing, post: Post) -> PageResult {
    save(theme, None, post).await
}

async fn update(Editing(theme): Editing, path: Path<(String, usize)>, post: Post) -> PageResult {
    // If someone has moved the rules meanwhile, another tool's rule must not be overwritten.
    let is_same = theme
        .rules
        .get(path.1)
        .is_some_and(|rule| rule.tool == post.get("was"));
    save(theme, is_same.then_some(path.1), post).await
}

async fn save(theme: Workspace, index: Option<usize>, post: Post) -> PageResult {
    let mut form = post.sheet();
    let Some(rule) = read(&theme, &mut form, index.map(|index| &theme.rules[index])) else {
        return show(&theme.unsaved(post.stamp()), index, form);
    };
    let position = index.unwrap_or(theme.rules.len());
    let change = move |draft: &mut Document| match draft.rules.get_mut(position) {
        Some(old) => *old = rule.clone(),
        None => draft.rules.push(rule.clone()),
    };
    match theme.save(Some(post.stamp()), change).await? {
        Ok(theme) => {
            let what = format!("{} {}", theme.page.t("rule", "règle"), position + 1);
            theme
                .saved(&what, &theme.url(format!("rules/{position}")))
                .await
        }
        Err(Refused(theme)) => show(&theme, index, form),
    }
}

async fn delete(Editing(theme): Editing, path: Path<(String, usize)>, post: Post) -> PageResult {
    let (index, what) = (path.1, theme.page.t("rules", "règles"));
    let change = move |draft: &mut Document| {
        if index < draft.rules.len() {
            draft.rules.remove(index);
        }
    };
    theme
        .save_at_once(post.stamp(), what, "rules", change)
        .await
}

async fn shift(
    Editing(theme): Editing,
    path: Path<(String, usize, Shift)>,
    post: Post,
) -> PageResult {
    let ((_, index, shift), what) = (path.into_inner(), theme.page.t("rules", "règles"));
    let to = format!("rules?from={}#rule-{index}", index.saturating_sub(50));
    theme
        .save_at_once(post.stamp(), what, &to, move |draft| {
            shift.apply(&mut draft.rules, index)
        })
        .await
}
