//! What a search is asked, and what it answers.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::Details;
use crate::details::{items, map_bytes};
use crate::error::{KnowledgeError, Result};

/// The most passages that one search returns.
const MAX_RESULTS: usize = 100;
const MAX_FILTER_BYTES: usize = 4 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub text: String,
    pub limit: usize,
    /// None searches every index.
    pub index: Option<String>,
    /// For each field or metadata key: a value, a list of allowed values, or bounds such as
    /// `{"gte": "2024-01-01"}`. A document must pass them all.
    pub filters: Map<String, Value>,
}

/// A piece of a document that a search found.
#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Passage {
    pub document: String,
    pub text: String,
    /// From 0 to 1, next to the other passages for the same query.
    pub score: f32,
    /// Whether it has to do with the query at all: the best of a bad lot does not.
    pub relevant: bool,
    /// The headings above it, joined by " > ".
    pub heading: Option<String>,
    #[serde(flatten)]
    pub details: Details,
}

impl Passage {
    /// An estimate of the memory held.
    pub fn bytes(&self) -> usize {
        let texts = self.heading.iter().chain([&self.document, &self.text]);
        size_of::<Self>() + texts.map(String::len).sum::<usize>() + self.details.bytes()
    }
}

/// A search's outcome.
#[derive(Clone, Debug)]
pub struct Found {
    /// The best first.
    pub passages: Arc<[Passage]>,
    /// Whether the results cache answered.
    pub cached: bool,
    /// Whether the query's vector was in its cache, if one was needed.
    pub embedding_cached: Option<bool>,
    /// False when only words were compared, because the embedding model is not ready.
    pub complete: bool,
}

impl Query {
    pub fn new(text: impl Into<String>, limit: usize) -> Self {
        Self {
            text: text.into(),
            limit,
            index: None,
            filters: Map::new(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.text.len() + self.index.as_ref().map_or(0, String::len) + map_bytes(&self.filters)
    }

    pub(crate) fn check(&self) -> Result<()> {
        let invalid = |message: String| Err(KnowledgeError::Invalid(message));
        if self.text.trim().is_empty() {
            return invalid("`text` is empty.".to_owned());
        }
        if !(1..=MAX_RESULTS).contains(&self.limit) {
            return invalid(format!("`limit` must be from 1 to {MAX_RESULTS}."));
        }
        if serde_json::to_vec(&self.filters)?.len() > MAX_FILTER_BYTES {
            return invalid(format!(
                "`filters` takes at most {} KiB.",
                MAX_FILTER_BYTES >> 10
            ));
        }
        for (name, wanted) in &self.filters {
            let valid = match wanted {
                Value::Object(bounds) => bounds.iter().all(|(operator, bound)| {
                    comparison(operator).is_some() && text(bound).is_some()
                }),
                values => items(values).iter().all(|value| text(value).is_some()),
            };
            if !valid {
                return invalid(format!(
                    "`filters.{name}` must be a value, a list of values, or bounds named gt, gte, lt or lte."
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn admits(&self, details: &Details) -> bool {
        self.index
            .as_ref()
            .is_none_or(|index| *index == details.index)
            && self.filters.iter().all(|(name, wanted)| {
                match (details.field(name), details.metadata.get(name)) {
                    (Some(field), _) => passes(field, wanted),
                    (None, Some(held)) => items(held)
                        .iter()
                        .filter_map(text)
                        .any(|held| passes(&held, wanted)),
                    (None, None) => false,
                }
            })
    }
}

/// Values compare by their text, since those sent with a file have no type.
fn text(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string().into()),
        _ => None,
    }
}

fn passes(held: &str, wanted: &Value) -> bool {
    let order = |bound: &Value| match bound {
        Value::Number(number) => held.parse::<f64>().ok()?.partial_cmp(&number.as_f64()?),
        // A date's bound covers its whole day, month or year, and no date that is written another way.
        Value::String(bound) if opens_with_year(bound) => {
            opens_with_year(held).then(|| held.get(..bound.len()).unwrap_or(held).cmp(bound))
        }
        other => Some(held.cmp(&text(other)?)),
    };
    match wanted {
        Value::Object(bounds) => bounds.iter().all(|(operator, bound)| {
            comparison(operator)
                .zip(order(bound))
                .is_some_and(|(holds, order)| holds(order))
        }),
        values => items(values)
            .iter()
            .filter_map(text)
            .any(|value| value == held),
    }
}

fn opens_with_year(text: &str) -> bool {
    let year = text.split('-').next().unwrap_or_default();
    year.len() == 4 && year.bytes().all(|byte| byte.is_ascii_digit())
}

fn comparison(operator: &str) -> Option<fn(Ordering) -> bool> {
    match operator {
        "gt" => Some(Ordering::is_gt),
        "gte" => Some(Ordering::is_ge),
        "lt" => Some(Ordering::is_lt),
        "lte" => Some(Ordering::is_le),
        _ => None,
    }
}
