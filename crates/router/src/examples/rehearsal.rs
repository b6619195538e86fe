//! Cross-validation that also hides whole tools.
//!
//! Hiding examples shows how often tools are mistaken for each other. It cannot show how often a
//! request that no tool serves is taken anyway, which is the commoner mistake: the examples of a
//! hidden tool stand in for such requests.

use super::ridge::choice;
use super::syllabus::Course;

const FOLDS: usize = 5;
/// Among fewer examples, one that is unlike the rest may only be the first of its sort.
const ENOUGH_TO_DOUBT_ONE: usize = 15;
/// An example is mislabelled if its own tool scores under the first while another gets the second.
const NO_LIKENESS: f32 = 0.05;
const CLEAR_LIKENESS: f32 = 0.25;

/// What a classifier made of a phrase that it had not seen.
pub(super) struct Trial {
    pub item: usize,
    /// Whether the phrase's tool was there to be chosen.
    pub served: bool,
    pub chosen: usize,
    pub confidence: f32,
    /// The scores of the chosen tool and of the phrase's own.
    pub top_score: f32,
    pub own_score: f32,
}

pub(super) struct Rehearsal {
    /// Each example once with its tool and once without, and each counterexample once.
    pub trials: Vec<Trial>,
    mislabelled: Vec<bool>,
}

impl Rehearsal {
    pub fn run(course: &Course<'_>) -> Option<Self> {
        let mut trials = Vec::new();
        for fold in 0..FOLDS {
            trials.extend(try_fold(course, fold)?);
        }
        let mut mislabelled = vec![false; course.items.len()];
        for trial in trials.iter().filter(|trial| trial.served) {
            let size = course.sizes[course.items[trial.item].label];
            mislabelled[trial.item] = size >= ENOUGH_TO_DOUBT_ONE
                && trial.own_score < NO_LIKENESS
                && trial.confidence >= CLEAR_LIKENESS;
        }
        Some(Self {
            trials,
            mislabelled,
        })
    }

    /// Whether an example is nothing like its tool's many others, and clearly like another tool's.
    pub fn is_mislabelled(&self, item: usize) -> bool {
        self.mislabelled[item]
    }
}

fn try_fold(course: &Course<'_>, fold: usize) -> Option<Vec<Trial>> {
    let is_served = |item: usize| {
        let label = course.items[item].label;
        label != course.no_tool() && label % FOLDS != fold
    };
    let is_hidden = |position: &usize| {
        let item = &course.items[*position];
        // An example's turn comes in one of the folds that keep its tool.
        let turn = (item.label + 1 + position % (FOLDS - 1)) % FOLDS;
        let has_turn = item.gist.is_some() && turn == fold;
        has_turn || item.label != course.no_tool() && !is_served(*position)
    };
    let (mut hidden, shown): (Vec<_>, Vec<_>) = (0..course.items.len()).partition(is_hidden);
    hidden.retain(|item| course.items[*item].gist.is_some());
    if hidden.is_empty() || shown.is_empty() {
        return Some(Vec::new());
    }
    let samples: Vec<_> = hidden
        .iter()
        .map(|item| &course.items[*item].sample)
        .collect();
    let scores = course.fit(shown.into_iter())?.scores(&samples);
    let trial = |(item, scores): (usize, &[f32])| {
        let (chosen, confidence) = choice(scores);
        Trial {
            item,
            served: is_served(item),
            chosen,
            confidence,
            top_score: scores[chosen],
            own_score: scores[course.items[item].label],
        }
    };
    Some(
        hidden
            .into_iter()
            .zip(scores.columns())
            .map(trial)
            .collect(),
    )
}
