//! Requests that no tool serves, grouped by meaning: ideas for a tool or an FAQ answer.

use std::cmp::Reverse;

use faer::{ColRef, RowRef};
use turnout_embed::Vector;
use turnout_router::{Language, gist};

use super::cases::Case;
use super::findings::{Finding, Weight};
use crate::proposal::id_of;

/// The cosine from which two requests are taken to ask for the same thing.
const ALIKE: f32 = 0.7;
const FREQUENT: usize = 3;
const MOST_COMPARED: usize = 2_000;
const MOST_IDEAS: usize = 50;
const MOST_WORDINGS: usize = 5;

struct Group<'a> {
    /// That of its first case.
    vector: Option<&'a Vector>,
    cases: Vec<&'a Case>,
    weight: Weight,
}

/// `cases` come most frequent first. One with no vector is a group by itself.
pub(super) fn gather<'a>(
    cases: impl Iterator<Item = (&'a Case, Option<&'a Vector>)>,
    language: Language,
) -> Vec<Finding> {
    let cosine = |(a, b): (&Vector, &Vector)| RowRef::from_slice(a) * ColRef::from_slice(b);
    let mut groups: Vec<Group<'_>> = Vec::new();
    for (case, vector) in cases.take(MOST_COMPARED) {
        let is_alike = |group: &&mut Group<'_>| group.vector.zip(vector).map(cosine) >= Some(ALIKE);
        match groups.iter_mut().find(is_alike) {
            Some(group) => {
                group.cases.push(case);
                group.weight += case.weight;
            }
            None => groups.push(Group {
                vector,
                cases: vec![case],
                weight: case.weight,
            }),
        }
    }
    groups.retain(|group| group.weight.requests >= FREQUENT);
    groups.sort_by_key(|group| Reverse(group.weight.requests));
    let wordings = |Group { cases, weight, .. }: Group<'a>| {
        let id = id_of(&gist(&cases[0].text, language));
        let first = cases.into_iter().take(MOST_WORDINGS);
        first.map(move |case| Finding::idea(id.clone(), case, weight))
    };
    groups
        .into_iter()
        .take(MOST_IDEAS)
        .flat_map(wordings)
        .collect()
}
