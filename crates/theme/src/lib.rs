//! The theme document: validation, compiling, versions in Postgres, and live reload.
//!
//! A [`Source`] is a theme's text. It compiles to a [`Draft`], which holds a [`Snapshot`]: all that a
//! request needs, immutable and in memory. [`Themes`] publishes drafts as numbered versions and keeps
//! each live snapshot at hand. This crate knows nothing of HTTP, credentials or LLMs, and runs no tool.

mod changes;
mod document;
mod draft;
mod error;
mod evaluation;
mod french;
mod import;
mod limits;
mod pinning;
mod relevance;
mod report;
mod snapshot;
mod source;
mod store;
#[cfg(test)]
mod tests;
mod themes;
mod trace;
mod training;
mod trial;
mod unpinned;

pub use changes::{Shift, Word};
pub use document::{Document, KeywordResult, Test};
pub use draft::Draft;
pub use error::ThemeError;
pub use evaluation::{Confusion, Evaluation, Point};
pub use import::{Case, ImportError, read_cases};
pub use limits::{MAX_EXAMPLES, MAX_THEME_BYTES};
pub use pinning::Reaches;
pub use report::{Finding, Position, Report};
pub use snapshot::Snapshot;
pub use source::{Format, Source};
pub use store::drafts::Saved;
pub use store::{Edit, Expected, Stored, ThemeSummary, VersionSummary};
pub use themes::{DraftEdit, Preview, ProviderNames, Published, Themes, WorkingCopy};
pub use trace::Trace;
pub use trial::Verdict;
