//! Patterns that several requests share, once their arguments have become slots.

use std::collections::BTreeMap;

use chrono::Utc;
use foldhash::HashSet;
use turnout_router::{Complexity, Options, Router, RouterSpec, Rule, ToolEntry, Wording, gist};
use turnout_theme::Snapshot;
use uuid::Uuid;

use super::cases::{AGREEMENT, Case, Verdict};
use super::findings::{Finding, Weight};
use crate::proposal::phrases;
use crate::{Kind, Proposal};

const MOST_PATTERNS: usize = 2_000;

/// A tool, and a pattern with no regard to its case or accents.
type Shape<'a> = (&'a str, String);

struct Candidate<'a> {
    shape: Shape<'a>,
    wording: &'a Wording,
    request_id: Uuid,
    weight: Weight,
    cases: usize,
}

pub(super) fn propose(cases: &[Case], live: &Snapshot) -> Vec<Finding> {
    let mut candidates = BTreeMap::new();
    for case in cases {
        if let Some((shape, wording)) = shape(case, live) {
            let candidate = candidates.entry(shape.clone()).or_insert(Candidate {
                shape,
                wording,
                request_id: case.request_id,
                weight: Weight::default(),
                cases: 0,
            });
            candidate.weight += case.weight;
            candidate.cases += 1;
        }
    }
    let mut candidates: Vec<_> = candidates.into_values().filter(Candidate::recurs).collect();
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.weight.llm_calls));
    candidates.truncate(MOST_PATTERNS);

    let unsound = unsound(&candidates, cases, live);
    let sound = candidates
        .iter()
        .enumerate()
        .filter(|(position, _)| !unsound.contains(position));
    let suggestion = |(_, candidate): (_, &Candidate<'_>)| {
        let (tool, text) = (
            Some(candidate.shape.0.to_owned()),
            candidate.wording.pattern.clone(),
        );
        Finding::suggestion(
            Proposal {
                kind: Kind::Pattern,
                tool,
                text,
            },
            candidate.request_id,
            candidate.weight,
            live.document.language(),
        )
    };
    sound.map(suggestion).collect()
}

impl Candidate<'_> {
    /// A slot for any text is proposed only once it was seen to vary.
    fn recurs(&self) -> bool {
        let seen = if self.wording.free_slots > 0 {
            self.cases
        } else {
            self.weight.requests
        };
        seen >= 2 && self.wording.literal_words > 0
    }
}

/// The candidates that miss a request that they came from, go against the theme's own phrases or
/// a complaint, or too often take a request that the model read otherwise.
fn unsound(candidates: &[Candidate<'_>], cases: &[Case], live: &Snapshot) -> HashSet<usize> {
    let (router, document) = (compile(candidates, live), &live.document);
    let taking = |text, at| {
        router
            .patterns_taking(text, &Options::at(at))
            .into_iter()
            .map(|pattern| pattern.rule)
    };
    let mut unsound = HashSet::default();
    let tests = document
        .tests
        .iter()
        .map(|test| (test.tool.as_deref(), test.text.as_str()));
    for (tool, text) in phrases(document).chain(tests) {
        unsound.extend(
            taking(text, Utc::now()).filter(|&rule| tool != Some(candidates[rule].shape.0)),
        );
    }
    let (mut taken, mut agreed) = (vec![0; candidates.len()], vec![0; candidates.len()]);
    for case in cases
        .iter()
        .filter(|case| case.verdict != Verdict::Unanswered)
    {
        for rule in taking(&case.text, case.at) {
            taken[rule] += case.weight.requests;
            if shape(case, live).is_some_and(|(own, _)| own == candidates[rule].shape) {
                agreed[rule] += case.weight.requests;
            } else if case.verdict == Verdict::MarkedWrong {
                unsound.insert(rule);
            }
        }
    }
    unsound.extend((0..candidates.len()).filter(|&rule| {
        agreed[rule] < candidates[rule].weight.requests
            || (agreed[rule] as f64) < AGREEMENT * taken[rule] as f64
    }));
    unsound
}

fn shape<'a>(case: &'a Case, live: &Snapshot) -> Option<(Shape<'a>, &'a Wording)> {
    let Verdict::Tool(tool, Some(wording)) = &case.verdict else {
        return None;
    };
    Some((
        (tool, gist(&wording.pattern, live.document.language())),
        wording,
    ))
}

/// One rule for each candidate. One that does not compile takes nothing.
fn compile(candidates: &[Candidate<'_>], live: &Snapshot) -> Router {
    let tools = live.toolbox.tools().iter().map(|tool| ToolEntry {
        name: tool.name(),
        complexity: Complexity::Simple,
        input: tool.input(),
        examples: &[],
        internal: false,
        strategy: false,
        writes: false,
    });
    let rules = candidates.iter().map(|candidate| Rule {
        tool: candidate.shape.0.to_owned(),
        patterns: vec![candidate.wording.pattern.clone()],
        ..Rule::default()
    });
    let (router, _) = Router::compile(&RouterSpec {
        language: live.document.language(),
        timezone: live.document.timezone,
        tools: &tools.collect::<Vec<_>>(),
        fragments: &BTreeMap::new(),
        rules: &rules.collect::<Vec<_>>(),
        keywords: &[],
    });
    router
}
