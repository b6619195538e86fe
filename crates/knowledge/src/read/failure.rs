//! Why a document could not be made searchable.

use std::fmt::Display;

use sea_orm::FromJsonQueryResult;
use serde::{Deserialize, Serialize};

/// The kind of a [`Failure`], for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[schema(as = DocumentFailureCause)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Empty,
    Scanned,
    Encrypted,
    Corrupt,
    Oversized,
    UnpacksTooMuch,
    /// Reading passed its limit of time, memory or nesting.
    TooComplex,
    /// The theme holds as many passages as it may.
    ThemeFull,
    /// The server stopped each time that it worked on the document.
    Interrupted,
}

/// What is wrong with a document, for whoever sent it.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    thiserror::Error,
    FromJsonQueryResult,
    utoipa::ToSchema,
)]
#[schema(as = DocumentFailure)]
#[error("{message}")]
pub struct Failure {
    pub cause: Cause,
    #[serde(rename = "error")]
    pub message: String,
}

impl Failure {
    pub(crate) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self {
            cause,
            message: message.into(),
        }
    }

    pub(crate) fn corrupt(expected: &str, reason: impl Display) -> Self {
        // A parser's message may quote the file.
        let reason = reason.to_string();
        let reason: String = reason
            .chars()
            .filter(|c| !c.is_control())
            .take(200)
            .collect();
        Self::new(
            Cause::Corrupt,
            format!("The file is corrupt, or is not {expected}: {reason}."),
        )
    }

    pub(crate) fn encrypted() -> Self {
        Self::new(
            Cause::Encrypted,
            "The file is encrypted. Save a copy with no password, and send that.",
        )
    }

    pub(crate) fn scanned() -> Self {
        Self::new(
            Cause::Scanned,
            "The file holds images and no text, as a scanned one does. Run it through OCR first.",
        )
    }

    pub fn oversized() -> Self {
        let limit = super::MAX_FILE_BYTES >> 20;
        Self::new(
            Cause::Oversized,
            format!("The file is too large: the size limit is {limit} MiB."),
        )
    }
}
