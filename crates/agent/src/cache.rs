//! The LLM's answers, reused for the same request only: look-alike requests often mean opposites.

use std::{
    collections::{HashMap, hash_map},
    sync::Arc,
    time::{Duration, Instant},
};

use aws_lc_rs::digest::{SHA256, digest};
use moka::{Expiry, sync::Cache};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::watch;

use crate::Answer;

/// A digest of a request and of all that its answer depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Key([u8; 32]);

impl Key {
    pub fn of(parts: &impl Serialize) -> Self {
        let written = serde_json::to_vec(parts).expect("a key's parts are plain data");
        let mut key = [0; 32];
        key.copy_from_slice(digest(&SHA256, &written).as_ref());
        Self(key)
    }

    pub fn to_vec(self) -> Vec<u8> {
        self.0.to_vec()
    }
}

/// A request less what does not change its meaning: case, spacing and closing punctuation.
pub fn same_request(text: &str) -> String {
    let lowered = turnout_router::canonical(text).to_lowercase();
    let bare = lowered.trim_end_matches(|c: char| c.is_whitespace() || ".!?…".contains(c));
    // "5!" is a factorial, and "?" alone is not "!".
    let is_notation = bare.is_empty()
        || (bare.ends_with(|c: char| c.is_ascii_digit()) && lowered[bare.len()..].starts_with('!'));
    let kept = if is_notation { &lowered } else { bare };
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[derive(Clone)]
struct Stored {
    answer: Arc<Answer>,
    lifetime: Duration,
}

struct OwnLifetime;

impl Expiry<Key, Stored> for OwnLifetime {
    fn expire_after_create(&self, _: &Key, stored: &Stored, _: Instant) -> Option<Duration> {
        Some(stored.lifetime)
    }

    fn expire_after_update(
        &self,
        _: &Key,
        stored: &Stored,
        _: Instant,
        _: Option<Duration>,
    ) -> Option<Duration> {
        Some(stored.lifetime)
    }
}

type InFlight = Arc<Mutex<HashMap<Key, watch::Receiver<()>>>>;

pub struct AnswerCache {
    answers: Cache<Key, Stored>,
    in_flight: InFlight,
}

pub enum Lookup {
    Hit(Arc<Answer>),
    /// The caller computes the answer. Identical requests wait while it holds the lead.
    Miss(Option<Lead>),
}

impl AnswerCache {
    pub fn new(max_bytes: u64) -> Self {
        const OVERHEAD: usize = 400;
        let answers = Cache::builder()
            .max_capacity(max_bytes)
            .weigher(|_, stored: &Stored| {
                let bytes = serde_json::to_vec(&stored.answer)
                    .map_or(usize::MAX, |json| json.len() + OVERHEAD);
                bytes.try_into().unwrap_or(u32::MAX)
            })
            .expire_after(OwnLifetime)
            .build();
        Self {
            answers,
            in_flight: InFlight::default(),
        }
    }

    /// Waits once for an identical request under way. If that leaves nothing to reuse, the
    /// waiters go on side by side rather than in single file.
    pub async fn look_up(&self, key: Key) -> Lookup {
        let lead = match self.lead(key) {
            Ok(lead) => Some(lead),
            Err(mut leader) => {
                if !self.answers.contains_key(&key) {
                    let _ = leader.changed().await;
                }
                None
            }
        };
        match self.answers.get(&key) {
            Some(stored) => Lookup::Hit(stored.answer),
            None => Lookup::Miss(lead),
        }
    }

    pub fn store(&self, key: Key, answer: Answer, lifetime: Duration) {
        self.answers.insert(
            key,
            Stored {
                answer: Arc::new(answer),
                lifetime,
            },
        );
    }

    fn lead(&self, key: Key) -> Result<Lead, watch::Receiver<()>> {
        match self.in_flight.lock().entry(key) {
            hash_map::Entry::Occupied(leader) => Err(leader.get().clone()),
            hash_map::Entry::Vacant(free) => {
                let (waiters, leader) = watch::channel(());
                free.insert(leader);
                Ok(Lead {
                    key,
                    in_flight: self.in_flight.clone(),
                    _waiters: waiters,
                })
            }
        }
    }
}

/// Dropping it wakes the identical requests.
pub struct Lead {
    key: Key,
    in_flight: InFlight,
    _waiters: watch::Sender<()>,
}

impl Drop for Lead {
    fn drop(&mut self) {
        self.in_flight.lock().remove(&self.key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_case_spacing_and_closing_punctuation_are_ignored() {
        for (first, second, same) in [
            (
                "Quels sont vos horaires ?",
                "quels  sont vos\u{a0}HORAIRES",
                true,
            ),
            ("l’été…", "L'e\u{301}té !", true),
            ("activer les alertes", "désactiver les alertes", false),
            ("3 postes", "30 postes", false),
            ("1 000", "10 00", false),
            ("il a mangé", "il a mange", false),
            ("what is 5!", "what is 5", false),
            ("what is C#", "what is C", false),
            ("?", "!", false),
        ] {
            assert_eq!(
                same_request(first) == same_request(second),
                same,
                "{first} / {second}"
            );
        }
    }
}
