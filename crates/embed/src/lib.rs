//! Local sentence embeddings.
