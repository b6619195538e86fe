//! From a pattern's source to a tree that still has its spaces, and its fragments by name.

use super::Fault;
use crate::limits::MAX_NESTING;

pub(super) type Branches = Vec<Vec<Piece>>;

#[derive(Debug)]
pub(super) enum Piece {
    Space,
    /// Characters with no space among them.
    Text(String),
    Slot(String),
    Fragment(String),
    Group(Branches),
}

/// A `{slot}` or a `<fragment>`, and the character at which it stands.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub name: String,
    pub offset: usize,
}

pub(super) struct Parsed {
    pub branches: Branches,
    pub slots: Vec<Mention>,
    pub fragments: Vec<Mention>,
    pub depth: usize,
}

pub(super) fn parse(source: &str) -> Result<Parsed, Fault> {
    let parsed = Parsed {
        branches: Vec::new(),
        slots: Vec::new(),
        fragments: Vec::new(),
        depth: 0,
    };
    let mut parser = Parser {
        chars: source.chars().collect(),
        at: 0,
        parsed,
    };
    parser.parsed.branches = parser.branches(0)?;
    match parser.chars.get(parser.at) {
        Some(c) => Err(closes_nothing(parser.at, *c)),
        None => Ok(parser.parsed),
    }
}

/// The pattern that stands for this very text.
pub fn literal(text: &str) -> String {
    let escaped = |c| {
        r"\()[]{}<>|"
            .contains(c)
            .then_some('\\')
            .into_iter()
            .chain([c])
    };
    text.chars().flat_map(escaped).collect()
}

fn closes_nothing(offset: usize, c: char) -> Fault {
    Fault::new(
        offset,
        format!("this `{c}` closes nothing; write `\\{c}` for the character itself"),
    )
}

struct Parser {
    chars: Vec<char>,
    at: usize,
    parsed: Parsed,
}

impl Parser {
    /// Reads up to a closing bracket or the end.
    fn branches(&mut self, depth: usize) -> Result<Branches, Fault> {
        self.parsed.depth = self.parsed.depth.max(depth);
        let (mut branches, mut pieces) = (Vec::new(), Vec::new());
        while let Some(&c) = self.chars.get(self.at).filter(|c| !matches!(c, ')' | ']')) {
            let offset = self.at;
            self.at += 1;
            match c {
                '|' => branches.push(std::mem::take(&mut pieces)),
                '(' | '[' => pieces.push(self.group(offset, depth + 1)?),
                '{' => {
                    let name = self.name(offset, '}')?;
                    self.parsed.slots.push(Mention {
                        name: name.clone(),
                        offset,
                    });
                    pieces.push(Piece::Slot(name));
                }
                '<' => {
                    let name = self.name(offset, '>')?;
                    self.parsed.fragments.push(Mention {
                        name: name.clone(),
                        offset,
                    });
                    pieces.push(Piece::Fragment(name));
                }
                '}' => return Err(closes_nothing(offset, c)),
                '\\' => {
                    let escaped = self
                        .chars
                        .get(self.at)
                        .ok_or_else(|| Fault::new(offset, "nothing follows this `\\`"))?;
                    push_char(&mut pieces, *escaped);
                    self.at += 1;
                }
                '-' => self.hyphen(offset, &mut pieces),
                c => push_char(&mut pieces, c),
            }
        }
        branches.push(pieces);
        Ok(branches)
    }

    fn group(&mut self, offset: usize, depth: usize) -> Result<Piece, Fault> {
        if depth > MAX_NESTING {
            return Err(Fault::new(
                offset,
                format!("brackets nest more than {MAX_NESTING} deep"),
            ));
        }
        let open = self.chars[offset];
        let close = if open == '(' { ')' } else { ']' };
        let mut branches = self.branches(depth)?;
        if self.chars.get(self.at) != Some(&close) {
            return Err(Fault::new(
                offset,
                format!("this `{open}` is never closed by a `{close}`"),
            ));
        }
        self.at += 1;
        if self.at == offset + 2 {
            return Err(Fault::new(offset, "these brackets are empty"));
        }
        if open == '[' {
            branches.push(Vec::new());
        }
        Ok(Piece::Group(branches))
    }

    fn name(&mut self, offset: usize, close: char) -> Result<String, Fault> {
        let open = self.chars[offset];
        let rest = &self.chars[self.at..];
        let length = rest
            .iter()
            .position(|c| *c == close || *c == open)
            .filter(|length| rest[*length] == close);
        let length = length.ok_or_else(|| {
            Fault::new(offset, format!("this `{open}` is never closed by a `{close}`; write `\\{open}` for the character itself"))
        })?;
        let name: String = rest[..length].iter().collect();
        self.at += length + 1;
        match name.trim() {
            "" => Err(Fault::new(
                offset,
                format!("a name is missing between `{open}` and `{close}`"),
            )),
            name => Ok(name.to_owned()),
        }
    }

    /// Beside a bracket or a slot, only the request will tell whether a hyphen joins two words, and
    /// so counts as a space, or stands between numbers.
    fn hyphen(&self, offset: usize, pieces: &mut Vec<Piece>) {
        let neighbours = [offset.checked_sub(1), Some(offset + 1)]
            .map(|at| at.and_then(|at| self.chars.get(at)));
        let touches = neighbours
            .iter()
            .all(|c| c.is_some_and(|c| !c.is_whitespace()));
        let alone = neighbours
            .iter()
            .all(|c| c.is_some_and(|c| "([|])".contains(*c)))
            && pieces.is_empty();
        if touches
            && !alone
            && neighbours
                .iter()
                .flatten()
                .any(|c| "()[]{}<>|".contains(**c))
        {
            let optional = Piece::Group(vec![vec![Piece::Text("-".into())], Vec::new()]);
            pieces.extend([Piece::Space, optional, Piece::Space]);
        } else {
            push_char(pieces, '-');
        }
    }
}

fn push_char(pieces: &mut Vec<Piece>, c: char) {
    match pieces.last_mut() {
        Some(Piece::Space) if c.is_whitespace() => {}
        _ if c.is_whitespace() => pieces.push(Piece::Space),
        Some(Piece::Text(text)) => text.push(c),
        _ => pieces.push(Piece::Text(c.into())),
    }
}
