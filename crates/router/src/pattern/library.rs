//! A theme's fragments, compiled once, against which its patterns are compiled.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::lower::{Fragment, Lowering};
use super::parse::{Mention, Parsed, parse};
use super::{Fault, Node};
use crate::limits::{
    Budget, MAX_EXPANDED_CHARS, MAX_HINTS, MAX_NESTING, MAX_PATTERN_CHARS, MAX_SLOTS,
    MAX_SPELLED_CHARS,
};
use crate::{Place, Problem, did_you_mean};

pub(crate) struct Library<'s> {
    sources: &'s BTreeMap<String, String>,
    fragments: HashMap<&'s str, Fragment>,
    /// `None` for a fragment that has an error.
    extents: HashMap<&'s str, Option<Extent>>,
    budget: Budget,
    hints: Budget,
}

/// What a pattern or a fragment amounts to, with its fragments written out.
struct Extent {
    chars: usize,
    depth: usize,
    /// Each slot once. One from a fragment stands where the fragment is named.
    slots: Vec<Mention>,
}

pub(crate) struct Compiled {
    pub nodes: Vec<Node>,
    pub slots: Vec<Mention>,
}

impl<'s> Library<'s> {
    pub fn compile(sources: &'s BTreeMap<String, String>, problems: &mut Vec<Problem>) -> Self {
        let budget = Budget::new(MAX_SPELLED_CHARS);
        let mut library = Self {
            sources,
            fragments: HashMap::default(),
            extents: HashMap::default(),
            budget,
            hints: Budget::new(MAX_HINTS),
        };
        for name in sources.keys() {
            library.add(name, &mut Vec::new(), problems);
        }
        library
    }

    /// The list of faults is empty when the only one is in a fragment, and was reported there.
    pub fn pattern(&mut self, source: &str) -> Result<Compiled, Vec<Fault>> {
        if source.chars().nth(MAX_PATTERN_CHARS).is_some() {
            let message = format!(
                "a pattern has at most {MAX_PATTERN_CHARS} characters; a long list can go in a fragment"
            );
            return Err(vec![Fault::new(MAX_PATTERN_CHARS, message)]);
        }
        // People leave out the closing "?", so a pattern never demands it.
        let trimmed = source.trim_end_matches(|c: char| c.is_whitespace() || "?!.…".contains(c));
        let source = if trimmed.is_empty() || trimmed.ends_with(['\\', '|']) {
            source
        } else {
            trimmed
        };
        let parsed = parse(source).map_err(|fault| vec![fault])?;
        let extent = self.measure(source, &parsed)?;
        let mut lowering = Lowering {
            fragments: &self.fragments,
            budget: &mut self.budget,
        };
        let nodes = match &parsed.branches[..] {
            [pieces] => lowering.sequence(pieces),
            _ => lowering.choice(&parsed.branches).map(|node| vec![node]),
        };
        match nodes {
            Ok(nodes) if nodes.is_empty() => Err(vec![Fault::new(0, "the pattern is empty")]),
            Ok(nodes) => Ok(Compiled {
                nodes,
                slots: extent.slots,
            }),
            Err(message) => Err(vec![Fault::new(0, message)]),
        }
    }

    /// Compiles a fragment after those that it names. `open` is the chain that led here.
    fn add(&mut self, name: &'s str, open: &mut Vec<&'s str>, problems: &mut Vec<Problem>) {
        if self.extents.contains_key(name) {
            return;
        }
        open.push(name);
        let extent = self.fragment(name, open, problems).map_err(|faults| {
            let place = Place::new("fragments").key(name);
            problems.extend(
                faults
                    .into_iter()
                    .map(|fault| Problem::error(place.clone(), fault.message).at(fault.offset)),
            );
        });
        open.pop();
        self.extents.insert(name, extent.ok());
    }

    fn fragment(
        &mut self,
        name: &'s str,
        open: &mut Vec<&'s str>,
        problems: &mut Vec<Problem>,
    ) -> Result<Extent, Vec<Fault>> {
        let sources = self.sources;
        let source = &sources[name];
        let parsed = parse(source).map_err(|fault| vec![fault])?;
        for mention in &parsed.fragments {
            if let Some(first) = open.iter().position(|open| *open == mention.name) {
                let chain = open[first..].join("> uses <");
                let message = format!(
                    "a fragment cannot use itself: <{chain}> uses <{}>",
                    mention.name
                );
                return Err(vec![Fault::new(mention.offset, message)]);
            }
            if open.len() > MAX_NESTING {
                return Err(vec![too_deep(mention)]);
            }
            if let Some((inner, _)) = sources.get_key_value(&mention.name) {
                self.add(inner, open, problems);
            }
        }
        let extent = self.measure(source, &parsed)?;
        let mut lowering = Lowering {
            fragments: &self.fragments,
            budget: &mut self.budget,
        };
        let node = lowering
            .choice(&parsed.branches)
            .map_err(|message| vec![Fault::new(0, message)])?;
        let edges = lowering.edges_of(&parsed.branches);
        self.fragments.insert(
            name,
            Fragment {
                branches: parsed.branches,
                node,
                edges,
            },
        );
        Ok(extent)
    }

    fn measure(&mut self, source: &str, parsed: &Parsed) -> Result<Extent, Vec<Fault>> {
        let mut extent = Extent {
            chars: source.chars().count(),
            depth: parsed.depth,
            slots: parsed.slots.clone(),
        };
        let (mut faults, mut sound) = (Vec::new(), true);
        for mention in &parsed.fragments {
            match self.extents.get(mention.name.as_str()) {
                Some(Some(inner)) if parsed.depth + inner.depth >= MAX_NESTING => {
                    faults.push(too_deep(mention))
                }
                Some(Some(_)) if extent.chars > MAX_EXPANDED_CHARS => break,
                Some(Some(inner)) => {
                    extent.chars += inner.chars;
                    extent.depth = extent.depth.max(parsed.depth + inner.depth + 1);
                    extent.slots.extend(inner.slots.iter().map(|slot| Mention {
                        name: slot.name.clone(),
                        offset: mention.offset,
                    }));
                }
                Some(None) => sound = false,
                None => {
                    let hints = self.hints.spend(1).is_ok();
                    let known = self.sources.keys().take_while(|_| hints);
                    let hint = did_you_mean(&mention.name, known.map(String::as_str));
                    faults.push(Fault::new(
                        mention.offset,
                        format!("unknown fragment `{}`{hint}", mention.name),
                    ));
                }
            }
        }
        if extent.chars > MAX_EXPANDED_CHARS {
            faults.push(Fault::new(0, format!("with its fragments written out, this has more than {MAX_EXPANDED_CHARS} characters")));
        }
        let mut seen = HashSet::default();
        extent.slots.retain(|slot| seen.insert(slot.name.clone()));
        if let Some(extra) = extent.slots.get(MAX_SLOTS) {
            let message = format!("a pattern has at most {MAX_SLOTS} different slots");
            faults.push(Fault::new(extra.offset, message));
        }
        if sound && faults.is_empty() {
            Ok(extent)
        } else {
            Err(faults)
        }
    }
}

fn too_deep(mention: &Mention) -> Fault {
    Fault::new(
        mention.offset,
        format!("brackets and fragments nest more than {MAX_NESTING} deep"),
    )
}
