//! Tells a request in a language that the examples do not speak.
//!
//! A multilingual model scores a translation nearly as high as the original, but negations, numbers
//! and dates are read in the theme's language only, so such a request must not match.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use whichlang::{Lang, detect_language};

use super::syllabus::Course;
use super::terms::{stem, words};
use crate::Language;
use crate::text::{Key, Text};

/// The detector often errs on a few words, so it is believed only when less than this share of the
/// request's letters is in words that the examples have.
const FAMILIAR: f32 = 0.7;
/// In a theme whose language is not known, one example in so many makes a language its own.
const EXAMPLES_A_LANGUAGE: usize = 10;

#[derive(Serialize, Deserialize)]
pub(super) struct Languages {
    /// Three-letter codes.
    spoken: Vec<String>,
    stems: HashSet<Key>,
}

impl Languages {
    pub fn of(course: &Course<'_>) -> Self {
        let is_example = |label| label != course.no_tool();
        let items = course.items.iter().filter(|item| is_example(item.label));
        let examples: Vec<_> = items
            .filter(|item| item.gist.is_some())
            .map(|item| Text::new(item.text))
            .collect();
        let mut counts: HashMap<_, usize> = HashMap::default();
        for example in &examples {
            *counts.entry(language_of(example)).or_default() += 1;
        }
        let (declared, one_in) = match course.language {
            Language::French => (Some(Lang::Fra), 2),
            Language::English => (Some(Lang::Eng), 2),
            Language::Other => (None, EXAMPLES_A_LANGUAGE),
        };
        counts.retain(|_, count| *count * one_in >= examples.len());
        let spoken = counts
            .into_keys()
            .chain(declared.map(Lang::three_letter_code));
        Self {
            spoken: spoken.map(str::to_owned).collect(),
            stems: examples.iter().flat_map(words).map(stem).collect(),
        }
    }

    pub fn is_foreign(&self, text: &Text) -> bool {
        let (mut letters, mut familiar) = (0, 0);
        for word in words(text) {
            letters += word.len();
            if self.stems.contains(&stem(word)) {
                familiar += word.len();
            }
        }
        (familiar as f32) < FAMILIAR * letters as f32 && {
            let language = language_of(text);
            !self.spoken.iter().any(|spoken| spoken == language)
        }
    }
}

fn language_of(text: &Text) -> &'static str {
    detect_language(text.as_str()).three_letter_code()
}
