//! A theme's documents: reading files, splitting and embedding them in the background, and search.
//!
//! Postgres holds the truth (`store`), and each replica follows it with one in-memory `index` a
//! theme. This crate knows nothing of HTTP, of tools, or of what a language model does with a passage.

mod across_tenants;
mod details;
mod documents;
mod error;
mod heads;
mod index;
mod ingest;
mod query;
mod quota;
mod read;
mod search;
mod shelves;
mod split;
mod store;
#[cfg(test)]
mod tests;
mod texts;

use std::sync::Arc;

use tokio::sync::Notify;
use turnout_db::{Db, TenantId};
use turnout_embed::{Embedder, Model};
use uuid::Uuid;

pub use crate::across_tenants::Backlog;
pub use crate::details::Details;
pub use crate::documents::{Document, Listing, Page, Progress, Status, Upload};
pub use crate::error::KnowledgeError;
use crate::heads::Heads;
pub use crate::index::Terms;
pub use crate::query::{Found, Passage, Query};
pub use crate::quota::{Quota, Usage};
pub use crate::read::{
    Cause, Failure, Format, MAX_FILE_BYTES, Reader, SEPARATORS, cell_reader, decode,
    has_open_quote, read_standard_input,
};
use crate::search::Results;
use crate::shelves::Shelves;
pub use crate::texts::{Text, Texts};

/// The most passages in one theme. Uploads under way at the same time may pass it a little.
pub const MAX_PASSAGES: i64 = 500_000;

/// Names one theme's documents.
#[derive(Clone, Copy, Debug)]
pub struct Library<'a> {
    pub tenant: TenantId,
    pub theme: Uuid,
    /// The theme's language tag, which chooses the stemmer.
    pub language: &'a str,
    /// The theme's embedding model.
    pub model: &'a Model,
}

/// What the operator chooses.
#[derive(Clone, Debug)]
pub struct Options {
    pub reader: Reader,
    /// Past this, the indexes searched least recently are dropped until they are needed again.
    pub index_bytes: u64,
    pub cache_bytes: u64,
}

/// Every tenant's documents. Cheap to clone.
#[derive(Clone)]
pub struct Knowledge {
    db: Db,
    embedder: Embedder,
    reader: Arc<Reader>,
    heads: Arc<Heads>,
    shelves: Shelves,
    results: Results,
    work_arrived: Arc<Notify>,
}

impl Knowledge {
    pub fn new(db: Db, embedder: Embedder, options: Options) -> Self {
        Self {
            db,
            embedder,
            reader: Arc::new(options.reader),
            heads: Arc::default(),
            shelves: Shelves::new(options.index_bytes),
            results: Results::new(options.cache_bytes),
            work_arrived: Arc::default(),
        }
    }

    /// Ingests documents and follows other replicas' changes, until it is dropped.
    pub async fn run(self) {
        tokio::join!(
            self.ingest(),
            self.watch_models(),
            self.heads.follow(&self.db)
        );
    }

    /// The model that made vectors of this identity, if the operator still allows it.
    fn model(&self, identity: &str) -> Option<&Model> {
        self.embedder
            .models()
            .iter()
            .find(|model| model.identity() == identity)
    }
}

/// A library's identity, whatever its language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub tenant: TenantId,
    pub theme: Uuid,
}

impl Library<'_> {
    fn key(&self) -> Key {
        Key {
            tenant: self.tenant,
            theme: self.theme,
        }
    }
}
