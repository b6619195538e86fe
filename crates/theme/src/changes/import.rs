//! Keywords and examples from CSV, as spreadsheets save it.

use turnout_router::{Complexity, canonical};

use crate::Document;

pub const MAX_IMPORT_BYTES: usize = 4 << 20;

const SEPARATORS: [u8; 4] = *b",;\t|";
const TEXT_HEADINGS: &[&str] = &[
    "text",
    "texte",
    "example",
    "exemple",
    "phrase",
    "sentence",
    "utterance",
    "word",
    "keyword",
    "mot",
    "mot-clé",
    "mot clé",
    "mots-clé",
];
const TOOL_HEADINGS: &[&str] = &["tool", "outil", "label", "intent", "intention"];
const COMPLEXITY_HEADINGS: &[&str] = &["complexity", "complexité", "complexite"];

/// Why nothing of a file was imported.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("the file is not UTF-8 text: save it as “CSV UTF-8”")]
    NotUtf8,
    #[error(
        "no rows were recognised: the file needs the two headings `{0}` and `{1}`, and rows below them"
    )]
    NoColumns(&'static str, &'static str),
    #[error("line {line}: {cause}")]
    Row { line: u64, cause: String },
}

/// Two columns: a text, and a label that `read` knows.
struct Columns<F> {
    names: (&'static str, &'static str),
    label_headings: &'static [&'static str],
    read: F,
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

/// Where the data lies in a file.
struct Layout {
    first_row: usize,
    text: usize,
    label: usize,
    width: usize,
}

impl Document {
    /// Returns how many rows were read.
    pub fn import_keywords(&mut self, csv: &[u8]) -> Result<usize, ImportError> {
        let columns = Columns {
            names: ("word", "complexity"),
            label_headings: COMPLEXITY_HEADINGS,
            read: |label: &str| {
                let mut known = Complexity::ALL.into_iter();
                known
                    .find(|known| known.as_str().eq_ignore_ascii_case(label))
                    .ok_or_else(|| {
                        format!("the complexity is `simple`, `tool` or `react`, not “{label}”")
                    })
            },
        };
        let words = columns.read_all(csv)?;
        let count = words.len();
        self.add_keywords(words);
        Ok(count)
    }

    /// Returns how many rows were read. One whose tool is empty is a counterexample.
    pub fn import_examples(&mut self, csv: &[u8]) -> Result<usize, ImportError> {
        let names: Vec<_> = self
            .tools
            .iter()
            .map(|tool| tool.name.to_lowercase())
            .collect();
        let columns = Columns {
            names: ("text", "tool"),
            label_headings: TOOL_HEADINGS,
            read: |label: &str| {
                let lower = label.to_lowercase();
                let loosely = || names.iter().position(|name| *name == lower);
                match self.tool_index(label).or_else(loosely) {
                    None if !label.is_empty() => Err(format!("the theme has no tool “{label}”")),
                    tool => Ok(tool),
                }
            },
        };
        let lessons = columns.read_all(csv)?;
        let count = lessons.len();
        self.teach(lessons);
        Ok(count)
    }
}

impl<Label, F: Fn(&str) -> Result<Label, String>> Columns<F> {
    fn read_all(&self, csv: &[u8]) -> Result<Vec<(String, Label)>, ImportError> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(csv);
        if malformed {
            return Err(ImportError::NotUtf8);
        }
        let find = |layout: fn(&Self, &[Row]) -> Option<Layout>| {
            SEPARATORS.iter().find_map(|separator| {
                let rows = rows(&text, *separator);
                layout(self, &rows).map(|layout| (rows, layout))
            })
        };
        let (rows, layout) = find(Self::under_headings)
            .or_else(|| find(Self::with_no_headings))
            .filter(|(rows, layout)| layout.first_row < rows.len())
            .ok_or(ImportError::NoColumns(self.names.0, self.names.1))?;
        let read = |Row { line, cells }: &Row| {
            self.read_row(cells, &layout)
                .map_err(|cause| ImportError::Row { line: *line, cause })
        };
        rows[layout.first_row..].iter().map(read).collect()
    }

    /// A title or notes may stand above the headings.
    fn under_headings(&self, rows: &[Row]) -> Option<Layout> {
        rows.iter()
            .enumerate()
            .take(20)
            .find_map(|(index, Row { cells, .. })| {
                let column = |headings: &[&str]| {
                    let is_heading = |cell: &String| {
                        headings.contains(&cell.to_lowercase().trim_end_matches('s'))
                    };
                    cells.iter().position(is_heading)
                };
                Some(Layout {
                    first_row: index + 1,
                    text: column(TEXT_HEADINGS)?,
                    label: column(self.label_headings)?,
                    width: cells.len(),
                })
            })
    }

    fn with_no_headings(&self, rows: &[Row]) -> Option<Layout> {
        let cells = rows
            .first()
            .map(|row| &row.cells)
            .filter(|cells| cells.len() == 2)?;
        let is_label =
            |column: &usize| !cells[*column].is_empty() && (self.read)(&cells[*column]).is_ok();
        let label = [1, 0].into_iter().find(is_label)?;
        Some(Layout {
            first_row: 0,
            text: 1 - label,
            label,
            width: 2,
        })
    }

    fn read_row(&self, cells: &[String], layout: &Layout) -> Result<(String, Label), String> {
        if cells.iter().skip(layout.width).any(|cell| !cell.is_empty()) {
            return Err(
                "this row has too many cells: quote a text that holds the separator".into(),
            );
        }
        match (
            cells.get(layout.text).filter(|text| !text.is_empty()),
            cells.get(layout.label),
        ) {
            (Some(text), Some(label)) => Ok((text.clone(), (self.read)(label)?)),
            (None, _) => Err(format!("this row has no {}", self.names.0)),
            (_, None) => Err(format!("this row has no cell for its {}", self.names.1)),
        }
    }
}

/// The rows that hold anything.
fn rows(text: &str, separator: u8) -> Vec<Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut line, mut counted) = (1, 0);
    // Valid text in memory, with rows of any length, cannot fail.
    let rows = reader.into_records().flatten().map(|record| {
        // The reader's own line numbers point before blank lines, and before a CRLF's second half.
        let after_last = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[after_last..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].matches('\n').count() as u64;
        counted = start;
        Row {
            line,
            cells: record.iter().map(canonical).collect(),
        }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
        .collect()
}
