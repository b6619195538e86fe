//! Why there is no vector.

use crate::ModelState;

#[derive(Clone, Debug, thiserror::Error)]
pub enum EmbedError {
    /// The operator's mistake, found at start.
    #[error("embedding settings: {0}")]
    Settings(String),
    /// A theme's mistake.
    #[error("the embedding model `{name}` is not allowed on this server; choose among: {allowed}")]
    NotAllowed { name: String, allowed: String },
    /// Passes by itself, or once the operator has acted.
    #[error("the embedding model `{name}` is {state}")]
    NotReady { name: String, state: ModelState },
    #[error("{0}")]
    Failed(String),
}

/// Names what was being done when a library failed.
pub(crate) trait Context<T> {
    fn context(self, doing: impl std::fmt::Display) -> Result<T, EmbedError>;
}

impl<T, E: std::fmt::Display> Context<T> for Result<T, E> {
    fn context(self, doing: impl std::fmt::Display) -> Result<T, EmbedError> {
        self.map_err(|cause| EmbedError::Failed(format!("{doing}: {cause}")))
    }
}
