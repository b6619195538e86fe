//! Likeness by wording: the cosine of two texts' terms, with rare terms counting for more.
//!
//! Half of it comes from stems and pairs of stems, and half from runs of letters, which forgive
//! inflections and typing mistakes.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::matrix::to_unit;
use crate::text::{Class, Key, Text};

const STEM_LETTERS: usize = 5;
const RUN_LETTERS: usize = 4;

/// A text's different terms, in each of the two families.
pub(super) struct Terms([Vec<Key>; 2]);

impl Terms {
    pub fn of(text: &Text) -> Self {
        let (mut stems, mut runs) = (Vec::new(), Vec::new());
        let edge = Key::of("");
        let mut previous = edge;
        for word in words(text) {
            let stem = stem(word);
            stems.extend([stem, previous.then(stem)]);
            previous = stem;
            let padded = format!(" {word} ");
            let starts = padded.char_indices().map(|(start, _)| start);
            let ends = starts.clone().chain([padded.len()]).skip(RUN_LETTERS);
            let run = |(start, end)| edge.then(edge).then(Key::of(&padded[start..end]));
            runs.extend(starts.zip(ends).map(run));
        }
        stems.push(previous.then(edge));
        Self([stems, runs].map(|mut terms| {
            terms.sort_unstable();
            terms.dedup();
            terms
        }))
    }
}

/// A text's folded words. All numbers are one word, since their value says nothing of the tool.
pub(super) fn words(text: &Text) -> impl Iterator<Item = &str> {
    let word = |at| match text.word(at) {
        _ if text.is(at, Class::Digits) => Some("0"),
        word => word.starts_with(char::is_alphabetic).then_some(word),
    };
    (0..text.len()).filter_map(word)
}

pub(super) fn stem(word: &str) -> Key {
    let end = word.char_indices().nth(STEM_LETTERS);
    Key::of(end.map_or(word, |(end, _)| &word[..end]))
}

/// The terms of many texts.
#[derive(Serialize, Deserialize)]
pub(super) struct TermIndex {
    /// For each term, the texts that have it.
    holders: HashMap<Key, Vec<u32>>,
    texts: usize,
    /// For each family, what scales each text's terms to length 1.
    scales: [Vec<f32>; 2],
}

impl TermIndex {
    pub fn new(texts: &[&Terms]) -> Self {
        let mut index = Self {
            holders: HashMap::default(),
            texts: texts.len(),
            scales: Default::default(),
        };
        for (position, terms) in (0..).zip(texts) {
            for term in terms.0.iter().flatten() {
                index.holders.entry(*term).or_default().push(position);
            }
        }
        index.scales = [0, 1].map(|family| {
            let scales = texts.iter().map(|terms| index.scale(&terms.0[family]));
            scales.collect()
        });
        index
    }

    /// Adds `share` times the likeness of `terms` with each text to `likeness`.
    pub fn add_likeness(&self, terms: &Terms, share: f32, likeness: &mut [f32]) {
        for (terms, scales) in terms.0.iter().zip(&self.scales) {
            let own_scale = share / 2.0 * self.scale(terms);
            for holders in terms.iter().filter_map(|term| self.holders.get(term)) {
                let worth = own_scale * self.rarity(holders.len());
                for text in holders {
                    likeness[*text as usize] += worth * scales[*text as usize];
                }
            }
        }
    }

    /// Terms that no text has count too, so that unknown words make a request less like all of them.
    fn scale(&self, terms: &[Key]) -> f32 {
        let rarity = |term| self.rarity(self.holders.get(term).map_or(0, Vec::len));
        to_unit(terms.iter().map(rarity).sum())
    }

    /// The square of a term's weight.
    fn rarity(&self, holders: usize) -> f32 {
        1.0 + ((1 + self.texts) as f32 / (1 + holders) as f32).ln()
    }
}
