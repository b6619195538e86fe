//! The log's way to Postgres: a bounded queue, and one task that empties it in batches.

mod across_tenants;
mod copy;
mod queue;
mod totals;

use std::{sync::Arc, time::Duration};

use tokio::time::{sleep, timeout};
use turnout_db::{Db, TenantId};

pub use queue::Slot;
pub(crate) use queue::{Queue, WRITTEN_ELSEWHERE};

use crate::Entry;

/// Longer batches would keep the writer's thread from other work.
const BATCH_ROWS: usize = 2_000;
const RETRY_AFTER: Duration = Duration::from_millis(250);
/// Past this, the connection is taken for dead.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);

struct Row {
    tenant: TenantId,
    entry: Entry,
    /// How many of the queue's it holds.
    places: usize,
}

pub(crate) async fn run(queue: Arc<Queue>, db: Db, log_text: bool) {
    let writer = Writer {
        queue,
        db,
        log_text,
    };
    let mut rows = Vec::new();
    loop {
        writer.queue.take(&mut rows).await;
        for batch in rows.chunks_mut(BATCH_ROWS) {
            writer.write(batch).await;
            writer.queue.written(batch);
        }
        rows.clear();
    }
}

struct Writer {
    queue: Arc<Queue>,
    db: Db,
    log_text: bool,
}

impl Writer {
    /// Halves a batch that Postgres refuses, so that one bad row cannot lose the others.
    async fn write(&self, batch: &mut [Row]) {
        let mut parts = vec![batch];
        while let Some(part) = parts.pop() {
            match self.write_through_outages(part).await {
                Ok(()) => {}
                Err(_) if part.len() > 1 => {
                    let (first, second) = part.split_at_mut(part.len() / 2);
                    parts.extend([second, first]);
                }
                // A commit went through and its reply was lost: the row and its totals are there.
                Err(state) if state == "23505" => {}
                Err(state) => {
                    let request_id = part[0].entry.request_id;
                    tracing::error!(%request_id, state, "Postgres refuses this request's log row");
                }
            }
        }
    }

    /// Fails, with its SQLSTATE, only for a fault that lies in the rows themselves.
    async fn write_through_outages(&self, rows: &mut [Row]) -> Result<(), String> {
        loop {
            let attempt = across_tenants::write(&self.db, rows, self.log_text);
            let error = match timeout(WRITE_TIMEOUT, attempt).await {
                Ok(Ok(())) => return Ok(()),
                Ok(Err(error)) => error,
                Err(elapsed) => sqlx::Error::Io(elapsed.into()),
            };
            // Bad data, a broken constraint, or a value too large.
            if let Some(state) = error.as_database_error().and_then(|error| error.code())
                && ["22", "23", "54"]
                    .iter()
                    .any(|class| state.starts_with(class))
            {
                return Err(state.into_owned());
            }
            if self.queue.failed() {
                tracing::warn!(%error, "cannot write the request log; its rows wait in memory");
            }
            sleep(RETRY_AFTER).await;
        }
    }
}
