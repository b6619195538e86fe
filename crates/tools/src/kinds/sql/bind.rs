//! Arguments as bound parameters.
//!
//! Each is sent as text, for Postgres to parse as the type that the query needs. So a string fits
//! a `uuid`, an enum or any other column, as a quoted literal would.

use std::error::Error;

use bytes::BytesMut;
use serde_json::Value;
use tokio_postgres::types::{Format, IsNull, Kind, ToSql, Type, to_sql_checked};

use crate::prose;

#[derive(Debug)]
pub(super) struct Bound<'a>(pub &'a Value);

/// The type that a property's schema settles. `UNKNOWN` leaves it to Postgres.
pub(super) fn declared_type(property: &Value, value: &Value) -> Type {
    let fits_int4 = value
        .as_f64()
        .is_none_or(|number| number.abs() <= f64::from(i32::MAX));
    match (
        property["type"].as_str(),
        property["format"].as_str(),
        value,
    ) {
        // As with a literal: `current_date + :days` has no meaning for a bigint.
        (Some("integer"), ..) if fits_int4 => Type::INT4,
        (Some("integer"), ..) if value.is_i64() => Type::INT8,
        (Some("integer" | "number"), ..) | (.., Value::Number(_)) => Type::NUMERIC,
        (Some("boolean"), ..) | (.., Value::Bool(_)) => Type::BOOL,
        (_, Some("date"), _) => Type::DATE,
        (_, Some("time"), _) => Type::TIME,
        (_, Some("duration"), _) => Type::INTERVAL,
        _ => Type::UNKNOWN,
    }
}

impl ToSql for Bound<'_> {
    fn to_sql(
        &self,
        target: &Type,
        out: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        let text = match (self.0, target.kind()) {
            (Value::Null, _) => return Ok(IsNull::Yes),
            (Value::Array(items), Kind::Array(_)) => array_literal(items),
            (value, _) => prose::plain(value),
        };
        out.extend_from_slice(text.as_bytes());
        Ok(IsNull::No)
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    fn encode_format(&self, _: &Type) -> Format {
        Format::Text
    }

    to_sql_checked!();
}

fn array_literal(items: &[Value]) -> String {
    let literal = |item: &Value| match item {
        Value::Null => "NULL".to_owned(),
        Value::Array(items) => array_literal(items),
        other => format!(
            "\"{}\"",
            prose::plain(other)
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
        ),
    };
    format!(
        "{{{}}}",
        items.iter().map(literal).collect::<Vec<_>>().join(",")
    )
}
