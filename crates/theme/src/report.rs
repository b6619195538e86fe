//! What checking a theme found, with lines and columns.

use std::fmt;

use serde::Serialize;
use turnout_router::{Place, Problem, Severity};
use utoipa::ToSchema;

/// The most errors, and the most warnings, that a report lists.
const MAX_LISTED: usize = 500;

/// A point in a theme's text. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A problem, and where it lies in the text if that is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Finding {
    #[serde(flatten)]
    pub problem: Problem,
    #[serde(flatten)]
    pub position: Option<Position>,
}

impl Finding {
    /// An error in the text itself, which has no path.
    pub(crate) fn unreadable(message: impl Into<String>, position: Option<Position>) -> Self {
        Self {
            problem: Problem::error(Place::default(), message),
            position,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, .. }) = self.position {
            write!(f, "line {line}: ")?;
        }
        self.problem.fmt(f)
    }
}

/// Everything found in one theme: errors first, each kind in the order of the text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(transparent)]
pub struct Report(Vec<Finding>);

impl Report {
    pub(crate) fn new(mut findings: Vec<Finding>) -> Self {
        findings.sort_by_key(|finding| {
            (
                finding.problem.severity,
                finding.position.is_none(),
                finding.position,
            )
        });
        Self(findings)
    }

    pub fn findings(&self) -> &[Finding] {
        &self.0
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.0.iter().filter(|finding| finding.problem.is_error())
    }
}

impl From<Finding> for Report {
    fn from(finding: Finding) -> Self {
        Self(vec![finding])
    }
}

/// The first error, and how many follow.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut errors = self.errors();
        errors.next().map_or(Ok(()), |first| first.fmt(f))?;
        match errors.count() {
            0 => Ok(()),
            more => write!(f, " (and {more} more)"),
        }
    }
}

impl std::error::Error for Report {}

/// Keeps a report to a size that can be read, and says what was left out.
pub(crate) fn abridged(problems: Vec<Problem>) -> Vec<Problem> {
    let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(Problem::is_error);
    let kinds = [(errors, Severity::Error), (warnings, Severity::Warning)];
    let abridge = |(mut problems, severity): (Vec<Problem>, Severity)| {
        if problems.len() > MAX_LISTED {
            let message = format!("{} more are not listed", problems.len() - MAX_LISTED);
            problems.truncate(MAX_LISTED);
            problems.push(Problem {
                severity,
                ..Problem::error(Place::default(), message)
            });
        }
        problems
    };
    kinds.into_iter().flat_map(abridge).collect()
}
