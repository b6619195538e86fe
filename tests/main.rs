//! End-to-end tests: the real binary, real Postgres, real sockets. Each test has its own server
//! and database, so all run in parallel.

#![allow(
    clippy::unwrap_used,
    reason = "a failure in a fixture should fail the test"
)]

pub mod support;

mod access;
mod ask;
mod bad_requests;
mod demo;
mod documents;
mod embeddings;
mod examples;
mod faults;
mod isolation;
mod keys;
mod learning;
mod limits;
mod model_hub;
mod requests;
mod running;
mod sign_in;
mod stored;
mod telemetry;
mod tenants;
mod theme_commands;
mod themes;
mod tools;
