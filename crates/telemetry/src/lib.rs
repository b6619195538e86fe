//! What the operator sees of requests: Prometheus metrics and OpenTelemetry traces.
//!
//! Both are made from a request's log entry once it has ended, so no other crate is instrumented.
//! Neither may hold anything that a user typed or was told.

mod exporter;
mod metrics;
mod spans;

pub use exporter::{Collector, CollectorError, Traces};
pub use metrics::{Levels, Metrics};
pub use prometheus::TEXT_FORMAT;
