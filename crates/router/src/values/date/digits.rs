//! A date written in digits alone.

use chrono::{Datelike, NaiveDate};

use super::Search;
use crate::Language;
use crate::text::{Class, Cursor};

/// The two or three groups of digits of `04/05`, `2031-03-03` or `4.5.2031`.
pub(super) fn numeric_parts<'t>(cursor: &mut Cursor<'t>) -> Option<Vec<&'t str>> {
    let first = cursor.is(Class::Digits).then(|| cursor.word())?;
    cursor.at += 1;
    let mut parts: Vec<_> = first.split('.').collect();
    let separator = cursor.word();
    let text = cursor.text;
    let continues = |at| {
        text.word(at) == separator
            && text.is_glued(at)
            && text.is_glued(at + 1)
            && text.is(at + 1, Class::Digits)
    };
    while matches!(separator, "/" | "-") && parts.len() <= 3 && continues(cursor.at) {
        parts.push(text.word(cursor.at + 1));
        cursor.at += 2;
    }
    (parts.len() >= 3 || parts.len() == 2 && separator == "/" && !first.contains('.'))
        .then_some(parts)
}

pub(super) fn numeric(parts: &[&str], language: Language, search: Search) -> Option<NaiveDate> {
    let (first, second, year) = match *parts {
        [year, month, day] if year.len() == 4 => {
            return NaiveDate::from_ymd_opt(
                year.parse().ok()?,
                month.parse().ok()?,
                day.parse().ok()?,
            );
        }
        [first, second, year] => (first, second, Some(year)),
        [first, second] => (first, second, None),
        _ => return None,
    };
    let (day, month) = match (language, first.parse().ok()?, second.parse().ok()?) {
        (Language::French, day, month) => (day, month),
        (_, day, month) if day > 12 || day == month => (day, month),
        (_, month, day) if day > 12 => (day, month),
        // 04/05 is in April in Boston and in May in London.
        _ => return None,
    };
    let Some(digits) = year else {
        return search.day_of_year(month, day);
    };
    let year: i32 = digits.parse().ok()?;
    let latest = search.today.year() + if search.direction < 0 { 0 } else { 30 };
    let year = match digits.len() {
        2 => latest - (latest - year).rem_euclid(100),
        4 => year,
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, month, day)
}
