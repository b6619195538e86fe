//! What follows a sure score in the example stage: reading the tool's arguments from a sentence
//! that no pattern describes, and abstaining wherever that would take a guess.

mod doubts;
mod mentions;
mod orders;
mod traits;
mod vocabulary;

use std::ops::Range;
use std::sync::OnceLock;

use serde_json::Value;

use crate::request::Request;
use crate::schema::Property;
use crate::values::Kind;
use crate::{Arguments, Invalid, Schema, SlotSpan, ToolEntry, Turn};
use doubts::Usage;
use mentions::{Mention, Sense};
use orders::Asides;
use traits::{Trait, Traits};
use vocabulary::Vocabulary;

/// So many of a tool's examples are enough to tell what they are like.
const MOST_EXAMPLES_READ: usize = 1_000;

/// Why the example stage did not decide.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Abstention {
    #[error("the theme has no examples, or its embedding model is not ready")]
    Untrained,
    #[error("the request has no words")]
    NoWords,
    #[error("the request is too long")]
    TooLong,
    #[error("a `react` keyword hits")]
    ReactKeyword,
    #[error("the request could not be scored")]
    Unscored,
    #[error("the classifier is not sure enough: it needs a confidence of {threshold}")]
    Unsure { threshold: f32 },
    #[error("the request is a counterexample, or an example of more than one tool")]
    Contested,
    #[error("the request is not in the language of the examples")]
    OtherLanguage,
    #[error("the tool is a strategy, which needs an LLM")]
    Strategy,
    #[error("the assistant has just asked a question")]
    AfterQuestion,
    #[error("only a rule or a model can read `{0}`")]
    Unreadable(String),
    #[error("the request gives no value for `{0}`")]
    Missing(String),
    #[error("\"{0}\" could go to more than one property")]
    TwoProperties(String),
    #[error("the request gives more than one value for `{0}`")]
    TwoValues(String),
    #[error("\"{0}\" may be meant for `{1}`, but cannot be read as its value")]
    Unclear(String, String),
    #[error("the request {0}, unlike the tool's examples")]
    Unlike(Trait),
    #[error("\"{0}\" may ask for the opposite of the tool's examples")]
    Opposite(String),
    #[error("the tool writes, and \"{0}\" asks a question that its examples do not")]
    Question(String),
    #[error("the tool writes, and \"{0}\" tells of the past, unlike its examples")]
    Report(String),
    #[error("the tool writes, and \"{0}\" may ask for another action than its examples")]
    Change(String),
    #[error("an earlier turn may have given `{0}`, so its default cannot be assumed")]
    DefaultInConversation(String),
    #[error("the arguments are not valid: {0}")]
    Invalid(Invalid),
}

/// Reads requests for one tool.
#[derive(Debug)]
pub(crate) struct Reader {
    schema: Schema,
    strategy: bool,
    writes: bool,
    examples: Vec<String>,
    /// What the examples are like. It is worked out at the first request, so a publish does not wait.
    habits: OnceLock<Habits>,
}

#[derive(Debug)]
struct Habits {
    traits: Traits,
    vocabulary: Vocabulary,
    asides: Asides,
    /// One for each property.
    usages: Vec<Usage>,
}

#[derive(Debug)]
pub(crate) struct Reading {
    pub arguments: Arguments,
    pub slots: Vec<SlotSpan>,
}

impl Reader {
    pub fn new(tool: &ToolEntry<'_>) -> Self {
        let examples = tool
            .examples
            .iter()
            .take(MOST_EXAMPLES_READ)
            .cloned()
            .collect();
        Self {
            schema: tool.input.clone(),
            strategy: tool.strategy,
            writes: tool.writes,
            examples,
            habits: OnceLock::new(),
        }
    }

    pub fn read(&self, request: &Request, turn: Turn) -> Result<Reading, Abstention> {
        let properties = self.schema.properties();
        if self.strategy {
            return Err(Abstention::Strategy);
        }
        if turn.after_question {
            return Err(Abstention::AfterQuestion);
        }
        if let Some(property) = properties.iter().find(|property| !is_readable(property)) {
            return Err(Abstention::Unreadable(property.name.clone()));
        }
        let mentions = mentions::find(request, properties);
        let Reading { arguments, slots } = assign(&mentions, request)?;
        let traits = self.traits(request, &mentions);
        let habits = self.habits(request);
        if let Some(odd) = traits.iter().find(|odd| !habits.traits.contains(*odd)) {
            return Err(Abstention::Unlike(odd));
        }
        let typed = |span| request.text.typed(span).to_owned();
        // A word that was read as a value, such as "off", is the tool's own to act on.
        let is_a_value = |word: &Range<usize>| {
            mentions
                .iter()
                .any(|mention| mention.span.contains(&word.start))
        };
        if let Some(word) = habits
            .vocabulary
            .opposites(request)
            .find(|word| !is_a_value(word))
        {
            return Err(Abstention::Opposite(typed(word)));
        }
        if self.writes {
            habits
                .asides
                .check(request, &mentions, &habits.vocabulary)?;
        }
        for (property, usage) in properties.iter().zip(&habits.usages) {
            let (name, given) = (&property.name, arguments.contains_key(&property.name));
            if let Some(mention) = mentions
                .iter()
                .find(|mention| may_be_meant_for(mention, property, given))
            {
                return Err(Abstention::Unclear(
                    typed(mention.span.clone()),
                    name.clone(),
                ));
            }
            if !given
                && !property.required
                && matches!(property.kind, Kind::Choice(_))
                && let Some(word) = habits.vocabulary.unknown_value(request, &mentions)
            {
                return Err(Abstention::Unclear(typed(word), name.clone()));
            }
            if let Some(words) = usage.doubt(request, &mentions, property, &habits.vocabulary) {
                return Err(Abstention::Unclear(typed(words), name.clone()));
            }
            match (given, &property.default) {
                (false, None) if property.required => {
                    return Err(Abstention::Missing(name.clone()));
                }
                (false, Some(_)) if turn.follows_up => {
                    return Err(Abstention::DefaultInConversation(name.clone()));
                }
                _ => {}
            }
        }
        Ok(Reading {
            arguments: self
                .schema
                .complete(arguments)
                .map_err(Abstention::Invalid)?,
            slots,
        })
    }

    fn traits(&self, request: &Request, mentions: &[Mention<'_>]) -> Traits {
        let mut properties = self.schema.properties().iter();
        let acts_once = self.writes || properties.any(|property| property.kind.is_temporal());
        Traits::of(request, mentions, acts_once)
    }

    fn habits(&self, like: &Request) -> &Habits {
        self.habits.get_or_init(|| {
            let (mut traits, mut vocabulary) = (Vec::new(), Vocabulary::default());
            let (properties, mut asides) = (self.schema.properties(), Asides::default());
            let mut usages: Vec<_> = properties.iter().map(|_| Usage::default()).collect();
            for example in &self.examples {
                let example = Request::new(example, like.language, like.clock);
                if fits_the_stage(&example).is_ok() {
                    let mentions = mentions::find(&example, properties);
                    traits.extend(self.traits(&example, &mentions).iter());
                    vocabulary.learn(&example, &mentions);
                    if self.writes {
                        asides.learn(&example, &mentions);
                    }
                    for (property, usage) in properties.iter().zip(&mut usages) {
                        usage.learn(&example, &mentions, property);
                    }
                }
            }
            Habits {
                traits: traits.into_iter().collect(),
                vocabulary,
                asides,
                usages,
            }
        })
    }
}

/// Whether a request is of a sort that examples can speak for.
pub(crate) fn fits_the_stage(request: &Request) -> Result<(), Abstention> {
    if request.too_long || request.text.len() > crate::limits::MAX_EXAMPLE_TOKENS {
        return Err(Abstention::TooLong);
    }
    request
        .text
        .as_str()
        .contains(char::is_alphabetic)
        .then_some(())
        .ok_or(Abstention::NoWords)
}

pub(crate) fn is_readable(property: &Property) -> bool {
    match &property.kind {
        Kind::FreeText | Kind::Structured => false,
        // A boolean can be read only through its synonyms.
        Kind::Choice(choices) => !choices.spellings().is_empty(),
        _ => true,
    }
}

fn assign(mentions: &[Mention<'_>], request: &Request) -> Result<Reading, Abstention> {
    let mut reading = Reading {
        arguments: Arguments::new(),
        slots: Vec::new(),
    };
    for Mention { span, sense } in mentions {
        let Sense::Value(owners) = sense else {
            continue;
        };
        for (property, value) in owners {
            let name = &property.name;
            if *name != owners[0].0.name {
                return Err(Abstention::TwoProperties(
                    request.text.typed(span.clone()).to_owned(),
                ));
            }
            // Two equal numbers are still two quantities, where a name can simply be repeated.
            let repeats = |earlier: &Value| earlier == value && !property.kind.is_numeric();
            if reading
                .arguments
                .insert(name.clone(), value.clone())
                .is_some_and(|earlier| !repeats(&earlier))
            {
                return Err(Abstention::TwoValues(name.clone()));
            }
            reading.slots.push(request.slot_span(name, span.clone()));
        }
    }
    Ok(reading)
}

/// Whatever the examples are like, a property must not fall back on its default, or on another
/// number, while the request holds something that may be its value.
fn may_be_meant_for(mention: &Mention<'_>, property: &Property, given: bool) -> bool {
    let counts = property.kind.is_numeric() || !property.units.is_empty();
    let is_temporal = property.kind.is_temporal();
    match mention.sense {
        Sense::Value(_) => false,
        Sense::UnreadableNumber => counts || is_temporal && !given,
        Sense::Number => !given && (counts || is_temporal),
        Sense::Date => {
            !given && (is_temporal || counts) || matches!(property.kind, Kind::Date { .. })
        }
        Sense::Time => !given && (counts || is_temporal),
        Sense::One => {
            let is_one_anyway = property.default.as_ref().and_then(Value::as_f64) == Some(1.0);
            !given
                && property.kind.is_numeric()
                && property.units.is_empty()
                && !is_one_anyway
                && !property.required
        }
    }
}
