//! Requests that no tool serves, grouped by meaning: ideas for a tool or an FAQ answer.

use std::cmp::Reverse;

use serde::Serialize;
use turnout_embed::Vector;
use turnout_router::{Language, gist};
use utoipa::ToSchema;

use super::cases::Case;
use crate::proposal::id_of;

/// The cosine from which two requests are taken to ask for the same thing.
const ALIKE: f32 = 0.7;
const FREQUENT: usize = 3;
const MOST_COMPARED: usize = 2_000;
const MOST_IDEAS: usize = 50;
const MOST_WORDINGS: usize = 5;

#[derive(Debug, Serialize, ToSchema)]
pub struct Idea {
    pub id: String,
    /// Up to five, the most frequent first.
    pub wordings: Vec<String>,
    pub requests: usize,
    pub llm_calls: usize,
}

/// `cases` come most frequent first. One with no vector is a group by itself.
pub(super) fn gather<'a>(
    cases: impl Iterator<Item = (&'a Case, Option<&'a Vector>)>,
    language: Language,
) -> Vec<Idea> {
    let mut groups: Vec<(Option<&Vector>, Idea)> = Vec::new();
    for (case, vector) in cases.take(MOST_COMPARED) {
        let cosine =
            |(a, b): (&Vector, &Vector)| a.iter().zip(b.iter()).map(|(a, b)| a * b).sum::<f32>();
        let alike = groups
            .iter()
            .position(|(first, _)| first.zip(vector).map(cosine) >= Some(ALIKE));
        let position = alike.unwrap_or_else(|| {
            let id = id_of(&gist(&case.text, language));
            groups.push((
                vector,
                Idea {
                    id,
                    wordings: Vec::new(),
                    requests: 0,
                    llm_calls: 0,
                },
            ));
            groups.len() - 1
        });
        let idea = &mut groups[position].1;
        idea.requests += case.weight.requests;
        idea.llm_calls += case.weight.llm_calls;
        if idea.wordings.len() < MOST_WORDINGS {
            idea.wordings.push(case.text.clone());
        }
    }
    let mut ideas: Vec<_> = groups
        .into_iter()
        .map(|(_, idea)| idea)
        .filter(|idea| idea.requests >= FREQUENT)
        .collect();
    ideas.sort_by_key(|idea| Reverse(idea.requests));
    ideas.truncate(MOST_IDEAS);
    ideas
}
