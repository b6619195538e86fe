//! Warns of what a validator passes over in silence: JSON Schema allows any unknown keyword.

use serde_json::Value;

use super::EXTRA_KEYWORDS;
use crate::{Place, Problem, did_you_mean};

/// The keywords that hold a schema, or a list of them.
const APPLICATORS: &str = "items prefixItems additionalItems unevaluatedItems contains additionalProperties \
    unevaluatedProperties propertyNames allOf anyOf oneOf not if then else contentSchema";
/// The keywords that hold schemas by name.
const TABLES: &str = "properties patternProperties dependentSchemas dependencies $defs definitions";
/// The other keywords of drafts 4 to 2020-12, then OpenAPI's.
const PLAIN: &str = "type enum const default required dependentRequired format pattern multipleOf minimum maximum \
    exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems uniqueItems minContains maxContains \
    minProperties maxProperties title description examples deprecated readOnly writeOnly contentEncoding \
    contentMediaType id $id $schema $ref $anchor $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor \
    $vocabulary $comment nullable example discriminator externalDocs xml";
const FORMATS: &str = "date time date-time duration email idn-email hostname idn-hostname ipv4 ipv6 uri uri-reference \
    iri iri-reference uri-template uuid json-pointer relative-json-pointer regex";
const MOST_WARNINGS: usize = 20;

pub(super) fn check(schema: &Value, place: &Place, warnings: &mut Vec<Problem>) {
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        if warnings.len() >= MOST_WARNINGS {
            return;
        }
        let is_in = |list: &str| list.split(' ').any(|known| known == keyword);
        match value {
            Value::Object(named) if is_in(TABLES) => {
                for (name, inner) in named {
                    check(inner, &place.key(keyword).key(name), warnings);
                }
            }
            Value::Array(schemas) if is_in(APPLICATORS) => {
                for (index, inner) in schemas.iter().enumerate() {
                    check(inner, &place.key(keyword).index(index), warnings);
                }
            }
            _ if is_in(APPLICATORS) => check(value, &place.key(keyword), warnings),
            _ => {
                let message = match value {
                    Value::String(format) if keyword == "format" => misspelt_format(format),
                    _ => unknown_keyword(keyword),
                };
                warnings
                    .extend(message.map(|message| Problem::warning(place.key(keyword), message)));
            }
        }
    }
}

fn unknown_keyword(keyword: &str) -> Option<String> {
    let standard = [PLAIN, TABLES, APPLICATORS]
        .into_iter()
        .flat_map(|list| list.split(' '));
    let known = standard.chain(EXTRA_KEYWORDS);
    if keyword.starts_with("x-") || known.clone().any(|known| known == keyword) {
        return None;
    }
    let hint = did_you_mean(keyword, known);
    Some(format!(
        "unknown keyword `{keyword}`, which is ignored{hint}"
    ))
}

/// Formats of one's own, such as `int32`, are usual, so only one close to a standard one is a slip.
fn misspelt_format(format: &str) -> Option<String> {
    if FORMATS.split(' ').any(|known| known == format) {
        return None;
    }
    let hint = did_you_mean(format, FORMATS.split(' '));
    (!hint.is_empty()).then(|| format!("unknown format `{format}`, which is ignored{hint}"))
}
