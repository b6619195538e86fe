//! CSV and TSV: a block for each row, in which each cell follows its column's name.

use std::collections::BTreeMap;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::{Failure, MAX_TEXT_BYTES, Outline};

/// Those that a cell's own text is least likely to hold come last, and win a tie.
pub const SEPARATORS: [u8; 4] = *b",|;\t";
/// How many rows are looked at to find the layout.
const SAMPLE: usize = 200;

/// Reads rows of any length, with their cells trimmed. On text in memory it cannot fail.
pub fn cell_reader(rows: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(rows.as_bytes())
}

/// Whether a row, as it is written, has a lone quote that swallowed the rows after it.
pub fn has_open_quote(written: &str) -> bool {
    written.trim().contains('\n') && written.matches('"').count() % 2 == 1
}

pub(super) fn read(sheet: &str) -> Result<Outline, Failure> {
    let separator = separator(sheet);
    let (_, width) = commonest(sample(sheet, separator).map(|cells| reach(&cells)));
    let mut reader = cell_reader(sheet, separator);
    let (mut outline, mut cells) = (Outline::default(), StringRecord::new());
    // `None` above the table, and empty if it has no headings.
    let mut headings: Option<StringRecord> = None;
    let (mut end, mut bytes) = (0, 0);
    while bytes <= MAX_TEXT_BYTES && reader.read_record(&mut cells).unwrap_or(false) {
        let start = std::mem::replace(&mut end, reader.position().byte() as usize);
        let written = sheet[start..end].trim_start_matches('\n');
        let refuse = |reason| {
            let line = sheet[..end - written.len()].matches('\n').count() + 1;
            Failure::corrupt("a CSV", format_args!("line {line} {reason}"))
        };
        if has_open_quote(written) {
            return Err(refuse("opens a quote that is never closed"));
        }
        // Excel reads its separator from a first line such as `sep=;`.
        if reach(&cells) == 0 || start == 0 && written.starts_with("sep=") {
            continue;
        }
        let text = match &headings {
            None if reach(&cells) < width => {
                let title = labelled(&StringRecord::new(), &cells);
                if outline.title.is_none() {
                    outline.set_title(&title);
                }
                title
            }
            None if width > 1 && !cells.iter().any(is_amount) => {
                headings = Some(cells.clone());
                continue;
            }
            None => labelled(headings.insert(StringRecord::new()), &cells),
            Some(names) if *names == cells => continue,
            Some(names) if !names.is_empty() && reach(&cells) > names.len() => {
                return Err(refuse(
                    "has more cells than there are headings; quote a text that holds the separator",
                ));
            }
            Some(names) => labelled(names, &cells),
        };
        bytes += text.len();
        outline.push_flowing(None, &text);
    }
    Ok(outline)
}

/// The one that cuts the most rows into the same number of cells.
fn separator(sheet: &str) -> u8 {
    let even_rows = |separator: &u8| {
        let widths = sample(sheet, *separator).map(|cells| cells.len());
        commonest(widths).0
    };
    let best = SEPARATORS.into_iter().max_by_key(even_rows);
    // A list of one column may have a comma here and there.
    let rows = sample(sheet, b'\t').count();
    best.filter(|best| even_rows(best) > 1 && even_rows(best) * 4 >= rows)
        .unwrap_or(b'\t')
}

fn sample(sheet: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let rows = cell_reader(sheet, separator).into_records();
    rows.flatten().take(SAMPLE)
}

/// How often the commonest width above 1 comes, and that width.
fn commonest(widths: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    for width in widths.filter(|width| *width > 1) {
        *counts.entry(width).or_insert(0) += 1;
    }
    let ranked = counts.into_iter().map(|(width, count)| (count, width));
    ranked.max().unwrap_or((0, 1))
}

/// The number of cells up to the last that is filled.
fn reach(cells: &StringRecord) -> usize {
    cells.len()
        - cells
            .iter()
            .rev()
            .take_while(|cell| cell.is_empty())
            .count()
}

/// A row that holds a price or a count is data. A year or a range may name a column.
fn is_amount(cell: &str) -> bool {
    let is_year = cell
        .parse::<u16>()
        .is_ok_and(|year| (1900..2200).contains(&year));
    cell.contains(|c: char| c.is_ascii_digit())
        && !cell.contains(|c: char| c.is_alphabetic() || c == '-')
        && !is_year
}

fn labelled(names: &StringRecord, cells: &StringRecord) -> String {
    let filled = cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| !cell.is_empty());
    let parts = filled.map(|(column, cell)| match names.get(column) {
        None | Some("") => cell.to_owned(),
        Some(name) => format!("{name}: {cell}"),
    });
    parts.collect::<Vec<_>>().join(" | ")
}
