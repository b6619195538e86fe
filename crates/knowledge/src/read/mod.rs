//! Turns a file into an [`Outline`]: its text, block by block, under its headings.

mod docx;
mod failure;
mod format;
mod html;
mod isolated;
mod markdown;
mod outline;
mod pdf;
mod plain;
mod raised;
mod sheet;
#[cfg(test)]
mod tests;

pub use failure::{Cause, Failure};
pub use format::Format;
pub use isolated::{Reader, read_standard_input};
pub(crate) use outline::Outline;
pub use plain::decode;
pub(crate) use plain::read as read_text;
pub use sheet::{SEPARATORS, cell_reader, has_open_quote};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 32 << 20;
/// The most text that one document may hold.
const MAX_TEXT_BYTES: usize = 8 << 20;

/// Reads in this process. Parsers can crash or loop on a bad file: see [`Reader`].
pub(crate) fn read(format: Format, content: &[u8]) -> Result<Outline, Failure> {
    if content.is_empty() {
        return Err(Failure::new(Cause::Empty, "The file is empty."));
    }
    let outline = match format {
        Format::Text => plain::read(&plain::decode(content)?),
        Format::Markdown => markdown::read(&plain::decode(content)?)?,
        Format::Html => html::read(&plain::decode(content)?)?,
        Format::Csv => sheet::read(&plain::decode(content)?)?,
        Format::Pdf => pdf::read(content)?,
        Format::Docx => docx::read(content)?,
    };
    match outline.bytes() {
        0 => Err(Failure::new(
            Cause::Empty,
            "The document is empty: it holds no text.",
        )),
        bytes if bytes > MAX_TEXT_BYTES => Err(Failure::new(
            Cause::Oversized,
            format!(
                "The document is too large: it holds more than {} MiB of text. Split it.",
                MAX_TEXT_BYTES >> 20
            ),
        )),
        _ => Ok(outline),
    }
}
