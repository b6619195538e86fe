//! A text cut into words, numbers and symbols. Requests, patterns and keywords are all cut alike.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::canonical;

/// A 64-bit hash that stands for a word wherever words are compared or indexed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Key(u64);

impl Key {
    pub fn of(word: &str) -> Self {
        Self(word.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        }))
    }

    /// The key of this word directly followed by another.
    pub fn then(self, next: Self) -> Self {
        Self(self.0.rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ next.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Word,
    /// Digits, with any points and commas between them.
    Digits,
    /// One character of any other sort.
    Symbol,
}

impl Class {
    pub fn of(c: char) -> Self {
        match c {
            '0'..='9' => Self::Digits,
            c if c.is_ascii_alphabetic() => Self::Word,
            c if c.is_ascii() => Self::Symbol,
            // Chinese and Japanese put no spaces between words, so each character stands alone.
            '\u{3040}'..='\u{9fff}' => Self::Symbol,
            c if c.is_alphabetic() || is_combining_mark(c) => Self::Word,
            _ => Self::Symbol,
        }
    }
}

/// What separates a token from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    None,
    Space,
    Hyphen,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub key: Key,
    pub class: Class,
    pub gap: Gap,
    typed: Range<usize>,
    folded: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    canonical: String,
    /// The tokens in lower case and without accents, with a space between two unless one is an
    /// apostrophe.
    folded: String,
    pub tokens: Vec<Token>,
}

impl Text {
    pub fn new(raw: &str) -> Self {
        let canonical = canonical(raw);
        let mut folded = String::with_capacity(canonical.len() + 8);
        let mut tokens: Vec<Token> = Vec::with_capacity(canonical.len() / 4 + 2);
        let (mut start, mut gap) = (0, Gap::Space);
        while let Some(first) = canonical[start..].chars().next() {
            let class = Class::of(first);
            let end = start + token_length(&canonical[start..], first, class);
            let before = tokens.last().filter(|_| gap == Gap::None);
            if first == ' ' {
                gap = Gap::Space;
            } else if is_hyphen(first) && joins_words(before, &canonical[end..]) {
                gap = Gap::Hyphen;
            } else if !canonical[start..end].chars().all(folds_to_nothing) {
                if !folded.is_empty() && first != '\'' && !folded.ends_with('\'') {
                    folded.push(' ');
                }
                let from = folded.len();
                canonical[start..end]
                    .chars()
                    .for_each(|c| fold(c, &mut folded));
                let key = Key::of(&folded[from..]);
                tokens.push(Token {
                    key,
                    class,
                    gap,
                    typed: start..end,
                    folded: from..folded.len(),
                });
                gap = Gap::None;
            }
            start = end;
        }
        Self {
            canonical,
            folded,
            tokens,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.canonical
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// One token, folded; empty past the end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens
            .get(at)
            .map_or("", |token| &self.folded[token.folded.clone()])
    }

    /// A run of tokens, folded.
    pub fn folded(&self, span: Range<usize>) -> &str {
        if span.is_empty() {
            return "";
        }
        &self.folded[self.tokens[span.start].folded.start..self.tokens[span.end - 1].folded.end]
    }

    /// A run of tokens, as typed.
    pub fn typed(&self, span: Range<usize>) -> &str {
        &self.canonical[self.bytes(span)]
    }

    /// Where a run of tokens stands in the canonical form, in characters.
    pub fn characters(&self, span: Range<usize>) -> Range<usize> {
        let bytes = self.bytes(span);
        let count = |end| self.canonical[..end].chars().count();
        count(bytes.start)..count(bytes.end)
    }

    /// Where `phrase`, already folded, ends if it starts at token `at`.
    pub fn phrase_end(&self, at: usize, phrase: &str) -> Option<usize> {
        let start = self.tokens.get(at)?.folded.start;
        if !self.folded[start..].starts_with(phrase) {
            return None;
        }
        let end = start + phrase.len();
        let last = (at..self.len()).find(|&last| self.tokens[last].folded.end >= end)?;
        (self.tokens[last].folded.end == end).then_some(last + 1)
    }

    /// Whether token `at` touches the one before it.
    pub fn is_glued(&self, at: usize) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| token.gap == Gap::None)
    }

    pub fn is(&self, at: usize, class: Class) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| token.class == class)
    }

    /// Whether a cut before token `at` would split something like `mp3`.
    pub fn splits_word(&self, at: usize) -> bool {
        self.is_glued(at) && !self.is(at, Class::Symbol) && !self.is(at - 1, Class::Symbol)
    }

    /// Whether token `at` is the mark in the middle of `1/2`, `10-15` or `18:30`.
    pub fn links_numbers(&self, at: usize) -> bool {
        matches!(self.word(at), "/" | "-" | ":")
            && self.is_glued(at)
            && self.is_glued(at + 1)
            && self.is(at - 1, Class::Digits)
            && self.is(at + 1, Class::Digits)
    }

    fn bytes(&self, span: Range<usize>) -> Range<usize> {
        if span.is_empty() {
            return 0..0;
        }
        self.tokens[span.start].typed.start..self.tokens[span.end - 1].typed.end
    }
}

fn token_length(rest: &str, first: char, class: Class) -> usize {
    let digit_at = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let ends_token = |&(at, c): &(usize, char)| match class {
        Class::Word => Class::of(c) != Class::Word,
        Class::Digits => !(digit_at(at) || matches!(c, '.' | ',') && digit_at(at + 1)),
        Class::Symbol => at >= first.len_utf8() && !styles_emoji(c),
    };
    rest.char_indices()
        .find(ends_token)
        .map_or(rest.len(), |(at, _)| at)
}

/// The marks that choose an emoji's colour or skin tone.
fn styles_emoji(c: char) -> bool {
    matches!(c, '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// An accent or an emoji's style, which makes no token when it stands on nothing.
fn folds_to_nothing(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}') || styles_emoji(c)
}

fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '‐' | '‑')
}

/// Between two numbers a hyphen means something (`10-5`, `2031-03-03`), so there it stays a token.
fn joins_words(before: Option<&Token>, after: &str) -> bool {
    matches!(
        (
            before.map(|token| token.class),
            after.chars().next().map(Class::of)
        ),
        (Some(Class::Word), Some(Class::Word | Class::Digits))
            | (Some(Class::Digits), Some(Class::Word))
    )
}

fn fold(c: char, out: &mut String) {
    if c.is_ascii() {
        return out.push(c.to_ascii_lowercase());
    }
    for lower in c.to_lowercase() {
        decompose_canonical(lower, |part| match part {
            '\u{300}'..='\u{36f}' if Class::of(c) == Class::Word => {}
            part if styles_emoji(part) => {}
            'ᵉ' => out.push('e'),
            'ʳ' => out.push('r'),
            'œ' => out.push_str("oe"),
            'æ' => out.push_str("ae"),
            'ß' => out.push_str("ss"),
            'ς' => out.push('σ'),
            '−' | '–' | '‐' | '‑' => out.push('-'),
            part => out.push(part),
        });
    }
}
