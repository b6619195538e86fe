//! Values as people type them in a form, read by the type that their schema gives.

use serde_json::{Map, Value};

use crate::pages::Text;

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

/// Takes a decimal comma and spaces between groups, but not `1,234`, which has two meanings.
pub fn number(text: &str) -> Option<Value> {
    let is_ambiguous = text.split_once(',').is_some_and(|(whole, fraction)| {
        fraction.len() == 3 && whole.trim_start_matches('-') != "0"
    });
    let plain = text.replace(char::is_whitespace, "").replace(',', ".");
    plain
        .parse()
        .ok()
        .filter(|_| !is_ambiguous)
        .map(Value::Number)
}

/// The lines that are not blank, each cut at its first `separator`.
pub fn pairs(text: &str, separator: char) -> Result<Vec<(&str, &str)>, Text> {
    let mut names = std::collections::HashSet::new();
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines
        .map(|line| match line.split_once(separator) {
            Some((name, _)) if !names.insert(name.trim()) => {
                Err(Text("A name is given twice.", "Un nom figure deux fois."))
            }
            Some((name, value)) if !name.trim().is_empty() => Ok((name.trim(), value.trim())),
            _ => Err(Text(
                "Each line needs a name and its value, as in the example.",
                "Chaque ligne demande un nom et sa valeur, comme dans l’exemple.",
            )),
        })
        .collect()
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
