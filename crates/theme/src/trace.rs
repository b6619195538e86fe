//! What the editor and its tester ask of a compiled theme.

use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{NaiveDate, Utc};
use turnout_router::{Decision, Options, Outcome, PatternId, Problem, Router, RouterSpec, Rule};

use crate::snapshot::entry;
use crate::{Snapshot, Test};

/// An explained decision, and what each stage costs when it need not explain. `None` for a stage
/// that did not run.
pub struct Trace {
    pub decision: Decision,
    pub rules: Duration,
    pub examples: Option<Duration>,
    pub keywords: Option<Duration>,
}

impl Snapshot {
    pub async fn trace(self: &Arc<Self>, text: &str) -> Trace {
        let plain = Options::at(Utc::now());
        let started = Instant::now();
        let mut decision = self.route(text, &plain).await;
        let whole = started.elapsed();

        // An explanation looks at every pattern, which is too much for the caller's thread.
        let (snapshot, text) = (self.clone(), text.to_owned());
        let runtime = tokio::runtime::Handle::current();
        let explain = move || {
            let rules = timed(|| snapshot.router.match_rules(&text, &plain));
            let keywords = timed(|| snapshot.router.keyword(&text));
            let explaining = Options {
                explain: true,
                ..plain
            };
            (
                rules,
                keywords,
                runtime.block_on(snapshot.route(&text, &explaining)),
            )
        };
        let explained = tokio::task::spawn_blocking(explain).await;
        let (rules, keywords, explained) = explained.expect("routing does not panic");
        decision.explanation = explained.explanation;
        Trace {
            rules,
            examples: decision.best.as_ref().map(|_| whole.saturating_sub(rules)),
            keywords: (!decision.is_match()).then_some(keywords),
            decision,
        }
    }

    /// Up to `count` sentences that a pattern takes.
    pub fn samples(&self, pattern: PatternId, count: usize) -> Vec<String> {
        self.router.samples(pattern, count)
    }

    /// Compiles a rule that is not saved, as the only one of this theme. This is CPU work.
    pub fn try_rule(&self, rule: Rule) -> (Router, Vec<Problem>) {
        Router::compile(&RouterSpec {
            language: self.document.language(),
            timezone: self.document.timezone,
            tools: self.toolbox.get(&rule.tool).map(entry).as_slice(),
            fragments: &self.document.fragments,
            rules: &[rule],
            keywords: &[],
        })
    }

    /// A test that expects `tool` of this text. If that is the present decision, the test pins the
    /// rest of it too, but for dates: "tomorrow" will be another day tomorrow.
    pub async fn test_for(&self, text: &str, tool: Option<&str>) -> Test {
        let mut test = Test {
            text: text.to_owned(),
            tool: tool.map(str::to_owned),
            arguments: Default::default(),
            complexity: None,
        };
        match (
            self.route(text, &Options::at(Utc::now())).await.outcome,
            tool,
        ) {
            (
                Outcome::Match {
                    tool,
                    mut arguments,
                },
                Some(wanted),
            ) if tool == wanted => {
                let is_date = |text: &str| text.parse::<NaiveDate>().is_ok();
                arguments.retain(|_, value| !value.as_str().is_some_and(is_date));
                test.arguments = arguments;
            }
            (Outcome::NoMatch { complexity, .. }, None) => {
                test.complexity = Some(complexity.into())
            }
            _ => {}
        }
        test
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed()
}
