//! The rule stage: the first pattern that covers the whole request, in one way only.

mod compile;
mod explain;

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use crate::index::{Index, keys_of};
use crate::limits::{Budget, Exhausted};
use crate::pattern::Node;
use crate::pattern::fit::{Fitter, Way};
use crate::pattern::sample::sample;
use crate::request::Request;
use crate::{Arguments, Invalid, Language, PatternId, Schema, SlotSpan};

/// What checking arguments against a schema costs, in comparisons of two words.
const VALIDATION_STEPS: usize = 200;

#[derive(Debug)]
pub(crate) struct Rules {
    /// In the theme's order.
    patterns: Vec<Pattern>,
    index: Index,
}

#[derive(Debug)]
pub(crate) struct Pattern {
    pub id: PatternId,
    pub target: Arc<Target>,
    source: String,
    nodes: Vec<Node>,
}

/// What the patterns of one rule have in common.
#[derive(Debug)]
pub(crate) struct Target {
    pub tool: String,
    schema: Schema,
    fixed: Arguments,
    exact: bool,
}

/// How a pattern took a request.
pub(crate) struct Hit {
    pub arguments: Arguments,
    pub span: Range<usize>,
    /// Filled only for an explanation.
    pub slots: Vec<SlotSpan>,
}

enum Miss {
    DoesNotCover,
    Ambiguous,
    Invalid(Invalid),
}

impl Rules {
    /// Running out of budget is no match: a later rule must not win because an earlier one was costly.
    pub fn first(
        &self,
        request: &Request,
        explain: bool,
        budget: &mut Budget,
    ) -> Option<(&Pattern, Hit)> {
        for candidate in self.index.candidates(keys_of(&request.text)) {
            let pattern = &self.patterns[candidate];
            if let Ok(hit) = pattern
                .judge(&mut pattern.fitter(request, budget), request, explain)
                .ok()?
            {
                return Some((pattern, hit));
            }
        }
        None
    }

    /// Every pattern that would take the request if it came first.
    pub fn all(&self, request: &Request, budget: &mut Budget) -> Vec<PatternId> {
        let candidates = self.index.candidates(keys_of(&request.text));
        let patterns = candidates
            .iter()
            .map(|&candidate| &self.patterns[candidate]);
        let takes = |pattern: &&Pattern| {
            let verdict = pattern.judge(&mut pattern.fitter(request, budget), request, false);
            matches!(verdict, Ok(Ok(_)))
        };
        patterns.filter(takes).map(|pattern| pattern.id).collect()
    }

    pub fn samples(&self, id: PatternId, count: usize, language: Language) -> Vec<String> {
        let Ok(position) = self
            .patterns
            .binary_search_by_key(&id, |pattern| pattern.id)
        else {
            return Vec::new();
        };
        let mut seen = foldhash::HashSet::default();
        let sentences = self.patterns[position]
            .samples(language)
            .take(count.saturating_mul(8));
        sentences
            .filter(|sentence| !sentence.is_empty() && seen.insert(sentence.clone()))
            .take(count)
            .collect()
    }
}

impl Pattern {
    fn fitter<'a>(&'a self, request: &'a Request, budget: &'a mut Budget) -> Fitter<'a> {
        Fitter::new(request, &self.target.schema, self.target.exact, budget)
    }

    fn samples(&self, language: Language) -> impl Iterator<Item = String> {
        (0..).map(move |seed| sample(&self.nodes, &self.target.schema, language, seed))
    }

    /// Only the best ways count. If their values are refused, a worse way, which would hide them in
    /// a free-text slot, is not tried.
    fn judge(
        &self,
        fitter: &mut Fitter<'_>,
        request: &Request,
        explain: bool,
    ) -> Result<Result<Hit, Miss>, Exhausted> {
        let mut verdict: Result<Hit, Miss> = Err(Miss::DoesNotCover);
        for way in fitter.whole(&self.nodes)? {
            fitter.spend(VALIDATION_STEPS + request.text.as_str().len())?;
            match (self.arguments(fitter, &way, request), &verdict) {
                (Err(Miss::Ambiguous), _) => return Ok(Err(Miss::Ambiguous)),
                (Ok(arguments), Ok(hit)) if arguments != hit.arguments => {
                    return Ok(Err(Miss::Ambiguous));
                }
                (_, Ok(_)) => {}
                (Err(miss), Err(_)) => verdict = Err(miss),
                (Ok(arguments), Err(_)) => {
                    let captures = fitter.captures(&way).filter(|_| explain);
                    let mut slots: Vec<_> = captures
                        .map(|capture| {
                            request.slot_span(&capture.property.name, capture.span.clone())
                        })
                        .collect();
                    slots.reverse();
                    verdict = Ok(Hit {
                        arguments,
                        span: way.start..way.at,
                        slots,
                    });
                }
            }
        }
        Ok(verdict)
    }

    fn arguments(
        &self,
        fitter: &Fitter<'_>,
        way: &Way,
        request: &Request,
    ) -> Result<Arguments, Miss> {
        if way.crowded {
            return Err(Miss::Ambiguous);
        }
        let mut arguments = Arguments::new();
        let captures: smallvec::SmallVec<[_; 8]> = fitter.captures(way).collect();
        for capture in captures.into_iter().rev() {
            let value = capture
                .value
                .clone()
                .unwrap_or_else(|| Value::from(request.text.typed(capture.span.clone())));
            let name = &capture.property.name;
            if arguments
                .insert(name.clone(), value)
                .is_some_and(|earlier| earlier != arguments[name])
            {
                return Err(Miss::Ambiguous);
            }
        }
        for (name, value) in &self.target.fixed {
            arguments.entry(name).or_insert_with(|| value.clone());
        }
        self.target
            .schema
            .complete(arguments)
            .map_err(Miss::Invalid)
    }
}
