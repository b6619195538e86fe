//! What tenants use, and how much they may: the request log, usage totals, savings and limits.
//!
//! It must not know how a request is routed or answered: it is told what happened.

mod entry;
mod error;
mod latency;
mod limits;
mod rates;
mod write;

use std::sync::Arc;

use tokio_util::task::AbortOnDropHandle;
use turnout_db::Db;

pub use entry::{Call, Entry, Step, excerpt};
pub use error::LedgerError;
pub use limits::{Limit, LimitValues, Limits, ModelPermit, Refusal};
pub use rates::{Footprint, Rates};
pub use write::Slot;

use write::Queue;

/// The operator's choices for the log.
#[derive(Debug, Clone, Copy)]
pub struct LogSettings {
    /// Off, no tenant's text is logged.
    pub log_text: bool,
    /// The longest that a request is kept. A tenant may choose less.
    pub retention_days: u16,
    /// How many requests may be running or waiting to be written.
    pub queue: usize,
}

impl Default for LogSettings {
    fn default() -> Self {
        Self {
            log_text: true,
            retention_days: 30,
            queue: 50_000,
        }
    }
}

/// The request log. Cheap to clone: clones share one queue and its writer.
#[derive(Clone)]
pub struct Ledger {
    queue: Arc<Queue>,
    _writing: Arc<AbortOnDropHandle<()>>,
}

impl Ledger {
    /// Starts the writer, which stops with the last clone: [`flush`](Self::flush) before that.
    pub fn start(db: &Db, settings: LogSettings) -> Self {
        let queue = Arc::new(Queue::new(settings.queue));
        let writing = tokio::spawn(write::run(queue.clone(), db.clone(), settings.log_text));
        Self {
            queue,
            _writing: Arc::new(AbortOnDropHandle::new(writing)),
        }
    }

    /// Takes a place in the queue, before a request does anything. If the queue is full this
    /// waits, or fails if the database is away: no request goes unlogged.
    pub async fn reserve(&self) -> Result<Slot, LedgerError> {
        self.queue.reserve().await
    }

    /// Returns once all that was recorded on this replica is committed.
    pub async fn flush(&self) -> Result<(), LedgerError> {
        self.queue.flush().await
    }

    /// How many requests are running or waiting to be written.
    pub fn backlog(&self) -> usize {
        self.queue.backlog()
    }

    pub fn is_full(&self) -> bool {
        self.queue.is_full()
    }
}
