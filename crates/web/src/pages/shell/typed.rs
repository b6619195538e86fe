//! Lists, numbers and pairs, as people type them in a field.

use std::collections::HashSet;

use serde_json::Value;

use super::Text;

/// A list as people type it: on lines, or between commas, semicolons or spaces.
pub fn items(typed: &str) -> Vec<String> {
    let items = typed.split(|c: char| c.is_whitespace() || ",;".contains(c));
    items
        .filter(|item| !item.is_empty())
        .map(String::from)
        .collect()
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
    let mut names = HashSet::new();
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
