//! A position in a text, from which the value parsers read. Copying it is how they backtrack.

use super::{Class, Text};
use crate::Language;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'t> {
    pub text: &'t Text,
    pub language: Language,
    pub at: usize,
}

impl<'t> Cursor<'t> {
    pub fn word(&self) -> &'t str {
        self.text.word(self.at)
    }

    pub fn is_glued(&self) -> bool {
        self.text.is_glued(self.at)
    }

    pub fn is(&self, class: Class) -> bool {
        self.text.is(self.at, class)
    }

    pub fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    /// Steps over the first of the folded phrases `a|b c|…` that stands here.
    pub fn eat(&mut self, phrases: &str) -> bool {
        let Some(&initial) = self.word().as_bytes().first() else {
            return false;
        };
        let mut start = 0;
        for phrase in phrases.as_bytes().split(|&byte| byte == b'|') {
            if phrase.first() == Some(&initial)
                && let Some(end) = self
                    .text
                    .phrase_end(self.at, &phrases[start..start + phrase.len()])
            {
                self.at = end;
                return true;
            }
            start += phrase.len() + 1;
        }
        false
    }

    /// [`eat`](Self::eat), with the phrases of the text's language.
    pub fn say(&mut self, french: &'static str, english: &'static str) -> bool {
        self.eat(self.language.pick(french, english))
    }

    /// [`say`](Self::say), without moving.
    pub fn sees(mut self, french: &'static str, english: &'static str) -> bool {
        self.say(french, english)
    }

    /// Whether one of these single words stands just before.
    pub fn follows(self, french: &'static str, english: &'static str) -> bool {
        self.at > 0 && self.moved_to(self.at - 1).sees(french, english)
    }

    /// The meaning of the first row of `(French, English, meaning)` that stands here.
    pub fn look_up<T: Copy>(&mut self, table: &[(&'static str, &'static str, T)]) -> Option<T> {
        table
            .iter()
            .find(|(french, english, _)| self.say(french, english))
            .map(|row| row.2)
    }

    /// Runs a parser, and stays in place if it fails.
    pub fn attempt<T>(&mut self, parser: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = parser(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    /// Reads a plain run of digits of a given length.
    pub fn digits(&mut self, length: std::ops::RangeInclusive<usize>) -> Option<u32> {
        let word = self.word();
        let value = word.parse().ok().filter(|_| length.contains(&word.len()))?;
        self.at += 1;
        Some(value)
    }
}
