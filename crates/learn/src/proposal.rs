//! One addition to a theme's document.

use aws_lc_rs::digest::{SHA256, digest};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use turnout_router::{Arguments, Language, Rule, canonical, gist};
use turnout_theme::{Document, Test};
use utoipa::ToSchema;

use crate::LearnError;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "lowercase")]
#[schema(as = SuggestionKind)]
pub enum Kind {
    Pattern,
    Example,
    Counterexample,
    Test,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pattern => "pattern",
            Self::Example => "example",
            Self::Counterexample => "counterexample",
            Self::Test => "test",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Proposal {
    pub kind: Kind,
    /// Null for a counterexample, and for a test that expects `NO_MATCH`.
    pub tool: Option<String>,
    /// The phrase, or the pattern.
    pub text: String,
}

impl Proposal {
    /// A phrase for a tool, or for none.
    pub(crate) fn phrase(tool: Option<&str>, text: &str) -> Self {
        Self {
            kind: if tool.is_some() {
                Kind::Example
            } else {
                Kind::Counterexample
            },
            tool: tool.map(str::to_owned),
            text: text.to_owned(),
        }
    }

    /// Checks what an admin wrote in a suggestion's place. A phrase's tool decides its kind.
    pub fn checked(&self, document: &Document) -> Result<Self, LearnError> {
        let (text, refuse) = (canonical(&self.text), |why: &str| {
            Err(LearnError::Invalid(why.into()))
        });
        match (self.kind, self.tool.as_deref()) {
            _ if text.is_empty() => refuse("`text` must not be empty"),
            (_, Some(tool)) if !document.tools.iter().any(|known| known.name == tool) => {
                refuse("`tool` must be one of the theme's tools")
            }
            (Kind::Pattern, None) => refuse("`tool` is needed for a pattern"),
            (Kind::Example | Kind::Counterexample, tool) => Ok(Self::phrase(tool, &text)),
            (Kind::Pattern | Kind::Test, _) => Ok(Self {
                text,
                ..self.clone()
            }),
        }
    }

    /// The same on every replica, and for as long as the log gives this proposal.
    pub(crate) fn id(&self, language: Language) -> String {
        let Self { kind, tool, text } = self;
        let (kind, tool) = (kind.as_str(), tool.as_deref().unwrap_or_default());
        id_of(&format!("{kind} {tool} {}", gist(text, language)))
    }

    /// Adds proposals to a document, less those that it has already and those whose tool it lacks.
    pub fn apply(proposals: Vec<Self>, document: &mut Document) {
        let (language, mut known) = (document.language(), Self::ids_in(document));
        for Self { kind, tool, text } in proposals
            .into_iter()
            .filter(|new| known.insert(new.id(language)))
        {
            let spec = document
                .tools
                .iter_mut()
                .find(|spec| Some(&spec.name) == tool.as_ref());
            match (kind, spec) {
                (_, None) if tool.is_some() => {}
                (Kind::Test, _) => document.tests.push(Test {
                    text,
                    tool,
                    arguments: Arguments::new(),
                    complexity: None,
                }),
                (Kind::Pattern, Some(spec)) => add_pattern(&mut document.rules, &spec.name, text),
                (_, Some(spec)) => spec.examples.push(text),
                (_, None) => document.counterexamples.push(text),
            }
        }
    }

    /// The ids that a document's own examples, patterns and tests would have as proposals.
    pub(crate) fn ids_in(document: &Document) -> HashSet<String> {
        let patterns = document.rules.iter().flat_map(|rule| {
            let tool = Some(rule.tool.clone());
            rule.patterns.iter().map(move |text| Self {
                kind: Kind::Pattern,
                tool: tool.clone(),
                text: text.clone(),
            })
        });
        let tests = document.tests.iter().map(|test| Self {
            kind: Kind::Test,
            tool: test.tool.clone(),
            text: test.text.clone(),
        });
        let all = phrases(document)
            .map(|(tool, text)| Self::phrase(tool, text))
            .chain(patterns)
            .chain(tests);
        all.map(|proposal| proposal.id(document.language()))
            .collect()
    }
}

/// A document's examples with their tool, then its counterexamples.
pub(crate) fn phrases(document: &Document) -> impl Iterator<Item = (Option<&str>, &str)> {
    let examples = document.tools.iter().flat_map(|tool| {
        tool.examples
            .iter()
            .map(|text| (Some(tool.name.as_str()), text.as_str()))
    });
    examples.chain(
        document
            .counterexamples
            .iter()
            .map(|text| (None, text.as_str())),
    )
}

pub(crate) fn id_of(text: &str) -> String {
    let digest = digest(&SHA256, text.as_bytes());
    let start = digest.as_ref().first_chunk().copied().unwrap_or_default();
    format!("{:016x}", u64::from_be_bytes(start))
}

/// At the very end, so that it takes no request from a rule that is there.
fn add_pattern(rules: &mut Vec<Rule>, tool: &str, pattern: String) {
    match rules.last_mut() {
        Some(last) if last.tool == tool && last.arguments.is_empty() && !last.exact => {
            last.patterns.push(pattern)
        }
        _ => rules.push(Rule {
            tool: tool.to_owned(),
            patterns: vec![pattern],
            ..Rule::default()
        }),
    }
}
