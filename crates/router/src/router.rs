//! The front door's stages, in order.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use foldhash::{HashMap, HashSet};

use crate::examples::{Classifier, Score};
use crate::keywords::{KeywordHit, Keywords};
use crate::limits::{Budget, MAX_MATCH_STEPS};
use crate::reading::{Abstention, Reader, Reading, fits_the_stage};
use crate::request::Request;
use crate::rules::Rules;
use crate::values::Clock;
use crate::{
    Best, Complexity, Decision, Explanation, Language, Outcome, PatternId, Problem, RouterSpec,
    Stage,
};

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

/// A theme's compiled front door. Clones share it.
#[derive(Clone)]
pub struct Router {
    compiled: Arc<Compiled>,
    classifier: Option<Arc<Classifier>>,
}

struct Compiled {
    language: Language,
    timezone: Tz,
    rules: Rules,
    keywords: Keywords,
    readers: HashMap<String, Reader>,
    /// The tools on offer: those of each complexity, and under `None` all of them.
    candidates: HashMap<Option<Complexity>, Arc<[String]>>,
}

/// A request that no rule took. It borrows nothing, so it can be finished on another thread.
pub struct Undecided(Box<Pending>);

struct Pending {
    router: Router,
    request: Request,
    turn: Turn,
    keyword: Option<KeywordHit>,
    /// Whether the example stage is to run.
    tries_examples: Result<(), Abstention>,
    explanation: Option<Box<Explanation>>,
}

impl Router {
    /// Compiles all that is sound, and lists what is not.
    pub fn compile(spec: &RouterSpec<'_>) -> (Self, Vec<Problem>) {
        let mut problems = Vec::new();
        let offered = || spec.tools.iter().filter(|tool| !tool.internal);
        let names = |wanted: Option<Complexity>| {
            let tools =
                offered().filter(|tool| wanted.is_none_or(|wanted| tool.complexity == wanted));
            (wanted, tools.map(|tool| tool.name.to_owned()).collect())
        };
        let compiled = Compiled {
            language: spec.language,
            timezone: spec.timezone,
            rules: Rules::compile(spec, &mut problems),
            keywords: Keywords::compile(spec.keywords, spec.language, &mut problems),
            readers: offered()
                .map(|tool| (tool.name.to_owned(), Reader::new(tool)))
                .collect(),
            candidates: Complexity::ALL
                .map(Some)
                .into_iter()
                .chain([None])
                .map(names)
                .collect(),
        };
        (
            Self {
                compiled: Arc::new(compiled),
                classifier: None,
            },
            problems,
        )
    }

    /// The same front door, with an example stage.
    pub fn with_classifier(&self, classifier: Arc<Classifier>) -> Self {
        Self {
            compiled: self.compiled.clone(),
            classifier: Some(classifier),
        }
    }

    pub fn classifier(&self) -> Option<&Classifier> {
        self.classifier.as_deref()
    }

    /// Up to `count` different sentences that a pattern takes.
    pub fn samples(&self, pattern: PatternId, count: usize) -> Vec<String> {
        self.compiled
            .rules
            .samples(pattern, count, self.compiled.language)
    }

    /// Every pattern that fits a request, and not just the first.
    pub fn patterns_taking(&self, text: &str, options: &Options) -> Vec<PatternId> {
        let mut budget = Budget::new(MAX_MATCH_STEPS);
        self.compiled
            .rules
            .all(&self.request(text, options), &mut budget)
    }

    fn request(&self, text: &str, options: &Options) -> Request {
        let clock = Clock {
            now: options.now,
            timezone: self.compiled.timezone,
        };
        Request::new(text, self.compiled.language, clock)
    }

    /// The keyword stage alone: the complexity that the first hit gives.
    pub fn keyword(&self, text: &str) -> Option<Complexity> {
        let text = crate::text::Text::new(text);
        let first = self.compiled.keywords.hits(&text).next();
        first.map(|hit| hit.complexity)
    }

    /// The first stage. It is apart from the rest so that a rule never waits for an embedding.
    pub fn match_rules(&self, text: &str, options: &Options) -> Result<Decision, Undecided> {
        let (rules, request) = (&self.compiled.rules, self.request(text, options));
        let found = rules.first(&request, options.explain, &mut Budget::new(MAX_MATCH_STEPS));
        let explanation = options.explain.then(|| {
            let winner = found.as_ref().map(|(pattern, _)| pattern.id);
            Box::new(Explanation {
                text: request.text.as_str().to_owned(),
                winner,
                slots: found
                    .as_ref()
                    .map(|(_, hit)| hit.slots.clone())
                    .unwrap_or_default(),
                near: rules.near_misses(&request, winner),
                abstained: None,
            })
        });
        let Some((pattern, hit)) = found else {
            return Err(self.undecided(request, options.turn, explanation));
        };
        Ok(Decision {
            outcome: Outcome::Match {
                tool: pattern.target.tool.clone(),
                arguments: hit.arguments,
            },
            stage: Some(Stage::Rule),
            matched: Some(request.text.typed(hit.span).to_owned()),
            best: None,
            explanation,
        })
    }

    /// [`Undecided::finish`] for many of this router's requests, which is several times faster
    /// than one by one.
    pub fn finish_all<V: AsRef<[f32]>>(
        &self,
        requests: Vec<(Undecided, Option<V>)>,
    ) -> Vec<Decision> {
        let mut scores: Vec<_> = requests.iter().map(|_| None).collect();
        if let Some(classifier) = &self.classifier {
            let (positions, scorable): (Vec<_>, Vec<_>) = requests
                .iter()
                .enumerate()
                .filter_map(|(position, (undecided, vector))| {
                    let vector = undecided.text_to_embed().and(vector.as_ref())?.as_ref();
                    let scorable = (position, (&undecided.0.request, vector));
                    classifier.can_score(vector).then_some(scorable)
                })
                .unzip();
            for (position, score) in positions.into_iter().zip(classifier.score(&scorable)) {
                scores[position] = Some(score);
            }
        }
        let scored = requests.into_iter().zip(scores);
        scored
            .map(|((undecided, _), score)| undecided.conclude(score))
            .collect()
    }

    fn undecided(
        &self,
        request: Request,
        turn: Turn,
        explanation: Option<Box<Explanation>>,
    ) -> Undecided {
        let (keyword, tries_examples) = {
            let mut hits = self.compiled.keywords.hits(&request.text);
            let first = hits.next();
            let is_react = |hit: &KeywordHit| hit.complexity == Complexity::React;
            let tries_examples = if self.classifier.is_none() {
                Err(Abstention::Untrained)
            } else if first.as_ref().is_some_and(is_react) || hits.any(|hit| is_react(&hit)) {
                Err(Abstention::ReactKeyword)
            } else {
                fits_the_stage(&request)
            };
            (first, tries_examples)
        };
        Undecided(Box::new(Pending {
            router: self.clone(),
            request,
            turn,
            keyword,
            tries_examples,
            explanation,
        }))
    }
}

impl Undecided {
    /// The text to embed for [`finish`](Self::finish), or `None` if the example stage will not run.
    pub fn text_to_embed(&self) -> Option<&str> {
        self.0
            .tries_examples
            .is_ok()
            .then(|| self.0.request.text.as_str())
    }

    /// The example stage, if there is a vector, then keywords.
    pub fn finish(self, vector: Option<&[f32]>) -> Decision {
        let router = self.0.router.clone();
        let mut decisions = router.finish_all(vec![(self, vector)]);
        decisions.pop().expect("each request gets a decision")
    }

    fn conclude(self, score: Option<Score<'_>>) -> Decision {
        let Pending {
            router,
            request,
            turn,
            keyword,
            tries_examples,
            mut explanation,
        } = *self.0;
        let score = tries_examples.and(score.ok_or(Abstention::Unscored));
        let complexity = keyword.as_ref().map(|hit| hit.complexity);
        let offered = &router.compiled.candidates[&complexity];
        let best = score.as_ref().ok().map(|score| Best {
            tool: score.best.to_owned(),
            confidence: score.confidence,
        });
        let candidates = score
            .as_ref()
            .map_or_else(|_| offered.clone(), |score| by_relevance(offered, score));
        let read = score.and_then(|score| {
            score.sure?;
            let reader = router.compiled.readers.get(score.best);
            let reader = reader.ok_or(Abstention::Untrained)?;
            Ok((score.best.to_owned(), reader.read(&request, turn)?))
        });
        match read {
            Ok((tool, Reading { arguments, slots })) => {
                if let Some(explanation) = &mut explanation {
                    explanation.slots = slots;
                }
                let matched = Some(request.text.as_str().to_owned());
                Decision {
                    outcome: Outcome::Match { tool, arguments },
                    stage: Some(Stage::Example),
                    matched,
                    best,
                    explanation,
                }
            }
            Err(abstention) => {
                if let Some(explanation) = &mut explanation {
                    explanation.abstained = Some(abstention.to_string());
                }
                Decision {
                    outcome: Outcome::NoMatch {
                        complexity,
                        candidates,
                    },
                    stage: complexity.map(|_| Stage::Keyword),
                    matched: keyword.map(|hit| request.text.typed(hit.span).to_owned()),
                    best,
                    explanation,
                }
            }
        }
    }
}

/// Tools with no examples come last, in the theme's order.
fn by_relevance(offered: &[String], score: &Score<'_>) -> Arc<[String]> {
    let mut waiting: HashSet<_> = offered.iter().map(String::as_str).collect();
    let all = score
        .ranked
        .iter()
        .copied()
        .chain(offered.iter().map(String::as_str));
    all.filter(|name| waiting.remove(name))
        .map(str::to_owned)
        .collect()
}
