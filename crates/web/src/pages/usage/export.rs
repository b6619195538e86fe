//! The filtered log as CSV, streamed a page at a time.

use actix_web::{
    HttpResponse,
    http::header::ContentDisposition,
    web::{Bytes, Data, Query},
};
use csv::{QuoteStyle, WriterBuilder};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::Value;
use turnout_ledger::{Entry, Filter};

use crate::{
    ApiError, ApiResult, State,
    pages::{PageResult, Viewer},
};

const COLUMNS: [&str; 21] = [
    "at",
    "request_id",
    "theme",
    "version",
    "interface",
    "user",
    "conversation",
    "text",
    "decision",
    "stage",
    "agent",
    "tool",
    "arguments",
    "status",
    "answer",
    "error",
    "llm_calls",
    "input_tokens",
    "output_tokens",
    "routing_us",
    "total_us",
];
/// Without it, Excel reads the file as Latin-1.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub async fn download(
    Viewer(page, admin): Viewer,
    state: Data<State>,
    filter: Query<Filter>,
) -> PageResult {
    // Spreadsheets set to French split on semicolons.
    let separator = page.t(b',', b';');
    let filter = Filter {
        limit: Some(1_000),
        before: None,
        ..filter.into_inner()
    };
    // Read before the reply begins, so that a bad filter gets an error and not half a file.
    let first = state
        .ledger
        .requests(admin.tenant, &admin.themes, &filter)
        .await?;
    let head = [
        BYTE_ORDER_MARK.into(),
        lines(separator, [COLUMNS.map(String::from)])?,
        lines(separator, first.requests.iter().map(cells))?,
    ];

    let rest = stream::try_unfold(first.next, move |before| {
        let (state, admin, filter) = (
            state.clone(),
            admin.clone(),
            Filter {
                before,
                ..filter.clone()
            },
        );
        async move {
            if before.is_none() {
                return ApiResult::Ok(None);
            }
            let found = state
                .ledger
                .requests(admin.tenant, &admin.themes, &filter)
                .await?;
            Ok(Some((
                lines(separator, found.requests.iter().map(cells))?,
                found.next,
            )))
        }
    });
    Ok(HttpResponse::Ok()
        .content_type("text/csv; charset=utf-8")
        .insert_header(ContentDisposition::attachment("requests.csv"))
        .streaming(stream::iter(head.map(Ok)).chain(rest.map_err(actix_web::Error::from))))
}

fn lines(
    separator: u8,
    rows: impl IntoIterator<Item = [String; COLUMNS.len()]>,
) -> ApiResult<Bytes> {
    let mut writer = WriterBuilder::new()
        .delimiter(separator)
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| writer.write_record(row))
        .map_err(ApiError::internal)?;
    Ok(writer.into_inner().map_err(ApiError::internal)?.into())
}

fn cells(entry: &Entry) -> [String; COLUMNS.len()] {
    let fields = serde_json::to_value(entry).unwrap_or_default();
    COLUMNS.map(|column| match &fields[column] {
        Value::Null => String::new(),
        Value::String(text) => as_text(text),
        other => as_text(&other.to_string()),
    })
}

/// Puts an apostrophe before what a spreadsheet would run as a formula: at the start, and also
/// after a separator or a line break, where one that splits the file otherwise would start a cell.
fn as_text(text: &str) -> String {
    let (mut safe, mut starts_cell) = (String::with_capacity(text.len()), true);
    for c in text.chars() {
        if starts_cell && "=+-@＝＋－＠".contains(c) {
            safe.push('\'');
        }
        safe.push(c);
        starts_cell = ",;\t\r\n".contains(c) || (starts_cell && (c.is_whitespace() || c == '"'));
    }
    safe
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_can_be_read_as_a_formula() {
        for (text, safe) in [
            ("=1+1", "'=1+1"),
            (" \t@SUM(A1)", " \t'@SUM(A1)"),
            ("-2+3", "'-2+3"),
            ("a;=1,\"+2\n=3", "a;'=1,\"'+2\n'=3"),
            ("2+2=4, peut-être", "2+2=4, peut-être"),
        ] {
            assert_eq!(super::as_text(text), safe);
        }
    }
}
