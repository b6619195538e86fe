//! Scores passages against a query, and picks the best.
//!
//! Words and meaning are each scaled to the query's range, and summed. A passage is small, to fit
//! the model, so the words of its section count too. The best few are then read for word order.

use std::cmp::Ordering;

use super::bar::Bar;
use super::bm25::{Tally, tally};
use super::words::{Term, words};
use super::{Content, Entry, Index, Vector};
use crate::{Passage, Query};

const MAX_QUERY_WORDS: usize = 256;
/// The words' share of a score, next to the meaning.
const WORDS_SHARE: f32 = 0.5;
/// The section's share of the words' score, next to the passage.
const SECTION_SHARE: f32 = 0.6;
/// Word order's share of the final score, and how many passages are read for it.
const ORDER_SHARE: f32 = 0.17;
const READ_FOR_ORDER: usize = 30;
/// Discounts all but a section's best passage, so that one section does not fill the results.
const RUNNER_UP: f32 = 0.85;

struct Candidate<'a> {
    index: &'a Index,
    entry: &'a Entry,
    position: u32,
    section: u32,
    passage_words: f32,
    section_words: f32,
    coverage: f32,
    cosine: f32,
    score: f32,
}

/// The best passages of several indexes in one language.
pub(crate) fn rank(indexes: &[&Index], query: &Query, vector: Option<&Vector>) -> Vec<Passage> {
    let Some(mut analyzer) = indexes.first().map(|index| index.terms.clone()) else {
        return Vec::new();
    };
    let terms: Vec<Term> = words(&query.text)
        .take(MAX_QUERY_WORDS)
        .map(|word| analyzer.of(word))
        .collect();
    let mut candidates = Vec::with_capacity(indexes.iter().map(|index| index.live.passages).sum());
    for tally in tally(indexes, &terms) {
        add_candidates(&tally, query, vector, &mut candidates);
    }
    let bar = Bar::among(candidates.len());
    fuse(&mut candidates, vector.is_some());
    keep_best(&mut candidates, query.limit.max(READ_FOR_ORDER));
    for (place, candidate) in candidates.iter_mut().enumerate() {
        let order = if place < READ_FOR_ORDER {
            candidate.shared_pairs(&terms)
        } else {
            0.0
        };
        candidate.score += ORDER_SHARE * (order - candidate.score);
    }
    keep_best(&mut candidates, query.limit);
    candidates
        .iter()
        .map(|candidate| candidate.passage(bar, vector.is_some()))
        .collect()
}

/// Filters come before the ranking, so a rare match is never crowded out.
fn add_candidates<'a>(
    tally: &Tally<'a>,
    query: &Query,
    vector: Option<&Vector>,
    candidates: &mut Vec<Candidate<'a>>,
) {
    let index = tally.index;
    let admitted: Vec<Option<&Entry>> = index
        .documents
        .iter()
        .map(|entry| {
            entry
                .as_deref()
                .filter(|entry| query.admits(&entry.details))
        })
        .collect();
    let cosines = vector.map(|vector| index.vectors.cosines(vector));
    for (row, (slot, passage_words)) in index.slots.iter().zip(&tally.passages).enumerate() {
        let Some(entry) = admitted[slot.document as usize] else {
            continue;
        };
        if vector.is_some() || *passage_words > 0.0 {
            candidates.push(Candidate {
                index,
                entry,
                position: slot.position,
                section: slot.section,
                passage_words: *passage_words,
                section_words: tally.sections[slot.section as usize],
                coverage: tally.coverage[slot.section as usize],
                cosine: cosines.as_ref().map_or(0.0, |cosines| cosines[row]),
                score: 0.0,
            });
        }
    }
}

/// Sets each score, between 0 and 1.
fn fuse(candidates: &mut [Candidate], with_meaning: bool) {
    let (mut top_passage, mut top_section) = (f32::MIN_POSITIVE, f32::MIN_POSITIVE);
    // The range is never taken as narrow, or two near-equal passages would be pulled far apart.
    let (mut low_cosine, mut top_cosine) = (0.0f32, 0.3f32);
    for candidate in candidates.iter() {
        top_passage = top_passage.max(candidate.passage_words);
        top_section = top_section.max(candidate.section_words);
        low_cosine = low_cosine.min(candidate.cosine);
        top_cosine = top_cosine.max(candidate.cosine);
    }
    let words_share = if with_meaning { WORDS_SHARE } else { 1.0 };
    let same_section = |left: &Candidate, right: &Candidate| {
        std::ptr::eq(left.entry, right.entry) && left.section == right.section
    };
    for section in candidates.chunk_by_mut(same_section) {
        let mut best = 0.0f32;
        for candidate in section.iter_mut() {
            let words = SECTION_SHARE * candidate.section_words / top_section
                + (1.0 - SECTION_SHARE) * candidate.passage_words / top_passage;
            let meaning = (candidate.cosine - low_cosine) / (top_cosine - low_cosine);
            candidate.score = words_share * words + (1.0 - words_share) * meaning;
            best = best.max(candidate.score);
        }
        for candidate in section
            .iter_mut()
            .filter(|candidate| candidate.score < best)
        {
            candidate.score *= RUNNER_UP;
        }
    }
}

fn keep_best(candidates: &mut Vec<Candidate>, count: usize) {
    if candidates.len() > count {
        candidates.select_nth_unstable_by(count, best_first);
        candidates.truncate(count);
    }
    candidates.sort_unstable_by(best_first);
}

/// Ties go by name, so that every replica gives the same order.
fn best_first(left: &Candidate, right: &Candidate) -> Ordering {
    let by_name = || (&left.entry.id, left.position).cmp(&(&right.entry.id, right.position));
    right.score.total_cmp(&left.score).then_with(by_name)
}

impl Candidate<'_> {
    fn content(&self) -> &Content {
        &self.entry.passages[self.position as usize]
    }

    /// The share of the query's pairs of neighbouring meaningful words that are neighbours here too.
    fn shared_pairs(&self, terms: &[Term]) -> f32 {
        let subjects = terms.iter().filter(|term| term.meaningful);
        let asked: Vec<_> = subjects
            .map(|term| self.index.numbers.get(&term.stem).copied())
            .collect();
        let spellings = self
            .entry
            .words(self.content())
            .filter_map(|word| self.index.spellings.get(word));
        let held: Vec<_> = spellings
            .filter(|word| word.meaningful)
            .map(|word| Some(word.stem))
            .collect();
        let shared = asked
            .windows(2)
            .filter(|pair| held.windows(2).any(|other| other == *pair));
        shared.count() as f32 / (asked.len().max(2) - 1) as f32
    }

    fn passage(&self, bar: Bar, with_meaning: bool) -> Passage {
        Passage {
            document: self.entry.id.clone(),
            text: self.content().text.clone(),
            score: self.score,
            relevant: bar.is_met(self.coverage, with_meaning.then_some(self.cosine)),
            heading: Some(self.content().heading.clone()).filter(|heading| !heading.is_empty()),
            details: self.entry.details.clone(),
        }
    }
}
