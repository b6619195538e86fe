//! One calendar day. A span ("cette semaine", "in March") is not one.

mod digits;
mod words;

use chrono::{Datelike, Months, NaiveDate, TimeDelta};
use rust_decimal::prelude::ToPrimitive;

use super::number;
use crate::Language;
use crate::text::{Class, Cursor};
use digits::{numeric, numeric_parts};
use words::{MONTHS, NAMED_DAYS, NEAR_MONTHS, NEAR_YEARS, SHORT_WEEKDAYS, SIDES, WEEKDAYS, WEEKS};

/// Where a date that leaves something out is looked for: from today on, or back from it.
#[derive(Clone, Copy)]
struct Search {
    today: NaiveDate,
    direction: i64,
}

pub(crate) fn read(cursor: &mut Cursor<'_>, today: NaiveDate, past: bool) -> Option<NaiveDate> {
    let search = Search {
        today,
        direction: if past { -1 } else { 1 },
    };
    if let Some(days) = cursor.look_up(&NAMED_DAYS) {
        let date = add_days(today, days)?;
        return cursor
            .look_up(&WEEKDAYS)
            .is_none_or(|weekday| weekday == date.weekday())
            .then_some(date);
    }
    let date = cursor
        .attempt(|cursor| counted(cursor, today))
        .or_else(|| cursor.attempt(|cursor| with_weekday(cursor, search)))
        .or_else(|| cursor.attempt(|cursor| calendar(cursor, search, false)))?;
    (1000..=9999).contains(&date.year()).then_some(date)
}

/// Steps over the "soir" of "demain soir".
pub(super) fn skip_part_of_day(cursor: &mut Cursor<'_>) -> bool {
    cursor.say("matin|apres midi|soir", "morning|afternoon|evening|night")
}

/// Steps over words that speak of a day or a period, whether or not they make one date.
pub(crate) fn skip_period(cursor: &mut Cursor<'_>) -> bool {
    let qualified = |cursor: &mut Cursor<'_>| {
        let before = cursor.say(
            "ce|cet|cette|prochain|prochaine|dernier|derniere|chaque",
            "this|next|last|past|every",
        );
        let period = cursor.say(
            "semaine|week end|weekend|mois|trimestre|annee|an|nuit",
            "weekend|week|month|quarter|year|night",
        );
        let after = cursor.say("prochain|prochaine|dernier|derniere|passe|passee", "");
        (period && (before || after)).then_some(())
    };
    // These are months only beside a day.
    let common_word = cursor.sees("sept", "may|mar|jan");
    cursor.attempt(qualified).is_some()
        || cursor.look_up(&WEEKDAYS).is_some()
        || !common_word && cursor.look_up(&MONTHS).is_some()
}

/// "dans trois jours", "two weeks ago".
fn counted(cursor: &mut Cursor<'_>, today: NaiveDate) -> Option<NaiveDate> {
    let before = cursor.look_up(&[("dans", "in", 1), ("il y a", "", -1)]);
    let count = match number::unsigned(cursor) {
        Some(count) => count.to_u16().filter(|_| count.is_integer())?.into(),
        None => cursor.say("", "a").then_some(1)?,
    };
    let (days, months): (i64, i64) = cursor.look_up(&[
        ("jours|jour", "days|day", (1, 0)),
        ("semaines|semaine", "weeks|week", (7, 0)),
        ("mois", "months|month", (0, 1)),
        ("ans|an", "years|year", (0, 12)),
    ])?;
    let after = [
        (
            "a partir d'aujourd'hui|a partir de maintenant",
            "from now|from today",
            1,
        ),
        ("", "ago", -1),
    ];
    let count: i64 = count * before.or_else(|| cursor.look_up(&after))?;
    add_days(add_months(today, count * months)?, count * days)
}

fn with_weekday(cursor: &mut Cursor<'_>, search: Search) -> Option<NaiveDate> {
    let week = cursor.look_up(&WEEKS);
    cursor.say("le", "on");
    let this = cursor.say("ce", "this coming|this");
    let side = cursor.look_up(&SIDES);
    let short = |cursor: &mut Cursor<'_>| {
        let weekday = cursor.look_up(&SHORT_WEEKDAYS)?;
        cursor.eat(".");
        cursor.eat(",");
        starts_calendar_date(*cursor).then_some(weekday)
    };
    let weekday = cursor.look_up(&WEEKDAYS).or_else(|| short(cursor))?;

    let mut ahead = *cursor;
    ahead.eat(",");
    if starts_calendar_date(ahead) {
        *cursor = ahead;
        return calendar(cursor, search, true).filter(|date| date.weekday() == weekday);
    }
    let today = search.today;
    let in_week = |week: i64| {
        let offset = i64::from(weekday.num_days_from_monday())
            - i64::from(today.weekday().num_days_from_monday());
        add_days(today, 7 * week + offset)
    };
    let week_after = |cursor: &mut Cursor<'_>| {
        cursor.say("de", "of");
        cursor.look_up(&WEEKS)
    };
    if let Some(week) = week.or_else(|| cursor.attempt(week_after)) {
        return in_week(week);
    }
    let french = cursor.language == Language::French;
    let side = side.or_else(|| french.then(|| cursor.look_up(&SIDES)).flatten());
    let direction = side.unwrap_or(search.direction);
    let date = (1..=7)
        .filter_map(|days| add_days(today, days * direction))
        .find(|date| date.weekday() == weekday)?;
    match side {
        // Said on a Monday, "next Friday" is this week's to some and next week's to others.
        Some(_) => (french || Some(date) != in_week(0)).then_some(date),
        // Said on a Friday, "this Friday" is today, and a bare "Friday" is a week away.
        None if this && weekday == today.weekday() => Some(today),
        None => Some(date),
    }
}

/// Whether what follows a weekday is its date, rather than an hour or a quantity.
fn starts_calendar_date(mut cursor: Cursor<'_>) -> bool {
    cursor.say("le", "the");
    if numeric_parts(&mut { cursor }).is_some() {
        return true;
    }
    let month_first = cursor.language == Language::English && cursor.look_up(&MONTHS).is_some();
    day(&mut cursor).is_some_and(|(_, ordinal)| {
        let ends =
            !cursor.says_more() && cursor.word() != ":" || cursor.sees("a|de|du|vers", "of|at");
        month_first || ordinal || ends || cursor.look_up(&MONTHS).is_some()
    })
}

/// "le 3 mars 2031", "March 3rd", "04/05/2031", "the 15th".
fn calendar(cursor: &mut Cursor<'_>, search: Search, after_weekday: bool) -> Option<NaiveDate> {
    cursor.say("", "on");
    let introduced = cursor.say("le|ce", "the") || cursor.follows("le", "the") || after_weekday;
    if let Some(parts) = cursor.attempt(numeric_parts) {
        return numeric(&parts, cursor.language, search);
    }
    let english = cursor.language == Language::English;
    let month_first = english.then(|| month(cursor)).flatten();
    if month_first.is_some() {
        cursor.say("", "the");
    }
    let (day, ordinal) = day(cursor)?;
    let month_after = |cursor: &mut Cursor<'_>| {
        cursor.say("", "of");
        month(cursor)
    };
    if let Some(month) = month_first.or_else(|| cursor.attempt(month_after)) {
        return match cursor.attempt(|cursor| year(cursor, search.today)) {
            Some(year) => NaiveDate::from_ymd_opt(year, month, day),
            None => match (!english).then(|| cursor.look_up(&SIDES)).flatten() {
                // "le 3 mars dernier" is never today.
                Some(direction) => {
                    let today = add_days(search.today, direction)?;
                    Search { today, direction }.day_of_year(month, day)
                }
                None => search.day_of_year(month, day),
            },
        };
    }
    if let Some(months) = cursor.look_up(&NEAR_MONTHS) {
        return add_months(search.today, months)?.with_day(day);
    }
    // "le premier" and "the second" rank things far more often than they name a day.
    let is_rank = ordinal
        && cursor.text.is(cursor.at - 1, Class::Word)
        && !cursor.text.is_glued(cursor.at - 1)
        && cursor.says_more()
        && !cursor.sees("a", "at");
    let is_day = introduced
        && (ordinal || !english)
        && !is_rank
        && !(cursor.is_glued() && cursor.eat("h|:|/|%"));
    is_day.then(|| search.day_of_month(day)).flatten()
}

/// The day of a month, and whether it was written as an ordinal.
fn day(cursor: &mut Cursor<'_>) -> Option<(u32, bool)> {
    let ordinal = number::ordinal(cursor).map(|day| (day, true));
    ordinal
        .or_else(|| number::small(cursor).map(|day| (day, false)))
        .filter(|(day, _)| (1..=31).contains(day))
}

fn month(cursor: &mut Cursor<'_>) -> Option<u32> {
    let word = cursor.word();
    let month = cursor.look_up(&MONTHS)?;
    let (french, english, _) = MONTHS[month as usize - 1];
    let in_full = cursor.language.pick(french, english).split('|').next();
    if cursor.is_glued() && in_full != Some(word) {
        cursor.eat(".");
    }
    Some(month)
}

fn year(cursor: &mut Cursor<'_>, today: NaiveDate) -> Option<i32> {
    if let Some(years) = cursor.look_up(&NEAR_YEARS) {
        return Some(today.year() + years);
    }
    cursor.eat(",");
    let spelled = cursor.is(Class::Word);
    let year = match cursor
        .digits(4..=4)
        .or_else(|| spelled.then(|| number::small(cursor)).flatten())?
    {
        // "twenty thirty-one"
        century @ (19 | 20) if spelled => {
            century * 100 + number::small(cursor).filter(|year| (10..100).contains(year))?
        }
        year => year,
    };
    (1000..3000).contains(&year).then_some(year as i32)
}

impl Search {
    fn day_of_year(self, month: u32, day: u32) -> Option<NaiveDate> {
        // Eight years can pass between two 29ths of February.
        let years = (0..=8).map(|years| self.today.year() + years * self.direction as i32);
        self.nearest(years.filter_map(|year| NaiveDate::from_ymd_opt(year, month, day)))
    }

    fn day_of_month(self, day: u32) -> Option<NaiveDate> {
        self.nearest(
            (0..=2).filter_map(|months| {
                add_months(self.today, months * self.direction)?.with_day(day)
            }),
        )
    }

    fn nearest(self, mut dates: impl Iterator<Item = NaiveDate>) -> Option<NaiveDate> {
        dates.find(|date| (*date - self.today).num_days() * self.direction >= 0)
    }
}

fn add_days(date: NaiveDate, days: i64) -> Option<NaiveDate> {
    date.checked_add_signed(TimeDelta::try_days(days)?)
}

fn add_months(date: NaiveDate, months: i64) -> Option<NaiveDate> {
    let count = Months::new(months.unsigned_abs().try_into().ok()?);
    if months < 0 {
        date.checked_sub_months(count)
    } else {
        date.checked_add_months(count)
    }
}
