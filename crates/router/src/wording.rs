//! The way back from a request and its arguments to a pattern, for learning from what a model decided.

use std::ops::Range;

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use serde_json::Value;

use crate::request::Request;
use crate::schema::Property;
use crate::text::{Class, Gap, Margins, Text};
use crate::values::{Clock, Kind};
use crate::{Arguments, Language, Schema, literal, same_value};

/// What stays the same when a request is typed again with other case, accents or courtesy.
pub fn gist(text: &str, language: Language) -> String {
    let text = Text::new(text);
    gist_of(&text, &Margins::of(&text, language)).to_owned()
}

pub(crate) fn gist_of<'t>(text: &'t Text, margins: &Margins) -> &'t str {
    let core = margins.core();
    text.folded(if core.is_empty() { 0..text.len() } else { core })
}

/// A request with a slot wherever one of its arguments stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Wording {
    /// Takes the request, less its courtesy.
    pub pattern: String,
    /// The slots that take any text.
    pub free_slots: usize,
    /// Those, and the slots for an address or a code, whose values may identify someone.
    pub personal_slots: usize,
    /// The words of the pattern itself.
    pub literal_words: usize,
}

impl Wording {
    /// `None` unless each argument stands in the text exactly once, or is its property's default.
    /// A number must not stand beside what may be another unit than its property's.
    pub fn of(
        text: &str,
        arguments: &Arguments,
        schema: &Schema,
        language: Language,
        (now, timezone): (DateTime<Utc>, Tz),
    ) -> Option<Self> {
        let request = Request::new(text, language, Clock { now, timezone });
        let mut slots = Vec::new();
        for (name, value) in arguments.iter().filter(|(_, value)| !value.is_null()) {
            let property = schema.property(name)?;
            let is_default = property
                .default
                .as_ref()
                .is_some_and(|own| same_value(own, value));
            match &places(&request, property, value)[..] {
                [span] => slots.push((span.clone(), property)),
                [] if is_default => {}
                _ => return None,
            }
        }
        slots.sort_by_key(|(span, _)| span.start);
        let overlap = slots.windows(2).any(|two| two[0].0.end > two[1].0.start);
        let starts_slot = |at| slots.iter().any(|(span, _)| span.start == at);
        let is_in_other_unit = |(span, property): &(Range<usize>, &Property)| {
            !property.units.is_empty()
                && property
                    .unit_end(request.cursor(span.start), span.end)
                    .is_none()
                && (follows_currency(&request.text, span.start)
                    || !starts_slot(span.end) && may_be_a_unit(&request, span.end))
        };
        (!overlap && !slots.iter().any(is_in_other_unit)).then(|| Self::write(&request, &slots))
    }

    fn write(request: &Request, slots: &[(Range<usize>, &Property)]) -> Self {
        let Range { mut start, mut end } = request.core();
        for (span, _) in slots {
            (start, end) = (start.min(span.start), end.max(span.end));
        }
        let (text, mut at) = (&request.text, start);
        let (mut pattern, mut literal_words) = (String::new(), 0);
        while at < end {
            if at > start && text.tokens[at].gap != Gap::None {
                pattern.push(' ');
            }
            if let Some((span, property)) = slots.iter().find(|(span, _)| span.start == at) {
                pattern.extend(["{", &property.name, "}"]);
                at = span.end;
                continue;
            }
            pattern.push_str(&literal(&text.typed(at..at + 1).to_lowercase()));
            literal_words += usize::from(text.is(at, Class::Word));
            at += 1;
        }
        let count = |wanted: fn(&Kind) -> bool| {
            slots
                .iter()
                .filter(|(_, property)| wanted(&property.kind))
                .count()
        };
        Self {
            pattern,
            free_slots: count(|kind| matches!(kind, Kind::FreeText)),
            personal_slots: count(|kind| {
                matches!(kind, Kind::FreeText | Kind::Email | Kind::Shaped { .. })
            }),
            literal_words,
        }
    }
}

fn follows_currency(text: &Text, at: usize) -> bool {
    at > 0 && matches!(text.word(at - 1), "$" | "€" | "£" | "¥")
}

/// Units are too many to list, so anything may be one but punctuation and the words that link.
fn may_be_a_unit(request: &Request, at: usize) -> bool {
    at < request.core().end
        && !request.cursor(at).sees(
            ",|;|:|.|?|!|)|a|au|avec|chez|dans|et|le|la|les|pour|sur",
            ",|;|:|.|?|!|)|and|at|for|from|on|the|to|with",
        )
}

/// The runs of tokens that a slot would read as this value.
fn places(request: &Request, property: &Property, value: &Value) -> Vec<Range<usize>> {
    let text = &request.text;
    let free_text = value
        .as_str()
        .map(Text::new)
        .filter(|value| value.len() > 0);
    let end_from = |at| match (&property.kind, &free_text) {
        (Kind::FreeText, Some(value)) => text.phrase_end(at, value.folded(0..value.len())),
        (kind, _) => {
            let readings = kind.read(request.cursor(at), request.clock, false);
            let own = readings
                .into_iter()
                .filter(|(_, read)| same_value(read, value));
            own.map(|(end, _)| end).max()
        }
    };
    let (mut places, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let end = end_from(at).filter(|&end| !text.splits_word(at) && !text.splits_word(end));
        places.extend(end.map(|end| at..end));
        at = end.unwrap_or(at + 1);
    }
    places
}
