//! A tool's input schema as rows of a form, one for each property. What the rows have no control
//! for is kept, as JSON.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::{
    arguments,
    shape::Shape,
    sheet::{Fields, Sheet},
};
use crate::pages::{Page, Text};

pub const PREFIX: &str = "parameter.";

const COMMON: &Fields = &[("description", Shape::Line)];
const NUMERIC: &Fields = &[
    ("minimum", Shape::Number),
    ("maximum", Shape::Number),
    ("units", Shape::Commas),
];
const MORE: &Fields = &[("more", Shape::Json)];

pub struct Type {
    pub key: &'static str,
    pub label: Text,
    /// The keywords that every property of this type has.
    keywords: Value,
    fields: &'static Fields,
}

/// A property is shown as the last of these that it fits, so the narrow ones come after the wide.
pub static TYPES: LazyLock<[Type; 12]> = LazyLock::new(|| {
    let plain = |key, label, keywords| Type {
        key,
        label,
        keywords,
        fields: &[],
    };
    let format = |key, label| plain(key, label, json!({"type": "string", "format": key}));
    let numeric = |key, label| Type {
        fields: NUMERIC,
        ..plain(key, label, json!({"type": key}))
    };
    [
        plain("other", Text("Other (JSON)", "Autre (JSON)"), json!({})),
        Type {
            fields: &[("pattern", Shape::Line)],
            ..plain("text", Text("Text", "Texte"), json!({"type": "string"}))
        },
        numeric("number", Text("Number", "Nombre")),
        numeric("integer", Text("Whole number", "Nombre entier")),
        plain(
            "boolean",
            Text("Yes or no", "Oui ou non"),
            json!({"type": "boolean"}),
        ),
        plain(
            "choice",
            Text("One of a list", "Choix dans une liste"),
            json!({"type": "string"}),
        ),
        format("date", Text("Date", "Date")),
        plain(
            "past",
            Text("Past date", "Date passée"),
            json!({"type": "string", "format": "date", "past": true}),
        ),
        format("time", Text("Time of day", "Heure")),
        format("duration", Text("Duration", "Durée")),
        format("email", Text("Email address", "Adresse e-mail")),
        plain(
            "texts",
            Text("List of texts", "Liste de textes"),
            json!({"type": "array", "items": {"type": "string"}}),
        ),
    ]
});

pub fn blank() -> Sheet {
    let mut row = Sheet::row(PREFIX);
    row.set("type", "text");
    row.set("required", "true");
    row
}

pub fn show(schema: &Value) -> Vec<Sheet> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    let rows = properties.map(|(name, property)| {
        let mut row = show_property(property);
        row.set("name", name);
        if required(schema).contains(&name.as_str()) {
            row.set("required", "true");
        }
        row
    });
    rows.collect()
}

/// `schema` with these rows as its properties, or null if nothing is left of it.
pub fn write(page: &Page, rows: &mut [Sheet], schema: &Value) -> Value {
    let (mut properties, mut wanted) = (Map::new(), Vec::new());
    for row in rows {
        let name = row.get("name").trim().to_owned();
        if name.is_empty() || properties.contains_key(&name) {
            row.fault(
                "name",
                page.t(
                    "Needs a name of its own.",
                    "Demande un nom qui lui soit propre.",
                ),
            );
        }
        if row.get("required") == "true" {
            wanted.push(name.clone());
        }
        let mut property = write_property(page, row);
        // A row that was not touched keeps its property to the letter.
        if let Some(old) = schema["properties"].get(&name)
            && write_property(page, &mut show_property(old)) == property
        {
            property = old.clone();
        }
        properties.insert(name, property);
    }
    let mut written = schema.as_object().cloned().unwrap_or_default();
    if written.is_empty() && properties.is_empty() {
        return schema.clone();
    }
    let had = required(schema);
    if written.is_empty() {
        written.insert("type".into(), "object".into());
    }
    if had.len() != wanted.len() || wanted.iter().any(|name| !had.contains(&name.as_str())) {
        written.insert("required".into(), wanted.into());
    }
    if !properties.is_empty() || written.contains_key("properties") {
        written.insert("properties".into(), properties.into());
    }
    written.into()
}

fn required(schema: &Value) -> Vec<&str> {
    let names = schema["required"].as_array().into_iter().flatten();
    names.filter_map(Value::as_str).collect()
}

fn show_property(whole: &Value) -> Sheet {
    let mut property = whole.as_object().cloned().unwrap_or_default();
    let choices = show_choices(&property);
    let fits = |kind: &&Type| {
        let mut keywords = kind.keywords.as_object().into_iter().flatten();
        keywords.all(|(keyword, value)| property.get(keyword) == Some(value))
            && (kind.key != "choice" || choices.is_some())
    };
    let kind = TYPES.iter().rfind(fits).unwrap_or(&TYPES[0]);
    let mut row = Sheet::row(PREFIX)
        .showing(COMMON, whole, &Value::Null)
        .showing(kind.fields, whole, &Value::Null);
    row.set("type", kind.key);

    let fields = COMMON.iter().chain(kind.fields).map(|(name, _)| *name);
    let keywords = kind.keywords.as_object().into_iter().flat_map(Map::keys);
    let mut shown: Vec<_> = fields.chain(keywords.map(String::as_str)).collect();
    if let Some(choices) = choices.filter(|_| kind.key == "choice") {
        row.set("choices", choices);
        shown.extend(["enum", "synonyms"]);
    }
    if let Some(default) = property.get("default") {
        let text = arguments::show(default, &kind.keywords);
        if arguments::read(&text, &kind.keywords) == *default {
            row.set("default", text);
            shown.push("default");
        }
    }
    property.retain(|keyword, value| !shown.contains(&keyword.as_str()) || value == "");
    let more = (!property.is_empty()).then_some(property);
    row.showing(MORE, &json!({ "more": more }), &Value::Null)
}

fn write_property(page: &Page, row: &mut Sheet) -> Value {
    let kind = TYPES
        .iter()
        .find(|kind| kind.key == row.get("type"))
        .unwrap_or(&TYPES[0]);
    let mut property = row.write(page, kind.fields, kind.keywords.clone(), &Value::Null);
    if kind.key == "choice" {
        property.extend(read_choices(row.get("choices")));
    }
    if !row.get("default").trim().is_empty() {
        property.insert(
            "default".into(),
            arguments::read(row.get("default"), &kind.keywords),
        );
    }
    let mut property = row.write(page, COMMON, property.into(), &Value::Null);
    if let Some(Value::Object(more)) = row
        .write(page, MORE, Value::Null, &Value::Null)
        .remove("more")
    {
        for (keyword, value) in more {
            property.entry(keyword).or_insert(value);
        }
    }
    property.into()
}

/// A line for each value, with its synonyms after `=`. `None` if that would not read back.
fn show_choices(property: &Map<String, Value>) -> Option<String> {
    let line = |value: &Value| {
        let value = value.as_str()?;
        let synonyms = property
            .get("synonyms")
            .and_then(|all| all[value].as_array());
        let synonyms: Vec<_> = synonyms
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect();
        Some(match synonyms.join(", ") {
            none if none.is_empty() => value.to_owned(),
            synonyms => format!("{value} = {synonyms}"),
        })
    };
    let lines: Option<Vec<_>> = property.get("enum")?.as_array()?.iter().map(line).collect();
    let text = lines?.join("\n");
    let read = read_choices(&text);
    let is_exact = ["enum", "synonyms"]
        .iter()
        .all(|key| read.get(*key) == property.get(*key));
    is_exact.then_some(text)
}

fn read_choices(text: &str) -> Map<String, Value> {
    let (mut values, mut synonyms) = (Vec::new(), Map::new());
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let (value, others) = line.split_once('=').unwrap_or((line, ""));
        let others: Vec<_> = others
            .split(',')
            .map(str::trim)
            .filter(|other| !other.is_empty())
            .collect();
        if !others.is_empty() {
            synonyms.insert(value.trim().into(), others.into());
        }
        values.push(value.trim());
    }
    let synonyms = (!synonyms.is_empty()).then(|| ("synonyms".to_owned(), synonyms.into()));
    [("enum".to_owned(), values.into())]
        .into_iter()
        .chain(synonyms)
        .collect()
}
