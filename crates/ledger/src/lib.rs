//! What tenants use, and how much they may: the request log, usage totals, savings and limits.
//!
//! It must not know how a request is routed or answered: it is told what happened.

mod entry;
mod error;
mod folding;
mod footprint;
mod latency;
mod limits;
mod log;
mod model_sums;
mod period;
mod privacy;
mod query;
mod rates;
#[cfg(test)]
mod tests;
mod usage;
mod write;

use std::sync::Arc;

use tokio_util::task::AbortOnDropHandle;
use turnout_db::Db;

pub use entry::{Call, Entry, Step, excerpt};
pub use error::LedgerError;
pub use footprint::Footprint;
pub use latency::Latency;
pub use limits::{Allowance, Limit, LimitValues, Limits, ModelPermit, Refusal, Standing};
pub use log::{Filter, RequestDetail, RequestPage, Seen, Traffic};
pub use privacy::{Erased, LogPolicy, LogPolicyChange};
pub use rates::Rates;
pub use usage::{
    CacheUse, Caches, Interval, ModelUse, Outcomes, OverallUsage, Point, Savings, Span,
    TenantUsage, Totals, Usage, UsageQuery,
};
pub use write::Slot;

use write::Queue;

/// The operator's choices for the log.
#[derive(Debug, Clone, Copy)]
pub struct LogSettings {
    /// Off, no tenant's text is logged.
    pub log_text: bool,
    /// The longest that a request is kept. A tenant may choose less.
    pub retention_days: u16,
    /// How many requests may be running or waiting to be written. A long one counts as several.
    pub queue: u32,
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
    db: Db,
    settings: LogSettings,
    queue: Arc<Queue>,
    _tasks: Arc<[AbortOnDropHandle<()>; 2]>,
}

impl Ledger {
    /// Starts writing new requests and deleting expired ones. Both stop with the last clone, so
    /// [`flush`](Self::flush) before that.
    pub fn start(db: &Db, settings: LogSettings) -> Self {
        let queue = Arc::new(Queue::new(settings.queue as usize));
        let writing = tokio::spawn(write::run(queue.clone(), db.clone(), settings.log_text));
        let sweeping = tokio::spawn(privacy::sweep(db.clone(), settings.retention_days));
        Self {
            db: db.clone(),
            settings,
            queue,
            _tasks: Arc::new([writing, sweeping].map(AbortOnDropHandle::new)),
        }
    }

    /// Takes a place in the queue, before a request does anything. If the queue is full this
    /// waits, or fails if the database is away: no request goes unlogged.
    pub async fn reserve(&self) -> Result<Slot, LedgerError> {
        self.queue.reserve().await
    }

    /// Shows `watcher` every request as it ends, on that request's thread.
    pub fn watch(&self, watcher: impl Fn(turnout_db::TenantId, &Entry) + Send + Sync + 'static) {
        self.queue.watchers.write().push(Box::new(watcher));
    }

    /// Returns once all that was recorded on this replica is committed.
    pub async fn flush(&self) -> Result<(), LedgerError> {
        self.queue.flush().await
    }

    /// How many rows wait to be written.
    pub fn backlog(&self) -> usize {
        self.queue.backlog()
    }

    pub fn is_full(&self) -> bool {
        self.queue.is_full()
    }
}
