//! Finds the values in a sentence, and the properties that could take each.

use std::ops::Range;

use serde_json::Value;

use crate::request::Request;
use crate::schema::Property;
use crate::text::{Class, Cursor};
use crate::values::{Clock, Kind, date, number, time};

/// In French and in English, the words that scale the number before them, as in "10 k€". Only a
/// property that lists one among its units can take such a number.
const SCALES: (&str, &str) = (
    "k|m|md|mds|mrd|keur|millier|milliers|centaine|centaines|dizaine|dizaines|douzaine|douzaines|centime|centimes|ct|cts",
    "k|m|mn|b|bn|grand|dozen|dozens|cent|cents|pence|p",
);

pub(super) struct Mention<'p> {
    pub span: Range<usize>,
    pub sense: Sense<'p>,
}

pub(super) enum Sense<'p> {
    /// What the words would be for each property that can take them.
    Value(Vec<(&'p Property, Value)>),
    /// The rest are things that no property takes.
    Number,
    /// Digits that could mean two values, or none.
    UnreadableNumber,
    /// "un", "une" or "one", which is seldom a number.
    One,
    /// A day or a period.
    Date,
    Time,
}

/// Whether a token is part of some property's value.
pub(super) fn is_a_value(mentions: &[Mention<'_>], at: usize) -> bool {
    let holds = |mention: &Mention<'_>| {
        matches!(mention.sense, Sense::Value(_)) && mention.span.contains(&at)
    };
    mentions.iter().any(holds)
}

/// Reads from left to right, taking the longest thing that starts at each token.
pub(super) fn find<'p>(request: &Request, properties: &'p [Property]) -> Vec<Mention<'p>> {
    let mut mentions = Vec::new();
    let mut at = 0;
    while at < request.text.len() {
        let cursor = request.cursor(at);
        let claims = claims(cursor, request, properties);
        let claimed_end = claims.iter().map(|claim| claim.end).max();
        let stray = stray(cursor, request.clock).filter(|(end, _)| Some(*end) > claimed_end);
        let owned = claimed_end.map(|end| {
            let longest = claims.into_iter().filter(|claim| claim.end == end);
            (
                end,
                Sense::Value(longest.map(|claim| (claim.property, claim.value)).collect()),
            )
        });
        match stray.or(owned) {
            Some((end, sense)) => {
                mentions.push(Mention {
                    span: at..end,
                    sense,
                });
                at = end;
            }
            None => at += 1,
        }
    }
    mentions
}

struct Claim<'p> {
    property: &'p Property,
    value: Value,
    /// Past the unit, if one follows.
    end: usize,
}

fn claims<'p>(cursor: Cursor<'_>, request: &Request, properties: &'p [Property]) -> Vec<Claim<'p>> {
    let (mut with_unit, mut plain, mut lacking_unit) = (Vec::new(), Vec::new(), Vec::new());
    // The 3 of "mp3" is no value.
    if cursor.text.splits_word(cursor.at) {
        return plain;
    }
    for property in properties {
        let mut readings = match &property.kind {
            Kind::Choice(choices) => choices.read_listed(cursor, false),
            kind => kind.read(cursor, request.clock, false),
        };
        if matches!(property.kind, Kind::Time) {
            // The "tonight" of "8 tonight" is also a date, which must not go unnoticed.
            readings.truncate(1);
        }
        if matches!(property.kind, Kind::Shaped { .. }) {
            // With no pattern to say where it ends, such a value is one run of characters.
            let is_one_run = |end: usize| !cursor.text.typed(cursor.at..end).contains(' ');
            readings.retain(|(end, _)| *end <= request.margins.free.end && is_one_run(*end));
        }
        for (end, value) in readings {
            let is_number = value.is_number() && !number::readings(cursor).is_empty();
            match is_number.then(|| property.unit_end(cursor, end)).flatten() {
                Some(end) => with_unit.push(Claim {
                    property,
                    value,
                    end,
                }),
                None if is_number && is_one(cursor, end) => {}
                None if !is_number || property.units.is_empty() => plain.push(Claim {
                    property,
                    value,
                    end,
                }),
                // "TVA sur 80": with nothing after it, the number cannot be in some other unit.
                None if end >= request.core().end => lacking_unit.push(Claim {
                    property,
                    value,
                    end,
                }),
                None => {}
            }
        }
    }
    if !with_unit.is_empty() {
        plain.retain(|claim| !claim.value.is_number());
        plain.append(&mut with_unit);
    }
    if plain.is_empty() {
        lacking_unit
    } else {
        plain
    }
}

fn is_one(cursor: Cursor<'_>, end: usize) -> bool {
    end == cursor.at + 1 && cursor.sees("un|une", "one")
}

/// The number, date or time that starts here, whatever the tool's properties are.
fn stray<'p>(start: Cursor<'_>, clock: Clock) -> Option<(usize, Sense<'p>)> {
    let end_of = |parser: &dyn Fn(&mut Cursor<'_>) -> bool| {
        let mut cursor = start;
        parser(&mut cursor).then_some(cursor.at)
    };
    let number = match number::readings(start).pop() {
        Some((end, _)) if is_one(start, end) => Some((end, Sense::One)),
        Some((end, _)) if start.moved_to(end).sees(SCALES.0, SCALES.1) => {
            Some((end + 1, Sense::UnreadableNumber))
        }
        Some((end, _)) => Some((end, Sense::Number)),
        None => start
            .is(Class::Digits)
            .then_some((start.at + 1, Sense::UnreadableNumber)),
    };
    let found = [
        end_of(&date::skip_period).map(|end| (end, Sense::Date)),
        end_of(&|cursor| date::read(cursor, clock.local().date(), false).is_some())
            .map(|end| (end, Sense::Date)),
        end_of(&|cursor| time::read(cursor, clock).is_some()).map(|end| (end, Sense::Time)),
        number,
    ];
    found.into_iter().flatten().max_by_key(|(end, _)| *end)
}
