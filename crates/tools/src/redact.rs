//! Keeps secrets out of whatever another server sends back.

use serde_json::Value;

use crate::kinds::http::percent_encoded;
use crate::outcome::Failure;

const MAX_CAUSE_BYTES: usize = 600;
const MASK: &str = "[secret]";
/// Masking anything shorter would garble results, and protect nothing that cannot be guessed.
const SHORTEST_SECRET: usize = 4;

/// The secrets that a call has sent, in each spelling that may come back.
#[derive(Default)]
pub(crate) struct Redactor(Vec<String>);

impl Redactor {
    pub fn add(&mut self, secret: &str) {
        // Of `Bearer abc`, a server may well quote the token alone.
        let token = secret.trim().split_once(' ').unwrap_or_default().1;
        for text in [secret.trim(), token] {
            if text.len() < SHORTEST_SECRET {
                continue;
            }
            let quoted = Value::from(text).to_string();
            let escaped = quoted[1..quoted.len() - 1].to_owned();
            self.0
                .extend([text.to_owned(), percent_encoded(text), escaped]);
        }
        // Longest first, lest one secret be part of another.
        self.0.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
        self.0.dedup();
    }

    pub fn text(&self, text: String) -> String {
        self.0.iter().fold(text, |text, secret| {
            if text.contains(secret) {
                text.replace(secret, MASK)
            } else {
                text
            }
        })
    }

    /// For a cause that quotes another server, and so may also be of any length.
    pub fn failure(&self, failure: Failure) -> Failure {
        let mut cause = self.text(failure.cause);
        cause.truncate(cause.floor_char_boundary(MAX_CAUSE_BYTES));
        Failure { cause, ..failure }
    }

    pub fn value(&self, value: Value) -> Value {
        match value {
            _ if self.0.is_empty() => value,
            Value::String(text) => self.text(text).into(),
            Value::Number(number) if self.0.contains(&number.to_string()) => MASK.into(),
            Value::Array(items) => items.into_iter().map(|item| self.value(item)).collect(),
            Value::Object(fields) => fields
                .into_iter()
                .map(|(key, value)| (self.text(key), self.value(value)))
                .collect(),
            other => other,
        }
    }
}
