//! What changed between two texts of a theme.

use std::time::{Duration, Instant};

use similar::{ChangeTag, DiffTag, TextDiff};

const CONTEXT_LINES: usize = 3;
const MOST_LINES: usize = 1_500;
/// Past this the diff is still right, though no longer the shortest.
const PATIENCE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Diff {
    pub hunks: Vec<Hunk>,
    pub added: usize,
    pub removed: usize,
    /// Whether changes were left out, past [`MOST_LINES`].
    pub is_cut: bool,
}

pub struct Hunk {
    /// The table that it lies in, such as `[[tools]] name = "hours"`.
    pub heading: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    tag: ChangeTag,
    pub number: usize,
    /// Each piece, after whether it is the part of the line that changed.
    pub pieces: Vec<(bool, String)>,
}

impl Line {
    /// The HTML element that holds it.
    pub fn element(&self) -> &'static str {
        match self.tag {
            ChangeTag::Equal => "div",
            ChangeTag::Delete => "del",
            ChangeTag::Insert => "ins",
        }
    }
}

impl Diff {
    pub fn between(old: &str, new: &str) -> Self {
        let deadline = Instant::now() + PATIENCE;
        let changes = TextDiff::configure()
            .deadline(deadline)
            .indent_heuristic(true)
            .diff_lines(old, new);
        let count = |tag| {
            changes
                .iter_all_changes()
                .filter(|change| change.tag() == tag)
                .count()
        };
        let mut diff = Self {
            added: count(ChangeTag::Insert),
            removed: count(ChangeTag::Delete),
            ..Self::default()
        };
        let old_lines: Vec<_> = old.lines().collect();
        let mut room = MOST_LINES;
        for group in changes.grouped_ops(CONTEXT_LINES) {
            let mut lines = group
                .iter()
                .flat_map(|op| changes.iter_inline_changes_deadline(op, Some(deadline)))
                .map(|change| Line {
                    tag: change.tag(),
                    number: change
                        .new_index()
                        .or(change.old_index())
                        .unwrap_or_default()
                        + 1,
                    pieces: (change.iter_strings_lossy())
                        .map(|(stressed, text)| (stressed, text.trim_end_matches('\n').to_owned()))
                        .collect(),
                });
            let shown: Vec<_> = lines.by_ref().take(room).collect();
            room -= shown.len();
            let first_change = group.iter().find(|op| op.tag() != DiffTag::Equal);
            let above = &old_lines[..first_change.map_or(0, |op| op.old_range().start)];
            diff.hunks.push(Hunk {
                heading: heading(above),
                lines: shown,
            });
            if lines.next().is_some() {
                diff.is_cut = true;
                break;
            }
        }
        diff
    }
}

fn heading(above: &[&str]) -> String {
    let table = above.iter().rposition(|line| line.starts_with("[["));
    let lines = table
        .map_or(&[][..], |start| &above[start..])
        .iter()
        .take(2);
    lines.copied().collect::<Vec<_>>().join(" ")
}
