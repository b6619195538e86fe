//! A time of day.

use chrono::{NaiveTime, TimeDelta};

use super::{Clock, date, duration, number};
use crate::Language;
use crate::text::{Class, Cursor};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Am,
    Pm,
    Morning,
    Afternoon,
    Evening,
    Night,
}

const MERIDIEMS: [(&str, Part); 2] = [("am|a . m|a m", Part::Am), ("pm|p . m|p m", Part::Pm)];
const PARTS: [(&str, &str, Part); 4] = [
    ("matin|matinee|avant midi", "morning", Part::Morning),
    ("apres midi|aprem", "afternoon", Part::Afternoon),
    ("soir|soiree", "evening|tonight", Part::Evening),
    ("nuit", "night", Part::Night),
];

/// A time as it was said, before the part of the day is known.
struct Dial {
    hour: u32,
    /// Negative in "huit heures moins dix".
    seconds: i64,
    form: Form,
}

#[derive(PartialEq, Eq)]
enum Form {
    /// "midi", `08:30`, `18h`.
    Certain,
    /// `8h30`, which in French is on the 24-hour clock unless the text speaks of the evening.
    Usual,
    /// "eight", or `8:30` in English.
    NeedsPart,
}

pub(crate) fn read(cursor: &mut Cursor<'_>, clock: Clock) -> Option<NaiveTime> {
    if cursor.say("dans", "in") {
        let later =
            (clock.now + duration::read(cursor)?.within_a_day()?).with_timezone(&clock.timezone);
        let time = chrono::Timelike::with_nanosecond(&later.time(), 0);
        // A time alone cannot say that midnight was crossed.
        return time.filter(|_| later.date_naive() == clock.local().date());
    }
    let start = *cursor;
    let dial = cursor
        .attempt(minutes_first)
        .or_else(|| hour_first(cursor))?;
    let hour = match (
        cursor
            .attempt(part_after)
            .or_else(|| part_before(start))
            .or_else(|| part_of_day_named_next(*cursor, clock)),
        &dial.form,
    ) {
        (Some(part), Form::Certain) if dial.hour == 0 => {
            matches!(part, Part::Am | Part::Morning | Part::Evening | Part::Night).then_some(0)?
        }
        (Some(part), _) => on_24_hours(dial.hour, part)?,
        (None, Form::Certain) => dial.hour,
        (None, Form::Usual) if dial.hour > 12 || !speaks_of_late_hours(start) => dial.hour,
        (None, _) => return None,
    };
    Some(NaiveTime::from_hms_opt(hour, 0, 0)? + TimeDelta::seconds(dial.seconds))
}

/// "half past six", "ten to eight".
fn minutes_first(cursor: &mut Cursor<'_>) -> Option<Dial> {
    let minutes = cursor
        .look_up(&[("", "half", 30), ("", "a quarter|quarter", 15)])
        .or_else(|| {
            // "9 to 11" is a span, so only the usual spoken minutes count.
            let spoken = cursor.is(Class::Word);
            let minutes = number::small(cursor).filter(|minutes| *minutes < 30)?;
            (cursor.say("", "minutes") || cursor.sees("", "past") || spoken && minutes % 5 == 0)
                .then_some(minutes)
        })?;
    let sign = cursor.look_up(&[("", "past|after", 1), ("", "to", -1)])?;
    let (hour, form) = match named_hour(cursor) {
        Some(hour) => (hour, Form::Certain),
        None => (number::small(cursor)?, Form::NeedsPart),
    };
    Some(Dial {
        hour,
        seconds: sign * i64::from(minutes) * 60,
        form,
    })
}

fn hour_first(cursor: &mut Cursor<'_>) -> Option<Dial> {
    if let Some(hour) = named_hour(cursor) {
        return Some(Dial {
            hour,
            seconds: minutes_after(cursor)? * 60,
            form: Form::Certain,
        });
    }
    if let Some((hour, minutes)) = cursor
        .word()
        .split_once('.')
        .filter(|(_, minutes)| minutes.len() == 2)
    {
        cursor.at += 1;
        let minutes: i64 = minutes.parse().ok().filter(|minutes| *minutes < 60)?;
        return Some(Dial {
            hour: hour.parse().ok()?,
            seconds: minutes * 60,
            form: Form::NeedsPart,
        });
    }
    let padded = cursor.word().starts_with('0');
    let hour = number::small(cursor)?;
    let sixtieths = |cursor: &mut Cursor<'_>| {
        (cursor.is_glued() && cursor.eat(":"))
            .then(|| cursor.digits(2..=2))
            .flatten()
            .filter(|count| *count < 60)
            .map(i64::from)
    };
    if cursor.is_glued() && cursor.word() == ":" && cursor.text.is_glued(cursor.at + 1) {
        let (minutes, seconds) = (sixtieths(cursor)?, cursor.attempt(sixtieths));
        let form = match cursor.language {
            _ if padded || hour >= 12 || seconds.is_some() => Form::Certain,
            Language::English => Form::NeedsPart,
            _ => Form::Usual,
        };
        return Some(Dial {
            hour,
            seconds: minutes * 60 + seconds.unwrap_or(0),
            form,
        });
    }
    let marked = cursor.eat("h") || cursor.say("heures|heure", "");
    let seconds = if cursor.say("", "o'clock|oclock") {
        if hour > 12 {
            return Some(Dial {
                hour,
                seconds: 0,
                form: Form::Certain,
            });
        }
        0
    } else {
        minutes_after(cursor)? * 60
    };
    Some(Dial {
        hour,
        seconds,
        form: if marked { Form::Usual } else { Form::NeedsPart },
    })
}

fn named_hour(cursor: &mut Cursor<'_>) -> Option<u32> {
    // The "midi" of "après-midi" is not noon.
    if cursor.follows("apres|avant", "")
        && cursor.text.tokens.get(cursor.at)?.gap == crate::text::Gap::Hyphen
    {
        return None;
    }
    cursor.look_up(&[
        ("midi", "noon|midday|12 noon|twelve noon", 12),
        ("minuit", "midnight|12 midnight", 0),
    ])
}

/// The minutes that follow an hour: 0 if there are none, `None` if they are impossible.
fn minutes_after(cursor: &mut Cursor<'_>) -> Option<i64> {
    let fractions = [
        ("et demie|et demi", "", 30),
        ("et quart|un quart", "", 15),
        ("moins le quart|moins quart", "", -15),
        ("trois quarts", "", 45),
        ("pile", "", 0),
    ];
    if let Some(minutes) = cursor.look_up(&fractions) {
        return Some(minutes);
    }
    let counted = cursor.attempt(|cursor| {
        let sign = if cursor.say("moins", "") { -1 } else { 1 };
        let joined = cursor.say("et", "");
        cursor.say("", "oh");
        let minutes = number::sixtieths(cursor)?;
        let named = cursor.say("minutes|minute|min|mn", "");
        (named || !joined).then_some(sign * i64::from(minutes))
    });
    Some(counted.unwrap_or(0)).filter(|minutes| minutes.abs() < 60)
}

fn part_after(cursor: &mut Cursor<'_>) -> Option<Part> {
    if let Some((_, part)) = MERIDIEMS
        .iter()
        .find(|(spellings, _)| cursor.eat(spellings))
    {
        // The last point of "p.m."
        if cursor.at > 1 && cursor.text.word(cursor.at - 2) == "." {
            cursor.eat(".");
        }
        return Some(*part);
    }
    cursor.say("du|de l'|de la|d'|l'|le", "in the|at");
    (!cursor.sees("", "tonight")).then(|| cursor.look_up(&PARTS))?
}

/// The part of the day in "8h demain soir", which is left in place for a date to take.
fn part_of_day_named_next(mut cursor: Cursor<'_>, clock: Clock) -> Option<Part> {
    if !cursor.say("ce|cet|cette", "this") && !cursor.sees("", "tonight") {
        date::read(&mut cursor, clock.local().date(), false)?;
    }
    cursor.look_up(&PARTS)
}

/// Steps over the "ce soir" of "8h ce soir".
pub(super) fn skip_part_of_today(cursor: &mut Cursor<'_>) -> bool {
    cursor.say(
        "ce matin|cet apres midi|cette apres midi|ce soir",
        "this morning|this afternoon|this evening|tonight",
    )
}

/// The part of the day in "ce soir à 8h".
fn part_before(time: Cursor<'_>) -> Option<Part> {
    let end = time.at - usize::from(time.follows("a|vers", "at|around"));
    (end.saturating_sub(2)..end).find_map(|start| {
        let mut cursor = time.moved_to(start);
        cursor.look_up(&PARTS).filter(|_| cursor.at == end)
    })
}

fn speaks_of_late_hours(cursor: Cursor<'_>) -> bool {
    const REACH: usize = 24;
    (cursor.at.saturating_sub(REACH)..cursor.text.len().min(cursor.at + REACH)).any(|at| {
        cursor
            .moved_to(at)
            .sees("soir|soiree|apres midi|aprem", "evening|tonight|afternoon")
    })
}

fn on_24_hours(hour: u32, part: Part) -> Option<u32> {
    match (part, hour) {
        (Part::Am, 12) => Some(0),
        (Part::Am | Part::Morning, 0..=11) | (Part::Night, 0..=5) => Some(hour),
        (Part::Pm, 1..=11)
        | (Part::Afternoon, 1..=7)
        | (Part::Evening, 1..=11)
        | (Part::Night, 7..=11) => Some(hour + 12),
        (Part::Pm | Part::Afternoon, 12..=23) | (Part::Evening | Part::Night, 13..=23) => {
            Some(hour)
        }
        _ => None,
    }
}
