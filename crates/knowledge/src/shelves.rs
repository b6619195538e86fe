//! The indexes in memory: loaded when searched, brought up to date by what changed, dropped under a cap.

use std::sync::Arc;
use std::time::Duration;

use moka::policy::EvictionPolicy;
use moka::sync::Cache;
use tokio::sync::{OwnedRwLockReadGuard, RwLock};

use crate::error::{KnowledgeError, Result};
use crate::index::Index;
use crate::store::changes;
use crate::store::library::{self, Head, REMOVALS_KEPT};
use crate::{Key, Knowledge, Library};

const IDLE: Duration = Duration::from_secs(24 * 3600);

/// An index, and the state of the library that it shows.
pub(crate) struct Shelf {
    pub index: Index,
    /// None until the first load has ended.
    pub head: Option<Head>,
}

type Shared = Arc<RwLock<Shelf>>;

/// By library and language, with each one's weight in KiB.
#[derive(Clone)]
pub(crate) struct Shelves {
    cache: Cache<(Key, String), (Shared, u32)>,
    capacity: u32,
}

impl Shelves {
    pub fn new(bytes: u64) -> Self {
        let capacity = u32::try_from(bytes >> 10).unwrap_or(u32::MAX);
        let cache = Cache::builder()
            .max_capacity(capacity.into())
            .weigher(|_, (_, weight): &(Shared, u32)| *weight)
            .eviction_policy(EvictionPolicy::lru())
            .time_to_idle(IDLE)
            .build();
        Self { cache, capacity }
    }

    /// An index larger than the cap evicts all others, but stays: it would be loaded again for each search.
    fn weigh(&self, name: (Key, String), shared: Shared, bytes: usize) {
        let weight = u32::try_from(bytes >> 10)
            .unwrap_or(u32::MAX)
            .max(1)
            .min(self.capacity);
        self.cache.insert(name, (shared, weight));
        self.cache.run_pending_tasks();
    }
}

impl Shelf {
    fn empty(language: &str) -> Self {
        Self {
            index: Index::new(language),
            head: None,
        }
    }

    fn shows(&self, revision: i64) -> bool {
        self.head
            .as_ref()
            .is_some_and(|head| head.revision >= revision)
    }
}

impl Knowledge {
    /// The library's index, at this revision or a later one.
    pub(crate) async fn shelf(
        &self,
        library: &Library<'_>,
        revision: i64,
    ) -> Result<OwnedRwLockReadGuard<Shelf>> {
        let name = (library.key(), library.language.to_owned());
        let (shared, _) = self
            .shelves
            .cache
            .get_with_by_ref(&name, || (Arc::new(RwLock::new(Shelf::empty(&name.1))), 1));
        let shelf = Arc::clone(&shared).read_owned().await;
        if shelf.shows(revision) {
            return Ok(shelf);
        }
        drop(shelf);
        // In a task of its own, so that a caller who leaves does not throw a long load away.
        let knowledge = self.clone();
        let load = tokio::spawn(async move { knowledge.catch_up(name, shared, revision).await });
        load.await.map_err(std::io::Error::from)?
    }

    async fn catch_up(
        &self,
        name: (Key, String),
        shared: Shared,
        revision: i64,
    ) -> Result<OwnedRwLockReadGuard<Shelf>> {
        let (key, language) = (name.0, name.1.as_str());
        let mut shelf = Arc::clone(&shared).write_owned().await;
        while !shelf.shows(revision) {
            let tx = self.db.tenant(key.tenant).await?;
            let head = library::head(&tx, key).await?;
            if head.revision < revision {
                return Err(KnowledgeError::NoTheme);
            }
            let since = match &shelf.head {
                Some(shown)
                    if shown.model == head.model
                        && head.revision - shown.revision < REMOVALS_KEPT / 2 =>
                {
                    shown.revision
                }
                _ => {
                    *shelf = Shelf::empty(language);
                    0
                }
            };
            let mut removed = changes::removed(&tx, key, since).await?;
            tx.commit().await?;
            // Changes made meanwhile may be read too. They are read again next time, to the same effect.
            let mut cursor = changes::Cursor::after(since);
            let latest = loop {
                let tx = self.db.tenant(key.tenant).await?;
                let entries = changes::published(&tx, key, &head.model, &mut cursor).await?;
                let latest = if cursor.at_end {
                    Some(library::head(&tx, key).await?)
                } else {
                    None
                };
                tx.commit().await?;
                let removed = std::mem::take(&mut removed);
                let apply = move || {
                    removed.iter().for_each(|id| shelf.index.remove(id));
                    entries.into_iter().for_each(|entry| shelf.index.put(entry));
                    shelf
                };
                shelf = self.embedder.workers().urgent(key.tenant.0, apply).await;
                if let Some(latest) = latest {
                    break latest;
                }
            };
            // A switch of model during the load took passages away from under it.
            shelf.head = (latest.model == head.model).then_some(head);
        }
        self.shelves.weigh(name, shared, shelf.index.bytes());
        Ok(shelf.downgrade())
    }
}
