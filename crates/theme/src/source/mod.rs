//! A theme as text: reading it, and finding a problem's line in it.

mod locate;
mod mend;
mod tree;

use serde_json::Value;
use turnout_router::Problem;

use crate::report::abridged;
use crate::{Document, Finding, MAX_THEME_BYTES, Report};
use locate::Lines;
pub(crate) use mend::Reading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Toml,
}

impl Format {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Toml => "application/toml",
        }
    }
}

/// A theme's text, as its author wrote it but for its line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub(crate) format: Format,
    pub(crate) text: String,
}

impl Source {
    /// Takes the content of a file or of a request.
    pub fn new(bytes: &[u8], format: Format) -> Result<Self, Report> {
        if bytes.len() > MAX_THEME_BYTES {
            let message = format!("a theme may have {} MiB at most", MAX_THEME_BYTES >> 20);
            return Err(Finding::unreadable(message, None).into());
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            let at = text.find(char::REPLACEMENT_CHARACTER);
            let position = at.map(|at| Lines::new(&text).position(at));
            let message = "this is not UTF-8 text: save the file as UTF-8";
            return Err(Finding::unreadable(message, position).into());
        }
        // A shell that could not read the file sends nothing, which must not wipe a live theme.
        if text.trim().is_empty() {
            return Err(Finding::unreadable("the theme is empty", None).into());
        }
        let text = text.replace("\r\n", "\n");
        Ok(Self { format, text })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The theme in the given format. In its own format it keeps its comments and layout.
    pub fn into_text(self, format: Format) -> Result<String, Report> {
        if format == self.format {
            return Ok(self.text);
        }
        let tree = self.tree()?;
        match format {
            Format::Json => Ok(tree.to_string()),
            Format::Toml => tree::to_toml(tree).map_err(|problem| self.report(vec![problem])),
        }
    }

    /// Reads as much of the document as is sound. Only faults of syntax stop it.
    pub(crate) fn read(&self) -> Result<Reading, Report> {
        mend::read(self.tree()?).map_err(|problems| self.report(problems))
    }

    /// Gives each problem its line and column.
    pub(crate) fn report(&self, problems: Vec<Problem>) -> Report {
        let problems = abridged(problems);
        let positions = match self.format {
            Format::Toml if !problems.is_empty() => locate::positions(&self.text, &problems),
            _ => vec![None; problems.len()],
        };
        let findings = problems.into_iter().zip(positions);
        Report::new(
            findings
                .map(|(problem, position)| Finding { problem, position })
                .collect(),
        )
    }

    fn tree(&self) -> Result<Value, Report> {
        match self.format {
            Format::Json => tree::from_json(&self.text),
            Format::Toml => tree::from_toml(&self.text),
        }
    }
}

impl From<&Document> for Source {
    fn from(document: &Document) -> Self {
        Self {
            format: Format::Json,
            text: serde_json::to_string(document).expect("a document's keys are strings"),
        }
    }
}
