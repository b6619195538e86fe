//! What happened to a library since a revision.

use sea_orm::FromQueryResult;
use turnout_db::TenantTx;
use uuid::Uuid;

use super::{column, scoped};
use crate::error::Result;
use crate::index::{Content, Entry, Vector};
use crate::{Details, Key};

const PAGE_DOCUMENTS: i64 = 500;
/// A page ends with the document that takes it past this, which bounds memory and each turn at the CPU.
const PAGE_PASSAGES: i64 = 2000;

/// A position among the live editions, in the order in which they were published.
pub(crate) struct Cursor {
    revision: i64,
    edition: Uuid,
    pub at_end: bool,
}

impl Cursor {
    pub fn after(revision: i64) -> Self {
        Self {
            revision,
            edition: Uuid::max(),
            at_end: false,
        }
    }
}

#[derive(FromQueryResult)]
struct Row {
    id: Uuid,
    revision: i64,
    document_id: String,
    details: Details,
    headings: Vec<String>,
    texts: Vec<String>,
    vectors: Vec<Vec<u8>>,
}

pub(crate) async fn removed(tx: &TenantTx, key: Key, since: i64) -> Result<Vec<String>> {
    let select =
        "SELECT document_id FROM removals WHERE tenant_id = $1 AND theme_id = $2 AND revision > $3";
    column(tx, scoped(key, select, [since.into()])).await
}

/// The next documents. One statement reads a document and its passages, so it is never half old.
pub(crate) async fn published(
    tx: &TenantTx,
    key: Key,
    model: &str,
    cursor: &mut Cursor,
) -> Result<Vec<Entry>> {
    let select = "
        SELECT e.id, e.revision, e.document_id, e.details, p.*
        FROM (SELECT id, revision, document_id, details, sum(total) OVER (ORDER BY revision, id) - total AS before
              FROM editions
              WHERE tenant_id = $1 AND theme_id = $2 AND revision IS NOT NULL AND model = $3 AND (revision, id) > ($4, $5)
              ORDER BY revision, id LIMIT $6) e,
        LATERAL (SELECT coalesce(array_agg(heading), '{}') AS headings, coalesce(array_agg(text), '{}') AS texts,
                        coalesce(array_agg(vector), '{}') AS vectors
                 FROM (SELECT * FROM passages WHERE tenant_id = $1 AND edition_id = e.id ORDER BY position) ordered) p
        WHERE e.before < $7 ORDER BY e.revision, e.id";
    let values = [
        model.into(),
        cursor.revision.into(),
        cursor.edition.into(),
        PAGE_DOCUMENTS.into(),
        PAGE_PASSAGES.into(),
    ];
    let rows = Row::find_by_statement(scoped(key, select, values))
        .all(tx)
        .await?;
    match rows.last() {
        Some(last) => (cursor.revision, cursor.edition) = (last.revision, last.id),
        None => cursor.at_end = true,
    }
    let entry = |row: Row| {
        let columns = row.headings.into_iter().zip(row.texts).zip(row.vectors);
        let passages = columns.map(|((heading, text), vector)| Content {
            heading,
            text,
            vector: Vector::from_bytes(&vector),
        });
        Entry {
            id: row.document_id,
            details: row.details,
            passages: passages.collect(),
        }
    };
    Ok(rows.into_iter().map(entry).collect())
}
