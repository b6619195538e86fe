//! Enums and booleans: a closed list of values, each with its spellings.

use foldhash::HashMap;
use serde_json::Value;

use super::{Readings, number};
use crate::text::{Cursor, Key, Text};

/// A fixed run of words.
#[derive(Debug)]
pub(crate) struct Phrase(Text);

impl Phrase {
    /// `None` if there is nothing to match in the spelling.
    pub fn new(spelling: &str) -> Option<Self> {
        Some(Text::new(spelling))
            .filter(|text| text.len() > 0)
            .map(Self)
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub fn folded(&self) -> &str {
        self.0.folded(0..self.0.len())
    }

    pub fn first_key(&self) -> Key {
        self.0.tokens[0].key
    }

    /// Where the phrase ends if it starts at token `at`.
    pub fn end(&self, text: &Text, at: usize) -> Option<usize> {
        text.phrase_end(at, self.folded())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Choices {
    spellings: Vec<(Phrase, Value)>,
    by_first_word: HashMap<Key, Vec<usize>>,
    most_sharing_a_start: usize,
    /// The values that are numbers, which may also be spelled out.
    numbers: Vec<Value>,
    /// Whether "yes" and "no" are answers. They are only where a slot expects one.
    boolean: bool,
}

impl Choices {
    pub fn boolean() -> Self {
        Self {
            boolean: true,
            ..Self::default()
        }
    }

    pub fn add(&mut self, phrase: Phrase, value: &Value) {
        let sharing = self.by_first_word.entry(phrase.first_key()).or_default();
        sharing.push(self.spellings.len());
        self.most_sharing_a_start = self.most_sharing_a_start.max(sharing.len());
        if value.is_number() && self.numbers.last() != Some(value) {
            self.numbers.push(value.clone());
        }
        self.spellings.push((phrase, value.clone()));
    }

    pub fn spellings(&self) -> &[(Phrase, Value)] {
        &self.spellings
    }

    pub fn most_sharing_a_start(&self) -> usize {
        self.most_sharing_a_start + self.numbers.len()
    }

    /// The words that every spelling starts with, if they can be listed.
    pub fn first_keys(&self) -> Option<impl ExactSizeIterator<Item = Key>> {
        (self.numbers.is_empty() && !self.boolean).then(|| self.by_first_word.keys().copied())
    }

    pub fn read(&self, start: Cursor<'_>, exact: bool) -> Readings {
        let mut readings = self.read_listed(start, exact);
        let mut cursor = start;
        let answers = [
            ("oui|vrai|true", "yes|on|true", true),
            ("non|faux|false", "no|off|false", false),
        ];
        if self.boolean && readings.is_empty() {
            let answer = cursor.look_up(&answers).or_else(|| {
                cursor.attempt(|cursor| {
                    cursor.at += 1;
                    start.word().parse().ok()
                })
            });
            readings.extend(answer.map(|answer| (cursor.at, Value::Bool(answer))));
        }
        readings
    }

    /// Reads only the spellings that the schema gives.
    pub fn read_listed(&self, start: Cursor<'_>, exact: bool) -> Readings {
        let Cursor { text, at, .. } = start;
        let sharing = text
            .tokens
            .get(at)
            .and_then(|token| self.by_first_word.get(&token.key));
        let found = sharing.into_iter().flatten().filter_map(|&index| {
            let (phrase, value) = &self.spellings[index];
            let end = phrase.end(text, at)?;
            Some((end, value, text.typed(at..end) == phrase.as_str()))
        });
        // "côte" and "côté" fold alike, so a spelling typed to the letter beats the others.
        let to_the_letter = found
            .clone()
            .filter(|found| found.2)
            .map(|found| found.0)
            .max();
        let mut readings: Readings = found
            .filter(|&(end, _, same)| same || !exact && Some(end) != to_the_letter)
            .map(|(end, value, _)| (end, value.clone()))
            .collect();
        if !self.numbers.is_empty()
            && let Some((end, number)) = number::readings(start).pop()
        {
            let number = number::to_json(number).and_then(|number| number.as_f64());
            // The "1" of "1 500" is not the value 1.
            readings.retain(|(other, _)| *other > end);
            let listed = self.numbers.iter().find(|value| value.as_f64() == number);
            readings.extend(listed.map(|value| (end, value.clone())));
        }
        readings
    }
}
