//! From a problem's path to its line and column in TOML.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use turnout_router::{Problem, Segment};

use crate::Position;

/// Where each line of a text starts.
pub(super) struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
}

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Self {
            text,
            starts: [0].into_iter().chain(after_breaks).collect(),
        }
    }

    pub(super) fn position(&self, byte: usize) -> Position {
        let byte = self.text.floor_char_boundary(byte);
        let line = self.starts.partition_point(|start| *start <= byte);
        let column = self.text[self.starts[line - 1]..byte].chars().count() + 1;
        Position { line, column }
    }
}

pub(super) fn positions(text: &str, problems: &[Problem]) -> Vec<Option<Position>> {
    let root = DeValue::Table(DeTable::parse_recoverable(text).0.into_inner());
    let lines = Lines::new(text);
    let bytes = problems.iter().map(|problem| byte_of(problem, &root, text));
    bytes
        .map(|byte| byte.map(|byte| lines.position(byte)))
        .collect()
}

/// A path that leads to nothing, as that of a missing field does, points at the last thing on it.
fn byte_of(problem: &Problem, root: &DeValue<'_>, text: &str) -> Option<usize> {
    let mut reached: Option<(usize, &Spanned<DeValue<'_>>)> = None;
    for segment in problem.place.segments() {
        let parent = reached.map_or(root, |(_, item)| item.get_ref());
        let child = match (segment, parent) {
            (Segment::Key(key), DeValue::Table(entries)) => entries
                .get_key_value(key.as_str())
                .map(|(key, item)| (key.span().start, item)),
            (Segment::Index(index), DeValue::Array(items)) => {
                items.get(*index).map(|item| (item.span().start, item))
            }
            _ => None,
        };
        if child.is_none() {
            return reached.map(|(start, _)| start);
        }
        reached = child;
    }
    let (start, item) = reached?;
    match problem.offset {
        Some(offset) if item.get_ref().is_str() => {
            Some(item.span().start + byte_in_string(&text[item.span()], offset))
        }
        _ => Some(start),
    }
}

/// Where a string's character number `offset` is written, given the string with its quotes.
fn byte_in_string(written: &str, offset: usize) -> usize {
    let has_escapes = written.starts_with('"');
    let mut rest = match written
        .strip_prefix("\"\"\"")
        .or(written.strip_prefix("'''"))
    {
        Some(body) => body.strip_prefix('\n').unwrap_or(body),
        None => &written[1..],
    };
    let mut left = offset;
    while let Some(next) = rest.chars().next() {
        let escaped = rest.strip_prefix('\\').filter(|_| has_escapes);
        if let Some(joined) = escaped.filter(|after| after.starts_with(char::is_whitespace)) {
            rest = joined.trim_start_matches([' ', '\t', '\n']);
            continue;
        }
        if left == 0 {
            break;
        }
        let width = match escaped.and_then(|after| after.chars().next()) {
            Some('x') => 4,
            Some('u') => 6,
            Some('U') => 10,
            Some(_) => 2,
            None => next.len_utf8(),
        };
        rest = rest.get(width..).unwrap_or_default();
        left -= 1;
    }
    written.len() - rest.len()
}
