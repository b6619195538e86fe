//! Finds a query's `:name` parameters, as Postgres's own lexer would see them.

use crate::limits::MAX_SOURCE_BYTES;
use crate::template::Mistake;

/// A query with `$1`, `$2`… in place of its names.
#[derive(Debug, Default)]
pub(super) struct Query {
    pub text: String,
    pub parameters: Vec<Parameter>,
    /// Whether Postgres will say how many rows it changed.
    pub counts_rows: bool,
}

#[derive(Debug)]
pub(super) struct Parameter {
    pub name: String,
    /// Where it first stands in the source.
    pub at: usize,
    /// `:name IS NULL` tells Postgres nothing of the type, and would spoil what the name's other
    /// uses tell it. So it is a parameter apart.
    pub is_null_test: bool,
}

impl Query {
    pub fn parse(source: &str) -> Result<Self, Mistake> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Mistake::new(
                0,
                format!("a query is limited to {MAX_SOURCE_BYTES} bytes"),
            ));
        }
        let verbs = ["insert", "update", "delete", "merge"];
        let counts_rows = verbs
            .iter()
            .any(|verb| skip_keyword(source, verb).is_some());
        let mut query = Self {
            counts_rows,
            ..Self::default()
        };
        let (mut at, mut has_ended) = (0, false);
        while at < source.len() {
            let rest = &source[at..];
            let length = token_length(rest)
                .ok_or_else(|| Mistake::new(at, "this quote or comment is never closed"))?;
            let (token, after) = rest.split_at(length);
            let is_blank =
                token.trim().is_empty() || token.starts_with("--") || token.starts_with("/*");
            if has_ended && !is_blank && token != ";" {
                return Err(Mistake::new(
                    at,
                    "a query is one statement; chain several with WITH, or in a circuit",
                ));
            }
            has_ended |= token == ";";
            if is_template(token, after)
                || (token == "$" && after.starts_with(|c: char| c.is_ascii_digit()))
            {
                return Err(Mistake::new(
                    at,
                    "an argument is written `:name`, outside any quotes",
                ));
            }
            // In `list[1:n]`, the colon makes a slice.
            let is_parameter = token == ":"
                && after.starts_with(starts_word)
                && !source[..at].ends_with(continues_word);
            if is_parameter {
                let (name, after) = after.split_at(word_length(after));
                query.add_parameter(name, at, is_null_test(after));
                at += name.len();
            } else {
                query.text.push_str(token);
            }
            at += length;
        }
        Ok(query)
    }

    fn add_parameter(&mut self, name: &str, at: usize, is_null_test: bool) {
        let same = |known: &Parameter| known.name == name && known.is_null_test == is_null_test;
        let position = self.parameters.iter().position(same).unwrap_or_else(|| {
            self.parameters.push(Parameter {
                name: name.to_owned(),
                at,
                is_null_test,
            });
            self.parameters.len() - 1
        });
        self.text.push_str(&format!("${}", position + 1));
    }
}

/// `None` for a quote or a comment that does not end.
fn token_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'-', b'-', ..] => Some(text.find(['\n', '\r']).unwrap_or(text.len())),
        [b'/', b'*', ..] => comment_length(text.as_bytes()),
        [b':', b':', ..] => Some(2),
        [b'e' | b'E', b'\'', rest @ ..] => Some(2 + escaped_length(rest)?),
        // A doubled quote reads as two strings, which comes to the same.
        [quote @ (b'\'' | b'"'), ..] => Some(2 + text[1..].find(char::from(*quote))?),
        [b'$', ..] => {
            let name = text[1..]
                .find(|c: char| !continues_word(c) || c == '$')
                .unwrap_or_default();
            match text.get(..name + 2).filter(|tag| tag.ends_with('$')) {
                Some(tag) => Some(2 * tag.len() + text[tag.len()..].find(tag)?),
                None => Some(1),
            }
        }
        _ if text.starts_with(starts_word) => Some(word_length(text)),
        _ => text.chars().next().map(char::len_utf8),
    }
}

/// Postgres's comments nest.
fn comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        (at, depth) = match bytes.get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

/// The rest of an `E'…'` string.
fn escaped_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match bytes.get(at..)? {
            [b'\\', ..] | [b'\'', b'\'', ..] => 2,
            [b'\'', ..] => return Some(at + 1),
            _ => 1,
        };
    }
}

/// Whether the author wrote `{{ name }}`, which in quotes would silently be taken as it stands.
fn is_template(token: &str, after: &str) -> bool {
    let holds_name = |inside: &str| {
        let name = inside.split_once("}}").map_or("", |(name, _)| name.trim());
        name.starts_with(starts_word) && !name.contains([',', '}'])
    };
    (token == "{" && after.starts_with(['{', '%']))
        || (token.starts_with('\'') && token.split("{{").skip(1).any(holds_name))
}

fn is_null_test(after: &str) -> bool {
    let tail = skip_keyword(after, "is").map(|rest| skip_keyword(rest, "not").unwrap_or(rest));
    tail.and_then(|rest| skip_keyword(rest, "null")).is_some()
}

fn skip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let text = text.trim_start();
    let (word, rest) = text.split_at(word_length(text));
    word.eq_ignore_ascii_case(keyword).then_some(rest)
}

fn starts_word(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn continues_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

fn word_length(text: &str) -> usize {
    text.find(|c| !continues_word(c)).unwrap_or(text.len())
}
