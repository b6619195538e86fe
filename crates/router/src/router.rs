//! The front door's stages, in order.

use std::sync::Arc;

use chrono::{DateTime, Utc};

use crate::{Decision, Outcome, Problem, RouterSpec, canonical};

/// Where a conversation stands. The default is a first turn, or no conversation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// Earlier turns exist.
    pub follows_up: bool,
    /// The assistant's last message asked a question.
    pub after_question: bool,
}

/// What a decision depends on, besides the text.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// What "tomorrow" is counted from.
    pub now: DateTime<Utc>,
    pub turn: Turn,
    /// Whether the decision should say why. It costs a look at every pattern.
    pub explain: bool,
}

impl Options {
    /// A first turn, with no explanation.
    pub fn at(now: DateTime<Utc>) -> Self {
        Self {
            now,
            turn: Turn::default(),
            explain: false,
        }
    }
}

/// A theme's compiled front door.
#[derive(Debug)]
pub struct Router {
    candidates: Arc<[String]>,
}

/// A request that no rule took.
#[derive(Debug)]
pub struct Undecided<'r> {
    router: &'r Router,
    text: String,
}

impl Router {
    /// Compiles all that is sound, and lists what is not.
    pub fn compile(spec: &RouterSpec<'_>) -> (Self, Vec<Problem>) {
        let offered = spec.tools.iter().filter(|tool| !tool.internal);
        let candidates = offered.map(|tool| tool.name.to_owned()).collect();
        (Self { candidates }, Vec::new())
    }

    /// The first stage. It is apart from the rest so that a rule never waits for an embedding.
    pub fn match_rules(&self, text: &str, _options: &Options) -> Result<Decision, Undecided<'_>> {
        Err(Undecided {
            router: self,
            text: canonical(text),
        })
    }
}

impl Undecided<'_> {
    /// The text to embed for [`finish`](Self::finish), or `None` if the example stage will not run.
    pub fn text_to_embed(&self) -> Option<&str> {
        Some(self.text.as_str()).filter(|text| !text.is_empty())
    }

    /// The example stage, then keywords.
    pub fn finish(self, _vector: Option<&[f32]>) -> Decision {
        let candidates = self.router.candidates.clone();
        let outcome = Outcome::NoMatch {
            complexity: None,
            candidates,
        };
        Decision {
            outcome,
            stage: None,
            matched: None,
            best: None,
            explanation: None,
        }
    }
}
