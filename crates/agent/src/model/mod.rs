//! The client for OpenAI-compatible model servers.

mod client;
mod completion;
mod error;
mod message;
mod thoughts;
mod transport;

pub use client::{Endpoint, Prompt};
pub use completion::{Completion, Usage};
pub use error::ModelError;
pub use message::{Message, ToolCall};
