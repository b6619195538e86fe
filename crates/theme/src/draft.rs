//! A theme that is compiled but not published.

use std::sync::Arc;

use turnout_db::TenantId;
use turnout_embed::Embedder;
use turnout_router::{Classifier, Place, Problem};

use crate::pinning::Pinned;
use crate::store::learning::Shelf;
use crate::training::{Learning, Lesson};
use crate::{Report, Snapshot, Source, ThemeError, Verdict, french, limits, trial, unpinned};

/// A theme with no error in it, though its own tests may still fail.
pub struct Draft {
    pub snapshot: Snapshot,
    pub(crate) source: Arc<Source>,
    /// The text to store in its place, with what MCP servers have added.
    pub(crate) pinned: Option<Source>,
    pub(crate) learning: Learning,
    lacks_model: bool,
    pub(crate) problems: Vec<Problem>,
}

impl Draft {
    /// Compiles and trains a theme with no database. If it needs a model, this waits for the download.
    pub async fn compile(embedder: &Embedder, source: Source) -> Result<Self, ThemeError> {
        let mut draft = Self::read(embedder, TenantId(uuid::Uuid::nil()), source, None).await?;
        if Lesson::of(&draft.snapshot).is_some() {
            // A model that cannot be had becomes a warning when training asks for it again.
            draft.snapshot.embedding_model().ready().await.ok();
        }
        draft.train(None).await?;
        Ok(draft)
    }

    /// Runs the theme's tests. Gives the warnings, or everything found if a test fails.
    pub async fn test(&mut self) -> Result<Report, Report> {
        let mut verdicts = trial::run(&self.snapshot, self.lacks_model).await;
        if self.pinned.is_none() {
            unpinned::excuse_tests(&self.snapshot, &self.problems, &mut verdicts);
        }
        for (index, verdict) in verdicts.into_iter().enumerate() {
            let place = Place::new("tests").index(index);
            self.problems.extend(match verdict {
                Verdict::Passed => None,
                Verdict::Failed(failure) => Some(Problem::error(place, failure)),
                Verdict::NotRun(why) => Some(Problem::warning(
                    place,
                    format!("this test was not run: {why}"),
                )),
            });
        }
        let report = self.report().await;
        if self.problems.iter().any(Problem::is_error) {
            Err(report)
        } else {
            Ok(report)
        }
    }

    /// Everything found so far.
    pub async fn report(&self) -> Report {
        let (source, problems) = (self.source.clone(), self.problems.clone());
        let Snapshot {
            workers, tenant, ..
        } = &self.snapshot;
        workers
            .background(tenant.0, move || source.report(problems))
            .await
    }

    pub(crate) async fn read(
        embedder: &Embedder,
        tenant: TenantId,
        source: Source,
        pinned: Option<Pinned>,
    ) -> Result<Self, Report> {
        let for_job = embedder.clone();
        let job = move || Self::validate(&for_job, tenant, source, pinned);
        embedder.workers().background(tenant.0, job).await
    }

    pub(crate) async fn train(&mut self, shelf: Option<&Shelf>) -> Result<(), ThemeError> {
        let Some(lesson) = Lesson::of(&self.snapshot) else {
            return Ok(());
        };
        self.learning = lesson.teach(&self.snapshot, shelf).await?;
        let failure = match &self.learning {
            Learning::Waiting(error) => Some(error.clone()),
            _ => self.snapshot.embedding_model().available().await.err(),
        };
        let classifier = self.snapshot.classifier();
        self.problems
            .extend(classifier.into_iter().flat_map(Classifier::warnings));
        self.lacks_model = failure.is_some();
        self.problems.extend(failure.map(|error| {
            let message = format!(
                "{error}. Rules and keywords work; examples are used as soon as it is ready"
            );
            Problem::warning(Place::default(), message)
        }));
        Ok(())
    }

    fn validate(
        embedder: &Embedder,
        tenant: TenantId,
        source: Source,
        pinned: Option<Pinned>,
    ) -> Result<Self, Report> {
        let (snapshot, problems) = Self::inspect(embedder, tenant, &source, pinned.as_ref())?;
        if problems.iter().any(Problem::is_error) {
            return Err(source.report(problems));
        }
        Ok(Self {
            snapshot,
            source: Arc::new(source),
            pinned: pinned.map(|pinned| pinned.source),
            learning: Learning::Nothing,
            lacks_model: false,
            problems,
        })
    }

    /// Compiles all that is sound, and lists what is not. This is CPU work.
    pub(crate) fn inspect(
        embedder: &Embedder,
        tenant: TenantId,
        source: &Source,
        pinned: Option<&Pinned>,
    ) -> Result<(Snapshot, Vec<Problem>), Report> {
        let mut reading = source.read()?;
        let mut document = std::mem::take(&mut reading.document);
        let mut problems = std::mem::take(&mut reading.faults);
        if let Some(pinned) = pinned {
            document.clone_from(&pinned.document);
            problems.extend_from_slice(&pinned.problems);
        }
        let excesses = limits::excesses(&document);
        if !excesses.is_empty() {
            return Err(source.report([excesses, problems].concat()));
        }
        let (snapshot, compiled) = Snapshot::compile(document, tenant, embedder);
        let document = &snapshot.document;
        let later = [
            limits::out_of_range(document),
            compiled,
            trial::ill_formed(document),
        ];
        problems.extend(
            later
                .into_iter()
                .flatten()
                .filter(|problem| !reading.is_echo(problem)),
        );
        problems.extend(french::undeclared(document, source));
        if pinned.is_none() {
            unpinned::excuse_problems(document, &mut problems);
        }
        Ok((snapshot, problems))
    }
}
