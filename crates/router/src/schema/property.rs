//! One top-level property of a schema, as the front door sees it.

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use crate::text::Cursor;
use crate::values::{Choices, Kind, Phrase};
use crate::{Place, Problem, did_you_mean};

/// Ways to write one unit: listing any of them in `units` accepts them all.
const SAME_UNITS: [&[&str]; 5] = [
    &[
        "%",
        "pour cent",
        "pourcent",
        "pourcents",
        "percent",
        "per cent",
    ],
    &["€", "euro", "euros", "eur"],
    &["$", "dollar", "dollars", "usd"],
    &["£", "gbp"],
    &["°", "degre", "degres", "degree", "degrees"],
];

#[derive(Debug)]
pub(crate) struct Property {
    pub name: String,
    pub kind: Kind,
    pub required: bool,
    pub default: Option<Value>,
    /// What stands beside a number that is this property's.
    pub units: Vec<Phrase>,
    /// The property's own schema, with any reference or nullable wrapper looked through.
    pub source: Value,
}

impl Property {
    /// Where a number ends with its unit, if one of the property's units stands beside it.
    pub fn unit_end(&self, number: Cursor<'_>, end: usize) -> Option<usize> {
        let Cursor { text, at, .. } = number;
        let after = self
            .units
            .iter()
            .filter_map(|unit| unit.end(text, end))
            .max();
        // As in "$80".
        let before = number.is_glued()
            && self
                .units
                .iter()
                .any(|unit| unit.end(text, at - 1) == Some(at));
        after.or(before.then_some(end))
    }
}

pub(super) fn read_all(schema: &Value, place: &Place) -> Result<Vec<Property>, Vec<Problem>> {
    let required: HashSet<_> = items(&schema["required"])
        .iter()
        .filter_map(Value::as_str)
        .collect();
    let mut problems = Vec::new();
    let mut properties = Vec::new();
    for (name, outer) in schema["properties"].as_object().into_iter().flatten() {
        let source = unwrapped(outer, schema);
        let mut reader = Reader {
            source: &source,
            place: place.key("properties").key(name),
            problems: &mut problems,
        };
        let kind = reader.kind();
        properties.push(Property {
            name: name.clone(),
            required: required.contains(name.as_str()),
            // Generated schemas give every optional property a null default, whatever its type.
            default: source
                .get("default")
                .filter(|default| !default.is_null())
                .cloned(),
            units: reader.units(&kind),
            kind,
            source,
        });
    }
    if problems.is_empty() {
        Ok(properties)
    } else {
        Err(problems)
    }
}

fn shaped(pattern: &str) -> Option<Kind> {
    Some(Kind::Shaped {
        shape: Box::new(super::validator(&json!({ "pattern": pattern })).ok()?),
        backtracks: regex_syntax::ast::parse::Parser::new()
            .parse(pattern)
            .is_err(),
    })
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map(Vec::as_slice).unwrap_or_default()
}

/// Looks through `$ref` and "this or null", as schemas generated from code are written.
fn unwrapped(outer: &Value, root: &Value) -> Value {
    const MOST_WRAPPERS: usize = 4;
    let layers = std::iter::successors(Some(outer), |layer| {
        if let Some(pointer) = layer["$ref"].as_str() {
            return root.pointer(pointer.strip_prefix('#')?);
        }
        let branches = ["anyOf", "oneOf", "allOf"]
            .iter()
            .flat_map(|keyword| items(&layer[keyword]));
        let mut branches = branches.filter(|branch| branch["type"] != "null");
        branches.next().filter(|_| branches.next().is_none())
    });
    let mut merged = serde_json::Map::new();
    for (keyword, value) in layers
        .take(MOST_WRAPPERS)
        .filter_map(Value::as_object)
        .flatten()
    {
        if !matches!(keyword.as_str(), "properties" | "items" | "$defs") {
            merged.entry(keyword).or_insert_with(|| value.clone());
        }
    }
    merged.into()
}

struct Reader<'a> {
    source: &'a Value,
    place: Place,
    problems: &'a mut Vec<Problem>,
}

impl Reader<'_> {
    fn kind(&mut self) -> Kind {
        let source = self.source;
        let listed = items(&source["type"])
            .iter()
            .filter_map(Value::as_str)
            .find(|name| *name != "null");
        let values = source
            .get("const")
            .map_or(items(&source["enum"]), std::slice::from_ref);
        let kind = match (
            source["type"].as_str().or(listed),
            source["format"].as_str(),
        ) {
            (Some("boolean"), _) => self.choices(Choices::boolean(), &[true.into(), false.into()]),
            (Some("array" | "object"), _) => Kind::Structured,
            _ if !values.is_empty() => self.choices(Choices::default(), values),
            (Some("number"), _) => Kind::Number,
            (Some("integer"), _) => Kind::Integer,
            (_, Some("date")) => Kind::Date {
                past: source["past"] == true,
            },
            (_, Some("time")) => Kind::Time,
            (_, Some("duration")) => Kind::Duration,
            (_, Some("email")) => Kind::Email,
            _ => source["pattern"]
                .as_str()
                .and_then(shaped)
                .unwrap_or(Kind::FreeText),
        };
        if source.get("synonyms").is_some() && !matches!(kind, Kind::Choice(_)) {
            self.fault("synonyms", "`synonyms` needs an `enum` or a boolean");
        }
        if source
            .get("past")
            .is_some_and(|past| !past.is_boolean() || !matches!(kind, Kind::Date { .. }))
        {
            self.fault(
                "past",
                "`past` is true or false, on a string whose `format` is \"date\"",
            );
        }
        kind
    }

    fn choices(&mut self, mut choices: Choices, values: &[Value]) -> Kind {
        let name = |value: &Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        let named: Vec<_> = values.iter().map(|value| (name(value), value)).collect();
        let mut meanings = HashMap::default();
        for (name, value) in named
            .iter()
            .filter(|(_, value)| value.is_string() || value.is_number())
        {
            let spaced = name.contains('_').then(|| name.replace('_', " "));
            for phrase in [name]
                .into_iter()
                .chain(&spaced)
                .filter_map(|name| Phrase::new(name))
            {
                meanings.insert(phrase.as_str().to_owned(), *value);
                choices.add(phrase, value);
            }
        }
        let synonyms = self.source.get("synonyms");
        if synonyms.is_some_and(|synonyms| !synonyms.is_object()) {
            self.fault(
                "synonyms",
                "`synonyms` is a table, such as { blue = [\"navy\"] }",
            );
        }
        let by_name: HashMap<_, _> = named.iter().map(|(name, value)| (name, *value)).collect();
        for (key, spellings) in synonyms.and_then(Value::as_object).into_iter().flatten() {
            let place = self.place.key("synonyms").key(key);
            let Some(&value) = by_name.get(key) else {
                let hint = did_you_mean(key, named.iter().map(|(name, _)| name.as_str()));
                self.problems.push(Problem::error(
                    place,
                    format!("`{key}` is not one of the property's values{hint}"),
                ));
                continue;
            };
            for phrase in self.phrases(spellings, &place) {
                match meanings.insert(phrase.as_str().to_owned(), value) {
                    Some(other) if other != value => {
                        let message = format!("\"{}\" already stands for {other}", phrase.as_str());
                        self.problems.push(Problem::error(place.clone(), message));
                    }
                    _ => choices.add(phrase, value),
                }
            }
        }
        Kind::Choice(choices)
    }

    fn units(&mut self, kind: &Kind) -> Vec<Phrase> {
        let Some(listed) = self.source.get("units") else {
            return Vec::new();
        };
        if !kind.is_numeric() && !items(&self.source["enum"]).iter().any(Value::is_number) {
            self.fault("units", "`units` needs a number or an integer");
        }
        let mut units = Vec::new();
        for unit in self.phrases(listed, &self.place.key("units")) {
            match SAME_UNITS.iter().find(|same| same.contains(&unit.folded())) {
                Some(same) => units.extend(same.iter().filter_map(|unit| Phrase::new(unit))),
                None => {
                    let word = unit.folded();
                    let other_number = word
                        .strip_suffix('s')
                        .map_or_else(|| format!("{word}s"), str::to_owned);
                    // "ms" is not the plural of "m".
                    units.extend(Phrase::new(&other_number).filter(|_| word.len() > 3));
                    units.push(unit);
                }
            }
        }
        units
    }

    fn phrases(&mut self, list: &Value, place: &Place) -> Vec<Phrase> {
        let phrases = list.as_array().and_then(|list| {
            list.iter()
                .map(|item| Phrase::new(item.as_str()?))
                .collect()
        });
        phrases.unwrap_or_else(|| {
            self.problems.push(Problem::error(
                place.clone(),
                "expected a list of words or phrases, none of them empty",
            ));
            Vec::new()
        })
    }

    fn fault(&mut self, keyword: &str, message: &str) {
        self.problems
            .push(Problem::error(self.place.key(keyword), message));
    }
}
