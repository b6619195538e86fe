//! A request, read once for all stages.

use std::ops::Range;

use crate::limits::MAX_TEXT_CHARS;
use crate::text::{Cursor, Margins, Text};
use crate::values::Clock;
use crate::{Language, SlotSpan};

#[derive(Debug)]
pub(crate) struct Request {
    pub text: Text,
    pub margins: Margins,
    pub language: Language,
    pub clock: Clock,
    /// Past the limit, a request is read as empty, and so matches nothing.
    pub too_long: bool,
}

impl Request {
    pub fn new(raw: &str, language: Language, clock: Clock) -> Self {
        let too_long = raw.len() > MAX_TEXT_CHARS && raw.chars().nth(MAX_TEXT_CHARS).is_some();
        let text = Text::new(if too_long { "" } else { raw });
        Self {
            margins: Margins::of(&text, language),
            text,
            language,
            clock,
            too_long,
        }
    }

    pub fn cursor(&self, at: usize) -> Cursor<'_> {
        Cursor {
            text: &self.text,
            language: self.language,
            at,
        }
    }

    pub fn core(&self) -> Range<usize> {
        self.margins.core()
    }

    pub fn slot_span(&self, name: &str, span: Range<usize>) -> SlotSpan {
        let Range { start, end } = self.text.characters(span.clone());
        SlotSpan {
            name: name.to_owned(),
            text: self.text.typed(span).to_owned(),
            start,
            end,
        }
    }
}
