//! A request's log entry while it is being made.

use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use turnout_db::TenantId;
use turnout_ledger::{Call, Entry, Slot, Step, excerpt};
use turnout_router::{Decision, Outcome};

use crate::{AgentError, Answer, Usage};

/// Records its entry when dropped, so a request whose client left is logged with what it spent.
pub struct Meter {
    tenant: TenantId,
    started: Instant,
    slot: Option<Slot>,
    entry: Mutex<Entry>,
}

impl Meter {
    pub fn start(slot: Slot, tenant: TenantId, entry: Entry) -> Self {
        let entry = Entry {
            status: "cancelled".into(),
            decision: "NO_MATCH".into(),
            ..entry
        };
        Self {
            tenant,
            started: Instant::now(),
            slot: Some(slot),
            entry: Mutex::new(entry),
        }
    }

    pub fn entry(&self) -> MutexGuard<'_, Entry> {
        self.entry.lock()
    }

    pub fn elapsed_us(&self) -> i64 {
        self.started
            .elapsed()
            .as_micros()
            .try_into()
            .unwrap_or(i64::MAX)
    }

    pub fn decided(&self, decision: &Decision) {
        let mut entry = self.entry();
        if entry.routing_us == 0 {
            entry.routing_us = self.elapsed_us();
        }
        entry.decision = decision.verdict().into();
        entry.llm_required = !decision.is_match();
        entry.stage = decision.stage.map(|stage| stage.as_str().into());
        if let Outcome::Match { tool, arguments } = &decision.outcome {
            entry.tool = Some(tool.clone());
            entry.arguments = Some(arguments.clone().into());
        }
    }

    pub fn answered(&self, answer: &Answer) {
        let mut entry = self.entry();
        entry.status = answer.status.as_str().into();
        entry.answer = answer.text.as_deref().map(excerpt);
        entry.agent = answer.agent.map(|agent| agent.as_str().into());
        drop(entry);
        answer.call.iter().for_each(|call| self.chose(call));
    }

    /// An agent picked this call.
    pub fn chose(&self, call: &crate::Call) {
        let mut entry = self.entry();
        entry.tool = Some(call.tool.clone());
        entry.arguments = Some(call.arguments.clone().into());
    }

    pub fn failed(&self, error: &AgentError) {
        let mut entry = self.entry();
        entry.status = "error".into();
        entry.error = Some(excerpt(&error.to_string()));
    }

    pub fn spend(&self, usage: Usage) {
        let mut entry = self.entry();
        entry.llm_calls += 1;
        entry.input_tokens += i64::from(usage.input_tokens);
        entry.output_tokens += i64::from(usage.output_tokens);
        entry.tokens_estimated |= usage.estimated;
    }

    /// The LLM calls so far, and their tokens.
    pub fn spent(&self) -> (u32, Usage) {
        let entry = self.entry();
        let narrow = |count: i64| count.try_into().unwrap_or(u32::MAX);
        let usage = Usage {
            input_tokens: narrow(entry.input_tokens),
            output_tokens: narrow(entry.output_tokens),
            estimated: entry.tokens_estimated,
        };
        (narrow(entry.llm_calls.into()), usage)
    }

    pub fn step(&self, call: Call) -> OpenStep<'_> {
        let step = Step {
            call,
            started_us: self.elapsed_us(),
            took_us: 0,
            output: None,
            error: Some("cut off".into()),
        };
        OpenStep { meter: self, step }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        let entry = Entry {
            total_us: self.elapsed_us(),
            ..std::mem::take(self.entry.get_mut())
        };
        if let Some(slot) = self.slot.take() {
            slot.record(self.tenant, entry);
        }
    }
}

/// A call under way. It joins the trail when dropped, as cut off unless it was told how it ended.
pub struct OpenStep<'a> {
    pub meter: &'a Meter,
    pub step: Step,
}

impl OpenStep<'_> {
    pub fn ended(&mut self, outcome: Result<&str, &dyn std::error::Error>) {
        self.step.output = outcome.ok().map(excerpt);
        self.step.error = outcome.err().map(|error| excerpt(&error.to_string()));
    }
}

impl Drop for OpenStep<'_> {
    fn drop(&mut self) {
        self.step.took_us = self.meter.elapsed_us() - self.step.started_us;
        self.meter
            .entry()
            .trail
            .get_or_insert_default()
            .push(self.step.clone());
    }
}
