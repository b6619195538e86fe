//! A conversation's earlier messages, as the front door and the models see them.

use serde::{Deserialize, Serialize};
use turnout_router::Turn;

use crate::model::Message;

/// About 2,000 tokens.
const MAX_BYTES: usize = 8_000;

/// What one side of a conversation said.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Utterance {
    User(String),
    Assistant(String),
}

impl Utterance {
    fn message(&self, max_bytes: usize) -> Message {
        match self {
            Self::User(text) => Message::user(abridged(text.clone(), max_bytes)),
            Self::Assistant(text) => {
                Message::assistant(abridged(text.clone(), max_bytes), Vec::new())
            }
        }
    }
}

/// Oldest first.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct History(pub Vec<Utterance>);

impl History {
    /// The latest turns that fit the limit, from `(request, answer)` pairs given newest first.
    pub fn recent(turns: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut said = Vec::new();
        let mut room = MAX_BYTES;
        for (request, answer) in turns {
            // Half the limit at most for one turn, so that the last two always fit.
            let (request, answer) = (
                abridged(request, MAX_BYTES / 6),
                abridged(answer, MAX_BYTES / 3),
            );
            let Some(left) = room.checked_sub(request.len() + answer.len()) else {
                break;
            };
            room = left;
            said.extend([Utterance::Assistant(answer), Utterance::User(request)]);
        }
        said.reverse();
        Self(said)
    }

    pub fn messages(&self) -> impl Iterator<Item = Message> {
        self.0.iter().map(|said| said.message(usize::MAX))
    }

    /// The last two turns, in short.
    pub fn gist(&self) -> impl Iterator<Item = Message> {
        let first = self
            .requests()
            .rev()
            .take(2)
            .last()
            .map_or(0, |(position, _)| position);
        self.0[first..]
            .iter()
            .map(|said| said.message(MAX_BYTES / 8))
    }

    pub fn last_request(&self) -> Option<&str> {
        self.requests().next_back().map(|(_, text)| text)
    }

    pub fn last_answer(&self) -> Option<&str> {
        match self.0.last() {
            Some(Utterance::Assistant(text)) => Some(text),
            _ => None,
        }
    }

    pub fn turn(&self) -> Turn {
        Turn {
            follows_up: self.last_request().is_some(),
            after_question: self.last_answer().is_some_and(asks_a_question),
        }
    }

    fn requests(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        self.0
            .iter()
            .enumerate()
            .filter_map(|(position, said)| match said {
                Utterance::User(text) => Some((position, text.as_str())),
                Utterance::Assistant(_) => None,
            })
    }
}

/// A question is often followed by a list of choices or a kind word, so any question mark counts.
fn asks_a_question(answer: &str) -> bool {
    answer.split_whitespace().any(|word| {
        word.trim_end_matches(['*', '_', ')', '"', '!'])
            .ends_with(['?', '？'])
    })
}

/// Keeps a long text's two ends: the subject is at one, and any question at the other.
pub fn abridged(text: String, max_bytes: usize) -> String {
    const GAP: &str = " […] ";
    if text.len() <= max_bytes {
        return text;
    }
    let half = (max_bytes - GAP.len()) / 2;
    let head = &text[..text.floor_char_boundary(half)];
    let tail = &text[text.ceil_char_boundary(text.len() - half)..];
    [head, GAP, tail].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_turns_are_abridged_and_old_ones_left_out() {
        let turns = (0..20).rev().map(|n| {
            (
                format!("q{n} {}", "é".repeat(9_000)),
                format!("{} and you?", "é".repeat(9_000)),
            )
        });
        let history = History::recent(turns);
        assert_eq!(history.messages().count(), 4);
        assert!(history.last_request().unwrap().starts_with("q19 "));
        assert!(history.turn().after_question);
    }

    #[test]
    fn a_question_is_told_from_an_address() {
        for (answer, expected) in [
            ("Pour quel mois ?", true),
            ("**Which room?**\n- blue\n- green", true),
            ("See https://example.org/?page=2.", false),
            ("C'est fait.", false),
        ] {
            assert_eq!(asks_a_question(answer), expected, "{answer}");
        }
    }
}
