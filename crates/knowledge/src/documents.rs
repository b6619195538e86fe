//! Sending, listing and deleting documents.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use turnout_db::{TenantId, TenantTx};
use turnout_embed::ModelState;
use utoipa::ToSchema;

use crate::error::{KnowledgeError, Result};
use crate::store::documents::{self, Row};
use crate::store::library::{self, Head};
use crate::{Details, Failure, Format, Knowledge, Library, MAX_FILE_BYTES, Quota, Usage};

const MAX_ID_CHARS: usize = 255;
const MAX_PAGE: usize = 1000;

/// A file on its way in.
#[derive(Clone, Debug)]
pub struct Upload {
    pub format: Format,
    pub content: Vec<u8>,
    pub details: Details,
}

/// What became of the last upload under an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = DocumentStatus)]
pub enum Status {
    Queued,
    Processing,
    Ready,
    Failed,
}

/// How many of an upload's passages are embedded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Progress {
    pub done: i32,
    pub total: i32,
}

/// A document, without its text.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = StoredDocument)]
pub struct Document {
    pub id: String,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    /// What holds the upload up, when it is not its turn in the queue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting_for: Option<String>,
    #[serde(flatten)]
    pub failure: Option<Failure>,
    /// The passages that searches see. Until an upload is ready, those of the version before it.
    pub passages: i32,
    /// The bytes that count against the storage quota.
    pub size: i64,
    pub updated_at: DateTime<Utc>,
    #[serde(flatten)]
    pub details: Details,
}

/// Which documents to list, in the order of their ids.
#[derive(Clone, Debug, Deserialize, utoipa::IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Page {
    /// The `next` of the page before.
    pub after: String,
    /// From 1 to 1,000; 100 by default.
    pub limit: usize,
    /// Lists only the documents whose last upload failed.
    pub failed: bool,
}

impl Default for Page {
    fn default() -> Self {
        Self {
            after: String::new(),
            limit: 100,
            failed: false,
        }
    }
}

/// A page of documents, and the state of the whole theme.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = DocumentListing)]
pub struct Listing {
    pub documents: Vec<Document>,
    /// The `after` of the next page, if there is one.
    pub next: Option<String>,
    pub total: i64,
    pub passages: i64,
    /// Uploads that are neither ready nor failed.
    pub pending: i64,
    /// Documents still to embed again before the theme's new embedding model takes over.
    pub reembedding: i64,
}

impl Knowledge {
    /// Queues a document. An earlier version stays searchable until this one is ready.
    pub async fn put(
        &self,
        library: &Library<'_>,
        id: &str,
        upload: Upload,
        quota: Quota,
    ) -> Result<Document> {
        upload.details.check()?;
        if upload.content.len() > MAX_FILE_BYTES {
            return Err(self.refuse_oversized(library, id, quota).await);
        }
        let size = upload.content.len() as i64;
        let (tx, head) = self
            .record(library, id, &upload.details, size, quota)
            .await?;
        documents::queue(&tx, library.key(), &head, id, upload).await?;
        let row = documents::get(&tx, library.key(), id).await?;
        tx.commit().await?;
        self.work_arrived.notify_one();
        Ok(self.describe(row))
    }

    /// Marks a document as failed for its size, with no need to receive it. Returns the error for its sender.
    pub async fn refuse_oversized(
        &self,
        library: &Library<'_>,
        id: &str,
        quota: Quota,
    ) -> KnowledgeError {
        let mark = async {
            let (tx, _) = self
                .record(library, id, &Details::default(), 0, quota)
                .await?;
            documents::fail(&tx, library.key(), id, &Failure::oversized()).await?;
            Ok(tx.commit().await?)
        };
        mark.await
            .err()
            .unwrap_or(KnowledgeError::Oversized(Failure::oversized()))
    }

    /// Begins a transaction in which the library is locked and the document has its row.
    async fn record(
        &self,
        library: &Library<'_>,
        id: &str,
        details: &Details,
        size: i64,
        quota: Quota,
    ) -> Result<(TenantTx, Head)> {
        if id.trim().is_empty()
            || id.chars().count() > MAX_ID_CHARS
            || id.contains(char::is_control)
        {
            let message = format!(
                "A document's id takes from 1 to {MAX_ID_CHARS} characters, and no control character."
            );
            return Err(KnowledgeError::Invalid(message));
        }
        let key = library.key();
        let tx = self.db.tenant(key.tenant).await?;
        library::create(&tx, key, library.model.identity()).await?;
        let head = library::lock(&tx, key)
            .await?
            .ok_or(KnowledgeError::NoTheme)?;
        let added = documents::record(&tx, key, id, details, size).await?;
        if quota != Quota::default() {
            library::take_turn_at_quota(&tx).await?;
            quota.check(library::usage(&tx).await?, added)?;
        }
        Ok((tx, head))
    }

    /// Once this has said that a document is ready, this replica's searches find it.
    pub async fn document(&self, library: &Library<'_>, id: &str) -> Result<Document> {
        let key = library.key();
        let tx = self.db.tenant(key.tenant).await?;
        let row = documents::get(&tx, key, id).await?;
        self.heads.advance(key, library::head(&tx, key).await?);
        tx.commit().await?;
        Ok(self.describe(row))
    }

    pub async fn list(&self, library: &Library<'_>, page: &Page) -> Result<Listing> {
        if !(1..=MAX_PAGE).contains(&page.limit) {
            return Err(KnowledgeError::Invalid(format!(
                "`limit` must be from 1 to {MAX_PAGE}."
            )));
        }
        let key = library.key();
        let tx = self.db.tenant(key.tenant).await?;
        // Counted first, so that with nothing pending the rows are final.
        let (pending, reembedding) = documents::unfinished(&tx, key).await?;
        let mut rows = documents::list(&tx, key, page).await?;
        let head = library::head(&tx, key).await?;
        tx.commit().await?;
        let next = (rows.len() > page.limit).then(|| rows[page.limit - 1].id.clone());
        rows.truncate(page.limit);
        let (total, passages) = (head.documents, head.passages);
        self.heads.advance(key, head);
        let documents = rows.into_iter().map(|row| self.describe(row)).collect();
        Ok(Listing {
            documents,
            next,
            total,
            passages,
            pending,
            reembedding,
        })
    }

    /// Removes a document, and any upload of it that is under way.
    pub async fn delete(&self, library: &Library<'_>, id: &str) -> Result<()> {
        let key = library.key();
        let tx = self.db.tenant(key.tenant).await?;
        let mut head = library::lock(&tx, key)
            .await?
            .ok_or(KnowledgeError::NoDocument)?;
        documents::delete(&tx, key, &mut head, id).await?;
        tx.commit().await?;
        self.heads.advance(key, head);
        Ok(())
    }

    /// What a tenant stores, over all its themes.
    pub async fn usage(&self, tenant: TenantId) -> Result<Usage> {
        let tx = self.db.tenant(tenant).await?;
        let usage = library::usage(&tx).await?;
        tx.commit().await?;
        Ok(usage)
    }

    fn describe(&self, row: Row) -> Document {
        let status = match (&row.failure, row.stage.as_deref()) {
            (Some(_), _) => Status::Failed,
            (None, None) => Status::Ready,
            (None, Some("read")) => Status::Queued,
            (None, Some(_)) => Status::Processing,
        };
        let model = row.model.and_then(|identity| self.model(&identity));
        let waiting_for = model.and_then(|model| match model.state() {
            ModelState::Ready | ModelState::Unused => None,
            state => Some(format!("The embedding model is {state}.")),
        });
        let progress = row
            .embedded
            .zip(row.total)
            .map(|(done, total)| Progress { done, total });
        Document {
            id: row.id,
            status,
            progress: progress.filter(|progress| progress.total > 0),
            waiting_for,
            failure: row.failure,
            passages: row.passages.unwrap_or_default(),
            size: row.size,
            updated_at: row.updated_at,
            details: row.details,
        }
    }
}
