//! Ranks tools for a request, so that a prompt can show only a few of many.
//!
//! A tool's score is the sum of two, each scaled from 0 to 1: the words that it shares with the
//! request, and how close their meanings are when there is a model to tell.

mod words;

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use turnout_tools::ToolSpec;
use words::WordIndex;

/// Up to this many tools, ranking them is not worth loading a model.
pub(crate) const FEW_TOOLS: usize = 16;

pub(crate) struct Relevance {
    positions: HashMap<String, usize>,
    words: WordIndex,
    /// The tools on offer that have no examples.
    untaught: HashSet<String>,
}

/// For each tool in the theme's order, the direction of its summary and examples.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Meanings(Vec<Vec<f32>>);

impl Meanings {
    /// Adds the next tool.
    pub(crate) fn push<'v>(&mut self, summary: &[f32], examples: impl Iterator<Item = &'v [f32]>) {
        let mut sum = summary.to_vec();
        for example in examples {
            sum.iter_mut()
                .zip(example)
                .for_each(|(total, part)| *total += part);
        }
        let length = dot(&sum, &sum).sqrt().max(f32::EPSILON);
        self.0
            .push(sum.into_iter().map(|part| part / length).collect());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn closeness(&self, request: &[f32]) -> Vec<f32> {
        self.0.iter().map(|meaning| dot(meaning, request)).collect()
    }
}

impl Relevance {
    pub(crate) fn new(tools: &[ToolSpec], language: &str) -> Self {
        let names = tools.iter().map(|tool| tool.name.clone());
        let untaught = tools
            .iter()
            .filter(|tool| !tool.internal && tool.examples.is_empty());
        Self {
            untaught: untaught.map(|tool| tool.name.clone()).collect(),
            positions: names.zip(0..).collect(),
            words: WordIndex::new(tools, language),
        }
    }

    /// The tools of `among`, most relevant first. Ties keep their order.
    pub(crate) fn rank<'n>(
        &self,
        text: &str,
        closeness: Option<Vec<f32>>,
        among: &'n [String],
    ) -> Vec<&'n String> {
        let mut scores = scaled(self.words.scores(text));
        for (score, close) in scores
            .iter_mut()
            .zip(closeness.map(scaled).unwrap_or_default())
        {
            *score += close;
        }
        let score = |name| {
            self.positions
                .get(name)
                .map_or(-1.0, |position| scores[*position])
        };
        let mut ranked: Vec<_> = among.iter().map(|name| (score(name), name)).collect();
        ranked.sort_by(|left, right| right.0.total_cmp(&left.0));
        ranked.into_iter().map(|(_, name)| name).collect()
    }

    /// Whether one of these tools has no examples, so that the classifier cannot rank it.
    pub(crate) fn has_untaught(&self, tools: &[String]) -> bool {
        !self.untaught.is_empty() && tools.iter().any(|name| self.untaught.contains(name))
    }

    /// Gives each tool with no examples the place that [`rank`](Self::rank) does. The others fill
    /// the remaining places, in the order in which they came.
    pub(crate) fn place_untaught(
        &self,
        text: &str,
        closeness: Vec<f32>,
        tools: &[String],
    ) -> Vec<String> {
        let mut taught = tools.iter().filter(|name| !self.untaught.contains(*name));
        let ranked = self.rank(text, Some(closeness), tools).into_iter();
        let placed = ranked.filter_map(|name| self.untaught.get(name).or_else(|| taught.next()));
        placed.cloned().collect()
    }
}

/// A tool's name as words (`getUser_id` gives "get User id"), then its description.
pub(crate) fn summary(tool: &ToolSpec) -> String {
    let mut words = String::new();
    for letter in tool.name.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(if letter.is_alphanumeric() {
            letter
        } else {
            ' '
        });
    }
    format!("{words}: {}", tool.description)
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter()
        .zip(right)
        .map(|(left, right)| left * right)
        .sum()
}

fn scaled(mut scores: Vec<f32>) -> Vec<f32> {
    let lowest = scores.iter().copied().fold(f32::INFINITY, f32::min);
    let highest = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let range = (highest - lowest).max(f32::EPSILON);
    scores
        .iter_mut()
        .for_each(|score| *score = (*score - lowest) / range);
    scores
}
