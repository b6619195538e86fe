//! JSON whose strings are templates: a request's body, or a step's arguments.

use serde_json::{Map, Value};
use turnout_router::Place;

use super::{Names, Renderer, Template};
use crate::compiler::Compiler;
use crate::outcome::Failure;

#[derive(Debug)]
pub(crate) enum Shape {
    Fixed(Value),
    Template(Template),
    List(Vec<Shape>),
    Table(Vec<(String, Shape)>),
}

impl Shape {
    pub fn compile(
        source: &Value,
        place: &Place,
        names: Names<'_>,
        compiler: &mut Compiler<'_>,
    ) -> Self {
        match source {
            Value::String(text) => Self::Template(compiler.template(text, place, names)),
            Value::Array(items) => {
                let item =
                    |(index, item)| Self::compile(item, &place.index(index), names, compiler);
                Self::List(items.iter().enumerate().map(item).collect())
            }
            Value::Object(fields) => {
                let field = |(key, value): (&String, _)| {
                    (
                        key.clone(),
                        Self::compile(value, &place.key(key), names, compiler),
                    )
                };
                Self::Table(fields.iter().map(field).collect())
            }
            fixed => Self::Fixed(fixed.clone()),
        }
    }

    /// An optional argument that was not given leaves its field or item out.
    pub fn render(&self, renderer: &mut Renderer<'_>) -> Result<Option<Value>, Failure> {
        Ok(Some(match self {
            Self::Fixed(value) => value.clone(),
            Self::Template(template) => return renderer.value(template),
            Self::List(items) => items
                .iter()
                .filter_map(|item| item.render(renderer).transpose())
                .collect::<Result<_, _>>()?,
            Self::Table(fields) => {
                let mut table = Map::new();
                for (key, shape) in fields {
                    table.extend(shape.render(renderer)?.map(|value| (key.clone(), value)));
                }
                table.into()
            }
        }))
    }
}
