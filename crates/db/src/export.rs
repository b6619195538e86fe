//! All of one tenant's data, as lines of JSON.

use std::io::{self, SeekFrom};

use sea_orm::{ConnectionTrait, DbErr};
use tokio::{
    fs::File,
    io::{AsyncSeekExt, AsyncWriteExt},
    sync::Semaphore,
};
use turnout_migrations::EXPORT_QUERY;

use crate::{Db, DbError, TenantId, sql};

/// Each export holds a connection for as long as it takes.
static TURNS: Semaphore = Semaphore::const_new(2);

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Db(#[from] DbError),
    #[error("cannot write a temporary file: {0}")]
    File(#[from] io::Error),
}

impl From<DbErr> for ExportError {
    fn from(error: DbErr) -> Self {
        Self::Db(error.into())
    }
}

impl Db {
    /// The data as of one instant, in a temporary file: a slow reader then holds no transaction.
    pub async fn export(&self, tenant: TenantId) -> Result<File, ExportError> {
        let _turn = TURNS.acquire().await;
        let mut file = File::from_std(tempfile::tempfile()?);
        let tx = self.tenant(tenant).await?;
        let query = tx.query_one_raw(sql(EXPORT_QUERY, [])).await?;
        let query: String = query
            .ok_or_else(|| DbErr::RecordNotFound("tables".into()))?
            .try_get_by_index(0)?;
        tx.execute_unprepared(&format!("DECLARE lines NO SCROLL CURSOR FOR {query}"))
            .await?;
        loop {
            let rows = tx.query_all_raw(sql("FETCH 200 FROM lines", [])).await?;
            if rows.is_empty() {
                break;
            }
            let mut lines = String::new();
            for row in rows {
                lines += &row.try_get_by_index::<String>(0)?;
                lines.push('\n');
            }
            file.write_all(lines.as_bytes()).await?;
        }
        file.flush().await?;
        file.seek(SeekFrom::Start(0)).await?;
        Ok(file)
    }
}
