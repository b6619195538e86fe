//! Tables of requests, as people type them, with what the front door must make of each.

mod bounds;
mod doubts;
mod keywords;
mod orders;
mod patterns;
mod problems;
mod properties;
mod reading;
mod values;
mod wording;

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use chrono_tz::Europe::Paris;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Complexity, Decision, KeywordRule, Language, Options, Outcome, Place, Problem, Router,
    RouterSpec, Rule, Schema, ToolEntry,
};

/// Wednesday 15 January 2031, ten in the morning in Paris.
fn now() -> DateTime<Utc> {
    "2031-01-15T09:00:00Z".parse().unwrap()
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Theme {
    language: String,
    /// Each tool's properties. A property with `required = true` is listed as such.
    tools: BTreeMap<String, Value>,
    fragments: BTreeMap<String, String>,
    rules: Vec<Rule>,
    keywords: Vec<KeywordRule>,
}

impl Theme {
    fn parse(source: &str) -> Self {
        toml::from_str(source).unwrap()
    }

    /// One tool, `t`, with one pattern.
    fn of(language: &str, pattern: &str, properties: Value) -> Self {
        Self {
            language: language.into(),
            tools: [("t".into(), properties)].into(),
            rules: vec![rule("t", pattern)],
            ..Self::default()
        }
    }

    fn compile(&self) -> (Router, Vec<Problem>) {
        let schemas: Vec<_> = self.tools.values().map(schema).collect();
        let tools = self
            .tools
            .keys()
            .zip(&schemas)
            .map(|(name, input)| ToolEntry {
                complexity: if name.starts_with("query") {
                    Complexity::Tool
                } else {
                    Complexity::Simple
                },
                internal: name == "internal",
                strategy: name == "strategy",
                ..entry(name, input, &[])
            });
        Router::compile(&RouterSpec {
            language: Language::from_tag(&self.language),
            timezone: Paris,
            tools: &tools.collect::<Vec<_>>(),
            fragments: &self.fragments,
            rules: &self.rules,
            keywords: &self.keywords,
        })
    }

    #[track_caller]
    fn router(&self) -> Router {
        let (router, problems) = self.compile();
        assert!(!problems.iter().any(Problem::is_error), "{problems:?}");
        router
    }
}

fn rule(tool: &str, pattern: &str) -> Rule {
    Rule {
        tool: tool.into(),
        patterns: vec![pattern.into()],
        ..Rule::default()
    }
}

fn entry<'a>(name: &'a str, input: &'a Schema, examples: &'a [String]) -> ToolEntry<'a> {
    ToolEntry {
        name,
        complexity: Complexity::Simple,
        input,
        examples,
        internal: false,
        strategy: false,
        writes: false,
    }
}

fn schema(properties: &Value) -> Schema {
    let mut properties = properties.as_object().unwrap().clone();
    let required: Vec<_> = properties
        .iter_mut()
        .filter_map(|(name, property)| {
            property
                .as_object_mut()?
                .remove("required")
                .map(|_| name.clone())
        })
        .collect();
    let source = json!({ "type": "object", "required": required, "properties": properties });
    Schema::compile(&source, &Place::default()).unwrap()
}

fn decide_with(router: &Router, text: &str, options: &Options) -> Decision {
    router
        .match_rules(text, options)
        .unwrap_or_else(|undecided| undecided.finish(None))
}

fn decide(router: &Router, text: &str) -> Decision {
    decide_with(router, text, &Options::at(now()))
}

fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// The arguments in the order of their names: `a=1; b=two`.
fn listed(arguments: &crate::Arguments) -> String {
    let mut pairs: Vec<_> = arguments
        .iter()
        .map(|(name, value)| format!("{name}={}", plain(value)))
        .collect();
    pairs.sort();
    pairs.join("; ")
}

/// The tool and its arguments, or `-` for no match.
fn call(router: &Router, text: &str) -> String {
    match decide(router, text).outcome {
        Outcome::Match { tool, arguments } => {
            format!("{tool} {}", listed(&arguments)).trim_end().into()
        }
        Outcome::NoMatch { .. } => "-".into(),
    }
}

/// Checks each line `input => expected` of a table, and reports all that differ.
#[track_caller]
fn check(table: &str, actual: impl Fn(&str) -> String) {
    let rows = table.lines().map(str::trim).filter(|row| !row.is_empty());
    let wrong: Vec<_> = rows
        .filter_map(|row| {
            let (input, expected) = row.split_once(" => ").unwrap();
            let actual = actual(input.trim_end());
            (actual != expected).then(|| format!("{row}\n    but got {actual}"))
        })
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
