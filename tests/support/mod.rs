//! Fixtures: a server, its callers, and what it talks to.

pub mod backend;
mod client;
pub mod model;
pub mod relay;
mod server;
pub mod shop;

use std::time::{Duration, Instant};

pub use client::{Client, Reply, Tenant};
pub use server::{OPERATOR_TOKEN, Server, Setup, turnout};

/// Long enough for a loaded machine. No test relies on anything being faster.
const PATIENCE: Duration = Duration::from_secs(120);

/// Polls until `check` gives a value.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = check().await {
            return value;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(25)).await;
    }
}
