//! Both formats are read into one kind of tree, so that all that follows is written once.

use serde_json::{Map, Number, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use turnout_router::{Place, Problem};

use super::locate::Lines;
use super::patch::patch;
use crate::{Finding, Position, Report};

/// Past a few faults of syntax, the rest are mostly their echoes.
const MAX_SYNTAX_ERRORS: usize = 20;

pub(super) fn from_json(text: &str) -> Result<Value, Report> {
    serde_json::from_str(text).map_err(|error| {
        let position = Position {
            line: error.line(),
            column: error.column().max(1),
        };
        let hint = if text.trim_start().starts_with('{') {
            ""
        } else {
            " (TOML is sent with `Content-Type: application/toml`)"
        };
        Finding::unreadable(format!("not valid JSON: {error}{hint}"), Some(position)).into()
    })
}

pub(super) fn from_toml(text: &str) -> Result<Value, Report> {
    let (root, errors) = DeTable::parse_recoverable(text);
    let errors = errors.iter().take(MAX_SYNTAX_ERRORS).map(|error| {
        let at = error.span().map(|span| span.start);
        // A French keyboard slips one in beside `=`, `[` or `{`, and it looks like any other space.
        let is_unseen = |at| {
            text.get(at..)
                .is_some_and(|rest: &str| rest.starts_with(['\u{a0}', '\u{202f}']))
        };
        let cause = match at {
            Some(at) if is_unseen(at) => "this is a no-break space; type a plain one",
            _ => error.message(),
        };
        (at, format!("not valid TOML: {cause}"))
    });
    let mut faults: Vec<_> = errors.collect();
    if faults.is_empty() {
        let tree = table(root.into_inner(), &mut faults);
        if faults.is_empty() {
            return Ok(tree);
        }
    }
    let lines = Lines::new(text);
    faults.truncate(MAX_SYNTAX_ERRORS);
    faults.sort_by_key(|(at, _)| *at);
    let findings = faults.into_iter();
    let mut findings: Vec<_> = findings
        .map(|(at, message)| Finding::unreadable(message, at.map(|at| lines.position(at))))
        .collect();
    findings.dedup_by_key(|finding| finding.position.map(|position| position.line));
    Err(Report::new(findings))
}

/// A byte offset, and what is wrong there.
type Fault = (Option<usize>, String);

fn table(entries: DeTable<'_>, faults: &mut Vec<Fault>) -> Value {
    let entries = entries.into_iter();
    let entries = entries.map(|(key, item)| (key.into_inner().into_owned(), value(item, faults)));
    Value::Object(entries.collect::<Map<_, _>>())
}

fn value(item: Spanned<DeValue<'_>>, faults: &mut Vec<Fault>) -> Value {
    let at = item.span().start;
    let number = match item.into_inner() {
        DeValue::String(text) => return text.into_owned().into(),
        DeValue::Boolean(flag) => return flag.into(),
        // `day = 2031-03-03` means what its quoted spelling does.
        DeValue::Datetime(moment) => return moment.to_string().into(),
        DeValue::Array(items) => {
            return items.into_iter().map(|item| value(item, faults)).collect();
        }
        DeValue::Table(entries) => return table(entries, faults),
        DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix())
            .ok()
            .and_then(Number::from_i128),
        DeValue::Float(float) => float.as_str().parse().ok().and_then(Number::from_f64),
    };
    if number.is_none() {
        faults.push((
            Some(at),
            "a number must be finite, and fit in 64 bits".into(),
        ));
    }
    number.into()
}

pub(super) fn to_toml(mut tree: Value) -> Result<String, Problem> {
    // In the document's own tables a null is a field left out. Deeper, in a schema, it is a value.
    let drop_nulls = |table: &mut Value| {
        if let Value::Object(fields) = table {
            fields.retain(|_, field| !field.is_null());
        }
    };
    drop_nulls(&mut tree);
    let fields = tree.as_object_mut().into_iter().flat_map(Map::values_mut);
    fields
        .filter_map(Value::as_array_mut)
        .flatten()
        .for_each(drop_nulls);
    let text = tree
        .as_object()
        .and_then(|fields| patch("", &Map::new(), fields));
    let message = "TOML has no null and no integer past 63 bits, and this theme has one";
    let text = text.ok_or_else(|| Problem::error(Place::default(), message))?;
    // A text with nothing in it is refused, as the sign of a file that could not be read.
    Ok(if text.is_empty() {
        "tools = []\n".into()
    } else {
        text
    })
}
