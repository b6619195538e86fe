//! One request while it is answered: its theme, its deadline and its log entry.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use turnout_db::TenantId;
use turnout_router::{Decision, Language};
use turnout_theme::Snapshot;

use crate::{
    AgentError, Answer, Assistant, Caller, Event, Events, Failure, Reply, Routed, Services,
    meter::Meter,
};

/// Lets a step that met the deadline say so itself, and the turn be committed.
const GRACE: Duration = Duration::from_secs(2);

pub struct Run<'a> {
    pub assistant: &'a Assistant,
    pub caller: Caller,
    pub theme: Arc<Snapshot>,
    pub meter: Meter,
    pub events: Events,
    pub deadline: Instant,
    write_began: AtomicBool,
    reusable: AtomicBool,
}

/// How a request was routed, and what came of it.
pub type Settled = (Decision, Answer);

impl<'a> Run<'a> {
    pub fn new(
        assistant: &'a Assistant,
        caller: Caller,
        theme: Arc<Snapshot>,
        meter: Meter,
        events: Events,
    ) -> Self {
        Self {
            deadline: Instant::now() + theme.document.timeout(),
            assistant,
            caller,
            theme,
            meter,
            events,
            write_began: AtomicBool::new(false),
            reusable: AtomicBool::new(true),
        }
    }

    pub fn services(&self) -> &Services {
        self.assistant.services()
    }

    pub fn tenant(&self) -> TenantId {
        self.caller.principal.tenant
    }

    pub fn language(&self) -> Language {
        self.theme.document.language()
    }

    /// The theme's wall clock.
    pub fn local_time(&self) -> chrono::NaiveDateTime {
        chrono::Utc::now()
            .with_timezone(&self.theme.document.timezone)
            .naive_local()
    }

    /// The answer depends on something that the cache's key does not hold.
    pub fn forbid_reuse(&self) {
        self.reusable.store(false, Ordering::Relaxed);
    }

    pub fn is_reusable(&self) -> bool {
        self.reusable.load(Ordering::Relaxed)
    }

    pub fn write_begins(&self) {
        self.write_began.store(true, Ordering::Relaxed);
    }

    pub async fn in_time<T>(&self, work: impl Future<Output = T>) -> Result<T, AgentError> {
        timeout_at(self.deadline, work)
            .await
            .map_err(|_| self.timed_out())
    }

    fn timed_out(&self) -> AgentError {
        AgentError::TimedOut(self.theme.document.timeout_seconds.into())
    }

    /// Tells the log and a streaming caller that routing has ended.
    pub fn announce(&self, decision: &Decision) {
        self.meter.decided(decision);
        self.events
            .send(|| Event::Decision(self.routed(decision.clone())));
    }

    pub fn routed(&self, decision: Decision) -> Routed {
        Routed {
            request_id: self.caller.request_id,
            version: self.theme.version,
            decision,
        }
    }

    /// Does the request's work within its deadline, and logs how it ended.
    pub async fn conclude(
        &self,
        work: impl Future<Output = Result<Settled, AgentError>>,
    ) -> Result<Reply, Failure> {
        let outcome = timeout_at(self.deadline + GRACE, work)
            .await
            .unwrap_or_else(|_| Err(self.timed_out()));
        let (decision, mut answer) = outcome.map_err(|error| {
            self.meter.failed(&error);
            Failure {
                error,
                write_began: self.write_began.load(Ordering::Relaxed),
            }
        })?;
        self.meter.answered(&answer);
        if let Some(text) = &answer.text {
            self.events.conclude(text);
        }
        if answer.result_is_private && !self.caller.principal.is_admin() {
            answer.result = None;
        }
        let (llm_calls, usage) = self.meter.spent();
        Ok(Reply {
            routed: self.routed(decision),
            answer,
            llm_calls,
            usage,
        })
    }
}
