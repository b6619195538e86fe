//! Templates with Jinja's look, which substitute, choose and loop, and can do nothing else.
//!
//! minijinja parses them, but does not run them. They are lowered to the few forms of [`syntax`],
//! so that every name is checked at publish, all work is counted, and each value is handed to an
//! encoder that knows where it lands.

mod filters;
mod lower;
mod render;
mod shape;
mod syntax;
mod values;

use std::collections::BTreeSet;

pub(crate) use render::{Renderer, Scope};
pub(crate) use shape::Shape;
use syntax::{Expr, Node};
use turnout_router::Schema;

/// What a template may name, besides `user.id`.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    /// `None` when the schema is itself wrong, so that one mistake gives one error.
    pub arguments: Option<&'a Schema>,
    pub result: bool,
    pub status: bool,
    pub secrets: bool,
    /// In a circuit, the steps that have run.
    pub steps: Option<&'a [&'a str]>,
}

impl<'a> Names<'a> {
    pub fn new(arguments: Option<&'a Schema>) -> Self {
        Self {
            arguments,
            result: false,
            status: false,
            secrets: false,
            steps: None,
        }
    }

    pub fn has_argument(&self, name: &str) -> bool {
        self.arguments
            .is_none_or(|schema| schema.plain()["properties"].get(name).is_some())
    }

    /// The message about a name that is no argument.
    pub fn unknown(&self, name: &str) -> String {
        let known = self.arguments.into_iter().flat_map(Schema::property_names);
        let hint = turnout_router::did_you_mean(name, known);
        format!("`{name}` is not a property of the tool's input_schema{hint}")
    }
}

/// What a tool's templates and queries do name.
#[derive(Debug, Default)]
pub(crate) struct Uses {
    pub user: bool,
    pub arguments: BTreeSet<String>,
    pub secrets: BTreeSet<String>,
}

/// A mistake in a template, a formula or a query, at a byte of its source.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub at: usize,
    pub message: String,
}

impl Mistake {
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self {
            at,
            message: message.into(),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Template(Vec<Node>);

impl Template {
    pub fn parse(source: &str, names: Names<'_>, uses: &mut Uses) -> Result<Self, Vec<Mistake>> {
        lower::template(source, names, uses).map(Self)
    }

    /// The text that comes before the first tag.
    pub fn opening(&self) -> &str {
        match self.0.first() {
            Some(Node::Text(text)) => text,
            _ => "",
        }
    }

    /// Whether it has no tag at all.
    pub fn is_fixed(&self) -> bool {
        self.0.iter().all(|node| matches!(node, Node::Text(_)))
    }

    /// The expression of a template that is one `{{ }}` and nothing else.
    fn lone(&self) -> Option<&Expr> {
        match self.0.as_slice() {
            [Node::Emit(expr)] => Some(expr),
            _ => None,
        }
    }
}
