//! A length of time, written as ISO 8601.

use std::fmt;

use chrono::TimeDelta;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::number;
use crate::text::Cursor;

const DAY: u64 = 86_400;

/// Largest first. Months and days are counted apart, since their length in seconds varies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Unit {
    Year,
    Month,
    Week,
    Day,
    Hour,
    Minute,
    Second,
}

const UNITS: [(&str, &str, Unit); 7] = [
    ("heures|heure|hrs|hr", "hours|hour|hrs|hr", Unit::Hour),
    (
        "minutes|minute|mins|mn",
        "minutes|minute|mins",
        Unit::Minute,
    ),
    (
        "secondes|seconde|secs|sec",
        "seconds|second|secs|sec",
        Unit::Second,
    ),
    ("jours|jour|journees|journee|j", "days|day|d", Unit::Day),
    ("semaines|semaine", "weeks|week|wks|wk", Unit::Week),
    ("mois", "months|month", Unit::Month),
    ("ans|an|annees|annee", "years|year", Unit::Year),
];
const SYMBOLS: [(&str, Unit); 3] = [
    ("h", Unit::Hour),
    ("min|m", Unit::Minute),
    ("s", Unit::Second),
];

#[derive(Clone, Copy, Default)]
pub(super) struct Duration {
    months: u64,
    days: u64,
    seconds: u64,
}

pub(super) fn read(cursor: &mut Cursor<'_>) -> Option<Duration> {
    let (count, mut last) = term(cursor)?;
    let mut total = Duration::default().plus(count, last)?;
    while let Some((count, unit)) = cursor.attempt(|cursor| next_term(cursor, last)) {
        total = total.plus(count, unit)?;
        last = unit;
    }
    let fractions = [
        ("et demie|et demi", "and a half", 50),
        ("et quart|un quart", "and a quarter", 25),
        ("trois quarts", "", 75),
    ];
    if let Some(hundredths) = cursor.look_up(&fractions) {
        return total.plus(Decimal::new(hundredths, 2), last);
    }
    // The 30 of "1h30" or "2 minutes 30".
    let smaller = match last {
        Unit::Hour => Unit::Minute,
        Unit::Minute => Unit::Second,
        _ => return Some(total),
    };
    let bare = |cursor: &mut Cursor<'_>| {
        number::sixtieths(cursor).filter(|count| *count < 60 && unit(cursor).is_none())
    };
    match cursor.attempt(bare) {
        Some(count) => total.plus(count.into(), smaller),
        None => Some(total),
    }
}

fn next_term(cursor: &mut Cursor<'_>, last: Unit) -> Option<(Decimal, Unit)> {
    cursor.eat(",");
    cursor.say("et", "and");
    term(cursor).filter(|(_, unit)| *unit > last)
}

fn term(cursor: &mut Cursor<'_>) -> Option<(Decimal, Unit)> {
    let fractions = [
        (
            "une demi|un demi|une demie|demi|1 / 2",
            "half an|half a|a half|half|1 / 2",
            50,
        ),
        (
            "un quart d'|quart d'|1 / 4 d'",
            "a quarter of an|quarter of an|a quarter",
            25,
        ),
        (
            "trois quarts d'|trois quart d'|3 quarts d'|3 / 4 d'",
            "three quarters of an",
            75,
        ),
    ];
    let count = cursor
        .look_up(&fractions)
        .map(|hundredths| Decimal::new(hundredths, 2))
        .or_else(|| number::unsigned(cursor))
        .or_else(|| cursor.say("", "an|a").then_some(Decimal::ONE))?;
    let half = if cursor.say("", "and a half") {
        Decimal::new(5, 1)
    } else {
        Decimal::ZERO
    };
    // Half a "journée" is a morning's work to most, and twelve hours to some.
    if !count.is_integer() && cursor.sees("journee|journees", "") {
        return None;
    }
    Some((count.checked_add(half)?, unit(cursor)?))
}

fn unit(cursor: &mut Cursor<'_>) -> Option<Unit> {
    // The "s" of "s'il pleut" or of "s.v.p." is not a second.
    if cursor.text.word(cursor.at + 1) == "'" || cursor.courtesy_end().is_some() {
        return None;
    }
    cursor.look_up(&UNITS).or_else(|| {
        SYMBOLS
            .iter()
            .find(|(symbol, _)| cursor.eat(symbol))
            .map(|row| row.1)
    })
}

impl Duration {
    /// `None` if the count leaves a fraction of a month or of a second.
    fn plus(mut self, count: Decimal, unit: Unit) -> Option<Self> {
        let times = |factor: u64| {
            let product = count
                .checked_mul(factor.into())
                .filter(Decimal::is_integer)?;
            product.to_u64().filter(|product| *product < 1 << 40)
        };
        match unit {
            Unit::Year => self.months += times(12)?,
            Unit::Month => self.months += times(1)?,
            Unit::Week | Unit::Day => {
                let seconds = times(if unit == Unit::Week { 7 * DAY } else { DAY })?;
                self.days += seconds / DAY;
                self.seconds += seconds % DAY;
            }
            Unit::Hour => self.seconds += times(3_600)?,
            Unit::Minute => self.seconds += times(60)?,
            Unit::Second => self.seconds += times(1)?,
        }
        Some(self)
    }

    pub fn within_a_day(self) -> Option<TimeDelta> {
        (self.months == 0 && self.days == 0 && self.seconds < DAY)
            .then(|| TimeDelta::seconds(self.seconds as i64))
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            months,
            days,
            seconds,
        } = *self;
        if months + days + seconds == 0 {
            return f.write_str("PT0S");
        }
        let date = [(months / 12, 'Y'), (months % 12, 'M'), (days, 'D')];
        let time = [
            (seconds / 3_600, 'H'),
            (seconds / 60 % 60, 'M'),
            (seconds % 60, 'S'),
        ];
        for (mark, counts) in [("P", date), (if seconds > 0 { "T" } else { "" }, time)] {
            f.write_str(mark)?;
            for (count, unit) in counts.iter().filter(|(count, _)| *count > 0) {
                write!(f, "{count}{unit}")?;
            }
        }
        Ok(())
    }
}
