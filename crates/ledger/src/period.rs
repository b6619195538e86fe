//! Times as people write them in an address, and their place among request ids.

use chrono::{DateTime, Days, NaiveDate, NaiveDateTime, NaiveTime, Utc};
use uuid::Uuid;

use crate::LedgerError;

/// From a time, up to but not including another. Either end may be open.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Period {
    pub from: Option<DateTime<Utc>>,
    pub to: Option<DateTime<Utc>>,
}

impl Period {
    /// A date alone stands for its whole day, at either end.
    pub fn read(from: Option<&str>, to: Option<&str>) -> Result<Self, LedgerError> {
        let from = from.map(|text| read_time("from", text, 0)).transpose()?;
        let to = to.map(|text| read_time("to", text, 1)).transpose()?;
        if from.zip(to).is_some_and(|(from, to)| from > to) {
            return Err(LedgerError::Invalid("`from` is later than `to`".into()));
        }
        Ok(Self { from, to })
    }
}

fn read_time(field: &str, text: &str, days_after_date: u64) -> Result<DateTime<Utc>, LedgerError> {
    let mut text = text.trim().to_uppercase();
    if text.get(10..11) == Some(" ") {
        text.replace_range(10..11, "T");
    }
    // In a query string, the `+` of an offset reads as a space.
    let text = text.replace(' ', "+");
    let zoned = |format| DateTime::parse_from_str(&text, format).ok();
    let plain = |format| NaiveDateTime::parse_from_str(&text, format).ok();
    let day = text.parse::<NaiveDate>().ok();
    let day = day.and_then(|day| day.checked_add_days(Days::new(days_after_date)));
    let time = (zoned("%FT%T%.f%#z")
        .or(zoned("%FT%R%#z"))
        .map(|time| time.naive_utc()))
    .or(plain("%FT%T%.f"))
    .or(plain("%FT%R"))
    .or(day.map(|day| day.and_time(NaiveTime::MIN)));
    // Also refuses a year of two digits, which could be a day.
    let years = DateTime::UNIX_EPOCH.naive_utc()
        ..NaiveDate::from_yo_opt(9999, 1).unwrap_or_default().into();
    let time = time.filter(|time| years.contains(time));
    time.map(|time| time.and_utc()).ok_or_else(|| {
        LedgerError::Invalid(format!(
            "`{field}` must be a date or a time, such as 2031-03-03 or 2031-03-03T18:30:00Z"
        ))
    })
}

/// When a request began, by its id.
pub(crate) fn time_of(request_id: Uuid) -> Option<DateTime<Utc>> {
    let (seconds, nanoseconds) = request_id.get_timestamp()?.to_unix();
    DateTime::from_timestamp(seconds.try_into().ok()?, nanoseconds)
}

/// Sorts before the id of every request from this millisecond on, and after all earlier ones.
pub(crate) fn first_id_at(time: DateTime<Utc>) -> Uuid {
    Uuid::from_u128(u128::try_from(time.timestamp_millis()).unwrap_or(0) << 80)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_write_them() {
        let expected = "2031-03-03T18:30:00Z".parse().ok();
        for text in [
            "2031-03-03T18:30:00Z",
            "2031-03-03t18:30:00.000z",
            "2031-03-03T18:30",
            " 2031-03-03 18:30:00 ",
            "2031-03-03T20:30:00+02:00",
            "2031-03-03T20:30:00 02:00",
            "2031-03-03 13:30-05",
        ] {
            assert_eq!(
                Period::read(Some(text), None).unwrap().from,
                expected,
                "{text}"
            );
        }
        let day = Period::read(Some("2031-03-03"), Some("2031-03-03")).unwrap();
        assert_eq!((day.to.unwrap() - day.from.unwrap()).num_hours(), 24);
    }

    #[test]
    fn unclear_times_are_refused() {
        for text in [
            "03/04/2031",
            "03-04-31",
            "hier",
            "2031-02-30",
            "+200000-01-01",
            "éééééé é",
        ] {
            assert!(Period::read(None, Some(text)).is_err(), "{text}");
        }
        assert!(Period::read(Some("2031-03-05"), Some("2031-03-03")).is_err());
    }
}
