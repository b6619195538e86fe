//! A table of the theme document as a form: a text for each field, and what is wrong with it.
//!
//! A sheet is filled from the document or from a post, so one template shows both. Only the fields
//! whose text has changed are written back, so what a form cannot spell exactly is never damaged.

use std::{collections::HashMap, fmt::Display};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use turnout_router::{Place, Problem, Segment};
use turnout_theme::MAX_THEME_BYTES;

use super::{shape::Shape, workspace::Workspace};
use crate::pages::{Field, Form, Page};

/// A form's encoding may triple a text.
pub type Post = Form<Posted, { 3 * MAX_THEME_BYTES + 1024 }>;
pub type Fields = [(&'static str, Shape)];

/// A form's names and texts, in order.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Posted(Vec<(String, String)>);

impl Posted {
    pub fn get(&self, name: &str) -> &str {
        let pair = self.0.iter().find(|(known, _)| known == name);
        pair.map_or("", |(_, text)| text)
    }

    pub fn stamp(&self) -> &str {
        self.get("stamp")
    }

    /// The fields whose names start with `prefix`, without it.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.0.iter();
        pairs.filter_map(move |(name, text)| Some((name.strip_prefix(prefix)?, text.as_str())))
    }

    pub fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::default();
        self.under("")
            .for_each(|(name, text)| sheet.set(name, text));
        sheet
    }

    /// Repeated groups of fields, each of which starts with its `name`.
    pub fn rows(&self, prefix: &'static str) -> Vec<Sheet> {
        let mut rows = Vec::new();
        for (name, text) in self.under(prefix) {
            if name == "name" {
                rows.push(Sheet::row(prefix));
            }
            rows.last_mut()
                .into_iter()
                .for_each(|row| row.set(name, text));
        }
        rows
    }
}

#[derive(Default)]
pub struct Sheet {
    prefix: &'static str,
    texts: HashMap<String, String>,
    /// By field; `""` is the sheet as a whole.
    faults: HashMap<String, String>,
    /// The draft's problems that are no single field's error.
    pub notes: Vec<Problem>,
}

impl Sheet {
    /// One of several in a form, whose controls' names start with `prefix`.
    pub fn row(prefix: &'static str) -> Self {
        Self {
            prefix,
            ..Self::default()
        }
    }

    /// `schema` types the field of shape [`Shape::Arguments`].
    pub fn showing(mut self, fields: &Fields, table: &Value, schema: &Value) -> Self {
        for (name, shape) in fields {
            self.set(name, shape.show(&table[name], schema));
        }
        self
    }

    /// Puts the draft's errors at `place` beside their fields.
    pub fn judged(mut self, theme: &Workspace, place: &Place) -> Self {
        for problem in theme.problems_in(place) {
            match problem.place.segments().get(place.segments().len()..) {
                Some([Segment::Key(name), rest @ ..])
                    if problem.is_error() && self.texts.contains_key(name) =>
                {
                    match rest.first() {
                        Some(Segment::Index(index)) => {
                            self.fault(name, format!("#{} {}", index + 1, problem.message))
                        }
                        Some(Segment::Key(key)) => {
                            self.fault(name, format!("{key}: {}", problem.message))
                        }
                        None => self.fault(name, &problem.message),
                    }
                }
                // The whole document is the sheet's place only for fields of its top level.
                _ if place.segments().is_empty() => {}
                _ => self.notes.push(problem.clone()),
            }
        }
        self
    }

    pub fn get(&self, name: &str) -> &str {
        self.texts.get(name).map_or("", String::as_str)
    }

    pub fn set(&mut self, name: &str, text: impl AsRef<str>) {
        self.texts
            .insert(name.to_owned(), text.as_ref().replace("\r\n", "\n"));
    }

    pub fn fault(&mut self, name: &str, message: impl Display) {
        let known = self.faults.entry(name.to_owned()).or_default();
        *known = format!("{known}\n{message}").trim_start().to_owned();
    }

    pub fn fault_of(&self, name: &str) -> Option<&str> {
        self.faults.get(name).map(String::as_str)
    }

    pub fn is_sound(&self) -> bool {
        self.faults.is_empty()
    }

    pub fn field<'p>(&self, page: &'p Page, name: &str, label: impl Display) -> Field<'p> {
        let field = page
            .field(format!("{}{name}", self.prefix), label)
            .value(self.get(name));
        match self.fault_of(name) {
            Some(fault) => field.problem(fault),
            None => field,
        }
    }

    /// A select. A value that is not among the choices stays one, so that saving does not change it.
    pub fn choice<'p>(
        &self,
        page: &'p Page,
        name: &str,
        label: impl Display,
        choices: impl IntoIterator<Item: Display>,
    ) -> Field<'p> {
        let mut choices: Vec<_> = choices
            .into_iter()
            .map(|choice| choice.to_string())
            .collect();
        let value = self.get(name).to_owned();
        if !value.is_empty() && !choices.contains(&value) {
            choices.push(value);
        }
        self.field(page, name, label).options(choices)
    }

    /// A name goes in an address, so it must be sound before it is saved. `holder` is the item that
    /// has it now, and `own` the one being edited.
    pub fn check_name(&mut self, page: &Page, holder: Option<usize>, own: Option<usize>) {
        if let Err(why) = turnout_tools::check_name(self.get("name").trim()) {
            self.fault("name", why);
        } else if holder.is_some() && holder != own {
            self.fault(
                "name",
                page.t("This name is taken.", "Ce nom est déjà pris."),
            );
        }
    }

    /// `table`, with the fields whose text has changed. One that is blank is left out.
    pub fn write(
        &mut self,
        page: &Page,
        fields: &Fields,
        table: Value,
        schema: &Value,
    ) -> Map<String, Value> {
        let Value::Object(mut table) = table else {
            return self.write(page, fields, Map::new().into(), schema);
        };
        for (name, shape) in fields {
            let text = self.get(name);
            if text == shape.show(table.get(*name).unwrap_or(&Value::Null), schema) {
                continue;
            }
            if text.trim().is_empty() {
                table.shift_remove(*name);
                continue;
            }
            match shape.read(text, schema) {
                Ok(value) => drop(table.insert((*name).to_owned(), value)),
                Err(why) => self.fault(name, page.say(why)),
            }
        }
        table
    }

    /// The written table as its type, or `None` with the fault beside its field.
    pub fn finish<T: DeserializeOwned>(&mut self, table: Map<String, Value>) -> Option<T> {
        let read = serde_path_to_error::deserialize(Value::Object(table));
        let read = read.map_err(|error| {
            let said = error.inner().to_string();
            let path = error.path().iter().next().map(ToString::to_string);
            let missing = said
                .strip_prefix("missing field `")
                .map(|name| name.trim_end_matches('`').to_owned());
            self.fault(&path.or(missing).unwrap_or_default(), said);
        });
        read.ok().filter(|_| self.is_sound())
    }
}

/// A part of the document as a table. `None` gives an empty one.
pub fn table(part: impl Serialize) -> Value {
    serde_json::to_value(part).unwrap_or_default()
}
