//! Rows as natural JSON, from Postgres's binary formats.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::fmt::Write;
use std::net::IpAddr;

use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Buf;
use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, SecondsFormat, Utc};
use chrono_tz::Tz;
use serde_json::{Map, Value};
use tokio_postgres::types::{Date, FromSql, Kind, Timestamp, Type};
use tokio_postgres::{Column, Row};
use uuid::Uuid;

use crate::decimal;
use crate::outcome::Failure;

/// In microseconds. chrono would read it as midnight.
const END_OF_DAY: [u8; 8] = 86_400_000_000_i64.to_be_bytes();

type Decoded<T = Value> = Result<T, Box<dyn Error + Sync + Send>>;

/// A cell of any type, as it came.
struct Raw<'a>(&'a [u8]);

impl<'a> FromSql<'a> for Raw<'a> {
    fn from_sql(_: &Type, raw: &'a [u8]) -> Decoded<Self> {
        Ok(Self(raw))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

pub(super) fn to_json(rows: &[Row], columns: &[Column], timezone: Tz) -> Result<Value, Failure> {
    let keys = keys(columns);
    let object = |row: &Row| {
        let cell = |(index, (key, column)): (usize, (&String, &Column))| {
            let raw = row.try_get::<_, Option<Raw<'_>>>(index).map_err(Into::into);
            let value = raw.and_then(|raw| {
                raw.map_or(Ok(Value::Null), |raw| {
                    decode(column.type_(), raw.0, timezone)
                })
            });
            value.map(|value| (key.clone(), value)).map_err(|_| {
                let kind = column.type_().name();
                Failure::failed(format!(
                    "the column `{key}`, of type {kind}, cannot be read: cast it with ::text"
                ))
            })
        };
        keys.iter()
            .zip(columns)
            .enumerate()
            .map(cell)
            .collect::<Result<Map<_, _>, _>>()
    };
    rows.iter().map(object).collect()
}

/// A join may give two columns one name: the second becomes `name_2`, or the next that is free.
fn keys(columns: &[Column]) -> Vec<String> {
    let mut taken: HashSet<_> = columns
        .iter()
        .map(|column| column.name().to_owned())
        .collect();
    let mut counts = HashMap::new();
    let key = |column: &Column| {
        let count = counts.entry(column.name().to_owned()).or_insert(0);
        loop {
            *count += 1;
            if *count == 1 {
                return column.name().to_owned();
            }
            let numbered = format!("{}_{count}", column.name());
            if taken.insert(numbered.clone()) {
                return numbered;
            }
        }
    };
    columns.iter().map(key).collect()
}

fn decode(kind: &Type, mut raw: &[u8], timezone: Tz) -> Decoded {
    Ok(match *kind {
        Type::BOOL => bool::from_sql(kind, raw)?.into(),
        Type::INT2 => raw.try_get_i16()?.into(),
        Type::INT4 => raw.try_get_i32()?.into(),
        Type::INT8 => raw.try_get_i64()?.into(),
        Type::OID => raw.try_get_u32()?.into(),
        Type::FLOAT4 => decimal::to_json(&raw.try_get_f32()?.to_string()),
        Type::FLOAT8 => decimal::to_json(&raw.try_get_f64()?.to_string()),
        Type::NUMERIC => numeric(raw)?,
        Type::MONEY => {
            decimal::to_json(&rust_decimal::Decimal::new(raw.try_get_i64()?, 2).to_string())
        }
        Type::JSON => serde_json::from_slice(raw)?,
        Type::JSONB => serde_json::from_slice(raw.get(1..).unwrap_or_default())?,
        Type::UUID => Uuid::from_slice(raw)?.to_string().into(),
        Type::BYTEA => BASE64_STANDARD.encode(raw).into(),
        Type::INET => match (IpAddr::from_sql(kind, raw)?, raw[1]) {
            (host @ IpAddr::V4(_), 32) | (host @ IpAddr::V6(_), 128) => host.to_string().into(),
            (address, mask) => format!("{address}/{mask}").into(),
        },
        Type::BPCHAR => str::from_utf8(raw)?.trim_end_matches(' ').into(),
        Type::CHAR | Type::XML => str::from_utf8(raw)?.into(),
        Type::VOID => Value::Null,
        Type::DATE => match Date::<NaiveDate>::from_sql(kind, raw)? {
            Date::Value(day) => day.to_string().into(),
            Date::PosInfinity => "infinity".into(),
            Date::NegInfinity => "-infinity".into(),
        },
        Type::TIME if raw == END_OF_DAY => "24:00:00".into(),
        Type::TIME => NaiveTime::from_sql(kind, raw)?.to_string().into(),
        Type::TIMESTAMP => moment(kind, raw, |local: NaiveDateTime| {
            local.format("%Y-%m-%dT%H:%M:%S%.f").to_string()
        })?,
        Type::TIMESTAMPTZ => moment(kind, raw, |instant: DateTime<Utc>| {
            instant
                .with_timezone(&timezone)
                .to_rfc3339_opts(SecondsFormat::AutoSi, true)
        })?,
        Type::INTERVAL => interval(raw)?.into(),
        _ => match kind.kind() {
            Kind::Array(item) => array(item, raw, timezone)?,
            Kind::Domain(base) => decode(base, raw, timezone)?,
            Kind::Enum(_) => str::from_utf8(raw)?.into(),
            _ if <&str>::accepts(kind) => <&str>::from_sql(kind, raw)?.into(),
            _ => return Err("unsupported".into()),
        },
    })
}

fn moment<'a, T: FromSql<'a>>(kind: &Type, raw: &'a [u8], write: impl Fn(T) -> String) -> Decoded {
    Ok(match Timestamp::from_sql(kind, raw)? {
        Timestamp::Value(moment) => write(moment).into(),
        Timestamp::PosInfinity => "infinity".into(),
        Timestamp::NegInfinity => "-infinity".into(),
    })
}

/// Digits in base 10,000. A number too long for a float to keep its cents comes as a string.
fn numeric(mut raw: &[u8]) -> Decoded {
    const MAX_WEIGHT: i32 = 64;
    const SAFE_WHOLE_DIGITS: usize = 13;
    let (count, weight) = (raw.try_get_u16()?, i32::from(raw.try_get_i16()?));
    let sign = match raw.try_get_u16()? {
        0 => "",
        0x4000 => "-",
        // NaN and the infinities, which JSON lacks.
        _ => return Ok(Value::Null),
    };
    let _scale = raw.try_get_u16()?;
    if weight.abs() > MAX_WEIGHT {
        return Err("out of range".into());
    }
    let groups = (0..count)
        .map(|_| raw.try_get_u16())
        .collect::<Result<Vec<_>, _>>()?;
    let digits = |positions: std::ops::Range<i32>| -> String {
        let group = |position| {
            usize::try_from(position)
                .ok()
                .and_then(|position| groups.get(position))
        };
        positions
            .map(|position| format!("{:04}", group(position).unwrap_or(&0)))
            .collect()
    };
    let (whole, fraction) = (digits(0..weight + 1), digits(weight + 1..i32::from(count)));
    let whole = whole.trim_start_matches('0');
    let text = format!("{sign}{whole:0>1}.{}", fraction.trim_end_matches('0'));
    let text = text.trim_end_matches('.');
    let number = decimal::to_json(text);
    let is_exact = || {
        number
            .as_number()
            .is_some_and(|number| decimal::digits(number) == text)
    };
    Ok(if whole.len() <= SAFE_WHOLE_DIGITS || is_exact() {
        number
    } else {
        text.into()
    })
}

/// ISO 8601, as Postgres writes it: `P1Y2M3DT4H5M6S`.
fn interval(mut raw: &[u8]) -> Decoded<String> {
    let (micros, days, months) = (raw.try_get_i64()?, raw.try_get_i32()?, raw.try_get_i32()?);
    let parts = |parts: [(f64, char); 3]| {
        let mut text = String::new();
        for (amount, unit) in parts.into_iter().filter(|(amount, _)| *amount != 0.0) {
            write!(text, "{amount}{unit}")?;
        }
        Ok::<_, std::fmt::Error>(text)
    };
    let date = parts([
        (f64::from(months / 12), 'Y'),
        (f64::from(months % 12), 'M'),
        (f64::from(days), 'D'),
    ])?;
    let (minutes, seconds) = (micros / 60_000_000, (micros % 60_000_000) as f64 / 1e6);
    let time = parts([
        ((minutes / 60) as f64, 'H'),
        ((minutes % 60) as f64, 'M'),
        (seconds, 'S'),
    ])?;
    Ok(match (date.is_empty(), time.is_empty()) {
        (true, true) => "PT0S".into(),
        (false, true) => format!("P{date}"),
        (_, false) => format!("P{date}T{time}"),
    })
}

fn array(item: &Type, mut raw: &[u8], timezone: Tz) -> Decoded {
    const MAX_DIMENSIONS: u32 = 6;
    let (dimensions, _has_nulls, _item) =
        (raw.try_get_u32()?, raw.try_get_u32()?, raw.try_get_u32()?);
    let mut lengths = Vec::new();
    for _ in 0..dimensions.min(MAX_DIMENSIONS) {
        lengths.push(raw.try_get_u32()?.max(1) as usize);
        let _lower_bound = raw.try_get_i32()?;
    }
    let mut items = Vec::new();
    while !raw.is_empty() {
        items.push(match usize::try_from(raw.try_get_i32()?) {
            Ok(length) => decode(item, raw.split_off(..length).ok_or("cut short")?, timezone)?,
            Err(_) => Value::Null,
        });
    }
    for &length in lengths.iter().skip(1).rev() {
        items = items.chunks(length).map(Value::from).collect();
    }
    Ok(items.into())
}
