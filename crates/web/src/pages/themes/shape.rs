//! The ways in which a form spells a field's value as text.

use serde_json::{Map, Value};

use super::arguments;
use crate::pages::{Text, typed};

#[derive(Clone, Copy)]
pub enum Shape {
    /// A string, without the spaces around it.
    Line,
    /// A string, as typed.
    Prose,
    Number,
    /// `true`, `false`, or nothing.
    Flag,
    /// A list of strings, one on each line.
    Lines,
    /// A list of strings, between commas.
    Commas,
    /// A table of strings: on each line a name, this separator, and a value.
    Pairs(char),
    /// Values for the properties of the sheet's schema.
    Arguments,
    Json,
    /// A JSON object or list, or else any text.
    JsonOrProse,
}

impl Shape {
    pub fn show(self, value: &Value, schema: &Value) -> String {
        let plain = |value: &Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        let joined = |items: &[Value], glue| items.iter().map(plain).collect::<Vec<_>>().join(glue);
        match (self, value) {
            (_, Value::Null) => String::new(),
            (Self::Lines, Value::Array(items)) => joined(items, "\n"),
            (Self::Commas, Value::Array(items)) => joined(items, ", "),
            (Self::Pairs(separator), Value::Object(pairs)) => {
                let gap = if separator == ':' { "" } else { " " };
                let line = |(name, value)| format!("{name}{gap}{separator} {}", plain(value));
                pairs.iter().map(line).collect::<Vec<_>>().join("\n")
            }
            (Self::Arguments, Value::Object(values)) => arguments::show_all(values, schema),
            (_, Value::Array(_) | Value::Object(_)) => format!("{value:#}"),
            _ => plain(value),
        }
    }

    pub fn read(self, text: &str, schema: &Value) -> Result<Value, Text> {
        let list = |separator| {
            text.split(separator)
                .map(str::trim)
                .filter(|item| !item.is_empty())
                .collect()
        };
        Ok(match self {
            Self::Line => text.trim().into(),
            Self::Prose => text.into(),
            Self::Number => {
                typed::number(text).ok_or(Text("Must be a number.", "Doit être un nombre."))?
            }
            Self::Flag => (text == "true").into(),
            Self::Lines => list('\n'),
            Self::Commas => list(','),
            Self::Pairs(separator) => typed::pairs(text, separator)?.into_iter().collect(),
            Self::Arguments => arguments::read_all(text, schema)?.into(),
            Self::Json => serde_json::from_str::<Map<_, _>>(text)
                .map_err(|_| Text("Must be a JSON object.", "Doit être un objet JSON."))?
                .into(),
            Self::JsonOrProse => match serde_json::from_str(text) {
                Ok(tree @ (Value::Object(_) | Value::Array(_))) => tree,
                _ => text.into(),
            },
        })
    }
}
