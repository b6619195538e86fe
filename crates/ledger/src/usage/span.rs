//! The period that a report covers, cut into intervals.

use std::{iter::successors, str::FromStr};

use chrono::{DateTime, Datelike, DurationRound, Months, TimeDelta, Utc};
use serde::{Deserialize, Serialize, de::IntoDeserializer};
use utoipa::{IntoParams, ToSchema};

use crate::{LedgerError, log::unless_blank, period::Period};

const MOST_POINTS: usize = 1_000;

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct UsageQuery {
    #[serde(deserialize_with = "unless_blank")]
    pub theme: Option<String>,
    /// A date or a time; UTC unless it has an offset. Default: the last 30 days.
    #[serde(deserialize_with = "unless_blank")]
    pub from: Option<String>,
    /// A time, which is left out, or a date, which is included. Default: now.
    #[serde(deserialize_with = "unless_blank")]
    pub to: Option<String>,
    /// The step of `series`. Default: one that suits the period.
    #[serde(deserialize_with = "unless_blank")]
    #[param(inline)]
    pub interval: Option<Interval>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Interval {
    Hour,
    Day,
    Month,
}

impl Interval {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Hour => "hour",
            Self::Day => "day",
            Self::Month => "month",
        }
    }

    /// The start of the interval that holds `time`.
    fn start(self, time: DateTime<Utc>) -> DateTime<Utc> {
        let date = match self {
            Self::Hour => return time.duration_trunc(TimeDelta::hours(1)).unwrap_or(time),
            Self::Day => time.date_naive(),
            Self::Month => time.date_naive().with_day(1).unwrap_or_default(),
        };
        date.and_time(Default::default()).and_utc()
    }

    /// The start of the interval after the one that holds `time`.
    pub fn after(self, time: DateTime<Utc>) -> DateTime<Utc> {
        match self {
            Self::Hour => self.start(time) + TimeDelta::hours(1),
            Self::Day => self.start(time) + TimeDelta::days(1),
            Self::Month => self.start(time) + Months::new(1),
        }
    }
}

impl FromStr for Interval {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.into_deserializer())
    }
}

/// Totals are kept by the hour, so the period is widened to whole hours.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Span {
    pub from: DateTime<Utc>,
    pub to: DateTime<Utc>,
    pub interval: Interval,
}

impl Span {
    pub(super) fn of(query: &UsageQuery) -> Result<Self, LedgerError> {
        let period = Period::read(query.from.as_deref(), query.to.as_deref())?;
        let last = period
            .to
            .map_or_else(Utc::now, |to| to - TimeDelta::microseconds(1));
        let from = period
            .from
            .unwrap_or(Interval::Day.start(last - TimeDelta::days(29)));
        let from = Interval::Hour.start(from);
        let to = Interval::Hour.after(last).max(from);
        let interval = query.interval.unwrap_or(match (to - from).num_days() {
            ..3 => Interval::Hour,
            3..400 => Interval::Day,
            _ => Interval::Month,
        });
        let span = Self { from, to, interval };
        if span.starts().nth(MOST_POINTS).is_some() {
            return Err(LedgerError::Invalid(format!(
                "this period has more than {MOST_POINTS} intervals; shorten it, or ask for a longer `interval`"
            )));
        }
        Ok(span)
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = DateTime<Utc>> {
        let first = self.interval.start(self.from);
        successors(Some(first), |&start| Some(self.interval.after(start)))
            .take_while(|&start| start < self.to)
    }
}
