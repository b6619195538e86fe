//! An unfinished edition as a job: its lease, and what each step reads and saves.

use std::collections::HashMap;

use sea_orm::{ConnectionTrait, FromQueryResult, Statement, Value};
use turnout_db::{TenantId, TenantTx, sql};
use uuid::Uuid;

use super::documents;
use super::library::{self, Head};
use crate::error::Result;
use crate::split::Piece;
use crate::{Details, Key};

/// A job whose replica stops renewing its lease goes to another after this long.
pub(crate) const LEASE_SECONDS: f64 = 9.0;

const LEASED: &str = "tenant_id = $1 AND id = $2 AND lease = $3";

/// An edition that this replica has leased, for one step.
#[derive(Debug, FromQueryResult)]
pub(crate) struct Job {
    pub tenant: TenantId,
    pub theme: Uuid,
    pub document: String,
    pub id: Uuid,
    pub lease: Uuid,
    pub role: String,
    pub stage: String,
    pub model: String,
    /// The turns begun since the last progress, counting this one.
    pub attempts: i32,
    pub details: Details,
}

impl Job {
    pub fn key(&self) -> Key {
        Key {
            tenant: self.tenant,
            theme: self.theme,
        }
    }

    pub fn is_upload(&self) -> bool {
        self.role == "upload"
    }

    /// A statement whose `$1` and `$2` are the tenant and the edition.
    fn sql(&self, text: impl Into<String>, values: impl IntoIterator<Item = Value>) -> Statement {
        sql(
            text,
            [self.tenant.into(), self.id.into()]
                .into_iter()
                .chain(values),
        )
    }

    /// Returns whether the lease still holds: a newer upload or a deletion ends it.
    async fn update(
        &self,
        tx: &TenantTx,
        set: &str,
        values: impl IntoIterator<Item = Value>,
    ) -> Result<bool> {
        let update = format!("UPDATE editions SET {set} WHERE {LEASED}");
        Ok(tx
            .execute_raw(self.sql(update, [self.lease.into()].into_iter().chain(values)))
            .await?
            .rows_affected()
            == 1)
    }

    pub async fn renew(&self, tx: &TenantTx) -> Result<bool> {
        self.update(
            tx,
            "due_at = now() + make_interval(secs => $4)",
            [LEASE_SECONDS.into()],
        )
        .await
    }

    /// Locks the library, if the job is still this replica's.
    pub async fn hold(&self, tx: &TenantTx) -> Result<Option<Head>> {
        let head = library::lock(tx, self.key()).await?;
        Ok(if self.renew(tx).await? { head } else { None })
    }

    /// Ends the step, and puts the job at the back of its tenant's queue.
    pub async fn release(&self, tx: &TenantTx) -> Result<()> {
        self.update(tx, "lease = NULL, attempts = 0, due_at = now()", [])
            .await?;
        Ok(())
    }

    /// The media type and the content: the file until it is read, and its outline afterwards.
    pub async fn content(&self, tx: &TenantTx) -> Result<Option<(String, Vec<u8>)>> {
        let select = format!("SELECT format, content FROM editions WHERE {LEASED}");
        let row = tx
            .query_one_raw(self.sql(select, [self.lease.into()]))
            .await?;
        Ok(row.map(|row| row.try_get_many_by_index()).transpose()?)
    }

    pub async fn save_outline(
        &self,
        tx: &TenantTx,
        outline: Vec<u8>,
        details: Details,
    ) -> Result<()> {
        self.update(
            tx,
            "stage = 'split', content = $4, details = $5",
            [outline.into(), details.into()],
        )
        .await?;
        Ok(())
    }

    /// Saves the passages. Those that the live edition has too keep their vector.
    pub async fn save_passages(&self, tx: &TenantTx, pieces: Vec<Piece>) -> Result<()> {
        let (mut headings, mut contexts, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        for piece in pieces {
            headings.push(piece.heading);
            contexts.push(piece.context);
            texts.push(piece.text);
        }
        // Looked up in a map, since the planner cannot know the sizes and a nested loop would be quadratic.
        let known = "SELECT p.context, p.text, p.vector FROM passages p
                     WHERE p.tenant_id = $1 AND p.edition_id = (
                         SELECT id FROM editions
                         WHERE tenant_id = $1 AND theme_id = $2 AND document_id = $3 AND role = 'live' AND model = $4)";
        let statement = super::scoped(
            self.key(),
            known,
            [self.document.as_str().into(), self.model.as_str().into()],
        );
        let rows = tx.query_all_raw(statement).await?;
        let rows: Vec<(String, String, Vec<u8>)> = rows
            .iter()
            .map(|row| row.try_get_many_by_index())
            .collect::<std::result::Result<_, _>>()?;
        let known: HashMap<_, _> = rows
            .iter()
            .map(|(context, text, vector)| ((context, text), vector))
            .collect();
        let vectors: Vec<Vec<u8>> = contexts
            .iter()
            .zip(&texts)
            .map(|input| {
                known
                    .get(&input)
                    .map_or_else(Vec::new, |vector| vector.to_vec())
            })
            .collect();
        let (total, missing) = (
            vectors.len(),
            vectors.iter().filter(|vector| vector.is_empty()).count(),
        );
        let insert =
            "INSERT INTO passages (tenant_id, edition_id, position, heading, context, text, vector)
                      SELECT $1, $2, position, heading, context, text, nullif(vector, '')
                      FROM unnest($3::text[], $4::text[], $5::text[], $6::bytea[])
                           WITH ORDINALITY AS piece (heading, context, text, vector, position)";
        tx.execute_raw(self.sql(
            insert,
            [
                headings.into(),
                contexts.into(),
                texts.into(),
                vectors.into(),
            ],
        ))
        .await?;
        let counts = [(total as i32).into(), ((total - missing) as i32).into()];
        self.update(tx, "stage = 'embed', total = $4, embedded = $5", counts)
            .await?;
        Ok(())
    }

    /// The first passages that have no vector yet, with their positions.
    pub async fn unembedded(&self, tx: &TenantTx, limit: i64) -> Result<Vec<(i32, Piece)>> {
        let select = "SELECT position, heading, context, text FROM passages
                      WHERE tenant_id = $1 AND edition_id = $2 AND vector IS NULL ORDER BY position LIMIT $3";
        let rows = tx.query_all_raw(self.sql(select, [limit.into()])).await?;
        rows.iter()
            .map(|row| {
                Ok((
                    row.try_get("", "position")?,
                    Piece::from_query_result(row, "")?,
                ))
            })
            .collect()
    }

    pub async fn save_vectors(
        &self,
        tx: &TenantTx,
        positions: Vec<i32>,
        vectors: Vec<Vec<u8>>,
    ) -> Result<()> {
        let update = "WITH saved AS (
                          UPDATE passages SET vector = ($4::bytea[])[array_position($3::int[], position)]
                          WHERE tenant_id = $1 AND edition_id = $2 AND position = ANY($3))
                      UPDATE editions SET embedded = embedded + cardinality($3), attempts = 0
                      WHERE tenant_id = $1 AND id = $2";
        tx.execute_raw(self.sql(update, [positions.into(), vectors.into()]))
            .await?;
        Ok(())
    }

    /// Puts a fully embedded edition to use.
    pub async fn finish(&self, tx: &TenantTx, head: &mut Head) -> Result<()> {
        self.update(tx, "stage = 'done', lease = NULL", []).await?;
        if self.is_upload() {
            documents::publish(tx, self.key(), head, &self.document).await
        } else {
            library::switch_if_ready(tx, self.key(), head).await
        }
    }
}
