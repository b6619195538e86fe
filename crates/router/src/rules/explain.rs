//! Which patterns came near a request, and why they lost.

use std::cmp::Reverse;

use super::{Miss, Pattern, Rules};
use crate::limits::{Budget, Exhausted, MAX_SURVEY_STEPS};
use crate::pattern::fit::Furthest;
use crate::request::Request;
use crate::{NearMiss, PatternId};

const MOST_NEAR_MISSES: usize = 5;
/// A pattern is near when its words make up at least one part in this many of the request.
const NEAR: usize = 6;

impl Rules {
    /// Tries every pattern: the index would hide those that miss by one word.
    pub fn near_misses(&self, request: &Request, winner: Option<PatternId>) -> Vec<NearMiss> {
        let mut budget = Budget::new(MAX_SURVEY_STEPS / 10);
        let enough = (request.text.folded(request.core()).len() / NEAR).clamp(3, 12) as u32;
        let losers = self
            .patterns
            .iter()
            .filter(|pattern| Some(pattern.id) != winner);
        let mut near: Vec<_> = losers
            .map_while(|pattern| {
                Some((pattern, pattern.why_not(request, winner, &mut budget).ok()?))
            })
            .filter_map(|(pattern, miss)| {
                Some((pattern, miss.filter(|(nearness, _)| *nearness >= enough)?))
            })
            .collect();
        near.sort_by_key(|(_, (nearness, _))| Reverse(*nearness));
        let nearest = near.into_iter().take(MOST_NEAR_MISSES);
        nearest
            .map(|(pattern, (_, reason))| NearMiss {
                id: pattern.id,
                tool: pattern.target.tool.clone(),
                source: pattern.source.clone(),
                reason,
            })
            .collect()
    }
}

impl Pattern {
    /// The reason, and how near the pattern came, in literal characters.
    fn why_not(
        &self,
        request: &Request,
        winner: Option<PatternId>,
        budget: &mut Budget,
    ) -> Result<Option<(u32, String)>, Exhausted> {
        let text = &request.text;
        let mut fitter = self.fitter(request, budget).tracing();
        let reason = match self.judge(&mut fitter, request, false)? {
            Ok(_) => Some(match winner {
                Some(winner) => format!("it fits too, but {} comes first", winner.place()),
                None => "it fits, but the rules before it used up the work allowed for one request"
                    .into(),
            }),
            Err(Miss::Ambiguous) => {
                Some("it fits in several ways that give different values".into())
            }
            Err(Miss::Invalid(invalid)) => Some(format!(
                "it fits, but the arguments are not valid: {invalid}"
            )),
            Err(Miss::DoesNotCover) => None,
        };
        if let Some(reason) = reason {
            return Ok(Some((u32::MAX, reason)));
        }
        let stuck = fitter.furthest.take();
        let core = request.core();
        let inside = fitter
            .from(&self.nodes, 0..text.len())?
            .into_iter()
            .max_by_key(|way| (way.score, way.at));
        Ok(match (inside, stuck) {
            (Some(way), stuck)
                if stuck
                    .as_ref()
                    .is_none_or(|stuck| stuck.way.score <= way.score) =>
            {
                let left_over =
                    [core.start..way.start, way.at..core.end].map(|span| text.typed(span));
                let left_over: Vec<_> = left_over
                    .into_iter()
                    .filter(|words| !words.is_empty())
                    .collect();
                let reason = format!(
                    "it covers \"{}\", but not \"{}\"",
                    text.typed(way.start..way.at),
                    left_over.join("\" and \"")
                );
                (!left_over.is_empty()).then_some((way.score.literal, reason))
            }
            (_, stuck) => stuck.map(|Furthest { way, expected }| {
                let found = match text.typed(way.at..core.end) {
                    "" => "the request ends".to_owned(),
                    rest => format!("finds \"{rest}\""),
                };
                let exactly = if self.target.exact {
                    " (with its case and accents)"
                } else {
                    ""
                };
                let (read, expected) = (text.typed(way.start..way.at), expected.join(" or "));
                (
                    way.score.literal,
                    format!("after \"{read}\" it expects {expected}{exactly}, but {found}"),
                )
            }),
        })
    }
}
