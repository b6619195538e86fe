//! The theme document: one shape for TOML and JSON.

use std::collections::BTreeMap;
use std::time::Duration;

use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use turnout_router::{Arguments, KeywordRule, Language, Rule};
use turnout_tools::{ServerSpec, ToolSpec};

/// One application's configuration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Document {
    /// The chat page's heading. `None` shows the theme's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The chat page's colour, as `#rrggbb`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accent: Option<String>,
    /// A language tag, such as `fr` or `en-GB`.
    pub language: String,
    pub timezone: Tz,
    /// What the agents are told first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    /// The tenant's provider of that name, else the operator's.
    pub provider: String,
    /// Picks the agent, so that a smaller model can. `None` leaves that to `provider`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classifier_provider: Option<String>,
    /// Takes a call that the first provider failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback_provider: Option<String>,
    /// The most model calls that ReAct may make.
    pub max_steps: u32,
    /// The answer to a `NO_MATCH` when no model is configured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback: Option<String>,
    /// The share of right `MATCH`es that the example stage aims for.
    pub precision: f64,
    /// How long an answer may be reused. 0 turns the cache off.
    pub cache_seconds: u32,
    /// A request's deadline.
    pub timeout_seconds: u32,
    /// One of the models that the operator allows. `None` takes the language's default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub embedding_model: Option<String>,
    /// Requests that no tool should take.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counterexamples: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fragments: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mcp_servers: Vec<ServerSpec>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<ToolSpec>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keywords: Vec<KeywordRule>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<Test>,
}

impl Document {
    pub fn language(&self) -> Language {
        Language::from_tag(&self.language)
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout_seconds.into())
    }
}

impl Default for Document {
    fn default() -> Self {
        Self {
            title: None,
            accent: None,
            language: "en".into(),
            timezone: Tz::UTC,
            instructions: None,
            provider: "default".into(),
            classifier_provider: None,
            fallback_provider: None,
            max_steps: 6,
            fallback: None,
            precision: 0.98,
            cache_seconds: 3600,
            timeout_seconds: 60,
            embedding_model: None,
            counterexamples: Vec::new(),
            fragments: BTreeMap::new(),
            mcp_servers: Vec::new(),
            tools: Vec::new(),
            rules: Vec::new(),
            keywords: Vec::new(),
            tests: Vec::new(),
        }
    }
}

/// A `[[tests]]` table: a request, and what the front door must make of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub text: String,
    /// `None` expects a `NO_MATCH`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// Arguments that are not listed may have any value.
    #[serde(default, skip_serializing_if = "Arguments::is_empty")]
    pub arguments: Arguments,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub complexity: Option<KeywordResult>,
}

/// What a test expects of the keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum KeywordResult {
    Simple,
    Tool,
    React,
    /// No keyword hits.
    None,
}
