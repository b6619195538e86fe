//! What compiling a tool or a server needs: its spec, and somewhere to report.

use std::ops::RangeInclusive;

use turnout_router::{Place, Problem, Schema};

use crate::ToolSpec;
use crate::limits::MOST_MISTAKES;
use crate::template::{Mistake, Names, Template, Uses};

pub(crate) struct Compiler<'a, Spec = ToolSpec> {
    pub spec: &'a Spec,
    pub place: Place,
    /// `None` when the schema has errors, or is left to an MCP server.
    pub input: Option<&'a Schema>,
    pub uses: Uses,
    pub problems: &'a mut Vec<Problem>,
}

impl<'a, Spec> Compiler<'a, Spec> {
    pub fn names(&self) -> Names<'a> {
        Names::new(self.input)
    }

    pub fn error(&mut self, field: &str, message: impl Into<String>) {
        self.error_at(self.place.key(field), message);
    }

    pub fn error_at(&mut self, place: Place, message: impl Into<String>) {
        self.problems.push(Problem::error(place, message));
    }

    pub fn warn(&mut self, field: &str, message: impl Into<String>) {
        self.problems
            .push(Problem::warning(self.place.key(field), message));
    }

    pub fn count(
        &mut self,
        field: &str,
        value: Option<usize>,
        range: RangeInclusive<usize>,
    ) -> Option<usize> {
        if value.is_some_and(|value| !range.contains(&value)) {
            self.error(
                field,
                format!(
                    "`{field}` must be from {} to {}",
                    range.start(),
                    range.end()
                ),
            );
        }
        value
    }

    /// A template with mistakes is reported, and comes back empty.
    pub fn template(&mut self, source: &str, place: &Place, names: Names<'_>) -> Template {
        Template::parse(source, names, &mut self.uses).unwrap_or_else(|mistakes| {
            self.report(source, place, mistakes);
            Template::default()
        })
    }

    pub fn report(
        &mut self,
        source: &str,
        place: &Place,
        mistakes: impl IntoIterator<Item = Mistake>,
    ) {
        for Mistake { at, message } in mistakes.into_iter().take(MOST_MISTAKES) {
            let offset = source[..source.floor_char_boundary(at)].chars().count();
            self.problems
                .push(Problem::error(place.clone(), message).at(offset));
        }
    }
}

impl<'a> Compiler<'a> {
    /// A text field that this kind cannot do without.
    pub fn required(&mut self, field: &str, value: &'a Option<String>) -> Option<&'a str> {
        let message = format!(
            "a tool of kind `{}` needs `{field}`",
            self.spec.kind.as_str()
        );
        match value {
            Some(text) if !text.trim().is_empty() => return Some(text),
            Some(_) => self.error(field, message),
            None => self.error_at(self.place.clone(), message),
        }
        None
    }
}
