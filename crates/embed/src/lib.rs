//! Local sentence embeddings, and the pool of threads that keeps CPU work off the HTTP workers.
//!
//! An [`Embedder`] lists the models that the operator allows. A [`Model`] is downloaded and loaded
//! when first asked for, so a server that uses none pays nothing. This crate knows nothing of themes,
//! documents or storage; a tenant is only a key, for fairness and to keep caches apart.

mod bert;
mod embedder;
mod encoder;
mod error;
mod files;
mod model;
mod settings;
#[cfg(test)]
mod tests;
mod workers;

pub use embedder::Embedder;
pub use encoder::{Encoder, Vector};
pub use error::EmbedError;
pub use model::{Model, ModelState, Query};
pub use settings::{ENGLISH_MODEL, MULTILINGUAL_MODEL, Pooling, Precision, Settings};
pub use workers::Workers;
