//! Runs a theme's own tests.

use chrono::Utc;
use serde_json::Value;
use turnout_router::{
    Complexity, Decision, Options, Outcome, Place, Problem, did_you_mean, same_value,
};

use crate::{Document, KeywordResult, Snapshot, Test};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// What was expected, and what was found.
    Failed(String),
    /// Why its result cannot be known yet.
    NotRun(&'static str),
}

/// A verdict for each test, in order.
pub(crate) async fn run(snapshot: &Snapshot, lacks_examples: bool) -> Vec<Verdict> {
    let (document, options) = (&snapshot.document, Options::at(Utc::now()));
    let mut verdicts = Vec::new();
    for test in &document.tests {
        let decision = snapshot.route(&test.text, &options).await;
        verdicts.push(
            if lacks_examples && examples_could_decide(test, &decision, document) {
                Verdict::NotRun("it needs the embedding model")
            } else {
                failure(test, &decision).map_or(Verdict::Passed, Verdict::Failed)
            },
        );
        // Each test is one request's work, and real requests come between them.
        tokio::task::yield_now().await;
    }
    verdicts
}

/// Tests that could never pass, whatever the rules.
pub(crate) fn ill_formed(document: &Document) -> Vec<Problem> {
    let names = || document.tools.iter().map(|tool| tool.name.as_str());
    let fault = |(index, test): (usize, &Test)| {
        let error = |field, message: &str| {
            Problem::error(Place::new("tests").index(index).key(field), message)
        };
        Some(match &test.tool {
            Some(tool) if !names().any(|name| name == tool) => {
                let hint = did_you_mean(tool, names());
                error("tool", &format!("unknown tool `{tool}`{hint}")).for_want_of(tool)
            }
            Some(_) if test.complexity.is_some() => error(
                "complexity",
                "is the result of a NO_MATCH, so it cannot go with `tool`",
            ),
            None if !test.arguments.is_empty() => error("arguments", "cannot go without `tool`"),
            _ => return None,
        })
    };
    document
        .tests
        .iter()
        .enumerate()
        .filter_map(fault)
        .collect()
}

/// What was expected and what was found, if they differ.
fn failure(test: &Test, decision: &Decision) -> Option<String> {
    let passes = match &decision.outcome {
        Outcome::Match { tool, arguments } => {
            let mut listed = test.arguments.iter();
            test.tool.as_ref() == Some(tool)
                && listed.all(|(name, value)| {
                    arguments
                        .get(name)
                        .is_some_and(|found| same_value(value, found))
                })
        }
        Outcome::NoMatch { complexity, .. } => {
            test.tool.is_none()
                && test
                    .complexity
                    .is_none_or(|result| result.complexity() == *complexity)
        }
    };
    (!passes).then(|| {
        format!(
            "“{}”: expected {}, found {}",
            test.text,
            expected(test),
            found(decision)
        )
    })
}

/// Whether the example stage, had it run, could have changed this test's result.
fn examples_could_decide(test: &Test, decision: &Decision, document: &Document) -> bool {
    let Outcome::NoMatch { complexity, .. } = decision.outcome else {
        return false;
    };
    let mut taught = document
        .tools
        .iter()
        .filter(|tool| !tool.examples.is_empty());
    complexity != Some(Complexity::React)
        && match &test.tool {
            Some(name) => taught.any(|tool| tool.name == *name),
            None => taught.next().is_some() && failure(test, decision).is_none(),
        }
}

impl From<Option<Complexity>> for KeywordResult {
    fn from(complexity: Option<Complexity>) -> Self {
        match complexity {
            Some(Complexity::Simple) => Self::Simple,
            Some(Complexity::Tool) => Self::Tool,
            Some(Complexity::React) => Self::React,
            None => Self::None,
        }
    }
}

impl KeywordResult {
    pub fn complexity(self) -> Option<Complexity> {
        match self {
            Self::Simple => Some(Complexity::Simple),
            Self::Tool => Some(Complexity::Tool),
            Self::React => Some(Complexity::React),
            Self::None => None,
        }
    }
}

fn expected(test: &Test) -> String {
    match (&test.tool, test.complexity) {
        (Some(tool), _) => a_match(tool, &test.arguments),
        (None, Some(result)) => no_match(result.complexity()),
        (None, None) => "NO_MATCH".into(),
    }
}

fn found(decision: &Decision) -> String {
    let outcome = match &decision.outcome {
        Outcome::Match { tool, arguments } => a_match(tool, arguments),
        Outcome::NoMatch { complexity, .. } => no_match(*complexity),
    };
    match (decision.stage, &decision.matched) {
        (Some(stage), Some(words)) => format!("{outcome} ({} stage, on “{words}”)", stage.as_str()),
        (Some(stage), None) => format!("{outcome} ({} stage)", stage.as_str()),
        (None, _) => outcome,
    }
}

fn a_match(tool: &str, arguments: &turnout_router::Arguments) -> String {
    if arguments.is_empty() {
        format!("the tool `{tool}`")
    } else {
        format!(
            "the tool `{tool}` with {}",
            Value::Object(arguments.clone())
        )
    }
}

fn no_match(complexity: Option<Complexity>) -> String {
    match complexity {
        Some(complexity) => format!("NO_MATCH with complexity `{complexity}`"),
        None => "NO_MATCH with no keyword".into(),
    }
}
