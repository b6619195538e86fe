//! The pattern language: [`parse`] reads it, [`lower`] makes whole words of it, [`clauses`] says
//! which words it cannot do without, and [`fit`] lays it over a request.

pub(crate) mod clauses;
pub(crate) mod fit;
mod library;
mod lower;
mod parse;
pub(crate) mod sample;

use std::sync::Arc;

use crate::text::Key;
pub(crate) use library::Library;
pub use parse::literal;

/// One step of a compiled pattern.
#[derive(Clone, Debug)]
pub(crate) enum Node {
    Word(Word),
    Slot(Box<str>),
    /// Shared, so that a fragment is stored once however many patterns use it.
    Choice(Arc<Choice>),
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    key: Key,
    written: Box<str>,
    /// Whether it was written against the word before, as the `'` of `l'` is.
    glued: bool,
}

/// Alternatives. An optional part is a choice with an empty branch.
#[derive(Debug)]
pub(crate) struct Choice {
    branches: Vec<Vec<Node>>,
    /// The branches that start with a word, sorted by it.
    by_first_word: Vec<(Key, usize)>,
    others: Vec<usize>,
}

impl Node {
    fn choice(branches: Vec<Vec<Node>>) -> Self {
        let (mut by_first_word, mut others) = (Vec::new(), Vec::new());
        for (position, branch) in branches.iter().enumerate() {
            match branch.first() {
                Some(Self::Word(word)) => by_first_word.push((word.key, position)),
                _ => others.push(position),
            }
        }
        by_first_word.sort_unstable();
        Self::Choice(Arc::new(Choice {
            branches,
            by_first_word,
            others,
        }))
    }
}

impl Choice {
    fn starting_with(&self, key: Key) -> impl Iterator<Item = &[Node]> {
        let first = self
            .by_first_word
            .partition_point(|(other, _)| *other < key);
        let same = self.by_first_word[first..]
            .iter()
            .take_while(move |(other, _)| *other == key);
        same.map(|(_, position)| self.branches[*position].as_slice())
    }
}

/// What is wrong in a pattern or a fragment, and at which character.
#[derive(Debug)]
pub(crate) struct Fault {
    pub offset: usize,
    pub message: String,
}

impl Fault {
    fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
        }
    }
}
