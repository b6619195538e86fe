//! Reads typed values from a text. Rules and the example stage share these parsers.
//!
//! Each parser takes all that it can, and gives nothing for a spelling that could mean two values.

mod choice;
pub(crate) mod date;
mod duration;
pub(crate) mod number;
pub(crate) mod time;

use chrono::{DateTime, NaiveDateTime, Utc};
use chrono_tz::Tz;
use jsonschema::Validator;
use serde_json::Value;
use smallvec::SmallVec;

use crate::text::{Class, Cursor, Gap};
pub(crate) use choice::{Choices, Phrase};

/// The moment that relative dates are counted from, in the theme's time zone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub now: DateTime<Utc>,
    pub timezone: Tz,
}

impl Clock {
    pub fn local(self) -> NaiveDateTime {
        self.now.with_timezone(&self.timezone).naive_local()
    }
}

/// How a property's value is read.
#[derive(Debug)]
pub(crate) enum Kind {
    Number,
    Integer,
    /// An enum or a boolean.
    Choice(Choices),
    Date {
        past: bool,
    },
    Time,
    Duration,
    Email,
    /// A string that must fit a regular expression.
    Shaped {
        shape: Box<Validator>,
        /// It looks around or refers back, which can make each try slow.
        backtracks: bool,
    },
    FreeText,
    /// A list or an object, which no slot can hold.
    Structured,
}

/// A value, and the token at which its spelling ends.
pub(crate) type Readings = SmallVec<[(usize, Value); 2]>;

/// The most tokens in a string that must fit a regular expression.
const LONGEST_SHAPE: usize = 32;
const LONGEST_SHAPE_BYTES: usize = 256;

impl Kind {
    /// The values whose spelling starts at the cursor. Free text is the matcher's business.
    pub fn read(&self, start: Cursor<'_>, clock: Clock, exact: bool) -> Readings {
        let mut cursor = start;
        let mut readings = Readings::new();
        let value = match self {
            Self::Number | Self::Integer => {
                let numbers = number::readings(start).into_iter();
                let fitting = numbers
                    .filter(|(_, number)| matches!(self, Self::Number) || number.is_integer());
                return fitting
                    .filter_map(|(end, number)| Some((end, number::to_json(number)?)))
                    .collect();
            }
            Self::Choice(choices) => return choices.read(start, exact),
            Self::Shaped { shape, .. } => return shaped(shape, start),
            Self::Date { past } => {
                let date = date::read(&mut cursor, clock.local().date(), *past)
                    .map(|date| date.to_string());
                let bare_end = cursor.at;
                if let Some(date) = &date
                    && date::skip_part_of_day(&mut cursor)
                {
                    readings.push((bare_end, date.as_str().into()));
                }
                date
            }
            Self::Time => {
                let time = time::read(&mut cursor, clock).map(|time| time.to_string());
                let bare_end = cursor.at;
                if let Some(time) = &time
                    && time::skip_part_of_today(&mut cursor)
                {
                    readings.push((bare_end, time.as_str().into()));
                }
                time
            }
            Self::Duration => duration::read(&mut cursor).map(|duration| duration.to_string()),
            Self::Email => email(&mut cursor),
            Self::FreeText | Self::Structured => None,
        };
        readings.extend(value.map(|value| (cursor.at, Value::String(value))));
        readings
    }

    /// What one [`read`](Self::read) may cost, in comparisons of two words.
    pub fn cost(&self) -> usize {
        match self {
            Self::Shaped { backtracks, .. } => LONGEST_SHAPE * if *backtracks { 512 } else { 8 },
            Self::Choice(choices) => 4 + choices.most_sharing_a_start(),
            _ => 32,
        }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Number | Self::Integer)
    }

    pub fn is_temporal(&self) -> bool {
        matches!(self, Self::Date { .. } | Self::Time | Self::Duration)
    }

    pub fn describe(&self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Integer => "a whole number",
            Self::Choice(_) => "one of its listed values",
            Self::Date { .. } => "a date",
            Self::Time => "a time",
            Self::Duration => "a duration",
            Self::Email => "an email address",
            Self::Shaped { .. } => "a text that fits its `pattern`",
            Self::FreeText => "free text",
            Self::Structured => "a list or an object",
        }
    }
}

fn shaped(shape: &Validator, Cursor { text, at, .. }: Cursor<'_>) -> Readings {
    if text.splits_word(at) {
        return Readings::new();
    }
    (at + 1..=text.len().min(at + LONGEST_SHAPE))
        .take_while(|&end| text.typed(at..end).len() <= LONGEST_SHAPE_BYTES)
        .filter(|&end| !text.splits_word(end))
        .map(|end| (end, Value::from(text.typed(at..end))))
        .filter(|(_, value)| shape.is_valid(value))
        .collect()
}

fn email(cursor: &mut Cursor<'_>) -> Option<String> {
    const MOST_TOKENS: usize = 64;
    let Cursor {
        text, at: start, ..
    } = *cursor;
    let belongs = |at| {
        !text.is(at, Class::Symbol) || matches!(text.word(at), "." | "_" | "+" | "-" | "%" | "@")
    };
    let continues = |at: usize| {
        text.tokens
            .get(at)
            .is_some_and(|token| token.gap != Gap::Space)
    };
    if start >= text.len() || !belongs(start) || continues(start) && belongs(start - 1) {
        return None;
    }
    // The end of "o'brien@…" is someone else's address, where "d'anne@…" is Anne's.
    let after_apostrophe = continues(start) && text.word(start - 1) == "'" && continues(start - 1);
    if after_apostrophe && !cursor.moved_to(start - 2).sees("d'|l'|qu'", "") {
        return None;
    }
    let mut end = (start + 1..start + MOST_TOKENS).find(|&at| !continues(at) || !belongs(at))?;
    while end > start && text.is(end - 1, Class::Symbol) {
        end -= 1;
    }
    let address = text.typed(start..end);
    let (name, domain) = address.split_once('@')?;
    cursor.at = end;
    (!name.is_empty() && domain.contains('.') && !domain.contains('@')).then(|| address.to_owned())
}
