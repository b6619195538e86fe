//! Makes whole words of a parsed pattern. Only a word with choices inside, such as `rappel[s]`, is
//! spelled out; everything else keeps its shape, so a pattern never grows into its sentences.

use foldhash::HashMap;

use super::parse::{Branches, Piece};
use super::{Node, Word};
use crate::limits::{Budget, MAX_SPELLED_CHARS, MAX_SPELLINGS};
use crate::text::{Class, Gap, Text};

/// A fragment that compiled.
pub(super) struct Fragment {
    pub branches: Branches,
    pub node: Node,
    pub edges: Edges,
}

/// What a piece's two ends can be, which decides whether it can join its neighbours in a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    can_be_empty: bool,
    can_start_in_word: bool,
    can_end_in_word: bool,
}

impl Edges {
    const NOTHING: Self = Self {
        can_be_empty: true,
        can_start_in_word: false,
        can_end_in_word: false,
    };

    fn then(self, next: Self) -> Self {
        Self {
            can_be_empty: self.can_be_empty && next.can_be_empty,
            can_start_in_word: self.can_start_in_word
                || self.can_be_empty && next.can_start_in_word,
            can_end_in_word: next.can_end_in_word || next.can_be_empty && self.can_end_in_word,
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            can_be_empty: self.can_be_empty || other.can_be_empty,
            can_start_in_word: self.can_start_in_word || other.can_start_in_word,
            can_end_in_word: self.can_end_in_word || other.can_end_in_word,
        }
    }
}

/// One way to write a run of pieces: text, and slots by name.
type Spelling<'a> = Vec<Atom<'a>>;

#[derive(Clone, Copy)]
enum Atom<'a> {
    Text(&'a str),
    Slot(&'a str),
}

/// Every fragment that the pieces name must be in `fragments`.
pub(super) struct Lowering<'a> {
    pub fragments: &'a HashMap<&'a str, Fragment>,
    pub budget: &'a mut Budget,
}

impl<'a> Lowering<'a> {
    pub fn choice(&mut self, branches: &'a Branches) -> Result<Node, String> {
        let branches = branches.iter().map(|pieces| self.sequence(pieces));
        Ok(Node::choice(branches.collect::<Result<_, _>>()?))
    }

    pub fn sequence(&mut self, pieces: &'a [Piece]) -> Result<Vec<Node>, String> {
        let edges: Vec<_> = pieces.iter().map(|piece| self.edges(piece)).collect();
        let mut after = vec![Edges::NOTHING; pieces.len() + 1];
        for position in (0..pieces.len()).rev() {
            after[position] = edges[position].then(after[position + 1]);
        }
        let (mut nodes, mut start, mut before) = (Vec::new(), 0, Edges::NOTHING);
        for end in 1..=pieces.len() {
            before = before.then(edges[end - 1]);
            if before.can_end_in_word && after[end].can_start_in_word {
                continue;
            }
            match &pieces[start..end] {
                [Piece::Space] => {}
                [Piece::Text(text)] => push_words(text, &mut nodes),
                [Piece::Slot(name)] => nodes.push(Node::Slot(name.as_str().into())),
                [Piece::Fragment(name)] => nodes.push(self.fragments[name.as_str()].node.clone()),
                [Piece::Group(branches)] => nodes.push(self.choice(branches)?),
                joined => nodes.push(Node::choice(
                    self.spell(joined)?
                        .iter()
                        .map(|atoms| nodes_of(atoms))
                        .collect(),
                )),
            }
            start = end;
        }
        Ok(nodes)
    }

    pub fn edges_of(&self, branches: &Branches) -> Edges {
        let of_branch = |pieces: &Vec<Piece>| {
            pieces
                .iter()
                .map(|piece| self.edges(piece))
                .fold(Edges::NOTHING, Edges::then)
        };
        branches
            .iter()
            .map(of_branch)
            .fold(Edges::default(), Edges::or)
    }

    fn edges(&self, piece: &Piece) -> Edges {
        let in_word = |c: char| Class::of(c) != Class::Symbol;
        match piece {
            Piece::Space | Piece::Slot(_) => Edges::default(),
            Piece::Text(text) => Edges {
                can_be_empty: false,
                can_start_in_word: text.starts_with(in_word),
                can_end_in_word: text.ends_with(in_word),
            },
            Piece::Fragment(name) => self.fragments[name.as_str()].edges,
            Piece::Group(branches) => self.edges_of(branches),
        }
    }

    fn spell(&mut self, pieces: &'a [Piece]) -> Result<Vec<Spelling<'a>>, String> {
        let mut spellings = vec![Spelling::new()];
        for piece in pieces {
            let endings = match piece {
                Piece::Space => vec![vec![Atom::Text(" ")]],
                Piece::Text(text) => vec![vec![Atom::Text(text)]],
                Piece::Slot(name) => vec![vec![Atom::Slot(name)]],
                Piece::Fragment(name) => {
                    self.spell_each(&self.fragments[name.as_str()].branches)?
                }
                Piece::Group(branches) => self.spell_each(branches)?,
            };
            check_count(spellings.len() * endings.len())?;
            self.budget.spend(length(&spellings) * (endings.len() - 1) + length(&endings) * spellings.len()).map_err(|_| {
                format!("the theme's words with choices inside spell out to more than {MAX_SPELLED_CHARS} characters")
            })?;
            if let [only] = &endings[..] {
                spellings.iter_mut().for_each(|start| start.extend(only));
            } else {
                spellings = spellings
                    .iter()
                    .flat_map(|start| endings.iter().map(move |end| [&start[..], end].concat()))
                    .collect();
            }
        }
        Ok(spellings)
    }

    fn spell_each(&mut self, branches: &'a Branches) -> Result<Vec<Spelling<'a>>, String> {
        let mut spellings = Vec::new();
        for pieces in branches {
            spellings.extend(self.spell(pieces)?);
            check_count(spellings.len())?;
        }
        Ok(spellings)
    }
}

fn check_count(spellings: usize) -> Result<(), String> {
    if spellings <= MAX_SPELLINGS {
        return Ok(());
    }
    Err(format!(
        "choices that touch one another spell more than {MAX_SPELLINGS} words; put a space between separate words"
    ))
}

fn length(spellings: &[Spelling<'_>]) -> usize {
    let letters: usize = spellings
        .iter()
        .flatten()
        .map(|(Atom::Text(text) | Atom::Slot(text))| text.len())
        .sum();
    letters + spellings.len()
}

fn nodes_of(atoms: &[Atom<'_>]) -> Vec<Node> {
    let (mut nodes, mut text) = (Vec::new(), String::new());
    for atom in atoms {
        match atom {
            Atom::Text(more) => text.push_str(more),
            Atom::Slot(name) => {
                push_words(&std::mem::take(&mut text), &mut nodes);
                nodes.push(Node::Slot((*name).into()));
            }
        }
    }
    push_words(&text, &mut nodes);
    nodes
}

fn push_words(source: &str, nodes: &mut Vec<Node>) {
    let text = Text::new(source);
    nodes.extend(text.tokens.iter().enumerate().map(|(at, token)| {
        Node::Word(Word {
            key: token.key,
            written: text.typed(at..at + 1).into(),
            glued: token.gap == Gap::None,
        })
    }));
}
