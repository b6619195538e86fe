//! Writes a change into TOML, and leaves alone the comments and layout of all that did not change.

use std::collections::{HashMap, VecDeque};

use serde_json::{Map, Value};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table};

/// A list that is wider than this gets a line for each item.
const ONE_LINE_CHARS: usize = 80;
const ITEM_INDENT: &str = "\n  ";

type Fields = Map<String, Value>;

/// `text` says `before`, and the result says `after`. `None` if TOML cannot hold a new value.
pub(super) fn patch(text: &str, before: &Fields, after: &Fields) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    patch_table(&mut document, before, after, 0)?;
    Some(document.to_string())
}

fn patch_table(table: &mut Table, before: &Fields, after: &Fields, depth: usize) -> Option<()> {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        table.remove(key);
    }
    for (key, new) in after {
        let old = before.get(key);
        if old == Some(new) {
            continue;
        }
        match (table.get_mut(key), old, new) {
            (Some(Item::Table(inner)), Some(Value::Object(old)), Value::Object(new))
                if !new.is_empty() =>
            {
                patch_table(inner, old, new, depth + 1)?;
            }
            (Some(Item::ArrayOfTables(tables)), Some(Value::Array(old)), Value::Array(new))
                if are_tables(new) =>
            {
                patch_tables(tables, old, new, depth + 1)?;
            }
            (Some(Item::Value(written)), Some(old), _) => {
                let decor = written.decor().clone();
                *written = match (written.as_array(), old, new) {
                    (Some(list), Value::Array(old), Value::Array(new)) => {
                        patch_list(list, old, new)?.into()
                    }
                    _ => value(new)?,
                };
                *written.decor_mut() = decor;
            }
            _ => drop(table.insert(key, item(new, depth)?)),
        }
    }
    Some(())
}

fn patch_tables(
    tables: &mut ArrayOfTables,
    before: &[Value],
    after: &[Value],
    depth: usize,
) -> Option<()> {
    let origins = origins(before, after);
    let first_position = tables.get(0)?.position();
    let kept = origins.iter().flatten();
    let keeps_order = origins[0].is_some() && kept.is_sorted();
    let mut patched = ArrayOfTables::new();
    for (new, origin) in after.iter().zip(&origins) {
        let new = new.as_object()?;
        let mut table = match *origin {
            Some(index) => {
                let mut table = tables.get(index)?.clone();
                patch_table(&mut table, before[index].as_object()?, new, depth)?;
                if index == 0 && !patched.is_empty() {
                    start_paragraph(&mut table);
                }
                table
            }
            None => table(new, depth)?,
        };
        if !keeps_order {
            move_to(&mut table, first_position);
        }
        patched.push(table);
    }
    *tables = patched;
    Some(())
}

/// A list that had a line for each item keeps its items' comments.
fn patch_list(written: &Array, before: &[Value], after: &[Value]) -> Option<Array> {
    if !written.trailing().as_str()?.contains('\n') {
        return list(after);
    }
    let mut patched = written.clone();
    patched.clear();
    patched.set_trailing_comma(true);
    for (new, origin) in after.iter().zip(origins(before, after)) {
        patched.push_formatted(match origin.filter(|index| before[*index] == *new) {
            Some(index) => written.get(index)?.clone(),
            None => value(new)?.decorated(ITEM_INDENT, ""),
        });
    }
    Some(patched)
}

/// For each item of `after`, the item of `before` that it is, or that it takes the place of.
fn origins(before: &[Value], after: &[Value]) -> Vec<Option<usize>> {
    let mut unclaimed: HashMap<&Value, VecDeque<usize>> = HashMap::new();
    for (index, item) in before.iter().enumerate() {
        unclaimed.entry(item).or_default().push_back(index);
    }
    let same = |item| unclaimed.get_mut(item)?.pop_front();
    let mut origins: Vec<_> = after.iter().map(same).collect();
    let mut is_free = vec![true; before.len()];
    for index in origins.iter().flatten() {
        is_free[*index] = false;
    }
    let mut next = 0;
    for origin in &mut origins {
        if origin.is_none() && is_free.get_mut(next).is_some_and(std::mem::take) {
            *origin = Some(next);
        }
        next = origin.map_or(next, |index| index + 1);
    }
    origins
}

/// Tables print in the order of their positions, and those of one position in the list's order.
fn move_to(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => move_to(inner, position),
            Item::ArrayOfTables(inner) => inner.iter_mut().for_each(|it| move_to(it, position)),
            _ => {}
        }
    }
}

/// The table that opened a file has no blank line above it.
fn start_paragraph(table: &mut Table) {
    let above = table.decor().prefix().and_then(|prefix| prefix.as_str());
    if let Some(above) = above.filter(|above| !above.starts_with('\n')) {
        let above = format!("\n{above}");
        table.decor_mut().set_prefix(above);
    }
}

fn are_tables(items: &[Value]) -> bool {
    !items.is_empty() && items.iter().all(Value::is_object)
}

/// Lays a new field out as the manual does: a header for each tool and schema, a line for each property.
fn item(new: &Value, depth: usize) -> Option<Item> {
    match new {
        Value::Array(items) if depth == 0 && are_tables(items) => {
            let tables = items.iter().map(|item| table(item.as_object()?, 1));
            tables.collect::<Option<_>>().map(Item::ArrayOfTables)
        }
        Value::Object(fields)
            if depth == 0 || (depth < 3 && fields.values().any(Value::is_object)) =>
        {
            let mut inner = table(fields, depth + 1)?;
            inner.set_dotted(depth == 2);
            Some(Item::Table(inner))
        }
        _ => value(new).map(Item::Value),
    }
}

fn table(fields: &Fields, depth: usize) -> Option<Table> {
    let mut table = Table::new();
    patch_table(&mut table, &Fields::new(), fields, depth)?;
    Some(table)
}

fn value(new: &Value) -> Option<toml_edit::Value> {
    Some(match new {
        Value::Null => return None,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) if number.is_f64() => number.as_f64()?.into(),
        Value::Number(number) => number.as_i64()?.into(),
        Value::String(text) => text.into(),
        Value::Array(items) => list(items)?.into(),
        Value::Object(fields) => {
            let entries = fields.iter().map(|(key, field)| Some((key, value(field)?)));
            entries.collect::<Option<InlineTable>>()?.into()
        }
    })
}

fn list(items: &[Value]) -> Option<Array> {
    let mut list: Array = items.iter().map(value).collect::<Option<_>>()?;
    if list.len() > 1 && list.to_string().chars().count() > ONE_LINE_CHARS {
        for item in list.iter_mut() {
            item.decor_mut().set_prefix(ITEM_INDENT);
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    Some(list)
}
