//! Lists of labelled texts, as spreadsheets and scripts save them.

mod cases;
mod sheet;
#[cfg(test)]
mod tests;

pub use cases::{Case, read_cases};
pub(crate) use sheet::{Columns, Row};

/// Why nothing of a file was read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    NotText(#[from] turnout_knowledge::Failure),
    #[error(
        "no rows were recognised: the file needs the two headings `{0}` and `{1}`, and rows below them"
    )]
    NoColumns(&'static str, &'static str),
    #[error("line {line}: {cause}")]
    Row { line: usize, cause: String },
}
