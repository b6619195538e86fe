//! Example vectors and trained classifiers in Postgres, so that nothing is computed twice.

use std::collections::HashMap;

use sea_orm::{ConnectionTrait, raw_sql};
use turnout_db::{Db, TenantId, TenantTx};
use turnout_embed::Vector;
use uuid::Uuid;

use crate::ThemeError;
use crate::training::{Digest, Learning};

/// Where one theme keeps what it has learned.
pub(crate) struct Shelf {
    pub db: Db,
    pub tenant: TenantId,
    pub theme: Uuid,
}

impl Shelf {
    /// What was trained from the lesson with this digest, by any version.
    pub(crate) async fn trained(&self, lesson: &Digest) -> Result<Option<Vec<u8>>, ThemeError> {
        let (tenant, theme, lesson) = (self.tenant.0, self.theme, lesson.to_vec());
        let query = raw_sql!(
            Postgres,
            "SELECT trained FROM theme_trainings
             WHERE tenant_id = {tenant} AND theme_id = {theme} AND lesson = {lesson}"
        );
        let tx = self.db.tenant(self.tenant).await?;
        let row = tx.query_one_raw(query).await?;
        tx.commit().await?;
        Ok(row.map(|row| row.try_get_by_index(0)).transpose()?)
    }

    /// The vectors of the last training, by the digest of their model and text.
    pub(crate) async fn vectors(&self) -> Result<HashMap<Digest, Vector>, ThemeError> {
        let (tenant, theme) = (self.tenant.0, self.theme);
        let query = raw_sql!(
            Postgres,
            "SELECT phrase, vector FROM theme_vectors WHERE tenant_id = {tenant} AND theme_id = {theme}"
        );
        let tx = self.db.tenant(self.tenant).await?;
        let rows = tx.query_all_raw(query).await?;
        tx.commit().await?;
        let mut vectors = HashMap::with_capacity(rows.len());
        for row in rows {
            let (phrase, bytes): (Vec<u8>, Vec<u8>) = row.try_get_many_by_index()?;
            let numbers = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
            if let Ok(phrase) = phrase.try_into() {
                vectors.insert(phrase, numbers.collect());
            }
        }
        Ok(vectors)
    }

    /// Stores a new training, and drops the vectors that the theme no longer uses.
    pub(crate) async fn keep(&self, tx: &TenantTx, learning: Learning) -> Result<(), ThemeError> {
        let (tenant, theme) = (self.tenant.0, self.theme);
        let fresh = match learning {
            Learning::Recalled | Learning::Waiting(_) => return Ok(()),
            Learning::Nothing => return self.drop_vectors_but(tx, Vec::new()).await,
            Learning::Fresh(fresh) => fresh,
        };
        // Writing this row first makes two replicas that learned the same lesson take turns.
        let (lesson, trained) = (fresh.lesson.to_vec(), fresh.trained);
        tx.execute_raw(raw_sql!(
            Postgres,
            "INSERT INTO theme_trainings (tenant_id, theme_id, lesson, trained)
             VALUES ({tenant}, {theme}, {lesson}, {trained})
             ON CONFLICT (tenant_id, theme_id, lesson) DO UPDATE SET trained = excluded.trained"
        ))
        .await?;
        self.keep_vectors(tx, fresh.embedded).await?;
        self.drop_vectors_but(tx, fresh.used).await
    }

    pub(crate) async fn keep_vectors(
        &self,
        tx: &TenantTx,
        embedded: Vec<(Digest, Vector)>,
    ) -> Result<(), ThemeError> {
        let (tenant, theme) = (self.tenant.0, self.theme);
        let as_row = |(phrase, vector): (Digest, Vector)| {
            (
                phrase.to_vec(),
                vector
                    .iter()
                    .flat_map(|number| number.to_le_bytes())
                    .collect(),
            )
        };
        let (phrases, vectors): (Vec<Vec<u8>>, Vec<Vec<u8>>) =
            embedded.into_iter().map(as_row).unzip();
        let (phrases, vectors) = (bytea_array(phrases), bytea_array(vectors));
        tx.execute_raw(raw_sql!(
            Postgres,
            "INSERT INTO theme_vectors (tenant_id, theme_id, phrase, vector)
             SELECT {tenant}, {theme}, * FROM unnest({phrases}, {vectors}) ON CONFLICT DO NOTHING"
        ))
        .await?;
        Ok(())
    }

    async fn drop_vectors_but(&self, tx: &TenantTx, used: Vec<Digest>) -> Result<(), ThemeError> {
        let (tenant, theme) = (self.tenant.0, self.theme);
        let used = bytea_array(used.into_iter().map(Vec::from).collect());
        tx.execute_raw(raw_sql!(
            Postgres,
            "DELETE FROM theme_vectors WHERE tenant_id = {tenant} AND theme_id = {theme}
             AND phrase NOT IN (SELECT unnest({used}))"
        ))
        .await?;
        Ok(())
    }
}

fn bytea_array(items: Vec<Vec<u8>>) -> sea_orm::Value {
    let items = items.into_iter().map(sea_orm::Value::from).collect();
    sea_orm::Value::Array(sea_orm::sea_query::ArrayType::Bytes, Some(Box::new(items)))
}
