//! Counters of one replica. No label names a tenant, a theme or a tool, so their number is bounded.

use std::{collections::HashSet, time::Duration};

use parking_lot::Mutex;
use prometheus::{
    Gauge, HistogramOpts, HistogramVec, IntCounterVec, Opts, Registry, Result, TextEncoder,
    core::Collector,
};
use turnout_ledger::{Call, Entry, Step};

/// Tenants name their own models: those after this many count as `other`.
const MOST_MODELS: usize = 100;
/// In seconds, from a rule's answer to a long ReAct loop.
const BUCKETS: &[f64] = &[
    0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0,
];

pub struct Metrics {
    registry: Registry,
    responses: IntCounterVec,
    requests: IntCounterVec,
    request_seconds: HistogramVec,
    llm_calls: IntCounterVec,
    llm_tokens: IntCounterVec,
    llm_seconds: HistogramVec,
    tool_seconds: HistogramVec,
    cache_lookups: IntCounterVec,
    models: Mutex<HashSet<String>>,
}

/// What is read at each scrape, and not counted.
pub struct Levels {
    pub running_requests: usize,
    pub body_bytes: usize,
    pub log_backlog: usize,
    pub database_silence: Duration,
}

impl Metrics {
    pub fn new() -> Result<Self> {
        let registry = Registry::new_custom(Some("turnout".into()), None)?;
        let counter = |name, help, labels| {
            registered(
                &registry,
                IntCounterVec::new(Opts::new(name, help), labels)?,
            )
        };
        let histogram = |name, help, labels| {
            let options = HistogramOpts::new(name, help).buckets(BUCKETS.into());
            registered(&registry, HistogramVec::new(options, labels)?)
        };
        Ok(Self {
            responses: counter("http_responses_total", "HTTP replies", &["status"])?,
            requests: counter(
                "requests_total",
                "Requests to a theme",
                &["interface", "stage", "outcome"],
            )?,
            request_seconds: histogram("request_duration_seconds", "Time to answer", &["stage"])?,
            llm_calls: counter(
                "llm_calls_total",
                "Calls to a model",
                &["model", "purpose", "outcome"],
            )?,
            llm_tokens: counter("llm_tokens_total", "Tokens spent", &["model", "type"])?,
            llm_seconds: histogram(
                "llm_duration_seconds",
                "Time of a call to a model",
                &["model"],
            )?,
            tool_seconds: histogram(
                "tool_duration_seconds",
                "Time of a call to a tool",
                &["outcome"],
            )?,
            cache_lookups: counter(
                "cache_lookups_total",
                "Look-ups in a cache",
                &["cache", "result"],
            )?,
            models: Mutex::default(),
            registry,
        })
    }

    pub fn count_response(&self, status: &str) {
        self.responses.with_label_values(&[status]).inc();
    }

    pub fn count_request(&self, entry: &Entry) {
        let stage = entry.stage.as_deref().unwrap_or("none");
        self.requests
            .with_label_values(&[&entry.interface, stage, &entry.status])
            .inc();
        self.request_seconds
            .with_label_values(&[stage])
            .observe(seconds(entry.total_us));
        for (cache, hit) in [
            ("embedding", entry.embedding_cache_hit),
            ("search", entry.search_cache_hit),
            ("answer", entry.answer_cache_hit),
        ] {
            if let Some(hit) = hit {
                self.cache_lookups
                    .with_label_values(&[cache, if hit { "hit" } else { "miss" }])
                    .inc();
            }
        }
        entry.steps().iter().for_each(|step| self.count_step(step));
    }

    fn count_step(&self, step: &Step) {
        let outcome = if step.error.is_some() { "error" } else { "ok" };
        match &step.call {
            Call::Model {
                purpose,
                model,
                input_tokens,
                output_tokens,
                ..
            } => {
                let model = self.model_label(model);
                self.llm_calls
                    .with_label_values(&[model, purpose, outcome])
                    .inc();
                self.llm_seconds
                    .with_label_values(&[model])
                    .observe(seconds(step.took_us));
                for (kind, &tokens) in [("input", input_tokens), ("output", output_tokens)] {
                    self.llm_tokens
                        .with_label_values(&[model, kind])
                        .inc_by(tokens.into());
                }
            }
            Call::Tool { .. } => self
                .tool_seconds
                .with_label_values(&[outcome])
                .observe(seconds(step.took_us)),
            Call::Search { .. } => {}
        }
    }

    fn model_label<'a>(&self, model: &'a str) -> &'a str {
        let mut models = self.models.lock();
        if models.contains(model) || (models.len() < MOST_MODELS && models.insert(model.into())) {
            model
        } else {
            "other"
        }
    }

    /// In Prometheus's text format.
    pub fn render(&self, now: &Levels) -> Result<String> {
        let mut families = self.registry.gather();
        for (name, help, value) in [
            (
                "running_requests",
                "Tenants' requests being handled",
                now.running_requests as f64,
            ),
            (
                "body_bytes",
                "Memory held by large bodies",
                now.body_bytes as f64,
            ),
            (
                "log_backlog",
                "Requests not yet in the database's log",
                now.log_backlog as f64,
            ),
            (
                "database_silence_seconds",
                "Time since the database last answered a check",
                now.database_silence.as_secs_f64(),
            ),
        ] {
            let gauge = Gauge::new(format!("turnout_{name}"), help)?;
            gauge.set(value);
            families.extend(gauge.collect());
        }
        TextEncoder::new().encode_to_string(&families)
    }
}

fn registered<T: Collector + Clone + 'static>(registry: &Registry, metric: T) -> Result<T> {
    registry.register(Box::new(metric.clone())).map(|()| metric)
}

fn seconds(microseconds: i64) -> f64 {
    microseconds as f64 / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tenants_cannot_add_labels_without_end() {
        let metrics = Metrics::new().unwrap();
        let names: Vec<_> = (0..=MOST_MODELS)
            .map(|number| format!("model-{number}"))
            .collect();
        let labels: Vec<_> = names.iter().map(|name| metrics.model_label(name)).collect();
        assert_eq!(labels[MOST_MODELS - 1..], ["model-99", "other"]);
        assert_eq!(metrics.model_label("model-0"), "model-0");
    }
}
