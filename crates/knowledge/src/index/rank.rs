//! Scores passages against a query, and picks the best.
//!
//! A passage is small, to fit the model, so its neighbours count too: its words and its meaning
//! are each scored on the passage and on its section, scaled to the query's range, and summed.

use super::{Entry, Index, Vector, words};
use crate::{Details, Passage, Query};

const MAX_QUERY_WORDS: usize = 256;
const SATURATION: f32 = 1.2;
const LENGTH_PENALTY: f32 = 0.75;
/// The weight of a word such as "the", next to one that carries meaning.
const STOP_WORD_WEIGHT: f32 = 0.3;
/// The share of a score that comes from the words; the rest comes from the meaning.
const WORDS_SHARE: f32 = 0.55;
/// The share of the words' score that comes from the section; the rest comes from the passage.
const SECTION_SHARE: f32 = 0.6;
/// Discounts all but a section's best passage, so that one section does not fill the results.
const RUNNER_UP: f32 = 0.85;

/// The best passages of several indexes, scored as if they were one.
pub(crate) fn rank(indexes: &[&Index], query: &Query, vector: Option<&Vector>) -> Vec<Passage> {
    let mut tallies: Vec<Tally> = indexes.iter().map(|index| Tally::new(index)).collect();
    let asked = tally_words(&mut tallies, &query.text);
    let mut candidates = Vec::new();
    for tally in &tallies {
        tally.add_candidates(query, vector, &mut candidates);
    }
    fuse(&mut candidates, vector.is_some());
    let best_first = |left: &Candidate, right: &Candidate| {
        let place = |candidate: &Candidate<'_>| candidate.position;
        let by_name = || {
            left.entry
                .id
                .cmp(&right.entry.id)
                .then(place(left).cmp(&place(right)))
        };
        right.score.total_cmp(&left.score).then_with(by_name)
    };
    if candidates.len() > query.limit {
        candidates.select_nth_unstable_by(query.limit, best_first);
        candidates.truncate(query.limit);
    }
    candidates.sort_unstable_by(best_first);
    let passage = |candidate: &Candidate| {
        let content = &candidate.entry.passages[candidate.position as usize];
        let coverage = if asked > 0.0 {
            candidate.covered / asked
        } else {
            0.0
        };
        let Details {
            title,
            source,
            author,
            date,
            index,
            metadata,
        } = candidate.entry.details.clone();
        Passage {
            document: candidate.entry.id.clone(),
            text: content.text.clone(),
            score: candidate.score,
            relevant: is_relevant(coverage, vector.map(|_| candidate.cosine)),
            heading: Some(content.heading.clone()).filter(|heading| !heading.is_empty()),
            title,
            source,
            author,
            date,
            index,
            metadata,
        }
    };
    candidates.iter().map(passage).collect()
}

/// Scores only compare passages with each other, and some passage is always the best. This asks
/// whether it has to do with the query at all. `coverage` is the share of the query's meaningful
/// words, weighted by their rarity, that its section holds.
fn is_relevant(coverage: f32, cosine: Option<f32>) -> bool {
    match cosine {
        Some(cosine) => coverage >= 0.99 || cosine + 0.5 * coverage >= 0.45,
        None => coverage >= 0.3,
    }
}

/// One index's BM25 scores for a query.
struct Tally<'a> {
    index: &'a Index,
    passages: Vec<f32>,
    sections: Vec<f32>,
    /// For each section, the weight of the query's meaningful words that it holds.
    covered: Vec<f32>,
}

struct Candidate<'a> {
    entry: &'a Entry,
    position: u32,
    section: u32,
    passage_words: f32,
    section_words: f32,
    covered: f32,
    cosine: f32,
    score: f32,
}

/// Adds each term's score to the tallies, and returns the weight of all the meaningful ones.
fn tally_words(tallies: &mut [Tally], text: &str) -> f32 {
    let Some(mut analyzer) = tallies.first().map(|tally| tally.index.terms.clone()) else {
        return 0.0;
    };
    let mut terms: Vec<_> = words(text)
        .take(MAX_QUERY_WORDS)
        .map(|word| analyzer.of(word))
        .collect();
    terms.sort_unstable_by(|left, right| {
        left.stem
            .cmp(&right.stem)
            .then(right.meaningful.cmp(&left.meaningful))
    });
    terms.dedup_by(|next, first| next.stem == first.stem);
    let sum = |part: fn(&Index) -> usize| {
        tallies.iter().map(|tally| part(tally.index)).sum::<usize>() as f32
    };
    let (words, sections) = (
        sum(|index| index.live.words),
        sum(|index| index.live.sections),
    );
    let (mean_passage, mean_section) = (words / sum(|index| index.live.passages), words / sections);
    let mut asked = 0.0;
    for term in terms {
        let held: Vec<_> = tallies
            .iter()
            .map(|tally| tally.section_counts(&term.stem))
            .collect();
        let holders = held.iter().map(Vec::len).sum::<usize>() as f32;
        let rarity = (1.0 + (sections - holders + 0.5) / (holders + 0.5)).ln();
        let weight = if term.meaningful {
            rarity
        } else {
            rarity * STOP_WORD_WEIGHT
        };
        // Among a few documents every word is either common or absent, and rarity means little.
        let coverage = if term.meaningful { 1.0 + rarity } else { 0.0 };
        asked += coverage;
        for (tally, held) in tallies.iter_mut().zip(held) {
            let index = tally.index;
            for posting in index.postings_of(&term.stem) {
                let length = index.slots[posting.slot as usize].length;
                tally.passages[posting.slot as usize] +=
                    weight * bm25(posting.count, length, mean_passage);
            }
            for (section, count) in held {
                tally.sections[section] +=
                    weight * bm25(count, index.section_lengths[section], mean_section);
                tally.covered[section] += coverage;
            }
        }
    }
    asked
}

fn bm25(count: u32, length: u32, mean_length: f32) -> f32 {
    let norm = 1.0 - LENGTH_PENALTY + LENGTH_PENALTY * length as f32 / mean_length;
    count as f32 / (count as f32 + SATURATION * norm)
}

impl Index {
    fn postings_of(&self, stem: &str) -> &[super::Posting] {
        self.stems
            .get(stem)
            .map_or(&[], |number| &self.postings[*number as usize])
    }
}

impl<'a> Tally<'a> {
    fn new(index: &'a Index) -> Self {
        let sections = vec![0.0; index.section_lengths.len()];
        Self {
            index,
            passages: vec![0.0; index.slots.len()],
            covered: sections.clone(),
            sections,
        }
    }

    /// The live sections that hold a term, and how many times.
    fn section_counts(&self, stem: &str) -> Vec<(usize, u32)> {
        let mut counts: Vec<(usize, u32)> = Vec::new();
        for posting in self.index.postings_of(stem) {
            let slot = self.index.slots[posting.slot as usize];
            match counts.last_mut() {
                Some((section, count)) if *section == slot.section as usize => {
                    *count += posting.count
                }
                _ if self.index.documents[slot.document as usize].is_none() => {}
                _ => counts.push((slot.section as usize, posting.count)),
            }
        }
        counts
    }

    /// Filters come before the ranking, so a rare match is never crowded out.
    fn add_candidates(
        &self,
        query: &Query,
        vector: Option<&Vector>,
        candidates: &mut Vec<Candidate<'a>>,
    ) {
        let documents = self.index.documents.iter();
        let admitted: Vec<Option<&Entry>> = documents
            .map(|entry| {
                entry
                    .as_deref()
                    .filter(|entry| query.admits(&entry.details))
            })
            .collect();
        candidates.reserve(self.index.live.passages);
        for (slot, passage_words) in self.index.slots.iter().zip(&self.passages) {
            let Some(entry) = admitted[slot.document as usize] else {
                continue;
            };
            if vector.is_some() || *passage_words > 0.0 {
                candidates.push(Candidate {
                    entry,
                    position: slot.position,
                    section: slot.section,
                    passage_words: *passage_words,
                    section_words: self.sections[slot.section as usize],
                    covered: self.covered[slot.section as usize],
                    cosine: vector.map_or(0.0, |vector| {
                        vector.cosine(&entry.passages[slot.position as usize].vector)
                    }),
                    score: 0.0,
                });
            }
        }
    }
}

/// Sets each score, between 0 and 1.
fn fuse(candidates: &mut [Candidate], with_meaning: bool) {
    let highest =
        |part: fn(&Candidate) -> f32, floor: f32| candidates.iter().map(part).fold(floor, f32::max);
    let top_passage = highest(|candidate| candidate.passage_words, f32::MIN_POSITIVE);
    let top_section = highest(|candidate| candidate.section_words, f32::MIN_POSITIVE);
    // The range is never taken as narrow, or two near-equal passages would be pulled far apart.
    let low_cosine = -highest(|candidate| -candidate.cosine, 0.0);
    let cosine_range = highest(|candidate| candidate.cosine, 0.3) - low_cosine;
    let words_share = if with_meaning { WORDS_SHARE } else { 1.0 };
    let same_section = |left: &Candidate, right: &Candidate| {
        std::ptr::eq(left.entry, right.entry) && left.section == right.section
    };
    for section in candidates.chunk_by_mut(same_section) {
        let mut best = 0.0f32;
        for candidate in section.iter_mut() {
            let words = SECTION_SHARE * candidate.section_words / top_section
                + (1.0 - SECTION_SHARE) * candidate.passage_words / top_passage;
            let meaning = (candidate.cosine - low_cosine) / cosine_range;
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
