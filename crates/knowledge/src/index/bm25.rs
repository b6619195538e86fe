//! Scores an index's passages and sections by the words that they share with a query.

use std::collections::BTreeMap;

use super::words::Term;
use super::{Index, Posting};

/// Lower than the usual 1.2: in a short passage, a word said twice adds little.
const SATURATION: f32 = 0.7;
const LENGTH_PENALTY: f32 = 0.75;
/// The weight of a word such as "the", next to one that carries meaning.
const STOP_WORD_WEIGHT: f32 = 0.3;
/// The weight of a word's root, next to its stem.
const ROOT_WEIGHT: f32 = 0.7;

/// One index's scores for a query.
pub(super) struct Tally<'a> {
    pub index: &'a Index,
    pub passages: Vec<f32>,
    pub sections: Vec<f32>,
    /// For each section, the share of the query's meaningful words that it holds, weighted by their rarity.
    pub coverage: Vec<f32>,
}

/// What a query wants of one term.
#[derive(Default)]
struct Wanted {
    weight: f32,
    is_subject: bool,
}

/// Scores several indexes as if they were one.
pub(super) fn tally<'a>(indexes: &[&'a Index], terms: &[Term]) -> Vec<Tally<'a>> {
    let mut tallies: Vec<Tally> = indexes.iter().map(|index| Tally::new(index)).collect();
    let sum = |part: fn(&Index) -> usize| indexes.iter().copied().map(part).sum::<usize>() as f32;
    let (words, sections) = (
        sum(|index| index.live.words),
        sum(|index| index.live.sections),
    );
    let (mean_passage, mean_section) = (words / sum(|index| index.live.passages), words / sections);
    let mut asked = f32::MIN_POSITIVE;
    for (term, wanted) in wanted(terms) {
        let held: Vec<_> = indexes
            .iter()
            .map(|index| index.section_counts(&term))
            .collect();
        let holders = held.iter().map(Vec::len).sum::<usize>() as f32;
        let rarity = (1.0 + (sections - holders + 0.5) / (holders + 0.5)).ln();
        let weight = rarity * wanted.weight;
        // Among a few documents every word is either common or absent, and rarity means little.
        let coverage = if wanted.is_subject { 1.0 + rarity } else { 0.0 };
        asked += coverage;
        for (tally, held) in tallies.iter_mut().zip(held) {
            let index = tally.index;
            for posting in index.postings_of(&term) {
                let slot = posting.slot as usize;
                tally.passages[slot] +=
                    weight * bm25(posting.count, index.slots[slot].length, mean_passage);
            }
            for (section, count) in held {
                tally.sections[section] +=
                    weight * bm25(count, index.section_lengths[section], mean_section);
                tally.coverage[section] += coverage;
            }
        }
    }
    for coverage in tallies.iter_mut().flat_map(|tally| &mut tally.coverage) {
        *coverage /= asked;
    }
    tallies
}

/// Each term once, however often the query repeats it.
fn wanted(terms: &[Term]) -> BTreeMap<String, Wanted> {
    let mut wanted = BTreeMap::<String, Wanted>::new();
    for term in terms {
        let root = term.root();
        let weight = match (term.meaningful, &root) {
            (false, _) => STOP_WORD_WEIGHT,
            (true, Some(_)) => 1.0,
            (true, None) => 1.0 + ROOT_WEIGHT,
        };
        let stem = wanted.entry(term.stem.clone()).or_default();
        stem.weight = stem.weight.max(weight);
        stem.is_subject |= term.meaningful;
        if let Some(root) = root {
            wanted.entry(root).or_default().weight = ROOT_WEIGHT;
        }
    }
    wanted
}

fn bm25(count: u32, length: u32, mean_length: f32) -> f32 {
    let norm = 1.0 - LENGTH_PENALTY + LENGTH_PENALTY * length as f32 / mean_length;
    count as f32 / (count as f32 + SATURATION * norm)
}

impl<'a> Tally<'a> {
    fn new(index: &'a Index) -> Self {
        let sections = vec![0.0; index.section_lengths.len()];
        Self {
            index,
            passages: vec![0.0; index.slots.len()],
            coverage: sections.clone(),
            sections,
        }
    }
}

impl Index {
    fn postings_of(&self, term: &str) -> &[Posting] {
        self.numbers
            .get(term)
            .map_or(&[], |number| &self.postings[*number as usize])
    }

    /// The live sections that hold a term, and how many times.
    fn section_counts(&self, term: &str) -> Vec<(usize, u32)> {
        let mut counts: Vec<(usize, u32)> = Vec::new();
        for posting in self.postings_of(term) {
            let slot = self.slots[posting.slot as usize];
            match counts.last_mut() {
                Some((section, count)) if *section == slot.section as usize => {
                    *count += posting.count
                }
                _ if self.documents[slot.document as usize].is_none() => {}
                _ => counts.push((slot.section as usize, posting.count)),
            }
        }
        counts
    }
}
