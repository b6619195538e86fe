//! What the front door says of a request.

use std::sync::Arc;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Arguments, Complexity, Place};

/// The step of a request's way that decided. The first three are the front door's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Rule,
    Example,
    Keyword,
    Cache,
    Classifier,
}

impl Stage {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Example => "example",
            Self::Keyword => "keyword",
            Self::Cache => "cache",
            Self::Classifier => "classifier",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// The tool can run with no LLM. The arguments include defaults and satisfy its schema.
    Match { tool: String, arguments: Arguments },
    /// An agent must answer.
    NoMatch {
        /// Set when a keyword hit.
        complexity: Option<Complexity>,
        /// Most relevant first when the example stage ran, else in the theme's order.
        candidates: Arc<[String]>,
    },
}

/// The example stage's first choice, whether or not it was sure enough.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Best {
    pub tool: String,
    pub confidence: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub outcome: Outcome,
    /// `None` when no stage decided.
    pub stage: Option<Stage>,
    /// The words that a pattern or keyword took, as typed.
    pub matched: Option<String>,
    pub best: Option<Best>,
    /// Present when [`Options::explain`](crate::Options::explain) asked for it.
    pub explanation: Option<Box<Explanation>>,
}

impl Decision {
    pub fn is_match(&self) -> bool {
        matches!(self.outcome, Outcome::Match { .. })
    }

    /// `MATCH` or `NO_MATCH`.
    pub fn verdict(&self) -> &'static str {
        if self.is_match() { "MATCH" } else { "NO_MATCH" }
    }

    /// The tool of a `MATCH`.
    pub fn tool(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Match { tool, .. } => Some(tool),
            Outcome::NoMatch { .. } => None,
        }
    }
}

impl Serialize for Decision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn if_any<M: SerializeMap>(
            map: &mut M,
            key: &str,
            value: &Option<impl Serialize>,
        ) -> Result<(), M::Error> {
            value
                .iter()
                .try_for_each(|value| map.serialize_entry(key, value))
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("decision", self.verdict())?;
        map.serialize_entry("llm_required", &!self.is_match())?;
        if_any(&mut map, "stage", &self.stage)?;
        if_any(&mut map, "tool", &self.tool())?;
        if_any(&mut map, "matched", &self.matched)?;
        match &self.outcome {
            Outcome::Match { arguments, .. } => map.serialize_entry("arguments", arguments)?,
            Outcome::NoMatch {
                complexity,
                candidates,
            } => {
                if_any(&mut map, "complexity", complexity)?;
                map.serialize_entry("candidates", candidates)?;
            }
        }
        if_any(&mut map, "best", &self.best)?;
        if_any(&mut map, "explanation", &self.explanation)?;
        map.end()
    }
}

/// Why the front door decided as it did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Explanation {
    /// The request's canonical form, which the slots' positions refer to.
    pub text: String,
    /// The pattern that matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<PatternId>,
    pub slots: Vec<SlotSpan>,
    /// The rules that came near, nearest first.
    pub near: Vec<NearMiss>,
    /// Why the example stage did not decide.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abstained: Option<String>,
}

/// Stands for `rules[rule].patterns[pattern]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct PatternId {
    pub rule: usize,
    pub pattern: usize,
}

impl PatternId {
    pub fn place(self) -> Place {
        Place::new("rules")
            .index(self.rule)
            .key("patterns")
            .index(self.pattern)
    }
}

/// Where an argument stood in the request, in characters, with `end` excluded.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SlotSpan {
    pub name: String,
    pub text: String,
    pub start: usize,
    pub end: usize,
}

/// A pattern that fitted much of the request, or all of it, and lost.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NearMiss {
    #[serde(flatten)]
    pub id: PatternId,
    pub tool: String,
    /// The pattern as written.
    pub source: String,
    pub reason: String,
}
