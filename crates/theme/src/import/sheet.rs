//! Two columns of a CSV. The headings tell the separator, and what stands above them is a title.

use csv::StringRecord;
use turnout_knowledge::{SEPARATORS, cell_reader, has_open_quote};
use turnout_router::{Language, canonical, gist};

use super::ImportError;

const MOST_TITLE_LINES: usize = 50;

/// A text and its label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row<Label> {
    /// Where it starts in the file, from 1.
    pub line: usize,
    pub text: String,
    pub label: Label,
}

/// A column of texts, and one of labels that `read` knows.
pub(crate) struct Columns<F> {
    /// The headings that each may have, best first, in the singular and with no accents or hyphens.
    pub text: &'static str,
    pub label: &'static str,
    pub read: F,
}

/// Where the data lies in a file.
struct Layout {
    lines_above: usize,
    separator: u8,
    headings: Option<StringRecord>,
    text: usize,
    label: usize,
}

impl<Label, F: Fn(&str) -> Result<Label, String>> Columns<F> {
    /// Takes what [`decode`](turnout_knowledge::decode) gives.
    pub fn read_all(&self, sheet: &str) -> Result<Vec<Row<Label>>, ImportError> {
        let no_columns = || ImportError::NoColumns(first(self.text), first(self.label));
        let layout = self.layout(sheet).ok_or_else(no_columns)?;
        let mut lines = sheet.splitn(layout.lines_above + 1, '\n');
        let body = lines.nth(layout.lines_above).unwrap_or_default();
        let mut reader = cell_reader(body, layout.separator);
        let (mut rows, mut cells) = (Vec::new(), StringRecord::new());
        let (mut start, mut next_line) = (0, layout.lines_above + 1);
        // Valid text in memory, with rows of any length, cannot fail.
        while let Ok(true) = reader.read_record(&mut cells) {
            // The reader's own line numbers point before any blank lines.
            let written = &body[start..reader.position().byte() as usize];
            let line = next_line + written.len() - written.trim_start_matches('\n').len();
            start += written.len();
            next_line += written.matches('\n').count();
            if cells.iter().all(str::is_empty) || layout.headings.as_ref() == Some(&cells) {
                continue;
            }
            let (text, label) = self
                .read_row(written.trim(), &cells, &layout)
                .map_err(|cause| ImportError::Row { line, cause })?;
            rows.push(Row { line, text, label });
        }
        if rows.is_empty() {
            Err(no_columns())
        } else {
            Ok(rows)
        }
    }

    fn layout(&self, sheet: &str) -> Option<Layout> {
        let lines = sheet.lines().enumerate().take(MOST_TITLE_LINES);
        let mut readings = lines.flat_map(|(above, line)| {
            SEPARATORS.into_iter().filter_map(move |separator| {
                let cells = cell_reader(line, separator).into_records().next()?.ok()?;
                Some((above, separator, cells))
            })
        });
        let headed = readings.clone().find_map(|(above, separator, cells)| {
            Some(Layout {
                lines_above: above + 1,
                separator,
                text: column(&cells, self.text)?,
                label: column(&cells, self.label)?,
                headings: Some(cells),
            })
        });
        // With no headings, a row of two cells with a known label shows the layout of all.
        headed.or_else(|| {
            readings.find_map(|(_, separator, cells)| {
                let is_label =
                    |at: &usize| !cells[*at].is_empty() && (self.read)(&cells[*at]).is_ok();
                let label = [1, 0]
                    .into_iter()
                    .filter(|_| cells.len() == 2)
                    .find(is_label)?;
                Some(Layout {
                    lines_above: 0,
                    separator,
                    headings: None,
                    text: 1 - label,
                    label,
                })
            })
        })
    }

    fn read_row(
        &self,
        written: &str,
        cells: &StringRecord,
        layout: &Layout,
    ) -> Result<(String, Label), String> {
        if has_open_quote(written) {
            return Err("a quote opens here and is never closed".into());
        }
        let width = layout.headings.as_ref().map_or(2, StringRecord::len);
        if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err(
                "this row has too many cells: quote a text that holds the separator".into(),
            );
        }
        match (cells.get(layout.text), cells.get(layout.label)) {
            (None | Some(""), _) => Err(format!("this row has no {}", first(self.text))),
            (_, None) => Err(format!(
                "this row has no cell for its {}",
                first(self.label)
            )),
            (Some(text), Some(label)) => Ok((canonical(text), (self.read)(&canonical(label))?)),
        }
    }
}

fn column(cells: &StringRecord, headings: &str) -> Option<usize> {
    let plain = |cell| {
        let folded = gist(cell, Language::Other);
        let words = folded.split(' ').map(|word| word.trim_end_matches('s'));
        words.collect::<String>()
    };
    let cells: Vec<_> = cells.iter().map(plain).collect();
    let mut headings = headings.split(' ');
    headings.find_map(|heading| cells.iter().position(|cell| cell == heading))
}

fn first(headings: &'static str) -> &'static str {
    headings.split(' ').next().unwrap_or(headings)
}
