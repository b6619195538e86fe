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
    #[error("the file is not UTF-8 text (see line {0}): save it as UTF-8, or as “CSV UTF-8”")]
    NotUtf8(usize),
    #[error(
        "no rows were recognised: the file needs the two headings `{0}` and `{1}`, and rows below them"
    )]
    NoColumns(&'static str, &'static str),
    #[error("line {line}: {cause}")]
    Row { line: usize, cause: String },
}

/// A file's text, with plain line ends.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, ImportError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if malformed || text.contains('\0') {
        let before = text.split([char::REPLACEMENT_CHARACTER, '\0']).next();
        return Err(ImportError::NotUtf8(
            before.unwrap_or_default().split('\n').count(),
        ));
    }
    Ok(text)
}
