//! One top-level property of a schema, as the front door sees it.

use serde_json::Value;

use crate::{Place, Problem};

#[derive(Debug)]
pub(crate) struct Property {
    pub name: String,
    pub required: bool,
    pub default: Option<Value>,
}

pub(super) fn read_all(schema: &Value, _place: &Place) -> Result<Vec<Property>, Vec<Problem>> {
    let required = schema["required"]
        .as_array()
        .map(Vec::as_slice)
        .unwrap_or_default();
    let properties = schema["properties"].as_object().into_iter().flatten();
    Ok(properties
        .map(|(name, source)| Property {
            name: name.clone(),
            required: required.iter().any(|required| required == name),
            default: source
                .get("default")
                .filter(|default| !default.is_null())
                .cloned(),
        })
        .collect())
}
