//! The bounded pool for CPU work.
//!
//! Requests and background work have threads of their own, so a request never waits behind a long
//! job, and the background threads run at a low priority, so the system serves the rest first. In each
//! lane, tenants take turns.

use std::collections::{HashMap, VecDeque};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};
use thread_priority::{ThreadPriority, ThreadPriorityValue};
use tokio::sync::oneshot;
use uuid::Uuid;

use crate::EmbedError;
use crate::error::Context;

/// Of 99; a niceness of 10 on Linux. Lower, and a busy server would never finish a publish.
const BACKGROUND_PRIORITY: u8 = 22;

type Job = Box<dyn FnOnce() + Send>;

/// A handle on the pool. Its threads end with the last clone, once the queued jobs are done.
#[derive(Clone)]
pub struct Workers(Arc<Pool>);

struct Pool {
    threads: usize,
    urgent: Arc<Lane>,
    background: Arc<Lane>,
}

impl Workers {
    /// Starts `threads` threads for each lane.
    pub fn new(threads: NonZeroUsize) -> Result<Self, EmbedError> {
        let pool = Pool {
            threads: threads.get(),
            urgent: Arc::default(),
            background: Arc::default(),
        };
        for _ in 0..pool.threads {
            pool.urgent.add_thread("cpu-request", || {})?;
            pool.background
                .add_thread("cpu-background", lower_priority)?;
        }
        Ok(Self(Arc::new(pool)))
    }

    /// How many jobs of one lane run at once.
    pub fn threads(&self) -> usize {
        self.0.threads
    }

    /// Queues a short job that a request is waiting for. See [`background`](Self::background).
    pub fn urgent<T, F>(&self, tenant: Uuid, job: F) -> impl Future<Output = T> + Send + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce() -> T + Send + 'static,
    {
        self.0.urgent.submit(tenant, job)
    }

    /// Queues a job at once. Dropping the future cancels it unless it has begun, and a panic in it
    /// resumes in whoever awaits it.
    pub fn background<T, F>(
        &self,
        tenant: Uuid,
        job: F,
    ) -> impl Future<Output = T> + Send + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce() -> T + Send + 'static,
    {
        self.0.background.submit(tenant, job)
    }
}

impl std::fmt::Debug for Workers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Workers")
            .field("threads", &self.threads())
            .finish()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for lane in [&self.urgent, &self.background] {
            lane.queue.lock().closed = true;
            lane.wake.notify_all();
        }
    }
}

#[derive(Default)]
struct Lane {
    queue: Mutex<Queue>,
    wake: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The tenants with jobs waiting, next to be served first.
    turns: VecDeque<Uuid>,
    waiting: HashMap<Uuid, VecDeque<Job>>,
    closed: bool,
}

impl Lane {
    fn add_thread(self: &Arc<Self>, name: &'static str, setup: fn()) -> Result<(), EmbedError> {
        // The kernels spread over whichever rayon pool they run in: a pool of one keeps each job on
        // its own thread, at that thread's priority.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .thread_name(move |_| name.into());
        let lane = self.clone();
        pool.build()
            .context("starting a worker thread")?
            .spawn(move || {
                setup();
                while let Some(job) = lane.next() {
                    job();
                }
            });
        Ok(())
    }

    fn submit<T, F>(&self, tenant: Uuid, job: F) -> impl Future<Output = T> + Send + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce() -> T + Send + 'static,
    {
        let (sender, receiver) = oneshot::channel();
        let job = Box::new(move || {
            if !sender.is_closed() {
                // The caller may still leave while the job runs.
                let _ = sender.send(catch_unwind(AssertUnwindSafe(job)));
            }
        });
        self.queue.lock().push(tenant, job);
        self.wake.notify_one();
        async move {
            let outcome = receiver.await.expect("workers run every queued job");
            outcome.unwrap_or_else(|panic| resume_unwind(panic))
        }
    }

    fn next(&self) -> Option<Job> {
        let mut queue = self.queue.lock();
        self.wake
            .wait_while(&mut queue, |queue| queue.turns.is_empty() && !queue.closed);
        queue.pop()
    }
}

impl Queue {
    fn push(&mut self, tenant: Uuid, job: Job) {
        let jobs = self.waiting.entry(tenant).or_default();
        if jobs.is_empty() {
            self.turns.push_back(tenant);
        }
        jobs.push_back(job);
    }

    fn pop(&mut self) -> Option<Job> {
        let tenant = self.turns.pop_front()?;
        let jobs = self.waiting.get_mut(&tenant)?;
        let job = jobs.pop_front();
        if jobs.is_empty() {
            self.waiting.remove(&tenant);
        } else {
            self.turns.push_back(tenant);
        }
        job
    }
}

fn lower_priority() {
    let low = ThreadPriorityValue::try_from(BACKGROUND_PRIORITY).expect("the priority is in range");
    if let Err(error) = ThreadPriority::Crossplatform(low).set_for_current() {
        tracing::debug!(%error, "background work keeps the process's priority");
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    const ALICE: Uuid = Uuid::from_u128(1);
    const BOB: Uuid = Uuid::from_u128(2);

    /// A pool whose only background thread is busy until the sender is dropped.
    fn held_up() -> (Workers, mpsc::Sender<()>) {
        let workers = Workers::new(NonZeroUsize::MIN).unwrap();
        let (release, gate) = mpsc::channel();
        let (started, begun) = mpsc::channel();
        let _job = workers.background(ALICE, move || (started.send(()), gate.recv()));
        begun.recv().unwrap();
        (workers, release)
    }

    #[tokio::test]
    async fn a_request_does_not_wait_for_background_work() {
        let (workers, _release) = held_up();
        assert_eq!(workers.urgent(ALICE, || 7).await, 7);
    }

    #[tokio::test]
    async fn tenants_take_turns_and_abandoned_jobs_do_not_run() {
        let (workers, release) = held_up();
        let (log, order) = mpsc::channel();
        let queue = |tenant, name: &'static str| {
            let log = log.clone();
            workers.background(tenant, move || log.send(name).unwrap())
        };
        let jobs = [
            queue(ALICE, "a1"),
            queue(ALICE, "a2"),
            queue(ALICE, "a3"),
            queue(BOB, "b1"),
        ];
        drop(queue(BOB, "abandoned"));
        drop(release);
        for job in jobs {
            job.await;
        }
        assert_eq!(
            order.try_iter().collect::<Vec<_>>(),
            ["a1", "b1", "a2", "a3"]
        );
    }

    #[tokio::test]
    async fn a_panic_reaches_the_caller_and_spares_the_thread() {
        let workers = Workers::new(NonZeroUsize::MIN).unwrap();
        let failed = tokio::spawn(workers.background(ALICE, || panic!("on purpose"))).await;
        assert!(failed.is_err_and(|error| error.is_panic()));
        assert_eq!(workers.background(ALICE, || 7).await, 7);
    }
}
