//! HTTP: the API, its OpenAPI document, and the pages. The only crate that knows actix.
//!
//! A handler's arguments prove access, and its few lines call another crate. No rule about what a
//! caller may do or what a value may be belongs here.

mod access;
mod api;
mod audit;
mod body;
mod cors;
mod edge;
mod error;
mod load;
mod mcp;
mod pages;
mod routes;
mod server;
mod state;
mod stream;

pub use access::{Admin, Operator, Owner, User};
pub use body::{Body, RawBody};
pub use edge::RequestId;
pub use error::{ApiError, ApiResult};
pub use load::Load;
pub use pages::{Setting, SettingSource};
pub use server::Server;
pub use state::State;
