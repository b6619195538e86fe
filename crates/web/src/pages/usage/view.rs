//! The period and the theme that a dashboard shows.

use chrono::{DateTime, Months, TimeDelta, Utc};
use serde::Deserialize;
use turnout_ledger::{Interval, UsageQuery};

use crate::pages::Text;

/// What the menus above a dashboard have chosen.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct View {
    pub period: Period,
    pub theme: String,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Day,
    #[default]
    Week,
    Month,
    Year,
}

pub const PERIODS: [(Period, &str, Text); 4] = [
    (
        Period::Day,
        "day",
        Text("Last 24 hours", "24 dernières heures"),
    ),
    (
        Period::Week,
        "week",
        Text("Last 7 days", "7 derniers jours"),
    ),
    (
        Period::Month,
        "month",
        Text("Last 30 days", "30 derniers jours"),
    ),
    (
        Period::Year,
        "year",
        Text("Last 12 months", "12 derniers mois"),
    ),
];

impl View {
    pub fn query(&self) -> UsageQuery {
        let now = Utc::now();
        let (from, interval) = match self.period {
            Period::Day => (minute(now - TimeDelta::hours(23)), Interval::Hour),
            Period::Week => (
                (now - TimeDelta::days(6)).format("%F").to_string(),
                Interval::Day,
            ),
            Period::Month => (
                (now - TimeDelta::days(29)).format("%F").to_string(),
                Interval::Day,
            ),
            Period::Year => (
                (now - Months::new(11)).format("%Y-%m-01").to_string(),
                Interval::Month,
            ),
        };
        UsageQuery {
            theme: self.theme(),
            from: Some(from),
            to: None,
            interval: Some(interval),
        }
    }

    pub fn theme(&self) -> Option<String> {
        Some(self.theme.clone()).filter(|theme| !theme.is_empty())
    }
}

pub fn minute(time: DateTime<Utc>) -> String {
    time.format("%F %R").to_string()
}
