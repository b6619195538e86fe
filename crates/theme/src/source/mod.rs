//! A theme as text: reading it, and finding a problem's line in it.

mod locate;
mod mend;
mod patch;
#[cfg(test)]
mod tests;
mod tree;

use std::path::Path;

use aws_lc_rs::digest::{SHA256, digest};
use serde_json::{Map, Value};
use turnout_router::Problem;

use crate::report::abridged;
use crate::{Document, Finding, MAX_THEME_BYTES, Report, limits};
use locate::Lines;
pub(crate) use mend::Reading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Toml,
}

impl Format {
    /// TOML, unless the name ends in `.json`.
    pub fn of_file(path: &Path) -> Self {
        match path.extension() {
            Some(end) if end.eq_ignore_ascii_case("json") => Self::Json,
            _ => Self::Toml,
        }
    }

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
        // Neither format allows one, and Postgres cannot store it.
        if let Some(at) = text.find('\0') {
            let position = Lines::new(&text).position(at);
            return Err(Finding::unreadable("a theme cannot hold a NUL", Some(position)).into());
        }
        let text = text.replace("\r\n", "\n");
        Ok(Self { format, text })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// The same theme as people edit it: TOML, or indented JSON if it holds what TOML cannot.
    pub fn editable(self) -> Self {
        let Some(tree) = (self.format == Format::Json)
            .then(|| self.tree().ok())
            .flatten()
        else {
            return self;
        };
        match tree::to_toml(tree.clone()) {
            Ok(text) => Self {
                format: Format::Toml,
                text,
            },
            Err(_) => {
                // Written as a change would write it, so that a diff shows the change alone.
                let tree = self
                    .document()
                    .map_or(tree, |document| fields(&document).into());
                Self {
                    format: Format::Json,
                    text: format!("{tree:#}"),
                }
            }
        }
    }

    /// The document, if its syntax and shape are sound and it is within the limits.
    pub fn document(&self) -> Result<Document, Report> {
        let Reading {
            document,
            mut faults,
            ..
        } = self.read()?;
        faults.extend(limits::excesses(&document));
        if faults.is_empty() {
            Ok(document)
        } else {
            Err(self.report(faults))
        }
    }

    /// The text after a change to its document. It keeps the comments and layout of all the rest.
    pub fn changed(&self, change: impl FnOnce(&mut Document)) -> Result<Self, Report> {
        let before = self.document()?;
        let mut after = before.clone();
        change(&mut after);
        self.patched(&before, &after)
    }

    /// This text, which says `before`, changed to say `after`.
    pub(crate) fn patched(&self, before: &Document, after: &Document) -> Result<Self, Report> {
        let toml = (self.format == Format::Toml)
            .then(|| patch::patch(&self.text, &fields(before), &fields(after)));
        match toml.flatten().filter(|text| !text.trim().is_empty()) {
            Some(text) => Self::new(text.as_bytes(), Format::Toml),
            None => Self::new(Self::from(after).text.as_bytes(), Format::Json).map(Self::editable),
        }
    }

    /// Whether the text gives this top-level field, rather than leaving it to its default.
    pub(crate) fn sets(&self, field: &str) -> bool {
        self.tree().is_ok_and(|tree| tree.get(field).is_some())
    }

    pub(crate) fn stamp(&self) -> String {
        let digest = digest(&SHA256, self.text.as_bytes());
        let start = digest.as_ref().first_chunk().copied().unwrap_or_default();
        format!("{:032x}", u128::from_be_bytes(start))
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
            text: Value::Object(fields(document)).to_string(),
        }
    }
}

fn fields(document: &Document) -> Map<String, Value> {
    match serde_json::to_value(document) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("a document is a table whose keys are strings"),
    }
}
