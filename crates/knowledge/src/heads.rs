//! The latest known revision of each library in use, so that a warm search needs no round trip.
//!
//! These are apart from the tenant's revision, whose every move drops its cached credentials and themes.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use turnout_db::Db;

use crate::error::Result;
use crate::store::library::{self, Head};
use crate::{Key, across_tenants};

const POLL: Duration = Duration::from_millis(500);
const FORGET_AFTER: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub(crate) struct Heads(Mutex<HashMap<Key, (Head, Instant)>>);

impl Heads {
    pub async fn get(&self, db: &Db, key: Key) -> Result<Head> {
        if let Some((head, used)) = self.0.lock().get_mut(&key) {
            *used = Instant::now();
            return Ok(head.clone());
        }
        let tx = db.tenant(key.tenant).await?;
        let head = library::head(&tx, key).await?;
        tx.commit().await?;
        Ok(self.advance(key, head))
    }

    /// Records a committed head, unless a later one is known, and returns the later.
    pub fn advance(&self, key: Key, head: Head) -> Head {
        let mut heads = self.0.lock();
        let (known, _) = heads
            .entry(key)
            .or_insert_with(|| (head.clone(), Instant::now()));
        if head.revision >= known.revision {
            *known = head;
        }
        known.clone()
    }

    /// Picks up other replicas' changes, with one query for all libraries.
    pub async fn follow(&self, db: &Db) {
        loop {
            tokio::time::sleep(POLL).await;
            let keys: Vec<Key> = {
                let mut heads = self.0.lock();
                heads.retain(|_, (_, used)| used.elapsed() < FORGET_AFTER);
                heads.keys().copied().collect()
            };
            if keys.is_empty() {
                continue;
            }
            match across_tenants::heads(db, &keys).await {
                Ok(heads) => heads
                    .into_iter()
                    .for_each(|(key, head)| drop(self.advance(key, head))),
                Err(error) => tracing::debug!(%error, "could not read the documents' revisions"),
            }
        }
    }
}
