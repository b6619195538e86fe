//! One search, from the cache of results to the ranking.

use std::sync::Arc;

use moka::sync::Cache;
use turnout_embed::EmbedError;
use uuid::Uuid;

use crate::error::Result;
use crate::index::{Vector, rank};
use crate::{Found, Key, Knowledge, Library, Passage, Query, Texts};

/// All that a search's results depend on.
#[derive(PartialEq, Eq, Hash)]
struct Asked {
    key: Key,
    revision: i64,
    language: String,
    texts: Option<Uuid>,
    query: Query,
}

/// The cache of results.
#[derive(Clone)]
pub(crate) struct Results(Cache<Asked, Arc<[Passage]>>);

impl Results {
    pub fn new(bytes: u64) -> Self {
        const ENTRY_OVERHEAD: usize = 400;
        let weigh = |asked: &Asked, passages: &Arc<[Passage]>| {
            let bytes = ENTRY_OVERHEAD
                + asked.query.bytes()
                + passages.iter().map(Passage::bytes).sum::<usize>();
            u32::try_from(bytes).unwrap_or(u32::MAX)
        };
        Self(Cache::builder().max_capacity(bytes).weigher(weigh).build())
    }
}

impl Knowledge {
    /// A number that moves whenever a search of the documents could give another result.
    /// It is read from memory, except the first time.
    pub async fn revision(&self, library: &Library<'_>) -> Result<i64> {
        Ok(self.heads.get(&self.db, library.key()).await?.revision)
    }

    /// The best passages among the documents and the `texts`, ranked together.
    pub async fn search(
        &self,
        library: &Library<'_>,
        query: &Query,
        texts: Option<&Texts>,
    ) -> Result<Found> {
        query.check()?;
        let texts = texts.filter(|texts| !texts.is_empty());
        let head = self.heads.get(&self.db, library.key()).await?;
        let mut found = Found {
            passages: Arc::new([]),
            cached: false,
            embedding_cached: None,
            complete: true,
        };
        if head.passages == 0 && texts.is_none() {
            return Ok(found);
        }
        let asked = Asked {
            key: library.key(),
            revision: head.revision,
            language: library.language.to_owned(),
            texts: texts.map(Texts::id),
            query: query.clone(),
        };
        if let Some(passages) = self.results.0.get(&asked) {
            return Ok(Found {
                passages,
                cached: true,
                ..found
            });
        }

        let shelf = self.shelf(library, head.revision).await?;
        // Until a move to another model has ended, the documents' vectors are from the old one.
        let model = match shelf.head.as_ref().filter(|head| head.passages > 0) {
            Some(head) => self.model(&head.model),
            None => Some(library.model),
        };
        let tenant = library.tenant.0;
        let embedded = match model {
            Some(model) => match model.query(tenant, &query.text).await {
                Err(EmbedError::NotReady { .. }) => None,
                outcome => Some(outcome?),
            },
            None => None,
        };
        found.embedding_cached = embedded.as_ref().map(|embedded| embedded.cached);
        found.complete = embedded.is_some();
        let extra = match texts {
            Some(texts) => Some(
                texts
                    .index(
                        library,
                        model.filter(|_| found.complete),
                        self.embedder.workers(),
                    )
                    .await?,
            ),
            None => None,
        };
        let query = query.clone();
        let ranking = self.embedder.workers().urgent(tenant, move || {
            let indexes: Vec<_> = [&shelf.index].into_iter().chain(extra.as_deref()).collect();
            let vector = embedded.map(|embedded| Vector::new(&embedded.vector));
            rank(&indexes, &query, vector.as_ref())
        });
        found.passages = ranking.await.into();
        if found.complete {
            self.results.0.insert(asked, Arc::clone(&found.passages));
        }
        Ok(found)
    }
}
