//! Values as people type them in a form, read by the type that their schema gives.

use serde_json::{Map, Value};

use crate::pages::{
    Text,
    typed::{number, pairs},
};

/// A `name = value` on each line.
pub fn show_all(arguments: &Map<String, Value>, schema: &Value) -> String {
    let line = |(name, value): (&String, &Value)| {
        format!("{name} = {}", show(value, &schema["properties"][name]))
    };
    arguments.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn read_all(text: &str, schema: &Value) -> Result<Map<String, Value>, Text> {
    let pairs = pairs(text, '=')?.into_iter();
    Ok(pairs
        .map(|(name, text)| (name.to_owned(), read(text, &schema["properties"][name])))
        .collect())
}

/// A text is quoted only if it would not be read back otherwise.
pub fn show(value: &Value, property: &Value) -> String {
    match value {
        Value::String(text)
            if !text.is_empty() && !text.contains('\n') && read(text, property) == *value =>
        {
            text.clone()
        }
        other => other.to_string(),
    }
}

/// What is not of the property's type stays text, for the schema to refuse by name.
pub fn read(text: &str, property: &Value) -> Value {
    let text = text.trim();
    let json = match property["type"].as_str() {
        Some("number" | "integer") => number(text).or_else(|| serde_json::from_str(text).ok()),
        Some("string") => serde_json::from_str::<String>(text).ok().map(Value::from),
        _ => serde_json::from_str(text).ok(),
    };
    json.unwrap_or_else(|| text.into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_value_is_read_by_its_type_and_shown_so_as_to_read_back() {
        let cases = [
            ("number", "5,5", json!(5.5)),
            ("number", "1 234,50", json!(1234.5)),
            ("number", "0,125", json!(0.125)),
            ("number", "1,234", json!("1,234")),
            ("integer", "{{ steps.count }}", json!("{{ steps.count }}")),
            ("string", "0123", json!("0123")),
            ("string", "true", json!("true")),
            ("string", r#"" a\nb""#, json!(" a\nb")),
            ("boolean", "true", json!(true)),
            ("array", r#"["a"]"#, json!(["a"])),
        ];
        for (kind, typed, expected) in cases {
            let property = json!({ "type": kind });
            assert_eq!(read(typed, &property), expected);
            assert_eq!(read(&show(&expected, &property), &property), expected);
        }
    }
}
