//! Warnings about a theme's examples.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::rehearsal::Rehearsal;
use super::syllabus::{Course, Item};

/// With fewer, little but the examples' own wordings is recognised.
const FEW_EXAMPLES: usize = 5;
/// A tool overlaps another that takes one in so many of its examples, each with such a score.
const OVERLAP_ONE_IN: usize = 4;
const OVERLAP_SCORE: f32 = 0.5;

/// Each warning, after its tool's position in the theme.
pub(super) fn on(course: &Course<'_>, rehearsal: &Rehearsal) -> Vec<(usize, String)> {
    let all = [
        too_few(course),
        shared(course),
        overlapping(course, rehearsal),
        mislabelled(course, rehearsal),
    ];
    let place = |(label, message): (usize, String)| (course.tools[label].position, message);
    all.into_iter().flatten().map(place).collect()
}

fn too_few(course: &Course<'_>) -> Vec<(usize, String)> {
    let sizes = course.sizes.iter().enumerate();
    let warn = |(label, size): (usize, &usize)| {
        let name = course.tools[label].name;
        let message = format!(
            "`{name}` has too few examples ({size}) for other wordings to be recognised: \
             give it at least {FEW_EXAMPLES}, and 10 if you can"
        );
        (label, message)
    };
    sizes
        .filter(|(_, size)| **size < FEW_EXAMPLES)
        .map(warn)
        .collect()
}

/// One warning for each two lists that have a phrase in common.
fn shared(course: &Course<'_>) -> Vec<(usize, String)> {
    let mut owners: HashMap<&str, &Item<'_>> = HashMap::default();
    let mut pairs = BTreeMap::new();
    for item in &course.items {
        let Some(gist) = &item.gist else { continue };
        let first = *owners.entry(gist).or_insert(item);
        if first.label != item.label {
            pairs.entry((first.label, item.label)).or_insert(first.text);
        }
    }
    let warn = |((label, other), text): ((usize, usize), &str)| {
        let name = course.tools[label].name;
        let message = match course.tools.get(other) {
            Some(other) => format!(
                "the examples of `{name}` and `{}` overlap: both have “{text}”, so neither takes it",
                other.name
            ),
            None => format!("“{text}” is also a counterexample, so `{name}` does not take it"),
        };
        (label, message)
    };
    pairs.into_iter().map(warn).collect()
}

fn overlapping(course: &Course<'_>, rehearsal: &Rehearsal) -> Vec<(usize, String)> {
    let mut taken: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for trial in &rehearsal.trials {
        let item = &course.items[trial.item];
        if trial.served && trial.chosen != item.label && trial.top_score >= OVERLAP_SCORE {
            taken
                .entry((item.label, trial.chosen))
                .or_default()
                .push(item.text);
        }
    }
    taken.retain(|(label, _), texts| texts.len() * OVERLAP_ONE_IN >= course.sizes[*label]);
    let is_told_already = |label, other| other < label && taken.contains_key(&(other, label));
    let warn = |(&(label, other), texts): (&(usize, usize), &Vec<&str>)| {
        let (name, other) = (course.tools[label].name, course.tools[other].name);
        let message = format!(
            "the examples of `{name}` and `{other}` overlap: “{}” reads like `{other}`. \
             Make them differ, or merge the tools",
            texts[0]
        );
        (label, message)
    };
    let untold = taken
        .iter()
        .filter(|((label, other), _)| !is_told_already(*label, *other));
    untold.map(warn).collect()
}

/// One warning in all: a theme that has learned from traffic has a few under every tool.
fn mislabelled(course: &Course<'_>, rehearsal: &Rehearsal) -> Vec<(usize, String)> {
    let Some((item, like)) = rehearsal.mislabelled.first_key_value() else {
        return Vec::new();
    };
    let Item { label, text, .. } = course.items[*item];
    let message = format!(
        "“{text}” reads like `{}`, and not like the rest of `{}`. Such examples ({} in the theme) \
         match only their own wording",
        course.tools[*like].name,
        course.tools[label].name,
        rehearsal.mislabelled.len()
    );
    vec![(label, message)]
}
