//! Checks a theme's rules against its tools, and indexes those that are sound.

use std::sync::Arc;

use chrono::DateTime;
use foldhash::{HashMap, HashSet};

use super::{Pattern, Rules, Target};
use crate::index::Index;
use crate::limits::{Budget, MAX_HINTS, MAX_SURVEY_STEPS};
use crate::pattern::Library;
use crate::pattern::clauses::Analysis;
use crate::request::Request;
use crate::values::{Clock, Kind};
use crate::{PatternId, Place, Problem, RouterSpec, Rule, ToolEntry, did_you_mean};

/// A pattern is called shadowed when earlier rules take this many of its sentences, and leave none.
const SHADOW_SAMPLES: usize = 8;

impl Rules {
    pub fn compile(spec: &RouterSpec<'_>, problems: &mut Vec<Problem>) -> Self {
        let mut library = Library::compile(spec.fragments, problems);
        let tools: HashMap<_, _> = spec
            .tools
            .iter()
            .rev()
            .map(|tool| (tool.name, tool))
            .collect();
        let mut patterns = Vec::new();
        for (position, rule) in spec.rules.iter().enumerate() {
            let place = Place::new("rules").index(position);
            let tool = tools.get(rule.tool.as_str()).copied();
            check_rule(rule, tool, spec, &place, problems);
            let target = tool
                .filter(|tool| !tool.internal && !tool.strategy)
                .map(|tool| {
                    Arc::new(Target {
                        tool: rule.tool.clone(),
                        schema: tool.input.clone(),
                        fixed: rule.arguments.clone(),
                        exact: rule.exact,
                    })
                });
            for (pattern, source) in rule.patterns.iter().enumerate() {
                let id = PatternId {
                    rule: position,
                    pattern,
                };
                let before = problems.len();
                match (library.pattern(source), &target) {
                    (Err(faults), _) => {
                        problems.extend(faults.into_iter().map(|fault| {
                            Problem::error(id.place(), fault.message).at(fault.offset)
                        }));
                    }
                    (Ok(compiled), Some(target)) => {
                        let slots = compiled
                            .slots
                            .iter()
                            .map(|slot| (slot.name.as_str(), slot.offset));
                        check_slots(slots, target, id, problems);
                        if problems.len() == before {
                            patterns.push(Pattern {
                                id,
                                target: target.clone(),
                                source: source.clone(),
                                nodes: compiled.nodes,
                            });
                        }
                    }
                    (Ok(_), None) => {}
                }
            }
        }
        let mut analysis = Analysis::new();
        patterns
            .iter()
            .for_each(|pattern| analysis.count(&pattern.nodes));
        let clauses: Vec<_> = patterns
            .iter()
            .map(|pattern| analysis.clauses(&pattern.nodes, &pattern.target.schema))
            .collect();
        let rules = Self {
            index: Index::new(&clauses),
            patterns,
        };
        rules.warn_of_shadows(spec, problems);
        rules
    }

    /// Sends each pattern's own sentences through the index, so that no two patterns are compared.
    fn warn_of_shadows(&self, spec: &RouterSpec<'_>, problems: &mut Vec<Problem>) {
        let clock = Clock {
            now: DateTime::UNIX_EPOCH,
            timezone: spec.timezone,
        };
        let mut budget = Budget::new(MAX_SURVEY_STEPS);
        for pattern in &self.patterns {
            let mut taken = None;
            for sentence in pattern.samples(spec.language).take(SHADOW_SAMPLES) {
                if budget.spend(sentence.len()).is_err() {
                    return;
                }
                match self.first(
                    &Request::new(&sentence, spec.language, clock),
                    false,
                    &mut budget,
                ) {
                    // An exact rule leaves the other spellings to the rules after it.
                    Some((winner, _))
                        if winner.id.rule < pattern.id.rule
                            && (pattern.target.exact || !winner.target.exact) =>
                    {
                        taken.get_or_insert((winner, sentence));
                    }
                    Some(_) => {
                        taken = None;
                        break;
                    }
                    None => {}
                }
            }
            if let Some((winner, sentence)) = taken {
                let message = format!(
                    "this pattern is shadowed: {} (tool `{}`) comes first and takes its requests, such as \"{sentence}\"",
                    winner.id.place(),
                    winner.target.tool
                );
                problems.push(Problem::warning(pattern.id.place(), message));
            }
        }
    }
}

fn check_rule(
    rule: &Rule,
    tool: Option<&ToolEntry<'_>>,
    spec: &RouterSpec<'_>,
    place: &Place,
    problems: &mut Vec<Problem>,
) {
    let name = &rule.tool;
    let refuse = |message| Problem::error(place.key("tool"), message);
    problems.extend(match tool {
        None => {
            let known = spec.tools.iter().map(|tool| tool.name);
            let hint = did_you_mean(name, known.take_while(|_| problems.len() < MAX_HINTS));
            Some(refuse(format!("unknown tool `{name}`{hint}")).for_want_of(name))
        }
        Some(tool) if tool.strategy => Some(refuse(format!(
            "`{name}` is a strategy, which needs an LLM, so no rule can run it"
        ))),
        Some(tool) if tool.internal => Some(refuse(format!(
            "`{name}` is internal, so only a circuit can run it"
        ))),
        Some(_) => None,
    });
    if rule.patterns.is_empty() {
        problems.push(Problem::error(
            place.key("patterns"),
            "a rule needs at least one pattern",
        ));
    }
    let Some(tool) = tool else { return };
    for (property, value) in &rule.arguments {
        let fault = match tool.input.property(property) {
            Some(_) => tool
                .input
                .check_property(property, value)
                .err()
                .map(|invalid| invalid.to_string()),
            None => Some(format!(
                "`{name}` has no property `{property}`{}",
                did_you_mean(property, tool.input.property_names())
            )),
        };
        problems.extend(fault.map(|message| {
            Problem::error(place.key("arguments").key(property), message).for_want_of(name)
        }));
    }
}

fn check_slots<'a>(
    slots: impl Iterator<Item = (&'a str, usize)>,
    target: &Target,
    id: PatternId,
    problems: &mut Vec<Problem>,
) {
    let Target {
        tool,
        schema,
        fixed,
        ..
    } = target;
    let before = problems.len();
    let mut given = HashSet::default();
    for (name, offset) in slots {
        given.insert(name);
        let message = match schema.property(name).map(|property| &property.kind) {
            Some(Kind::Structured) => format!(
                "the slot `{name}` is a list or an object, which cannot be read from a text"
            ),
            Some(_) => continue,
            None => format!(
                "unknown slot `{name}`: `{tool}` has no such property{}",
                did_you_mean(
                    name,
                    schema
                        .property_names()
                        .take_while(|_| problems.len() < MAX_HINTS)
                )
            ),
        };
        problems.push(
            Problem::error(id.place(), message)
                .at(offset)
                .for_want_of(tool),
        );
    }
    // A misspelt slot is one mistake, not two.
    if problems.len() > before {
        return;
    }
    let needed = schema
        .properties()
        .iter()
        .filter(|property| property.required && property.default.is_none());
    for name in needed
        .map(|property| &property.name)
        .filter(|name| !given.contains(name.as_str()) && !fixed.contains_key(*name))
        .take(8)
    {
        let message = format!(
            "`{tool}` requires `{name}`: add the slot {{{name}}}, or a value in the rule's `arguments`"
        );
        problems.push(Problem::error(id.place(), message));
    }
}
