//! The words that a pattern cannot match without, for the index.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{Choice, Node};
use crate::Schema;
use crate::index::Clause;
use crate::limits::Budget;
use crate::text::Key;
use crate::values::Kind;

/// A wider clause costs more to index than it saves, unless the pattern has no other.
const WIDE: usize = 64;
const TOO_WIDE: usize = 4_096;
/// Past this many keys in a theme's wide clauses, patterns go without: slower, never wrong.
const MOST_WIDE_KEYS: usize = 8_000_000;
/// How many clauses a choice gives: its branches' rarest words, then their next rarest.
const CLAUSES_OF_A_CHOICE: usize = 2;

pub(crate) struct Analysis {
    frequency: HashMap<Key, usize>,
    counted: HashSet<*const Choice>,
    of_fragments: HashMap<*const Choice, Vec<Clause>>,
    wide_keys: Budget,
}

impl Analysis {
    pub fn new() -> Self {
        Self {
            frequency: HashMap::default(),
            counted: HashSet::default(),
            of_fragments: HashMap::default(),
            wide_keys: Budget::new(MOST_WIDE_KEYS),
        }
    }

    fn can_afford(&mut self, keys: usize) -> bool {
        keys <= WIDE || self.wide_keys.spend(keys).is_ok()
    }

    /// Notes a pattern's words. All patterns are counted before any is analysed.
    pub fn count(&mut self, nodes: &[Node]) {
        for key in plain_keys(nodes) {
            *self.frequency.entry(key).or_default() += 1;
        }
        for choice in choices(nodes) {
            if Arc::strong_count(choice) == 1 || self.counted.insert(Arc::as_ptr(choice)) {
                choice.branches.iter().for_each(|branch| self.count(branch));
            }
        }
    }

    pub fn clauses(&mut self, nodes: &[Node], schema: &Schema) -> Vec<Clause> {
        let mut clauses = self.of_sequence(nodes);
        for node in nodes {
            if let Node::Slot(name) = node
                && let Some(Kind::Choice(values)) =
                    schema.property(name).map(|property| &property.kind)
                && let Some(keys) = values.first_keys()
                && (keys.len() <= WIDE || clauses.is_empty() && keys.len() <= TOO_WIDE)
                && self.can_afford(keys.len())
            {
                clauses.push(keys.collect());
            }
        }
        let narrowest = clauses
            .iter()
            .map(|clause| clause.len())
            .min()
            .unwrap_or_default();
        clauses.retain(|clause| clause.len() <= narrowest.max(WIDE));
        clauses
    }

    fn of_sequence(&mut self, nodes: &[Node]) -> Vec<Clause> {
        let mut clauses: Vec<_> = plain_keys(nodes).map(|key| Clause::from([key])).collect();
        for choice in choices(nodes) {
            if let Some(known) = self.of_fragments.get(&Arc::as_ptr(choice)) {
                clauses.extend_from_slice(known);
                continue;
            }
            let own = self.of_choice(choice);
            if Arc::strong_count(choice) > 1 {
                self.of_fragments.insert(Arc::as_ptr(choice), own.clone());
            }
            clauses.extend(own);
        }
        clauses
    }

    fn of_choice(&mut self, choice: &Choice) -> Vec<Clause> {
        let mut merged = vec![Vec::new(); CLAUSES_OF_A_CHOICE];
        if choice.branches.iter().any(Vec::is_empty) {
            return Vec::new();
        }
        for branch in &choice.branches {
            let mut clauses = self.of_sequence(branch);
            clauses.sort_by_cached_key(|clause| match clause.len() {
                ..=WIDE => clause.iter().map(|key| self.frequency[key]).sum(),
                _ => usize::MAX,
            });
            let Some(commonest) = clauses.last().filter(|_| merged[0].len() <= TOO_WIDE) else {
                return Vec::new();
            };
            for (rank, keys) in merged.iter_mut().enumerate() {
                let clause = clauses.get(rank).unwrap_or(commonest);
                if !self.can_afford(clause.len()) {
                    return Vec::new();
                }
                keys.extend_from_slice(clause);
            }
        }
        for keys in &mut merged {
            keys.sort_unstable();
            keys.dedup();
        }
        merged.dedup();
        merged.into_iter().map(Clause::from).collect()
    }
}

/// The keys of a sequence's own words, and of each two in a row.
fn plain_keys(nodes: &[Node]) -> impl Iterator<Item = Key> {
    let key = |node: &Node| {
        if let Node::Word(word) = node {
            Some(word.key)
        } else {
            None
        }
    };
    let pairs = nodes
        .windows(2)
        .filter_map(move |pair| Some(key(&pair[0])?.then(key(&pair[1])?)));
    nodes.iter().filter_map(key).chain(pairs)
}

fn choices(nodes: &[Node]) -> impl Iterator<Item = &Arc<Choice>> {
    nodes.iter().filter_map(|node| {
        if let Node::Choice(choice) = node {
            Some(choice)
        } else {
            None
        }
    })
}
