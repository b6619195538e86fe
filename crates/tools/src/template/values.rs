//! What a template can ask of a value: its truth, its parts, its order and its size.

use std::cmp::Ordering;

use serde_json::Value;
use turnout_router::same_value;

use super::syntax::Operator;
use crate::{decimal, prose};

pub(super) const BYTES_PER_STEP: usize = 16;

pub(super) fn is_true(found: Option<&Value>) -> bool {
    found.is_some_and(|value| match value {
        Value::Bool(truth) => *truth,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        other => !prose::is_empty(other),
    })
}

pub(super) fn part<'v>(whole: &'v Value, key: &Value) -> Option<&'v Value> {
    match (whole, key) {
        (Value::Array(items), _) => {
            items.get(usize::try_from(from_end(key.as_i64()?, items.len())).ok()?)
        }
        (_, Value::String(field)) => whole.get(field),
        (_, Value::Number(number)) => whole.get(decimal::digits(number)),
        _ => None,
    }
}

pub(super) fn from_end(index: i64, length: usize) -> i64 {
    if index < 0 {
        index + length as i64
    } else {
        index
    }
}

pub(super) fn relates(operator: Operator, left: &Value, right: &Value) -> bool {
    match (operator, left, right) {
        (Operator::Order(wanted), ..) => order(left, right).is_some_and(wanted),
        (Operator::In, _, Value::Array(items)) => items.iter().any(|item| same_value(item, left)),
        (Operator::In, Value::String(piece), Value::String(text)) => text.contains(piece),
        (Operator::In, Value::String(key), Value::Object(fields)) => fields.contains_key(key),
        (Operator::In, ..) => false,
        _ => same_value(left, right),
    }
}

fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        _ => match left.as_i64().zip(right.as_i64()) {
            Some((left, right)) => Some(left.cmp(&right)),
            None => left.as_f64()?.partial_cmp(&right.as_f64()?),
        },
    }
}

/// Roughly the bytes that a value takes.
pub(super) fn size(value: &Value) -> usize {
    BYTES_PER_STEP
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(size).sum(),
            Value::Object(fields) => fields
                .iter()
                .map(|(key, value)| key.len() + size(value))
                .sum(),
            _ => 0,
        }
}
