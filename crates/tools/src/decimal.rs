//! Between JSON's numbers and exact decimals.

use rust_decimal::Decimal;
use serde_json::{Number, Value};

/// The shortest spelling, with no exponent and no `.0`.
pub(crate) fn digits(number: &Number) -> String {
    match number.as_f64() {
        Some(float) if number.is_f64() => float.to_string(),
        _ => number.to_string(),
    }
}

/// The number as it was written: `0.1` is one tenth, not the float nearest to it.
pub(crate) fn read(value: &Value) -> Option<Decimal> {
    match value {
        Value::Number(number) => digits(number).parse().ok(),
        Value::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

/// A whole number stays exact; any other keeps its first 15 digits at least.
pub(crate) fn to_json(digits: &str) -> Value {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if let Ok(integer) = whole.parse::<i64>()
        && fraction.bytes().all(|digit| digit == b'0')
    {
        return integer.into();
    }
    let float = digits.parse::<f64>().unwrap_or(f64::NAN);
    if float.fract() == 0.0 && float.abs() < 1e15 {
        return (float as i64).into();
    }
    float.into()
}
