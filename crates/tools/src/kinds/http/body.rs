//! A request's body, with each value encoded for the body's format.

use serde_json::{Map, Value};

use super::percent_encoded;
use crate::compiler::Compiler;
use crate::outcome::Failure;
use crate::prose;
use crate::template::{Renderer, Scope, Shape, Template};

#[derive(Debug)]
pub(super) struct Body {
    content: Content,
    format: Format,
}

#[derive(Debug)]
enum Content {
    /// The arguments of these names.
    Arguments(Vec<String>),
    Shape(Shape),
    Text(Template),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Json,
    Form,
    Xml,
    Text,
}

impl Body {
    /// With no `body`, a method that `expects_one` sends the arguments that the URL and headers leave.
    pub fn compile(compiler: &mut Compiler<'_>, expects_one: bool) -> Option<Self> {
        let (spec, place, names) = (compiler.spec, compiler.place.key("body"), compiler.names());
        let content = match &spec.body {
            Some(Value::String(text)) => Content::Text(compiler.template(text, &place, names)),
            Some(shape) => Content::Shape(Shape::compile(shape, &place, names, compiler)),
            None => {
                let left = compiler
                    .input?
                    .property_names()
                    .filter(|name| !compiler.uses.arguments.contains(*name));
                let left: Vec<_> = left.map(str::to_owned).collect();
                (expects_one && !left.is_empty()).then_some(Content::Arguments(left))?
            }
        };
        let mut headers = spec.headers.iter().flatten();
        let declared = headers.find(|(name, _)| name.eq_ignore_ascii_case("content-type"));
        let format = match (declared, &content) {
            (Some((_, media_type)), _) => Format::of(media_type),
            (None, Content::Text(text)) => match text.opening().trim_start().chars().next() {
                Some('{' | '[') => Format::Json,
                Some('<') => Format::Xml,
                _ if is_form(text.opening()) => Format::Form,
                _ => Format::Text,
            },
            (None, _) => Format::Json,
        };
        if !matches!(content, Content::Text(_)) && !matches!(format, Format::Json | Format::Form) {
            compiler.error("body", "with this Content-Type, `body` must be a string");
        }
        Some(Self { content, format })
    }

    pub fn content_type(&self) -> &'static str {
        match self.format {
            Format::Json => "application/json",
            Format::Form => "application/x-www-form-urlencoded",
            Format::Xml => "application/xml; charset=utf-8",
            Format::Text => "text/plain; charset=utf-8",
        }
    }

    pub fn render(&self, scope: Scope<'_>) -> Result<String, Failure> {
        let mut renderer = Renderer::new(scope);
        let value = match &self.content {
            Content::Text(template) => return self.format.write(template, &mut renderer),
            Content::Shape(shape) => shape.render(&mut renderer)?.unwrap_or_default(),
            Content::Arguments(names) => {
                let given = names
                    .iter()
                    .filter_map(|name| Some((name.clone(), scope.arguments.get(name)?.clone())));
                given.collect::<Map<_, _>>().into()
            }
        };
        Ok(match (self.format, &value) {
            (Format::Form, Value::Object(fields)) => form(fields),
            _ => value.to_string(),
        })
    }
}

impl Format {
    fn of(media_type: &str) -> Self {
        let media_type = media_type.to_ascii_lowercase();
        let formats = [
            ("json", Self::Json),
            ("urlencoded", Self::Form),
            ("xml", Self::Xml),
            ("html", Self::Xml),
        ];
        let known = formats
            .into_iter()
            .find(|(word, _)| media_type.contains(word));
        known.map_or(Self::Text, |(_, format)| format)
    }

    fn write(self, template: &Template, renderer: &mut Renderer<'_>) -> Result<String, Failure> {
        let mut quotes = Quotes::default();
        renderer.encoded(template, &mut |before, value| {
            let text = prose::plain(value);
            Ok(match self {
                Self::Json if quotes.are_open_after(before) => {
                    let quoted = Value::from(text).to_string();
                    quoted[1..quoted.len() - 1].to_owned()
                }
                Self::Json => value.to_string(),
                Self::Form => percent_encoded(&text),
                Self::Xml => [
                    ('&', "&amp;"),
                    ('<', "&lt;"),
                    ('>', "&gt;"),
                    ('"', "&quot;"),
                    ('\'', "&#39;"),
                ]
                .iter()
                .fold(text, |text, (special, entity)| {
                    text.replace(*special, entity)
                }),
                Self::Text => text,
            })
        })
    }
}

/// Follows JSON text as it grows, to tell whether it stands inside a string.
#[derive(Default)]
struct Quotes {
    scanned: usize,
    open: bool,
    escaped: bool,
}

impl Quotes {
    fn are_open_after(&mut self, text: &str) -> bool {
        for byte in text[self.scanned..].bytes() {
            self.open ^= byte == b'"' && !self.escaped;
            self.escaped = byte == b'\\' && !self.escaped;
        }
        self.scanned = text.len();
        self.open
    }
}

/// Whether the text opens as `name=` does.
fn is_form(opening: &str) -> bool {
    opening.contains('=') && !opening.contains(char::is_whitespace)
}

/// A list repeats its key.
fn form(fields: &Map<String, Value>) -> String {
    let mut form = url::form_urlencoded::Serializer::new(String::new());
    for (key, value) in fields {
        let items = value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice);
        form.extend_pairs(items.iter().map(|item| (key, prose::plain(item))));
    }
    form.finish()
}
