//! Sentences that a pattern takes, to show to its author and to find shadowed rules.

use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::Value;

use super::Node;
use crate::limits::Budget;
use crate::schema::Property;
use crate::values::Kind;
use crate::{Language, Schema};

const LONGEST: usize = 1_000;
const MOST_STEPS: usize = 1_000;

/// The sentence for a seed: 0 takes every first branch, 1 every last, and the others mix them.
pub(crate) fn sample(nodes: &[Node], schema: &Schema, language: Language, seed: usize) -> String {
    let mut sampler = Sampler {
        schema,
        language,
        seed,
        state: seed as u64,
        steps: Budget::new(MOST_STEPS),
        sentence: String::new(),
    };
    sampler.sequence(nodes);
    sampler.sentence
}

struct Sampler<'a> {
    schema: &'a Schema,
    language: Language,
    seed: usize,
    state: u64,
    steps: Budget,
    sentence: String,
}

impl Sampler<'_> {
    fn sequence(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                _ if self.sentence.len() > LONGEST || self.steps.spend(1).is_err() => return,
                Node::Word(word) => self.write(&word.written, word.glued),
                Node::Choice(choice) => {
                    if let Some(branch) = self.pick(&choice.branches) {
                        self.sequence(branch);
                    }
                }
                Node::Slot(name) => {
                    let value = self
                        .schema
                        .property(name)
                        .and_then(|property| self.value(property));
                    self.write(&value.unwrap_or_default(), false);
                }
            }
        }
    }

    fn write(&mut self, word: &str, glued: bool) {
        if !glued && !self.sentence.is_empty() && !self.sentence.ends_with('\'') {
            self.sentence.push(' ');
        }
        self.sentence.push_str(word);
    }

    fn pick<'o, T>(&mut self, options: &'o [T]) -> Option<&'o T> {
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        match self.seed {
            0 => options.first(),
            1 => options.last(),
            _ => options.get(((self.state >> 33) as usize).checked_rem(options.len())?),
        }
    }

    fn value(&mut self, property: &Property) -> Option<String> {
        let source = &property.source;
        let given = source["examples"][0].as_str().map(str::to_owned);
        let language = self.language;
        let among = |sampler: &mut Self, french, english| {
            let options: Vec<_> = language.pick(french, english).split('|').collect();
            sampler
                .pick(&options)
                .filter(|option| !option.is_empty())
                .map(|option| option.to_string())
        };
        match &property.kind {
            Kind::Number | Kind::Integer => {
                let bound = |keyword: &str| source.get(keyword).and_then(Value::as_f64);
                let low = bound("minimum")
                    .or(bound("exclusiveMinimum").map(|low| low + 1.0))
                    .unwrap_or(f64::MIN);
                let high = bound("maximum")
                    .or(bound("exclusiveMaximum").map(|high| high - 1.0))
                    .unwrap_or(f64::MAX);
                Some(
                    self.pick(&[12.0_f64, 3.0, 80.0, 250.0])?
                        .max(low)
                        .min(high)
                        .to_string(),
                )
            }
            Kind::Choice(choices) => {
                let listed = self
                    .pick(choices.spellings())
                    .map(|(phrase, _)| phrase.as_str().to_owned());
                listed.or_else(|| among(self, "oui|non", "yes|no"))
            }
            Kind::Date { .. } => {
                among(self, "demain|3 mars", "tomorrow|March 3").or(Some("2031-03-03".into()))
            }
            Kind::Time => among(self, "18h30|midi", "6:30 pm|noon").or(Some("18:30".into())),
            Kind::Duration => {
                among(self, "10 minutes|2 heures", "10 minutes|2 hours").or(Some("10 min".into()))
            }
            Kind::Email => Some("contact@example.com".into()),
            Kind::Shaped { .. } => given.or_else(|| {
                Some(shortest(
                    &regex_syntax::parse(source["pattern"].as_str()?).ok()?,
                ))
            }),
            Kind::FreeText => given
                .or_else(|| among(self, "quelque chose|ceci", "something|this thing"))
                .or(Some("abc".into())),
            Kind::Structured => None,
        }
    }
}

/// A short text that fits a regular expression.
fn shortest(expression: &Hir) -> String {
    match expression.kind() {
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).into(),
        HirKind::Class(Class::Unicode(class)) => {
            let holds = |c: &char| {
                class
                    .iter()
                    .any(|range| (range.start()..=range.end()).contains(c))
            };
            let plain = ['A', 'a', '1'].into_iter().find(holds);
            plain
                .or_else(|| class.iter().next().map(|range| range.start()))
                .into_iter()
                .collect()
        }
        HirKind::Repetition(repetition) => {
            let once = shortest(&repetition.sub);
            once.repeat((repetition.min as usize).min(LONGEST / once.len().max(1)))
        }
        HirKind::Capture(capture) => shortest(&capture.sub),
        HirKind::Concat(parts) => parts.iter().map(shortest).collect(),
        HirKind::Alternation(branches) => branches.first().map(shortest).unwrap_or_default(),
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => String::new(),
    }
}
