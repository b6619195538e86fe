//! What is wrong with a theme, and where.

use std::fmt;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::limits::Budget;

/// An error blocks a publish; a warning does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// One step of a [`Place`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    Key(String),
    Index(usize),
}

/// A path into the theme document, such as `rules[2].patterns[0]`. The default is the whole document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place(Vec<Segment>);

impl Place {
    /// A top-level field.
    pub fn new(key: impl Into<String>) -> Self {
        Self::default().key(key)
    }

    pub fn key(&self, key: impl Into<String>) -> Self {
        self.then(Segment::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Segment::Index(index))
    }

    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    fn then(&self, segment: Segment) -> Self {
        self.0.iter().cloned().chain([segment]).collect()
    }
}

impl FromIterator<Segment> for Place {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Key(key) if position == 0 => write!(f, "{key}")?,
                Segment::Key(key) => write!(f, ".{key}")?,
                Segment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        Ok(())
    }
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One finding about a theme.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Problem {
    pub severity: Severity,
    #[schema(value_type = String, example = "rules[2].patterns[0]")]
    pub place: Place,
    /// How many characters into the string at `place` the fault lies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<usize>,
    pub message: String,
    /// The tool that is missing, or whose schema lacks something, when that is the cause.
    #[serde(skip)]
    pub wanting: Option<String>,
}

impl Problem {
    pub fn error(place: Place, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            place,
            offset: None,
            message: message.into(),
            wanting: None,
        }
    }

    pub fn warning(place: Place, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(place, message)
        }
    }

    /// Points at a character of the string.
    pub fn at(self, offset: usize) -> Self {
        Self {
            offset: Some(offset),
            ..self
        }
    }

    /// Puts the fault down to a tool that is missing, or to its schema.
    pub fn for_want_of(self, tool: &str) -> Self {
        Self {
            wanting: Some(tool.to_owned()),
            ..self
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place.0.is_empty() {
            write!(f, "{}: ", self.place)?;
        }
        f.write_str(&self.message)
    }
}

/// The end of a message about an unknown name: "; did you mean `x`?", or nothing if none is close.
pub fn did_you_mean<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // The bounds keep a theme full of wrong names from costing quadratic time.
    const MOST_NAMES: usize = 1_000;
    const MOST_STEPS: usize = 200_000;
    const STEPS_A_NAME: usize = 100;
    let tolerance = (unknown.len() / 3).clamp(1, 4);
    let mut budget = Budget::new(MOST_STEPS);
    known
        .into_iter()
        .take(MOST_NAMES)
        .filter(|name| name.len().abs_diff(unknown.len()) <= tolerance)
        .take_while(|name| {
            budget
                .spend(STEPS_A_NAME + name.len() * unknown.len())
                .is_ok()
        })
        .map(|name| (strsim::osa_distance(unknown, name), name))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, name)| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}
