//! Numbers, in digits or in words.

use std::borrow::Cow;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::Value;
use smallvec::SmallVec;
use text2num::LangInterpreter;
use text2num::digit_string::DigitString;
use text2num::error::Error;

use crate::Language;
use crate::text::{Class, Cursor, Gap};

/// As many digits as a JSON number keeps exactly everywhere.
const MOST_DIGITS: usize = 15;

/// The number at the cursor. "2 millions" also reads as 2, for a pattern that names the scale; the
/// longest reading comes last.
pub(crate) fn readings(mut cursor: Cursor<'_>) -> SmallVec<[(usize, Decimal); 2]> {
    let mut readings = SmallVec::new();
    let sign = if is_negative(&mut cursor) {
        Decimal::NEGATIVE_ONE
    } else {
        Decimal::ONE
    };
    let Some(number) = unsigned(&mut cursor) else {
        return readings;
    };
    readings.push((cursor.at, number * sign));
    let scales = [
        ("mille", "thousand", 1_000),
        ("million|millions", "million", 1_000_000),
        ("milliard|milliards", "billion", 1_000_000_000),
    ];
    let scaled = match cursor.look_up(&scales) {
        Some(scale) => number.checked_mul(Decimal::from(scale)),
        // The half of "un million et demi" is not 0.5.
        None if !(number / Decimal::ONE_HUNDRED).is_integer() && number.is_integer() => cursor
            .say("et demi|et demie", "and a half")
            .then(|| number.checked_add(Decimal::new(5, 1)))
            .flatten(),
        None => None,
    };
    readings.extend(scaled.map(|number| (cursor.at, number * sign)));
    readings
}

/// `None` if JSON would round the number.
pub(crate) fn to_json(number: Decimal) -> Option<Value> {
    let number = number.normalize();
    if number.is_integer() {
        return number.to_i64().map(Value::from);
    }
    let fits = number.mantissa().unsigned_abs() < 10_u128.pow(MOST_DIGITS as u32);
    number
        .to_string()
        .parse::<f64>()
        .ok()
        .filter(|_| fits)
        .map(Value::from)
}

fn is_negative(cursor: &mut Cursor<'_>) -> bool {
    let Cursor { text, at, .. } = *cursor;
    let after_number = cursor.is_glued() && text.is(at - 1, Class::Digits);
    if text.is_glued(at + 1) && !after_number && cursor.eat("-|+") {
        return text.word(at) == "-";
    }
    cursor.say("moins", "minus|negative")
}

pub(super) fn unsigned(cursor: &mut Cursor<'_>) -> Option<Decimal> {
    if cursor.is(Class::Digits) {
        return cursor.attempt(in_digits);
    }
    if cursor.word() == "." && !cursor.is_glued() && cursor.text.is_glued(cursor.at + 1) {
        return cursor.attempt(|cursor| {
            cursor.at += 1;
            let decimals = cursor.word().len() as u32;
            cursor
                .digits(1..=9)
                .map(|digits| Decimal::new(digits.into(), decimals))
        });
    }
    let whole = spelled(cursor, false)?;
    let with_decimals = cursor.attempt(|cursor| {
        cursor.say("virgule", "point").then_some(())?;
        let mut decimals = String::new();
        while decimals.len() < MOST_DIGITS
            && let Some(digits) = spelled(cursor, false)
        {
            decimals.push_str(&digits);
        }
        (!decimals.is_empty()).then(|| format!("{whole}.{decimals}"))
    });
    Decimal::from_str_exact(&with_decimals.unwrap_or(whole)).ok()
}

/// A small whole number, such as an hour or a day.
pub(super) fn small(cursor: &mut Cursor<'_>) -> Option<u32> {
    cursor
        .digits(1..=2)
        .or_else(|| cursor.attempt(|cursor| spelled(cursor, false)?.parse().ok()))
}

/// The minutes after an hour, unless the number counts something else, as in "midi deux places".
pub(super) fn sixtieths(cursor: &mut Cursor<'_>) -> Option<u32> {
    let start = *cursor;
    cursor.attempt(|cursor| {
        let count = small(cursor)?;
        let next = cursor.word();
        let counts_things = start.sees("un|une", "")
            || next.len() > 3
                && next.ends_with(['s', 'x'])
                && !cursor.sees("dans|vers|sans|sous|puis|apres|tous|mais|alors", "this")
                && cursor.courtesy_end().is_none();
        let is_named = cursor.sees("minutes|minute", "minutes|minute");
        (start.is_glued() || is_named || !counts_things).then_some(count)
    })
}

/// "1er", "22nd", "premier", "twenty-second".
pub(super) fn ordinal(cursor: &mut Cursor<'_>) -> Option<u32> {
    let in_digits = cursor.attempt(|cursor| {
        let rank = cursor.digits(1..=2)?;
        (cursor.is_glued() && cursor.say("er|ere|e|eme|ieme", "st|nd|rd|th")).then_some(rank)
    });
    in_digits.or_else(|| cursor.attempt(|cursor| spelled(cursor, true)?.parse().ok()))
}

fn in_digits(cursor: &mut Cursor<'_>) -> Option<Decimal> {
    let first = cursor.word();
    cursor.at += 1;
    if !leads_groups(first) || next_group(*cursor).is_none() {
        return Decimal::from_str_exact(&with_plain_separators(first, cursor.language)?).ok();
    }
    let mut digits = first.to_owned();
    while !digits.contains('.')
        && let Some(group) = next_group(*cursor)
    {
        digits.push_str(&cursor.text.word(group).replace(',', "."));
        cursor.at = group + 1;
    }
    Decimal::from_str_exact(&digits).ok()
}

/// The token that carries on a number after a space or a Swiss apostrophe, as in `1 234,50`.
fn next_group(Cursor { text, at, .. }: Cursor<'_>) -> Option<usize> {
    let swiss = text.word(at) == "'" && text.is_glued(at) && text.is_glued(at + 1);
    let group = at + usize::from(swiss);
    let token = text.tokens.get(group)?;
    let three_digits = text.word(group).split(['.', ',']).next()?.len() == 3;
    (token.class == Class::Digits && three_digits && (swiss || token.gap == Gap::Space))
        .then_some(group)
}

fn leads_groups(digits: &str) -> bool {
    digits.len() <= 3 && !digits.starts_with('0') && !digits.contains(['.', ','])
}

/// Drops the separators of thousands, and writes the decimal one as a point.
fn with_plain_separators(token: &str, language: Language) -> Option<Cow<'_, str>> {
    let Some(last) = token.rfind(['.', ',']) else {
        return Some(token.into());
    };
    let (whole, separator, tail) = (
        &token[..last],
        char::from(token.as_bytes()[last]),
        &token[last + 1..],
    );
    let ungrouped = |digits: &str, separator: char| {
        let mut groups = digits.split(separator);
        let sound = groups.next().is_some_and(leads_groups)
            && groups.all(|group| group.len() == 3 && !group.contains(['.', ',']));
        sound.then(|| digits.replace(separator, ""))
    };
    let other = if separator == '.' { ',' } else { '.' };
    let plain = if whole.contains(other) {
        format!("{}.{tail}", ungrouped(whole, other)?)
    } else {
        match (language, separator, ungrouped(token, separator)) {
            (_, _, thousands) if whole.contains(separator) => thousands?,
            (Language::English, ',', thousands) => thousands?,
            (Language::English, '.', _) | (Language::French, ',', _) | (_, _, None) => {
                format!("{whole}.{tail}")
            }
            // `1.234` in French is 1234 to some and 1,234 to others.
            (_, _, Some(_)) => return None,
        }
    };
    Some(plain.into())
}

/// The digits of the longest number in words at the cursor.
fn spelled(cursor: &mut Cursor<'_>, ordinal: bool) -> Option<String> {
    let interpreter = match cursor.language {
        _ if !cursor.is(Class::Word) => return None,
        Language::French => text2num::Language::french(),
        Language::English => text2num::Language::english(),
        Language::Other => return None,
    };
    let mut ahead = *cursor;
    if ahead.sees("", "a hundred|a thousand|a million") {
        ahead.at += 1;
    }
    let mut digits = DigitString::new();
    let mut longest = None;
    while digits.len() <= MOST_DIGITS && !digits.is_ordinal() && ahead.at < cursor.at + 32 {
        // Only "un" and "onze" follow "et" inside a French number.
        if ahead.sees("et", "") && !ahead.sees("et un|et une|et unieme|et onze|et onzieme", "") {
            break;
        }
        // "twenty and five" is two numbers.
        if ahead.sees("", "and") && !ahead.follows("", "hundred|thousand|million|billion") {
            break;
        }
        // "hundreds" is no number, nor is the letter that can stand for zero.
        if ahead.sees(
            "uns|unes",
            "o|ones|tens|hundreds|thousands|millions|billions",
        ) {
            break;
        }
        let word = match (cursor.language, ahead.word()) {
            (Language::French, "zero") => "zéro".into(),
            (Language::French, word) if word.ends_with("ieme") => {
                word.replace("ieme", "ième").into()
            }
            (_, word) => Cow::from(word),
        };
        ahead.at += 1;
        match interpreter.apply(&word, &mut digits) {
            Ok(()) if digits.is_ordinal() == ordinal => {
                longest = Some((ahead.at, digits.to_string()))
            }
            Ok(()) | Err(Error::Incomplete) => {}
            Err(_) => break,
        }
    }
    let (end, digits) = longest?;
    cursor.at = end;
    Some(digits)
}
