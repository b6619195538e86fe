//! What the front door says of a request.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::Schema;
use utoipa::{PartialSchema, ToSchema};

use crate::{Arguments, Complexity, Place};

/// The step of a request's way that decided. The first three are the front door's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Rule,
    Example,
    Keyword,
    Cache,
    Classifier,
    /// A yes or a no to a waiting tool.
    Confirmation,
}

impl Stage {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Example => "example",
            Self::Keyword => "keyword",
            Self::Cache => "cache",
            Self::Classifier => "classifier",
            Self::Confirmation => "confirmation",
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
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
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

/// What the front door decided, with no LLM.
#[derive(Serialize, ToSchema)]
struct Written<'a> {
    /// `MATCH` or `NO_MATCH`.
    decision: &'a str,
    llm_required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Stage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool: Option<&'a str>,
    /// The words that a pattern or keyword took, as typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    matched: Option<&'a str>,
    /// The arguments of a `MATCH`, with their defaults.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    arguments: Option<&'a Arguments>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complexity: Option<Complexity>,
    /// The tools that the agent of a `NO_MATCH` chooses among.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>)]
    candidates: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<&'a Best>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'a Explanation>,
}

impl Serialize for Decision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (arguments, complexity, candidates) = match &self.outcome {
            Outcome::Match { arguments, .. } => (Some(arguments), None, None),
            Outcome::NoMatch {
                complexity,
                candidates,
            } => (None, *complexity, Some(&**candidates)),
        };
        let written = Written {
            decision: self.verdict(),
            llm_required: !self.is_match(),
            stage: self.stage,
            tool: self.tool(),
            matched: self.matched.as_deref(),
            arguments,
            complexity,
            candidates,
            best: self.best.as_ref(),
            explanation: self.explanation.as_deref(),
        };
        written.serialize(serializer)
    }
}

impl PartialSchema for Decision {
    fn schema() -> RefOr<Schema> {
        Written::schema()
    }
}

impl ToSchema for Decision {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        Written::schemas(schemas);
    }
}

/// Why the front door decided as it did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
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
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct SlotSpan {
    pub name: String,
    pub text: String,
    pub start: usize,
    pub end: usize,
}

/// A pattern that fitted much of the request, or all of it, and lost.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct NearMiss {
    #[serde(flatten)]
    pub id: PatternId,
    pub tool: String,
    /// The pattern as written.
    pub source: String,
    pub reason: String,
}
