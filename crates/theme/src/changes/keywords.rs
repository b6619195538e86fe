//! The keyword board: words are added to a complexity, moved, reordered and removed.

use std::collections::HashSet;

use turnout_router::{Complexity, KeywordRule};

use super::{Placements, Shift};
use crate::Document;

/// A keyword, in the column where it stands.
pub type Word = (Complexity, String);

impl Document {
    /// Puts each word under its complexity, and takes it from any other. An `exact` word is
    /// another word than its loose twin, and stays.
    pub fn add_keywords(&mut self, words: impl IntoIterator<Item = (String, Complexity)>) {
        let mut wanted = Placements::new(words.into_iter());
        for rule in self.keywords.iter_mut().filter(|rule| !rule.exact) {
            wanted.sift(rule.complexity, &mut rule.words);
        }
        for (word, complexity) in wanted.missing() {
            self.last_group(complexity, false).push(word);
        }
        self.keywords.retain(|rule| !rule.words.is_empty());
    }

    /// Moves words to another complexity, or with none removes them.
    pub fn move_keywords(&mut self, words: &HashSet<Word>, to: Option<Complexity>) {
        let mut taken = Vec::new();
        for rule in self
            .keywords
            .iter_mut()
            .filter(|rule| Some(rule.complexity) != to)
        {
            let (complexity, exact) = (rule.complexity, rule.exact);
            let chosen = rule
                .words
                .extract_if(.., |word| words.contains(&(complexity, word.clone())));
            taken.extend(chosen.map(|word| (word, exact)));
        }
        for (word, exact) in taken {
            let group = to.map(|to| self.last_group(to, exact));
            if let Some(group) = group.filter(|group| !group.contains(&word)) {
                group.push(word);
            }
        }
        self.keywords.retain(|rule| !rule.words.is_empty());
    }

    /// Moves words one place within their groups.
    pub fn shift_keywords(&mut self, words: &HashSet<Word>, shift: Shift) {
        for rule in &mut self.keywords {
            let is_chosen = |word: &String| words.contains(&(rule.complexity, word.clone()));
            let mut pairs: Vec<_> = (1..rule.words.len()).map(|next| (next, next - 1)).collect();
            if shift == Shift::Down {
                pairs = pairs
                    .into_iter()
                    .rev()
                    .map(|(next, first)| (first, next))
                    .collect();
            }
            for (from, to) in pairs {
                if is_chosen(&rule.words[from]) && !is_chosen(&rule.words[to]) {
                    rule.words.swap(from, to);
                }
            }
        }
    }

    /// Takes words out into a group of their own, just ahead of the one that they were in.
    pub fn split_keywords(&mut self, words: &HashSet<Word>) {
        let split = |mut rest: KeywordRule| {
            let complexity = rest.complexity;
            let chosen = rest
                .words
                .extract_if(.., |word| words.contains(&(complexity, word.clone())));
            [
                KeywordRule {
                    words: chosen.collect(),
                    ..rest
                },
                rest,
            ]
        };
        let groups = self.keywords.drain(..).flat_map(split);
        self.keywords = groups.filter(|rule| !rule.words.is_empty()).collect();
    }

    fn last_group(&mut self, complexity: Complexity, exact: bool) -> &mut Vec<String> {
        let is_it = |rule: &KeywordRule| (rule.complexity, rule.exact) == (complexity, exact);
        let index = self.keywords.iter().rposition(is_it).unwrap_or_else(|| {
            let words = Vec::new();
            self.keywords.push(KeywordRule {
                words,
                complexity,
                exact,
            });
            self.keywords.len() - 1
        });
        &mut self.keywords[index].words
    }
}
