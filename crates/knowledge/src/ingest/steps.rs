//! One turn at a job: read, split, embed, publish. Each step commits, so a restart resumes after it.

use std::time::{Duration, Instant};

use turnout_db::TenantTx;
use turnout_embed::Model;

use crate::error::KnowledgeError;
use crate::index::Vector;
use crate::read::{Outline, read};
use crate::split::split_for;
use crate::store::documents;
use crate::store::jobs::{Job, LEASE_SECONDS};
use crate::store::library::Head;
use crate::{Cause, Failure, Format, Knowledge, MAX_PASSAGES};

/// After this, a long document lets the tenant's other documents have a turn.
const TURN: Duration = Duration::from_secs(5);
/// The passages embedded between two commits.
const BATCH: i64 = 32;
/// Past this, an upload is taken to be what stops the server.
const MAX_ATTEMPTS: i32 = 10;

/// Why a turn ended before its work did.
enum Stop {
    /// The document was replaced or deleted meanwhile, or another replica has the job.
    Lost,
    Refused(Failure),
    Error(KnowledgeError),
}

impl<E: Into<KnowledgeError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

type Step<T> = Result<T, Stop>;

impl Knowledge {
    /// After an error, the job is tried again when its lease runs out.
    pub(super) async fn carry_out(self, job: Job) {
        let mut outcome = tokio::select! {
            outcome = self.take_turn(&job) => outcome,
            outcome = self.keep_lease(&job) => outcome,
        };
        if let Err(Stop::Refused(failure)) = &outcome {
            outcome = self.refuse(&job, failure).await;
        }
        if let Err(Stop::Error(error)) = outcome {
            tracing::warn!(tenant = %job.tenant, edition = %job.id, %error, "ingesting a document failed, and will be tried again");
        }
    }

    async fn keep_lease(&self, job: &Job) -> Step<()> {
        loop {
            tokio::time::sleep(Duration::from_secs_f64(LEASE_SECONDS / 3.0)).await;
            let tx = self.db.tenant(job.tenant).await?;
            if !job.renew(&tx).await? {
                return Err(Stop::Lost);
            }
            tx.commit().await?;
        }
    }

    async fn refuse(&self, job: &Job, failure: &Failure) -> Step<()> {
        let (tx, _) = self.hold(job).await?;
        documents::fail(&tx, job.key(), &job.document, failure).await?;
        Ok(tx.commit().await?)
    }

    async fn hold(&self, job: &Job) -> Step<(TenantTx, Head)> {
        let tx = self.db.tenant(job.tenant).await?;
        let head = job.hold(&tx).await?.ok_or(Stop::Lost)?;
        Ok((tx, head))
    }

    async fn take_turn(&self, job: &Job) -> Step<()> {
        if job.is_upload() && job.attempts > MAX_ATTEMPTS {
            let message = format!(
                "Work on the document was interrupted {MAX_ATTEMPTS} times. Send it again."
            );
            return Err(Stop::Refused(Failure::new(Cause::Interrupted, message)));
        }
        let outline = if job.stage == "embed" {
            None
        } else {
            Some(self.outline(job).await?)
        };
        let encoder = match self.model(&job.model) {
            Some(model) => model.available().await.ok().map(|encoder| (model, encoder)),
            None => None,
        };
        let Some((model, encoder)) = encoder else {
            let (tx, _) = self.hold(job).await?;
            job.release(&tx).await?;
            return Ok(tx.commit().await?);
        };
        let Some(outline) = outline else {
            return self.embed(job, model, self.hold(job).await?).await;
        };
        let title = job.details.title.clone().or(outline.title.clone());
        let cut = move || split_for(&encoder, &outline, title.as_deref());
        let pieces = self.embedder.workers().background(job.tenant.0, cut).await;
        let (tx, head) = self.hold(job).await?;
        self.check_room(job, &tx, &head, pieces.len() as i64)
            .await?;
        job.save_passages(&tx, pieces).await?;
        self.embed(job, model, (tx, head)).await
    }

    async fn check_room(&self, job: &Job, tx: &TenantTx, head: &Head, passages: i64) -> Step<()> {
        if job.is_upload() && head.passages + passages > MAX_PASSAGES {
            let replaced = documents::get(tx, job.key(), &job.document)
                .await?
                .passages
                .unwrap_or_default();
            if head.passages + passages - i64::from(replaced) > MAX_PASSAGES {
                let message =
                    format!("The theme is full: it holds at most {MAX_PASSAGES} passages.");
                return Err(Stop::Refused(Failure::new(Cause::ThemeFull, message)));
            }
        }
        Ok(())
    }

    /// Reads the file and keeps its text in its place, unless an earlier turn did.
    async fn outline(&self, job: &Job) -> Step<Outline> {
        let tx = self.db.tenant(job.tenant).await?;
        let (media_type, content) = job.content(&tx).await?.ok_or(Stop::Lost)?;
        tx.commit().await?;
        let workers = self.embedder.workers();
        if job.stage != "read" {
            return Ok(workers
                .background(job.tenant.0, move || serde_json::from_slice(&content))
                .await?);
        }
        let outline = match Format::from_media_type(&media_type).unwrap_or_default() {
            // Plain text has no parser to go wrong.
            Format::Text => {
                workers
                    .background(job.tenant.0, move || read(Format::Text, &content))
                    .await
            }
            format => self.reader.read(format, &content).await?,
        };
        let outline = outline.map_err(Stop::Refused)?;
        let mut details = job.details.clone();
        details.title = details.title.or(outline.title.clone());
        let tx = self.db.tenant(job.tenant).await?;
        job.save_outline(&tx, serde_json::to_vec(&outline)?, details)
            .await?;
        tx.commit().await?;
        Ok(outline)
    }

    async fn embed(
        &self,
        job: &Job,
        model: &Model,
        (mut tx, mut head): (TenantTx, Head),
    ) -> Step<()> {
        let began = Instant::now();
        loop {
            let batch = job.unembedded(&tx, BATCH).await?;
            if batch.is_empty() {
                job.finish(&tx, &mut head).await?;
                tx.commit().await?;
                self.heads.advance(job.key(), head);
                return Ok(());
            }
            if began.elapsed() > TURN {
                job.release(&tx).await?;
                return Ok(tx.commit().await?);
            }
            tx.commit().await?;
            let (positions, inputs) = batch
                .into_iter()
                .map(|(position, piece)| (position, piece.input()))
                .unzip();
            let vectors = model.passages(job.tenant.0, inputs).await?;
            (tx, head) = self.hold(job).await?;
            job.save_vectors(
                &tx,
                positions,
                vectors
                    .iter()
                    .map(|vector| Vector::new(vector).to_bytes())
                    .collect(),
            )
            .await?;
        }
    }
}
