//! A labelled control, with its hint, its error, and what was typed in it.

use std::fmt::Display;

use askama::{Template, filters::HtmlSafe};

use super::Page;

/// Built in a template: `{{ page.field("name", label).value(key.name).hint(hint) }}`.
#[derive(Template)]
#[template(path = "components/field.html")]
pub struct Field<'a> {
    page: &'a Page,
    id: u32,
    name: String,
    label: String,
    kind: &'static str,
    value: String,
    hint: String,
    optional: bool,
    required: bool,
    problem: Option<String>,
    rows: u8,
    options: Vec<(String, String)>,
    attributes: Vec<(&'static str, String)>,
}

impl HtmlSafe for Field<'_> {}

impl Page {
    /// A required line of text, unless told otherwise.
    pub fn field(&self, name: impl Display, label: impl Display) -> Field<'_> {
        Field {
            page: self,
            id: self.forms.new_id(),
            name: name.to_string(),
            label: label.to_string(),
            kind: "text",
            value: String::new(),
            hint: String::new(),
            optional: false,
            required: true,
            problem: None,
            rows: 0,
            options: Vec::new(),
            attributes: Vec::new(),
        }
    }
}

impl Field<'_> {
    /// An `<input>` type. A `checkbox` is ticked when its value is `true`, and a `password` is
    /// never sent back.
    pub fn kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    pub fn value(self, value: impl Display) -> Self {
        Self {
            value: value.to_string(),
            ..self
        }
    }

    pub fn hint(self, hint: impl Display) -> Self {
        Self {
            hint: hint.to_string(),
            ..self
        }
    }

    pub fn optional(self) -> Self {
        Self {
            optional: true,
            ..self.unrequired()
        }
    }

    /// Optional without saying so, for a form in which every field is.
    pub fn unrequired(self) -> Self {
        Self {
            required: false,
            ..self
        }
    }

    /// An error that comes from no posted form.
    pub fn problem(self, message: impl Display) -> Self {
        Self {
            problem: Some(message.to_string()),
            ..self
        }
    }

    /// Makes it a `<textarea>`.
    pub fn rows(self, rows: u8) -> Self {
        Self { rows, ..self }
    }

    /// Makes it a `<select>`.
    pub fn option(mut self, value: impl Display, label: impl Display) -> Self {
        self.options.push((value.to_string(), label.to_string()));
        self
    }

    /// An option that comes before those already given.
    pub fn first(mut self, value: impl Display, label: impl Display) -> Self {
        self.options
            .insert(0, (value.to_string(), label.to_string()));
        self
    }

    /// Options that are their own labels.
    pub fn options(self, values: impl IntoIterator<Item: Display>) -> Self {
        values
            .into_iter()
            .fold(self, |field, value| field.option(&value, &value))
    }

    /// Any other attribute, such as `placeholder`, `autocomplete` or `class`.
    pub fn attr(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    fn shown(&self) -> &str {
        match self.kind {
            "password" => "",
            _ => self.page.forms.typed(&self.name).unwrap_or(&self.value),
        }
    }

    fn error(&self) -> Option<&str> {
        self.page
            .forms
            .error(&self.name)
            .or(self.problem.as_deref())
    }
}
