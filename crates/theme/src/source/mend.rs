//! Reads a document past its faults.
//!
//! Serde stops at the first fault. Here a faulty field is reported, then dropped or given a stand-in,
//! and its table is read again. Lists keep their length, so later checks still name the right places.

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use turnout_router::{KeywordRule, Place, Problem, Rule, Segment, did_you_mean};
use turnout_tools::{ServerSpec, ToolSpec};

use crate::{Document, Test};

/// Each fault costs one more reading of its table.
const MAX_FAULTS_IN_A_TABLE: usize = 20;
const MAX_MESSAGE_CHARS: usize = 400;

/// A document, and the faults of shape that were mended to get it.
#[derive(Default)]
pub(crate) struct Reading {
    pub document: Document,
    pub faults: Vec<Problem>,
    /// What no longer holds the author's words, so that nothing more should be said about it.
    replaced: HashSet<Place>,
}

impl Reading {
    /// Whether a later check's problem is only a consequence of the mending.
    pub(crate) fn is_echo(&self, problem: &Problem) -> bool {
        let segments = problem.place.segments();
        let mut enclosing =
            (1..=segments.len()).map(|depth| segments[..depth].iter().cloned().collect());
        !self.replaced.is_empty() && enclosing.any(|place: Place| self.replaced.contains(&place))
    }

    fn list<T: DeserializeOwned>(
        &mut self,
        name: &str,
        items: Vec<Value>,
        stand_in: impl Fn(usize) -> Value,
    ) -> Vec<T> {
        let items = items.into_iter().enumerate();
        items
            .filter_map(|(index, item)| {
                self.table(item, &Place::new(name).index(index), &stand_in(index))
            })
            .collect()
    }

    /// `stand_in` holds a value for each field that the table cannot do without.
    fn table<T: DeserializeOwned>(
        &mut self,
        mut table: Value,
        place: &Place,
        stand_in: &Value,
    ) -> Option<T> {
        if !table.is_object() {
            self.faults
                .push(Problem::error(place.clone(), "must be a table"));
        }
        for _ in 0..MAX_FAULTS_IN_A_TABLE {
            if !table.is_object() {
                break;
            }
            let fault = match serde_path_to_error::deserialize(&table) {
                Ok(read) => return Some(read),
                Err(error) => Fault::new(&error),
            };
            let at = place
                .segments()
                .iter()
                .chain(&fault.path)
                .cloned()
                .collect();
            let problem = Problem::error(at, &fault.message);
            if !self.is_echo(&problem) {
                self.replaced.insert(problem.place.clone());
                self.faults.push(problem);
            }
            let Some(Segment::Key(field)) = fault.path.first() else {
                break;
            };
            if fault.is_unknown_field && remove(&mut table, &fault.path).is_some() {
                continue;
            }
            // The other fields of a tool mean nothing without its kind, nor a rule's without its tool.
            let is_basic = matches!(field.as_str(), "kind" | "tool");
            self.replaced.insert(if is_basic {
                place.clone()
            } else {
                place.key(field)
            });
            match stand_in.get(field) {
                Some(value) => table[field] = value.clone(),
                None if remove(&mut table, &fault.path[..1]).is_some() => {}
                None => break,
            }
        }
        self.replaced.insert(place.clone());
        T::deserialize(stand_in).ok()
    }
}

/// Fails only if the tree is no table at all.
pub(super) fn read(tree: Value) -> Result<Reading, Vec<Problem>> {
    let Value::Object(mut fields) = tree else {
        return Err(vec![Problem::error(
            Place::default(),
            "a theme must be a JSON object",
        )]);
    };
    let [servers, tools, rules, keywords, tests] =
        ["mcp_servers", "tools", "rules", "keywords", "tests"]
            .map(|name| take_list(&mut fields, name));
    let mut reading = Reading::default();
    let settings = reading.table(Value::Object(fields), &Place::default(), &json!({}));
    reading.document = Document {
        mcp_servers: reading.list::<ServerSpec>("mcp_servers", servers, |index| json!({ "name": format!("unnamed_{index}") })),
        tools: reading.list::<ToolSpec>("tools", tools, |index| {
            json!({ "name": format!("unnamed_{index}"), "description": "-", "complexity": "tool", "kind": "reply" })
        }),
        rules: reading.list::<Rule>("rules", rules, |_| json!({ "tool": "", "patterns": [] })),
        keywords: reading.list::<KeywordRule>("keywords", keywords, |_| json!({ "words": [], "complexity": "react" })),
        tests: reading.list::<Test>("tests", tests, |_| json!({ "text": "" })),
        ..settings.unwrap_or_default()
    };
    Ok(reading)
}

fn take_list(fields: &mut Map<String, Value>, name: &str) -> Vec<Value> {
    let list = fields.get_mut(name).and_then(Value::as_array_mut);
    list.map(std::mem::take).unwrap_or_default()
}

fn remove(table: &mut Value, path: &[Segment]) -> Option<Value> {
    match path {
        [Segment::Key(key)] => table.as_object_mut()?.shift_remove(key),
        [Segment::Key(key), rest @ ..] => remove(table.get_mut(key)?, rest),
        [Segment::Index(index), rest @ ..] => remove(table.get_mut(index)?, rest),
        [] => None,
    }
}

/// One of serde's errors, in the words of a theme's author.
struct Fault {
    path: Vec<Segment>,
    message: String,
    is_unknown_field: bool,
}

impl Fault {
    fn new(error: &serde_path_to_error::Error<serde_json::Error>) -> Self {
        let segments = error.path().iter().map_while(|segment| match segment {
            serde_path_to_error::Segment::Seq { index } => Some(Segment::Index(*index)),
            serde_path_to_error::Segment::Map { key } => Some(Segment::Key(key.clone())),
            _ => None,
        });
        let mut path: Vec<_> = segments.collect();
        let said = error.inner().to_string();
        let mut names = said.split('`').skip(1).step_by(2);
        let name = names.next().unwrap_or_default();
        let is_unknown_field = said.starts_with("unknown field");
        let message = if said.starts_with("missing field") {
            path.push(Segment::Key(name.to_owned()));
            format!("`{name}` is missing")
        } else if is_unknown_field {
            match did_you_mean(name, names) {
                hint if hint.is_empty() => said,
                hint => format!("unknown field `{name}`{hint}"),
            }
        } else {
            PLAIN_WORDS
                .iter()
                .fold(said, |said, (serde, plain)| said.replace(serde, plain))
        };
        let message = message.chars().take(MAX_MESSAGE_CHARS).collect();
        Self {
            path,
            message,
            is_unknown_field,
        }
    }
}

const PLAIN_WORDS: [(&str, &str); 11] = [
    ("unknown variant", "unknown value"),
    ("invalid type: sequence", "found a list"),
    ("invalid type: map", "found a table"),
    ("invalid type:", "found"),
    ("invalid value:", "found"),
    ("expected a sequence", "expected a list"),
    ("expected a map", "expected a table"),
    ("expected u32", "expected a whole number, 0 or more"),
    ("expected u64", "expected a whole number, 0 or more"),
    ("expected usize", "expected a whole number, 0 or more"),
    ("expected f64", "expected a number"),
];
