//! The words of a tool's examples. Embeddings put "activer" next to "désactiver", and one room next
//! to another, so a high score says nothing of the word that matters most.

use std::ops::Range;

use foldhash::HashSet;

use super::mentions::{Mention, Sense};
use crate::request::Request;
use crate::text::Class;

/// Words that undo something. A closing `*` makes a prefix.
const UNDOING: &str = "etein*|arret*|coupe|coupez|couper|desactiv*|desabonn*|desinscri*|enlev*|retir*|supprim*|effac*|\
    annul*|resili*|off|stop*|paus*|disabl*|deactivat*|unsubscrib*|remov*|delet*|eras*|cancel*";
/// A request on one side is not for a tool whose examples are all on the other.
const OPPOSITES: [(&str, &str); 5] = [
    ("allum*|activ*|demarr*|ajout*|on|enabl*|add|resum*", UNDOING),
    (
        "ouvr*|ouvert*|open*",
        "ferm*|close|closed|closes|closing|shut",
    ),
    (
        "augment*|monte|montez|monter|increas*|raise|louder",
        "baiss*|diminu*|redui*|decreas*|reduc*|lower|quieter",
    ),
    ("achet*|achat*|buy*", "vend|vends|vendez|vendre|sell*"),
    ("accept*|approuv*|approv*", "refus*|rejet*|reject*|declin*"),
];
const UNDOING_PREFIXES: [&str; 4] = ["des", "de", "dis", "un"];
/// "on" and "off" have a side only beside one of these.
const SWITCHES: &str = "turn*|switch*|shut|power*";
/// Words that begin alike for this many letters count as one, whatever their endings.
const ROOT_LETTERS: usize = 5;
const SHORTEST_ROOT: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Vocabulary {
    words: HashSet<String>,
    roots: HashSet<String>,
    /// The roots that an example undoes, as "désactive" does "activ".
    undone: HashSet<String>,
    /// The words that stand just before a value.
    leads: HashSet<String>,
}

impl Vocabulary {
    pub fn learn(&mut self, example: &Request, mentions: &[Mention<'_>]) {
        for (_, word) in words(example) {
            self.roots.insert(root(word).to_owned());
            self.undone.extend(undone_roots(word).map(str::to_owned));
            self.words.insert(word.to_owned());
        }
        let values = mentions
            .iter()
            .filter(|mention| matches!(mention.sense, Sense::Value(_)));
        let before = values.filter_map(|mention| mention.span.start.checked_sub(1));
        self.leads
            .extend(before.map(|at| example.text.word(at).to_owned()));
    }

    /// Whether an example has this word, whatever its ending.
    pub fn knows(&self, word: &str) -> bool {
        self.roots.contains(root(word))
    }

    /// The words that may ask for the opposite of what the examples do.
    pub fn opposites(&self, request: &Request) -> impl Iterator<Item = Range<usize>> {
        let has = |list: &str| self.words.iter().any(|word| is_among(word, list));
        let new = words(request).filter(|(_, word)| !self.words.contains(*word));
        let found = new.filter(move |(_, word)| {
            let crosses = |own: &str, other: &str| is_among(word, own) && !has(own) && has(other);
            let differs_by_a_prefix = self.undone.contains(root(word))
                || undone_roots(word).any(|undone| self.roots.contains(undone));
            (is_among(word, UNDOING) && !has(UNDOING))
                || OPPOSITES
                    .iter()
                    .any(|(a, b)| crosses(a, b) || crosses(b, a))
                || (differs_by_a_prefix && !self.knows(word))
        });
        found.map(|(at, _)| at..at + 1)
    }

    /// A word that no example has, where a value could stand: the "chambre" of "dans la chambre".
    pub fn unknown_value(
        &self,
        request: &Request,
        mentions: &[Mention<'_>],
    ) -> Option<Range<usize>> {
        let found = words(request).find(|&(at, word)| {
            let is_led = request
                .cursor(at)
                .follows("le|la|les|du|de|dans|en|au", "the|my|in")
                || at
                    .checked_sub(1)
                    .is_some_and(|before| self.leads.contains(request.text.word(before)));
            is_led
                && word.len() >= SHORTEST_ROOT
                && !self.knows(word)
                && !mentions.iter().any(|mention| mention.span.contains(&at))
        });
        found.map(|(at, _)| at..at + 1)
    }
}

/// A request's folded words with their positions, less its courtesy.
fn words(request: &Request) -> impl Iterator<Item = (usize, &str)> {
    let positions = request
        .core()
        .filter(|at| request.text.is(*at, Class::Word));
    let all = positions.map(|at| (at, request.text.word(at)));
    let switches = all.clone().any(|(_, word)| is_among(word, SWITCHES));
    all.filter(move |(_, word)| switches || !matches!(*word, "on" | "off"))
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split('|').any(|entry| match entry.strip_suffix('*') {
        Some(prefix) => word.starts_with(prefix),
        None => word == entry,
    })
}

pub(super) fn root(word: &str) -> &str {
    &word[..word.floor_char_boundary(ROOT_LETTERS)]
}

fn undone_roots(word: &str) -> impl Iterator<Item = &str> {
    let rests = UNDOING_PREFIXES
        .iter()
        .filter_map(|prefix| word.strip_prefix(prefix));
    rests.filter(|rest| rest.len() >= SHORTEST_ROOT).map(root)
}
