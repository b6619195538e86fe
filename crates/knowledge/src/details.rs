//! What is known of a document besides its text.

use sea_orm::FromJsonQueryResult;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::error::KnowledgeError;

const MAX_FIELD_CHARS: usize = 1000;
const MAX_METADATA_BYTES: usize = 8 << 10;

/// A document's metadata, which each of its passages carries.
#[derive(
    Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult, utoipa::ToSchema,
)]
#[schema(as = DocumentDetails)]
#[serde(default)]
pub struct Details {
    pub title: Option<String>,
    pub source: Option<String>,
    pub author: Option<String>,
    /// Kept as it was written. Filters compare ISO dates in order.
    pub date: Option<String>,
    pub index: String,
    #[schema(value_type = Object)]
    pub metadata: Map<String, Value>,
}

impl Default for Details {
    fn default() -> Self {
        Self {
            title: None,
            source: None,
            author: None,
            date: None,
            index: "default".to_owned(),
            metadata: Map::new(),
        }
    }
}

impl Details {
    /// Reads named texts, as a query string gives them. `metadata.NAME` may repeat, to make a list.
    pub fn from_pairs(pairs: Vec<(String, String)>) -> Result<Self, KnowledgeError> {
        let mut details = Self::default();
        for (name, value) in pairs {
            match (name.as_str(), name.strip_prefix("metadata.")) {
                ("title", _) => details.title = Some(value),
                ("source", _) => details.source = Some(value),
                ("author", _) => details.author = Some(value),
                ("date", _) => details.date = Some(value),
                ("index", _) => details.index = value,
                (_, Some(key)) => match details.metadata.get_mut(key) {
                    Some(Value::Array(list)) => list.push(value.into()),
                    Some(first) => *first = vec![first.take(), value.into()].into(),
                    None => drop(details.metadata.insert(key.to_owned(), value.into())),
                },
                (_, None) => {
                    let known = "title, source, author, date, index or metadata.NAME";
                    return Err(KnowledgeError::Invalid(format!(
                        "`{name}` is none of {known}."
                    )));
                }
            }
        }
        Ok(details)
    }

    fn named(&self) -> [(&'static str, Option<&str>); 5] {
        [
            ("title", self.title.as_deref()),
            ("source", self.source.as_deref()),
            ("author", self.author.as_deref()),
            ("date", self.date.as_deref()),
            ("index", Some(&self.index)),
        ]
    }

    /// One of the fields that every document has.
    pub(crate) fn field(&self, name: &str) -> Option<&str> {
        self.named()
            .into_iter()
            .find(|(known, _)| *known == name)?
            .1
    }

    pub(crate) fn bytes(&self) -> usize {
        let named: usize = self
            .named()
            .iter()
            .filter_map(|(_, value)| value.map(str::len))
            .sum();
        named + map_bytes(&self.metadata)
    }

    pub(crate) fn check(&self) -> Result<(), KnowledgeError> {
        let invalid = |message: String| Err(KnowledgeError::Invalid(message));
        for (name, value) in self.named() {
            if value.is_some_and(|value| {
                value.contains('\0') || value.chars().count() > MAX_FIELD_CHARS
            }) {
                return invalid(format!(
                    "`{name}` takes at most {MAX_FIELD_CHARS} characters, and no NUL."
                ));
            }
        }
        if self.index.trim().is_empty() {
            return invalid("`index` is empty. Leave it out for the default index.".to_owned());
        }
        for (name, value) in &self.metadata {
            let plain = |item: &Value| match item {
                Value::String(text) => !text.contains('\0'),
                other => !other.is_array() && !other.is_object(),
            };
            if name.contains('\0') || !items(value).iter().all(plain) {
                return invalid(format!(
                    "`metadata.{name}` must be a text with no NUL, a number, a boolean, or a list of these."
                ));
            }
        }
        if serde_json::to_vec(&self.metadata)?.len() > MAX_METADATA_BYTES {
            return invalid(format!(
                "`metadata` takes at most {} KiB.",
                MAX_METADATA_BYTES >> 10
            ));
        }
        Ok(())
    }
}

/// An estimate of the memory that a map takes.
pub(crate) fn map_bytes(map: &Map<String, Value>) -> usize {
    let entry = |(name, value): (&String, &Value)| {
        128 + name.len() + value.to_string().len() + size_of_val(items(value))
    };
    map.iter().map(entry).sum()
}

/// A list's items, or the value itself.
pub(crate) fn items(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}
