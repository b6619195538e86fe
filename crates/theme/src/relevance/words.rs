//! Scores tools by the words that they share with a request (BM25). It needs no model.

use std::collections::{HashMap, HashSet};

use turnout_knowledge::Terms;
use turnout_tools::ToolSpec;

const SATURATION: f32 = 1.2;
const LENGTH_WEIGHT: f32 = 0.75;

pub(super) struct WordIndex {
    terms: Terms,
    tools: usize,
    /// For each stem, the tools that have it and what it is worth to them.
    postings: HashMap<String, Vec<(usize, f32)>>,
}

impl WordIndex {
    pub(super) fn new(tools: &[ToolSpec], language: &str) -> Self {
        let mut terms = Terms::new(language);
        let mut postings: HashMap<String, Vec<(usize, f32)>> = HashMap::new();
        let mut lengths = vec![0.0_f32; tools.len()];
        for (index, tool) in tools.iter().enumerate() {
            let summary = super::summary(tool);
            for stem in tool
                .examples
                .iter()
                .chain([&summary])
                .flat_map(|text| terms.subjects(text))
            {
                lengths[index] += 1.0;
                let holders = postings.entry(stem).or_default();
                match holders.last_mut() {
                    Some((holder, count)) if *holder == index => *count += 1.0,
                    _ => holders.push((index, 1.0)),
                }
            }
        }
        let total = tools.len() as f32;
        let mean_length = lengths.iter().sum::<f32>() / total;
        for holders in postings.values_mut() {
            let rarity = ((total + 1.0) / (holders.len() as f32 + 0.5)).ln();
            for (tool, count) in holders {
                let length = 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths[*tool] / mean_length;
                *count = rarity * *count / (*count + SATURATION * length);
            }
        }
        Self {
            terms,
            tools: tools.len(),
            postings,
        }
    }

    /// A score for each tool, in the theme's order.
    pub(super) fn scores(&self, text: &str) -> Vec<f32> {
        let mut scores = vec![0.0; self.tools];
        let mut seen = HashSet::new();
        for stem in self
            .terms
            .clone()
            .subjects(text)
            .into_iter()
            .filter(|stem| seen.insert(stem.clone()))
        {
            for (tool, worth) in self.postings.get(&stem).into_iter().flatten() {
                scores[*tool] += worth;
            }
        }
        scores
    }
}
