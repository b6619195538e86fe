//! What a router is compiled from.

use std::collections::BTreeMap;
use std::fmt;

use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Arguments, Language, Schema};

/// How much work a tool is, which decides the agent that a keyword sends a request to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Complexity {
    /// Answers by itself.
    Simple,
    /// Uses an outside source, or does structured work.
    Tool,
    /// Combines tools.
    React,
}

impl Complexity {
    pub const ALL: [Self; 3] = [Self::Simple, Self::Tool, Self::React];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Simple => "simple",
            Self::Tool => "tool",
            Self::React => "react",
        }
    }
}

impl fmt::Display for Complexity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A `[[rules]]` table: patterns that run a tool.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub tool: String,
    pub patterns: Vec<String>,
    /// Fixed values. A slot of the same name overrides one.
    #[serde(default, skip_serializing_if = "Arguments::is_empty")]
    #[schema(value_type = Object)]
    pub arguments: Arguments,
    /// Whether case and accents must be as in the pattern.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
}

/// A `[[keywords]]` table: words that tell a request's complexity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct KeywordRule {
    pub words: Vec<String>,
    pub complexity: Complexity,
    /// Whether case and accents must be as written here.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
}

/// What the front door needs to know of a tool.
#[derive(Clone, Copy, Debug)]
pub struct ToolEntry<'a> {
    pub name: &'a str,
    pub complexity: Complexity,
    pub input: &'a Schema,
    pub examples: &'a [String],
    /// Runs only inside circuits, so it is never matched and never a candidate.
    pub internal: bool,
    /// Needs an LLM, so it is never matched.
    pub strategy: bool,
    /// Changes something, so examples match only what reads as an order.
    pub writes: bool,
}

/// The parts of a theme that make its front door.
#[derive(Clone, Copy, Debug)]
pub struct RouterSpec<'a> {
    pub language: Language,
    pub timezone: Tz,
    pub tools: &'a [ToolEntry<'a>],
    pub fragments: &'a BTreeMap<String, String>,
    pub rules: &'a [Rule],
    pub keywords: &'a [KeywordRule],
}
