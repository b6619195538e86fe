//! Which requests to list.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use utoipa::IntoParams;
use uuid::Uuid;

use crate::{LedgerError, folding::fold};

const MOST_WORDS: usize = 10;

/// Every field narrows the list. One left blank, as a form sends it, does not.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    #[serde(deserialize_with = "unless_blank")]
    pub theme: Option<String>,
    /// Words that the request's text must all hold, whatever their case and accents.
    #[serde(deserialize_with = "unless_blank")]
    pub q: Option<String>,
    /// `none` for the requests that no stage decided.
    #[serde(deserialize_with = "unless_blank")]
    pub stage: Option<String>,
    #[serde(deserialize_with = "unless_blank")]
    pub status: Option<String>,
    #[serde(deserialize_with = "unless_blank")]
    pub decision: Option<String>,
    #[serde(deserialize_with = "unless_blank")]
    pub agent: Option<String>,
    #[serde(deserialize_with = "unless_blank")]
    pub tool: Option<String>,
    #[serde(deserialize_with = "unless_blank")]
    pub interface: Option<String>,
    /// Whether the front door or the cache dealt with it, with no LLM call.
    #[serde(deserialize_with = "unless_blank")]
    pub without_llm: Option<bool>,
    #[serde(deserialize_with = "unless_blank")]
    pub user: Option<String>,
    #[serde(deserialize_with = "unless_blank")]
    pub conversation: Option<String>,
    /// A date or a time; UTC unless it has an offset.
    #[serde(deserialize_with = "unless_blank")]
    pub from: Option<String>,
    /// A time, which is left out, or a date, which is included.
    #[serde(deserialize_with = "unless_blank")]
    pub to: Option<String>,
    /// The `next` of the page before.
    #[serde(deserialize_with = "unless_blank")]
    pub before: Option<Uuid>,
    /// 50 by default, and 1,000 at most.
    #[serde(deserialize_with = "unless_blank")]
    pub limit: Option<u32>,
}

impl Filter {
    pub(super) fn page_size(&self) -> usize {
        self.limit.unwrap_or(50).clamp(1, 1_000) as usize
    }

    /// What is asked of the text columns of `request_kinds`.
    pub(super) fn kind(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let asked = [
            ("interface", &self.interface),
            ("decision", &self.decision),
            ("status", &self.status),
            ("stage", &self.stage),
            ("agent", &self.agent),
            ("tool", &self.tool),
        ];
        asked
            .into_iter()
            .filter_map(|(column, value)| Some((column, value.as_deref()?.trim())))
    }

    /// A `LIKE` pattern for each word that is searched.
    pub(super) fn patterns(&self) -> Result<Vec<String>, LedgerError> {
        let words = fold(self.q.as_deref().unwrap_or_default());
        let escaped = words
            .replace('\\', r"\\")
            .replace('%', r"\%")
            .replace('_', r"\_");
        let patterns: Vec<_> = escaped
            .split_whitespace()
            .map(|word| format!("%{word}%"))
            .collect();
        if patterns.len() > MOST_WORDS {
            return Err(LedgerError::Invalid(format!(
                "`q` takes at most {MOST_WORDS} words"
            )));
        }
        Ok(patterns)
    }
}

pub(crate) fn unless_blank<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    let text = String::deserialize(deserializer)?;
    let parse = || {
        text.parse()
            .map_err(|error| D::Error::custom(format!("`{text}`: {error}")))
    };
    (!text.trim().is_empty()).then(parse).transpose()
}
