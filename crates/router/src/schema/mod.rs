//! A tool's JSON Schema, with the keywords that tell the front door how to read its properties.

mod property;
mod spelling;

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use jsonschema::paths::LocationSegment;
use jsonschema::{PatternOptions, ValidationError, Validator};
use serde_json::{Map, Value, json};

use crate::{Place, Problem, Segment};
pub(crate) use property::Property;

/// A tool's arguments, by property.
pub type Arguments = Map<String, Value>;

/// Keywords of ours, which a model or another server would not know.
const EXTRA_KEYWORDS: [&str; 3] = ["synonyms", "units", "past"];
const MAX_FAULTS: usize = 5;
const MAX_FAULT_CHARS: usize = 200;

/// Why a value does not satisfy a schema, in words that a user or a model can act on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("; "))]
pub struct Invalid(pub Vec<String>);

/// A compiled schema. Clones share it; the default is an object with no properties.
#[derive(Clone, Debug)]
pub struct Schema(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    plain: Value,
    validator: Validator,
    properties: Vec<Property>,
    positions: HashMap<String, usize>,
    warnings: Vec<Problem>,
}

impl Schema {
    /// Compiles the schema that stands at `place` in a theme.
    pub fn compile(source: &Value, place: &Place) -> Result<Self, Vec<Problem>> {
        let mut plain = source.clone();
        remove_extra_keywords(&mut plain);
        let validator = validator(&plain).map_err(|error| {
            let message = format!("not a valid JSON Schema: {}", shortened(&error));
            vec![Problem::error(place_of(&error, place), message)]
        })?;
        let properties = property::read_all(source, place)?;
        let positions = properties
            .iter()
            .map(|property| property.name.clone())
            .zip(0..)
            .collect();
        let mut compiled = Compiled {
            positions,
            plain,
            validator,
            properties,
            warnings: Vec::new(),
        };
        spelling::check(source, place, &mut compiled.warnings);
        compiled.drop_invalid_defaults(place);
        Ok(Self(Arc::new(compiled)))
    }

    /// What is doubtful in it, and was set aside.
    pub fn warnings(&self) -> &[Problem] {
        &self.0.warnings
    }

    /// The schema without our own keywords, to show to a model or an MCP client.
    pub fn plain(&self) -> &Value {
        &self.0.plain
    }

    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        self.properties()
            .iter()
            .map(|property| property.name.as_str())
    }

    /// Adds the defaults, then validates. A null for an optional property counts as leaving it out.
    pub fn complete(&self, mut arguments: Arguments) -> Result<Arguments, Invalid> {
        for property in self.properties() {
            let name = &property.name;
            if !property.required
                && arguments.get(name).is_some_and(Value::is_null)
                && self.check_property(name, &Value::Null).is_err()
            {
                arguments.shift_remove(name);
            }
            if let Some(default) = &property.default
                && !arguments.contains_key(name)
            {
                arguments.insert(name.clone(), default.clone());
            }
        }
        let mut object = Value::Object(arguments);
        self.validate(&object)?;
        Ok(object
            .as_object_mut()
            .map(std::mem::take)
            .unwrap_or_default())
    }

    pub fn validate(&self, value: &Value) -> Result<(), Invalid> {
        if self.0.validator.is_valid(value) {
            return Ok(());
        }
        Err(describe(self.0.validator.iter_errors(value), shortened))
    }

    /// As [`validate`](Self::validate), for a value that the error's reader must not see.
    pub fn validate_masked(&self, value: &Value) -> Result<(), Invalid> {
        if self.0.validator.is_valid(value) {
            return Ok(());
        }
        Err(describe(self.0.validator.iter_errors(value), |error| {
            error.masked().to_string()
        }))
    }

    /// Validates one property's value, whatever the others may be.
    pub fn check_property(&self, name: &str, value: &Value) -> Result<(), Invalid> {
        let object = json!({ name: value });
        let errors = self.0.validator.iter_errors(&object);
        let invalid = describe(
            errors.filter(|error| !error.instance_path().is_empty()),
            shortened,
        );
        if invalid.0.is_empty() {
            Ok(())
        } else {
            Err(invalid)
        }
    }

    /// Whether the example stage could find every property's value, with no pattern to guide it.
    pub fn can_be_read_unaided(&self) -> bool {
        self.properties().iter().all(crate::reading::is_readable)
    }

    pub(crate) fn property(&self, name: &str) -> Option<&Property> {
        self.0
            .positions
            .get(name)
            .map(|&position| &self.0.properties[position])
    }

    pub(crate) fn properties(&self) -> &[Property] {
        &self.0.properties
    }
}

impl Compiled {
    /// JSON Schema allows them, and other people's schemas have them: `"false"` for a boolean.
    fn drop_invalid_defaults(&mut self, place: &Place) {
        // All at once, since each validation also goes through the required properties.
        let with_default =
            |property: &Property| Some((property.name.clone(), property.default.clone()?));
        let defaults: Value = self.properties.iter().filter_map(with_default).collect();
        let mut faults = HashMap::default();
        for error in self.validator.iter_errors(&defaults) {
            if let Some(Segment::Key(name)) = place_of(&error, &Place::default()).segments().first()
            {
                faults
                    .entry(name.clone())
                    .or_insert_with(|| describe([error].into_iter(), shortened));
            }
        }
        for Property { name, default, .. } in &mut self.properties {
            let Some(fault) = faults.get(name) else {
                continue;
            };
            *default = None;
            if let Some(keywords) = self.plain["properties"][&*name].as_object_mut() {
                keywords.shift_remove("default");
            }
            let place = place.key("properties").key(&*name).key("default");
            let message = format!("the default is not valid, and is ignored: {fault}");
            self.warnings.push(Problem::warning(place, message));
        }
    }
}

impl Default for Schema {
    fn default() -> Self {
        static EMPTY: LazyLock<Schema> = LazyLock::new(|| {
            Schema::compile(
                &json!({ "type": "object", "properties": {} }),
                &Place::default(),
            )
            .expect("the empty schema is valid")
        });
        EMPTY.clone()
    }
}

fn validator(schema: &Value) -> Result<Validator, ValidationError<'static>> {
    let bounded = PatternOptions::fancy_regex()
        .backtrack_limit(10_000)
        .size_limit(1 << 20);
    jsonschema::options()
        .offline()
        .should_validate_formats(true)
        .with_format("time", is_time)
        .with_format("duration", is_duration)
        .with_pattern_options(bounded)
        .build(schema)
}

/// JSON Schema's `time` demands an offset, where ours are local.
fn is_time(text: &str) -> bool {
    let offset = if text.contains(['Z', 'z', '+', '-']) {
        ""
    } else {
        "Z"
    };
    chrono::DateTime::parse_from_rfc3339(&format!("2000-01-01T{text}{offset}")).is_ok()
}

/// ISO 8601 lets a duration skip a unit (`PT1H5S`), where JSON Schema's grammar does not.
fn is_duration(text: &str) -> bool {
    let after = |text, units: &str| {
        units.chars().fold(text, |rest: &str, unit| {
            let tail = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            tail.strip_prefix(unit)
                .filter(|_| tail.len() < rest.len())
                .unwrap_or(rest)
        })
    };
    let Some(body) = text
        .strip_prefix('P')
        .filter(|body| !body.is_empty() && !body.ends_with('T'))
    else {
        return false;
    };
    let (days, time) = body.split_once('T').unwrap_or((body, ""));
    after(days, "YMWD").is_empty() && after(time, "HMS").is_empty()
}

fn remove_extra_keywords(schema: &mut Value) {
    match schema {
        Value::Array(schemas) => schemas.iter_mut().for_each(remove_extra_keywords),
        Value::Object(keywords) => {
            keywords.retain(|keyword, _| !EXTRA_KEYWORDS.contains(&keyword.as_str()));
            for (keyword, value) in keywords {
                match (keyword.as_str(), value) {
                    ("properties" | "$defs" | "definitions", Value::Object(named)) => {
                        named.values_mut().for_each(remove_extra_keywords);
                    }
                    ("items" | "anyOf" | "oneOf" | "allOf", inner) => remove_extra_keywords(inner),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

fn describe<'a>(
    errors: impl Iterator<Item = ValidationError<'a>>,
    word: fn(&ValidationError<'_>) -> String,
) -> Invalid {
    let faults = errors
        .take(MAX_FAULTS)
        .map(|error| Problem::error(place_of(&error, &Place::default()), word(&error)).to_string());
    Invalid(faults.collect())
}

/// The error's message, without the value if quoting it would drown the cause.
fn shortened(error: &ValidationError<'_>) -> String {
    let message = error.to_string();
    if message.len() <= MAX_FAULT_CHARS {
        message
    } else {
        error.masked().to_string()
    }
}

fn place_of(error: &ValidationError<'_>, root: &Place) -> Place {
    let inner = error
        .instance_path()
        .segments()
        .map(|segment| match segment {
            LocationSegment::Property(key) => Segment::Key(key.to_string()),
            LocationSegment::Index(index) => Segment::Index(index),
        });
    root.segments().iter().cloned().chain(inner).collect()
}
