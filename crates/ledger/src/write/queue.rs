//! Rows on their way to the writer, and the places that bound their number.

use std::{sync::Arc, time::Duration};

use parking_lot::{Mutex, RwLock};
use tokio::{
    sync::{Notify, Semaphore, watch},
    time::timeout,
};
use turnout_db::TenantId;

use super::Row;
use crate::{Entry, LedgerError, period::time_of};

/// How long a row waits for others to share its transaction.
const LINGER: Duration = Duration::from_millis(100);
/// These go at once: a large batch holds a core for long enough to show in the slowest replies.
const ENOUGH_ROWS: usize = 200;
/// By then, another replica in good health has written what it held.
pub(crate) const WRITTEN_ELSEWHERE: Duration = Duration::from_millis(300);
/// How long a caller waits for the writer.
const PATIENCE: Duration = Duration::from_secs(10);
/// A row takes one more place for each so much text, so that the queue is bounded in bytes too.
const PLACE_BYTES: usize = 1_024;

type Watcher = Box<dyn Fn(TenantId, &Entry) + Send + Sync>;

pub(crate) struct Queue {
    pub watchers: RwLock<Vec<Watcher>>,
    places: Semaphore,
    waiting: Mutex<Waiting>,
    first_row: Notify,
    hurry: Notify,
    progress: watch::Sender<Progress>,
}

#[derive(Default)]
struct Waiting {
    rows: Vec<Row>,
    ever_recorded: usize,
}

#[derive(Default, Clone, Copy)]
struct Progress {
    ever_written: usize,
    failures: usize,
    failing: bool,
}

/// A request's place in the queue. Dropped unused, it is given back.
pub struct Slot(Option<Arc<Queue>>);

impl Slot {
    /// Queues the request's row, and prints its line in the server's log.
    pub fn record(mut self, tenant: TenantId, mut entry: Entry) {
        let Some(queue) = self.0.take() else { return };
        entry.at = time_of(entry.request_id).unwrap_or(entry.at);
        entry.trace(tenant);
        queue
            .watchers
            .read()
            .iter()
            .for_each(|watch| watch(tenant, &entry));
        let places = match entry.text_bytes() / PLACE_BYTES {
            0 => 1,
            more => 1 + queue.places.forget_permits(more),
        };
        let mut waiting = queue.waiting.lock();
        waiting.rows.push(Row {
            tenant,
            entry,
            places,
        });
        waiting.ever_recorded += 1;
        match waiting.rows.len() {
            1 => queue.first_row.notify_one(),
            ENOUGH_ROWS => queue.hurry.notify_one(),
            _ => {}
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if let Some(queue) = &self.0 {
            queue.places.add_permits(1);
        }
    }
}

impl Queue {
    pub fn new(size: usize) -> Self {
        Self {
            watchers: RwLock::default(),
            places: Semaphore::new(size),
            waiting: Mutex::default(),
            first_row: Notify::new(),
            hurry: Notify::new(),
            progress: watch::Sender::default(),
        }
    }

    pub async fn reserve(self: &Arc<Self>) -> Result<Slot, LedgerError> {
        match self.places.try_acquire() {
            Ok(place) => place.forget(),
            // Boxed, so that the rare wait does not swell the future of every request.
            Err(_) => Box::pin(self.wait_for_place()).await?,
        }
        Ok(Slot(Some(self.clone())))
    }

    async fn wait_for_place(&self) -> Result<(), LedgerError> {
        self.hurry.notify_one();
        let mut progress = self.progress.subscribe();
        tokio::select! {
            biased;
            place = timeout(PATIENCE, self.places.acquire()) => if let Ok(Ok(place)) = place {
                place.forget();
                return Ok(());
            },
            _ = progress.wait_for(|progress| progress.failing) => {}
        }
        Err(LedgerError::Unavailable)
    }

    pub async fn flush(&self) -> Result<(), LedgerError> {
        let recorded = self.waiting.lock().ever_recorded;
        let mut progress = self.progress.subscribe();
        let before = *progress.borrow();
        if before.ever_written >= recorded {
            return Ok(());
        }
        self.hurry.notify_one();
        let ended = |now: &Progress| now.ever_written >= recorded || now.failures > before.failures;
        match timeout(PATIENCE, progress.wait_for(ended)).await {
            Ok(Ok(now)) if now.ever_written >= recorded => Ok(()),
            _ => Err(LedgerError::Unavailable),
        }
    }

    pub fn backlog(&self) -> usize {
        let written = self.progress.borrow().ever_written;
        self.waiting.lock().ever_recorded - written
    }

    pub fn is_full(&self) -> bool {
        self.places.available_permits() == 0
    }

    /// Waits for rows, and swaps them with the `empty` list.
    pub(super) async fn take(&self, empty: &mut Vec<Row>) {
        self.first_row.notified().await;
        let _ = timeout(LINGER, self.hurry.notified()).await;
        std::mem::swap(&mut self.waiting.lock().rows, empty);
    }

    pub(super) fn written(&self, rows: &[Row]) {
        self.places
            .add_permits(rows.iter().map(|row| row.places).sum());
        self.progress.send_modify(|progress| {
            progress.ever_written += rows.len();
            progress.failing = false;
        });
    }

    /// Tells those who wait that a write failed. True for the first failure of an outage.
    pub(super) fn failed(&self) -> bool {
        let first = !self.progress.borrow().failing;
        self.progress.send_modify(|progress| {
            progress.failures += 1;
            progress.failing = true;
        });
        first
    }
}
