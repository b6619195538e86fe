//! The keyword board: words are added to a complexity, moved, reordered and removed.

use std::collections::{HashMap, HashSet};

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
        self.append_keywords(
            wanted
                .missing()
                .map(|(word, complexity)| (word, (complexity, false))),
        );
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
        self.append_keywords(
            taken
                .into_iter()
                .filter_map(|(word, exact)| Some((word, (to?, exact)))),
        );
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

    /// Puts each word at the end of the last group of its complexity and exactness, unless it is
    /// there. Then drops the groups that are left empty.
    fn append_keywords(&mut self, words: impl Iterator<Item = (String, (Complexity, bool))>) {
        let mut groups = HashMap::new();
        for (word, (complexity, exact)) in words {
            let (index, held) = groups.entry((complexity, exact)).or_insert_with(|| {
                let index = self.last_group(complexity, exact);
                let held: HashSet<_> = self.keywords[index].words.iter().cloned().collect();
                (index, held)
            });
            if held.insert(word.clone()) {
                self.keywords[*index].words.push(word);
            }
        }
        self.keywords.retain(|rule| !rule.words.is_empty());
    }

    fn last_group(&mut self, complexity: Complexity, exact: bool) -> usize {
        let is_it = |rule: &KeywordRule| (rule.complexity, rule.exact) == (complexity, exact);
        self.keywords.iter().rposition(is_it).unwrap_or_else(|| {
            let words = Vec::new();
            self.keywords.push(KeywordRule {
                words,
                complexity,
                exact,
            });
            self.keywords.len() - 1
        })
    }
}
