//! Lays one pattern over one request.
//!
//! All the ways to get so far move through the pattern together, and only the best at each position
//! are kept, so the work grows with the pattern times the text and never backtracks.

use std::cmp::Reverse;
use std::ops::Range;

use serde_json::Value;
use smallvec::SmallVec;

use super::{Choice, Node, Word};
use crate::Schema;
use crate::limits::{Budget, Exhausted};
use crate::request::Request;
use crate::schema::Property;
use crate::values::Kind;

/// More equally good ways than this to reach one position make the request ambiguous.
const MAX_TIES: usize = 8;

/// Compared in this order: literal characters, then the tokens that typed slots took from free text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    pub literal: u32,
    typed: u32,
}

/// One way to fit the start of a pattern, over the tokens `start..at`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub start: usize,
    pub at: usize,
    pub score: Score,
    last_capture: Option<usize>,
    ends_in_free_text: bool,
    /// Equally good ways were dropped.
    pub crowded: bool,
}

pub(crate) type Ways = SmallVec<[Way; 4]>;

pub(crate) struct Capture<'p> {
    pub property: &'p Property,
    pub span: Range<usize>,
    /// `None` for free text, which is copied only if its way wins.
    pub value: Option<Value>,
    previous: Option<usize>,
}

/// The best way's last stop, and what the pattern wanted there.
pub(crate) struct Furthest {
    pub way: Way,
    pub expected: Vec<String>,
}

pub(crate) struct Fitter<'a> {
    request: &'a Request,
    schema: &'a Schema,
    exact: bool,
    budget: &'a mut Budget,
    captures: Vec<Capture<'a>>,
    traces: bool,
    pub furthest: Option<Furthest>,
}

impl<'a> Fitter<'a> {
    pub fn new(
        request: &'a Request,
        schema: &'a Schema,
        exact: bool,
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            request,
            schema,
            exact,
            budget,
            captures: Vec::new(),
            traces: false,
            furthest: None,
        }
    }

    /// Also keeps track of [`furthest`](Self::furthest).
    pub fn tracing(self) -> Self {
        Self {
            traces: true,
            ..self
        }
    }

    /// The best ways to cover the whole request.
    pub fn whole(&mut self, nodes: &[Node]) -> Result<Ways, Exhausted> {
        let margins = &self.request.margins;
        let mut ways = self.from(nodes, margins.starts.iter().copied())?;
        ways.retain(|way| match way.ends_in_free_text {
            true => way.at == margins.free.end,
            false => margins.ends.binary_search_by(|end| way.at.cmp(end)).is_ok(),
        });
        let best = ways.iter().map(|way| way.score).max();
        ways.retain(|way| Some(way.score) == best);
        Ok(ways)
    }

    /// The ways to fit the pattern from any of `starts`, wherever they end.
    pub fn from(
        &mut self,
        nodes: &[Node],
        starts: impl Iterator<Item = usize>,
    ) -> Result<Ways, Exhausted> {
        let untouched = |at| Way {
            start: at,
            at,
            score: Score::default(),
            last_capture: None,
            ends_in_free_text: false,
            crowded: false,
        };
        let mut ways = self.sequence(nodes, starts.map(untouched).collect())?;
        ways.retain(|way| way.at > way.start);
        Ok(ways)
    }

    /// A way's slots, last first.
    pub fn captures(&self, way: &Way) -> impl Iterator<Item = &Capture<'a>> {
        let capture = |position: Option<usize>| position.map(|position| &self.captures[position]);
        std::iter::successors(capture(way.last_capture), move |last| {
            capture(last.previous)
        })
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.budget.spend(steps)
    }

    fn sequence(&mut self, nodes: &[Node], mut ways: Ways) -> Result<Ways, Exhausted> {
        self.spend(ways.len())?;
        for node in nodes {
            if ways.is_empty() {
                break;
            }
            self.spend(ways.len())?;
            self.trace(node, &ways);
            match node {
                Node::Word(word) => ways.retain(|way| self.step_over(word, way)),
                Node::Choice(choice) => ways = self.choice(choice, &ways)?,
                Node::Slot(name) => {
                    ways = match self.schema.property(name) {
                        Some(property) if matches!(property.kind, Kind::FreeText) => {
                            self.free_text(property, &ways)?
                        }
                        Some(property) => self.typed_slot(property, &ways)?,
                        None => Ways::new(),
                    };
                }
            }
        }
        Ok(ways)
    }

    fn step_over(&self, word: &Word, way: &mut Way) -> bool {
        let text = &self.request.text;
        let same = text
            .tokens
            .get(way.at)
            .is_some_and(|token| token.key == word.key)
            && (!self.exact || text.typed(way.at..way.at + 1) == &*word.written);
        way.score.literal += text.word(way.at).chars().count() as u32;
        way.at += 1;
        way.ends_in_free_text = false;
        same
    }

    fn choice(&mut self, choice: &Choice, ways: &Ways) -> Result<Ways, Exhausted> {
        let mut next = Ways::new();
        for way in ways {
            let Some(token) = self.request.text.tokens.get(way.at) else {
                continue;
            };
            for branch in choice.starting_with(token.key) {
                next.extend(self.sequence(branch, Ways::from_slice(&[*way]))?);
            }
        }
        for &branch in &choice.others {
            next.extend(self.sequence(&choice.branches[branch], Ways::from_slice(ways))?);
        }
        Ok(best_at_each_position(next))
    }

    fn typed_slot(&mut self, property: &'a Property, ways: &Ways) -> Result<Ways, Exhausted> {
        let request = self.request;
        let mut next = Ways::new();
        for way in ways {
            self.spend(property.kind.cost())?;
            for (end, value) in
                property
                    .kind
                    .read(request.cursor(way.at), request.clock, self.exact)
            {
                // A loose regular expression must not swallow the closing "?".
                if end <= request.margins.free.end || !matches!(property.kind, Kind::Shaped { .. })
                {
                    next.push(self.capture(way, property, end, Some(value)));
                }
            }
        }
        Ok(best_at_each_position(next))
    }

    /// Free text scores nothing, so the best way to each end is the best of those that start before it.
    fn free_text(&mut self, property: &'a Property, ways: &Ways) -> Result<Ways, Exhausted> {
        let Request { text, margins, .. } = self.request;
        let may_open = |way: &&Way| {
            !text.splits_word(way.at)
                && !text.links_numbers(way.at)
                && (way.at > way.start || way.at == margins.free.start)
        };
        let mut waiting = ways.iter().filter(may_open).peekable();
        let (mut best, mut next) = (Ways::new(), Ways::new());
        for end in waiting.peek().map_or(usize::MAX, |way| way.at + 1)..=margins.free.end {
            while let Some(way) = waiting.next_if(|way| way.at < end) {
                keep_if_among_best(&mut best, 0, *way);
            }
            self.spend(1 + 4 * best.len())?;
            if !text.splits_word(end) && !text.links_numbers(end - 1) {
                next.extend(
                    best.iter()
                        .map(|way| self.capture(way, property, end, None)),
                );
            }
        }
        Ok(next)
    }

    fn capture(
        &mut self,
        way: &Way,
        property: &'a Property,
        end: usize,
        value: Option<Value>,
    ) -> Way {
        let typed = way.score.typed
            + if value.is_some() {
                (end - way.at) as u32
            } else {
                0
            };
        let next = Way {
            at: end,
            score: Score { typed, ..way.score },
            last_capture: Some(self.captures.len()),
            ends_in_free_text: value.is_none(),
            ..*way
        };
        self.captures.push(Capture {
            property,
            span: way.at..end,
            value,
            previous: way.last_capture,
        });
        next
    }

    fn trace(&mut self, node: &Node, ways: &Ways) {
        const MOST_LISTED: usize = 4;
        if !self.traces {
            return;
        }
        let rank = |way: &Way| (way.score, Reverse(way.at));
        let Some(&way) = ways
            .iter()
            .filter(|way| way.score.literal > 0)
            .max_by_key(|way| rank(way))
        else {
            return;
        };
        let furthest = match &mut self.furthest {
            Some(furthest) if rank(&furthest.way) > rank(&way) => return,
            Some(furthest) if rank(&furthest.way) == rank(&way) => furthest,
            other => other.insert(Furthest {
                way,
                expected: Vec::new(),
            }),
        };
        let firsts: Vec<_> = match node {
            Node::Choice(choice) => choice
                .branches
                .iter()
                .take(MOST_LISTED)
                .filter_map(|branch| branch.first())
                .collect(),
            node => vec![node],
        };
        for node in firsts {
            let wanted = match node {
                Node::Word(word) => format!("\"{}\"", word.written),
                Node::Slot(name) => match self.schema.property(name) {
                    Some(property) => format!("{} for {{{name}}}", property.kind.describe()),
                    None => continue,
                },
                Node::Choice(_) => continue,
            };
            if furthest.expected.len() < MOST_LISTED && !furthest.expected.contains(&wanted) {
                furthest.expected.push(wanted);
            }
        }
    }
}

/// Sorts ways by position, and drops those that a better one makes pointless.
fn best_at_each_position(mut ways: Ways) -> Ways {
    if ways.len() < 2 {
        return ways;
    }
    let position = |way: &Way| (way.at, way.ends_in_free_text);
    ways.sort_by_key(position);
    let mut kept = Ways::new();
    for rivals in ways.chunk_by(|a, b| position(a) == position(b)) {
        let first = kept.len();
        rivals
            .iter()
            .for_each(|way| keep_if_among_best(&mut kept, first, *way));
    }
    kept
}

/// `kept[first..]` holds equally good ways.
fn keep_if_among_best(kept: &mut Ways, first: usize, way: Way) {
    let same = |other: &Way| other.last_capture == way.last_capture && other.at == way.at;
    match kept.get(first).map(|best| best.score) {
        Some(best) if best > way.score => {}
        Some(best) if best == way.score => {
            if let Some(twin) = kept[first..].iter_mut().find(|other| same(other)) {
                twin.crowded |= way.crowded;
            } else if kept.len() - first == MAX_TIES {
                kept[first].crowded = true;
            } else {
                kept.push(way);
            }
        }
        _ => {
            kept.truncate(first);
            kept.push(way);
        }
    }
}
