//! Cross-validation that also hides whole tools.
//!
//! Hiding examples shows how often tools are mistaken for each other. It cannot show how often a
//! request that no tool serves is taken anyway, which is the commoner mistake: the examples of a
//! hidden tool stand in for such requests.

use std::collections::{BTreeMap, BTreeSet};

use super::ridge::choice;
use super::syllabus::Course;

const FOLDS: usize = 5;
/// Among fewer examples, one that is unlike the rest may only be the first of its sort.
const ENOUGH_TO_DOUBT_ONE: usize = 15;
/// An example is mislabelled if its own tool scores under the first while another gets the second.
const NO_LIKENESS: f32 = 0.05;
const CLEAR_LIKENESS: f32 = 0.25;
/// When one phrase in so many is mislabelled, the folds that learned from them are run again.
const RERUN_ONE_IN: usize = 100;
/// How many of a tool's examples are taken for a fair sample, when those after them are not one.
const FIRST_EXAMPLES: usize = 10;
/// How much less confidence the later examples must get, on average, to be no fair sample.
const HARDER: f32 = 0.08;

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
    /// The examples that are nothing like their tool's many others, and the tool that each is
    /// clearly like. They have no trials.
    pub mislabelled: BTreeMap<usize, usize>,
}

impl Rehearsal {
    pub fn run(course: &Course<'_>) -> Option<Self> {
        let mut rehearsal = Self {
            trials: Vec::new(),
            mislabelled: BTreeMap::new(),
        };
        let mut trials = try_folds(course, &rehearsal.trusted(course))?;
        let is_unlike_its_tool = |trial: &&Trial| {
            trial.served
                && course.sizes[course.items[trial.item].label] >= ENOUGH_TO_DOUBT_ONE
                && trial.own_score < NO_LIKENESS
        };
        let unlike = trials.iter().filter(is_unlike_its_tool);
        let unlike: BTreeSet<_> = unlike.map(|trial| trial.item).collect();
        // The tool that an example is like may be hidden in one of its two trials, but not in both.
        let mislabelled = trials
            .iter()
            .filter(|trial| unlike.contains(&trial.item) && trial.confidence >= CLEAR_LIKENESS);
        rehearsal.mislabelled = mislabelled
            .map(|trial| (trial.item, trial.chosen))
            .collect();
        if rehearsal.mislabelled.len() * RERUN_ONE_IN >= course.items.len() {
            trials = try_folds(course, &rehearsal.trusted(course))?;
        }
        trials.retain(|trial| !rehearsal.mislabelled.contains_key(&trial.item));
        Some(Self {
            trials,
            ..rehearsal
        })
    }

    /// The trials that stand for real traffic. Examples that were added because the stage missed
    /// them are all hard ones: counting those would raise the threshold with each lesson learned.
    pub fn fair_trials(&self, course: &Course<'_>) -> Vec<&Trial> {
        let is_early = |trial: &&Trial| {
            let label = course.items[trial.item].label;
            let earlier = trial.item.checked_sub(FIRST_EXAMPLES);
            label == course.no_tool()
                || earlier.is_none_or(|item| course.items[item].label != label)
        };
        let (early, later): (Vec<&Trial>, Vec<&Trial>) = self.trials.iter().partition(is_early);
        match mean_confidence(&early).zip(mean_confidence(&later)) {
            Some((of_early, of_later)) if of_later < of_early - HARDER => early,
            _ => self.trials.iter().collect(),
        }
    }

    /// The items to learn from.
    pub fn trusted(&self, course: &Course<'_>) -> Vec<usize> {
        let items = 0..course.items.len();
        items
            .filter(|item| !self.mislabelled.contains_key(item))
            .collect()
    }
}

/// Of the trials whose tool was there to be chosen.
fn mean_confidence(trials: &[&Trial]) -> Option<f32> {
    let served = || trials.iter().filter(|trial| trial.served);
    let sum: f32 = served().map(|trial| trial.confidence).sum();
    (served().count() > 0).then(|| sum / served().count() as f32)
}

fn try_folds(course: &Course<'_>, items: &[usize]) -> Option<Vec<Trial>> {
    let mut trials = Vec::new();
    for fold in 0..FOLDS {
        trials.extend(try_fold(course, items, fold)?);
    }
    Some(trials)
}

fn try_fold(course: &Course<'_>, items: &[usize], fold: usize) -> Option<Vec<Trial>> {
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
    let (mut hidden, shown): (Vec<_>, Vec<_>) = items.iter().copied().partition(is_hidden);
    hidden.retain(|item| course.items[*item].gist.is_some());
    if hidden.is_empty() || !shown.iter().any(|item| is_served(*item)) {
        return Some(Vec::new());
    }
    let samples: Vec<_> = hidden
        .iter()
        .map(|item| &course.items[*item].sample)
        .collect();
    let scores = course.fit(&shown)?.scores(&samples);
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
