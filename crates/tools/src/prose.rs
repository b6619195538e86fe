//! A result as text for a person, when no template words it.

use serde_json::Value;

use crate::decimal;
use crate::locale::Locale;

pub(crate) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// A value as a program reads it: text as it is, null as nothing, and the rest as JSON.
pub(crate) fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => decimal::digits(number),
        other => other.to_string(),
    }
}

/// A value on lines of its own: one for each item of a list or field of a table.
pub(crate) fn block(value: &Value, locale: Locale) -> String {
    let colon = locale.pick(" :", ":");
    let lines: Vec<_> = match value {
        Value::Array(items) => items
            .iter()
            .map(|item| format!("- {}", inline(item, locale)))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| match value {
                Value::Array(items) if !items.is_empty() => {
                    format!("{key}{colon}\n{}", block(value, locale))
                }
                _ => format!("{key}{colon} {}", nested(value, locale)),
            })
            .collect(),
        _ => return plain(value),
    };
    lines.join("\n")
}

/// A value inside a sentence.
pub(crate) fn inline(value: &Value, locale: Locale) -> String {
    let colon = locale.pick(" :", ":");
    let parts: Vec<_> = match value {
        Value::Array(items) => items.iter().map(|item| nested(item, locale)).collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| format!("{key}{colon} {}", nested(value, locale)))
            .collect(),
        _ => return plain(value),
    };
    parts.join(", ")
}

fn nested(value: &Value, locale: Locale) -> String {
    match value {
        Value::Array(_) | Value::Object(_) => format!("({})", inline(value, locale)),
        _ => plain(value),
    }
}
