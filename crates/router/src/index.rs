//! Finds the few patterns or keywords that a text could match, without looking at the others.
//!
//! Each item has clauses: sets of keys, of which a matching text holds at least one. Items are filed
//! under the keys of their rarest clause; where many land together, they are filed again under
//! their next rarest. So it does not matter where in a pattern the telling word stands.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use crate::limits::Budget;
use crate::text::{Key, Text};

pub(crate) type Clause = Rc<[Key]>;
pub(crate) type Keys = SmallVec<[Key; 32]>;
pub(crate) type Candidates = SmallVec<[usize; 8]>;

/// So few items are quicker to try than to tell apart.
const FEW: usize = 2;
const MAX_DEPTH: usize = 4;
/// Past these, items stay where they are: matching is slower, never wrong.
const MAX_KEYS_COUNTED: usize = 20_000_000;
const MAX_ENTRIES: usize = 1_000_000;

#[derive(Debug)]
pub(crate) struct Index {
    nodes: Vec<Node>,
}

#[derive(Debug, Default)]
struct Node {
    items: SmallVec<[usize; FEW]>,
    children: HashMap<Key, usize>,
}

/// An item on its way down the tree, with the clauses that it was already filed under.
#[derive(Clone)]
struct Filing {
    item: usize,
    used: SmallVec<[u8; MAX_DEPTH]>,
}

impl Index {
    /// Items are numbered by their position in `clauses`.
    pub fn new(clauses: &[Vec<Clause>]) -> Self {
        let mut nodes = vec![Node::default()];
        let all: Vec<_> = (0..clauses.len())
            .map(|item| Filing {
                item,
                used: SmallVec::new(),
            })
            .collect();
        let mut queue = VecDeque::from([(0, all)]);
        let (mut counting, mut entries) = (Budget::new(MAX_KEYS_COUNTED), Budget::new(MAX_ENTRIES));
        while let Some((node, filings)) = queue.pop_front() {
            let unused = |filing: &Filing| {
                let used = filing.used.clone();
                (0..=u8::MAX)
                    .zip(&clauses[filing.item])
                    .filter(move |(position, _)| !used.contains(position))
            };
            let work = || {
                filings
                    .iter()
                    .flat_map(unused)
                    .map(|(_, clause)| clause.len())
                    .sum()
            };
            if filings.len() <= FEW
                || filings[0].used.len() == MAX_DEPTH
                || counting.spend(work()).is_err()
            {
                nodes[node]
                    .items
                    .extend(filings.iter().map(|filing| filing.item));
                continue;
            }
            let mut counts = HashMap::<Key, usize>::default();
            for key in filings
                .iter()
                .flat_map(unused)
                .flat_map(|(_, clause)| clause.iter())
            {
                *counts.entry(*key).or_default() += 1;
            }
            let mut groups = HashMap::<Key, Vec<Filing>>::default();
            for filing in &filings {
                let crowd = |clause: &Clause| clause.iter().map(|key| counts[key]).sum::<usize>();
                // A clause that all items share tells none apart, but still turns other texts away.
                let tells =
                    |clause: &Clause| node == 0 || crowd(clause) < clause.len() * filings.len();
                let rarest = unused(filing)
                    .filter(|(_, clause)| tells(clause))
                    .min_by_key(|(_, clause)| crowd(clause));
                let Some((position, clause)) =
                    rarest.filter(|(_, clause)| entries.spend(clause.len()).is_ok())
                else {
                    nodes[node].items.push(filing.item);
                    continue;
                };
                let mut filed = filing.clone();
                filed.used.push(position);
                clause
                    .iter()
                    .for_each(|key| groups.entry(*key).or_default().push(filed.clone()));
            }
            for (key, group) in groups {
                let child = nodes.len();
                nodes.push(Node::default());
                nodes[node].children.insert(key, child);
                queue.push_back((child, group));
            }
        }
        Self { nodes }
    }

    /// The items that a text with these keys could match, in order.
    pub fn candidates(&self, mut keys: Keys) -> Candidates {
        keys.sort_unstable();
        keys.dedup();
        let mut found = Candidates::new();
        let mut open: SmallVec<[usize; 16]> = smallvec![0];
        while let Some(node) = open.pop() {
            let Node { items, children } = &self.nodes[node];
            found.extend_from_slice(items);
            if children.len() < keys.len() {
                let present = children
                    .iter()
                    .filter(|(key, _)| keys.binary_search(key).is_ok());
                open.extend(present.map(|(_, child)| *child));
            } else {
                open.extend(keys.iter().filter_map(|key| children.get(key).copied()));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// The keys of a text's words, and of each two in a row.
pub(crate) fn keys_of(text: &Text) -> Keys {
    let pairs = text
        .tokens
        .windows(2)
        .map(|pair| pair[0].key.then(pair[1].key));
    text.tokens
        .iter()
        .map(|token| token.key)
        .chain(pairs)
        .collect()
}
