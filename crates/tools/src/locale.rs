//! Numbers, money and dates in a theme's language. Spaces and signs follow Unicode's CLDR.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime};
use chrono_tz::Tz;
use rust_decimal::{Decimal, RoundingStrategy};
use turnout_router::Language;

const FRENCH_MONTHS: [&str; 12] = [
    "janvier",
    "février",
    "mars",
    "avril",
    "mai",
    "juin",
    "juillet",
    "août",
    "septembre",
    "octobre",
    "novembre",
    "décembre",
];
const FREE_DECIMALS: u32 = 6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Locale {
    pub language: Language,
    pub timezone: Tz,
}

/// Halves go away from zero, as on an invoice.
pub(crate) fn round(number: Decimal, decimals: u32) -> Decimal {
    number.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero)
}

impl Locale {
    /// Our own sentences are French or else English.
    pub fn pick<T>(self, french: T, english: T) -> T {
        match self.language {
            Language::French => french,
            _ => english,
        }
    }

    pub fn number(self, number: Decimal, decimals: Option<u32>) -> String {
        let rounded = match decimals {
            Some(decimals) => round(number, decimals),
            None if number.abs() < Decimal::ONE => number.round_sf(FREE_DECIMALS).unwrap_or(number),
            None => round(number, FREE_DECIMALS),
        }
        .normalize();
        let (group, point) = match self.language {
            Language::French => ("\u{202f}", ','),
            Language::English => (",", '.'),
            Language::Other => ("", '.'),
        };
        let digits = rounded.abs().to_string();
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let mut text = String::from(if rounded < Decimal::ZERO { "-" } else { "" });
        for (position, digit) in whole.chars().enumerate() {
            if position > 0 && (whole.len() - position) % 3 == 0 {
                text.push_str(group);
            }
            text.push(digit);
        }
        let width = decimals.map_or(fraction.len(), |decimals| decimals as usize);
        if width > 0 {
            text.push_str(&format!("{point}{fraction:0<width$}"));
        }
        text
    }

    /// `currency` is an ISO 4217 code or a sign. An empty one writes the amount alone.
    pub fn money(self, amount: Decimal, currency: &str) -> String {
        let (sign, decimals) = match currency.to_ascii_uppercase().as_str() {
            "EUR" => ("€", 2),
            "USD" => ("$", 2),
            "GBP" => ("£", 2),
            "JPY" => ("¥", 0),
            "XOF" | "XAF" | "XPF" | "KRW" => (currency, 0),
            "TND" | "KWD" | "BHD" | "JOD" | "OMR" => (currency, 3),
            _ => (currency, 2),
        };
        let amount = self.number(amount, Some(decimals));
        if sign.is_empty() {
            amount
        } else if self.language != Language::English || sign.ends_with(char::is_alphabetic) {
            format!("{amount}\u{a0}{sign}")
        } else if let Some(debt) = amount.strip_prefix('-') {
            format!("-{sign}{debt}")
        } else {
            format!("{sign}{amount}")
        }
    }

    /// Writes an ISO 8601 date, time or both. An instant is moved to the theme's time zone.
    pub fn date(self, text: &str) -> Option<String> {
        let text = text.trim().replacen(' ', "T", 1);
        if let Ok(day) = text.parse() {
            return Some(self.day(day));
        }
        if let Ok(time) = text.parse() {
            return Some(self.time(time));
        }
        let moment = DateTime::parse_from_str(&text, "%Y-%m-%dT%H:%M:%S%.f%#z")
            .map(|instant| instant.with_timezone(&self.timezone).naive_local())
            .or_else(|_| text.parse())
            .or_else(|_| NaiveDateTime::parse_from_str(&text, "%Y-%m-%dT%H:%M"))
            .ok()?;
        let day = self.day(moment.date());
        if moment.time() == NaiveTime::MIN {
            return Some(day);
        }
        let at = match self.language {
            Language::French => " à ",
            Language::English => " at ",
            Language::Other => " ",
        };
        Some(format!("{day}{at}{}", self.time(moment.time())))
    }

    fn day(self, day: NaiveDate) -> String {
        match self.language {
            Language::French => {
                let first = if day.day() == 1 { "er" } else { "" };
                let month = FRENCH_MONTHS[day.month0() as usize];
                format!("{}{first} {month} {}", day.day(), day.year())
            }
            Language::English => day.format("%B %-d, %Y").to_string(),
            Language::Other => day.to_string(),
        }
    }

    fn time(self, time: NaiveTime) -> String {
        let format = match self.language {
            Language::French => "%-Hh%M",
            Language::English => "%-I:%M %p",
            Language::Other => "%H:%M",
        };
        time.format(format).to_string()
    }
}
