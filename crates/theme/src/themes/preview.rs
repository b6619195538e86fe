//! A working copy, compiled as far as it is sound, for the editor and its tester.

use std::sync::Arc;
use std::time::Duration;

use moka::future::Cache;
use turnout_db::TenantId;
use turnout_router::{Classifier, Problem};
use uuid::Uuid;

use super::{Themes, WorkingCopy};
use crate::training::{Learning, Lesson};
use crate::{Draft, Report, Snapshot, ThemeError, Verdict, trial};

const MAX_PREVIEWS: u64 = 32;
const IDLE_LIFE: Duration = Duration::from_secs(15 * 60);

/// Unlike a [`Draft`], it may have errors.
pub struct Preview {
    pub snapshot: Arc<Snapshot>,
    pub report: Report,
    theme: Uuid,
    /// Held while it learns, so that two pages do not both train it.
    learning: tokio::sync::Mutex<()>,
}

/// By theme and stamp.
pub(super) type Previews = Cache<(Uuid, String), Arc<Preview>>;

pub(super) fn previews() -> Previews {
    Cache::builder()
        .max_capacity(MAX_PREVIEWS)
        .eviction_policy(moka::policy::EvictionPolicy::lru())
        .time_to_idle(IDLE_LIFE)
        .build()
}

impl Themes {
    /// Compiles a working copy, once for each text. Its examples wait for [`Themes::rehearse`].
    pub async fn preview(
        &self,
        tenant: TenantId,
        copy: &WorkingCopy,
    ) -> Result<Arc<Preview>, ThemeError> {
        let compile = async {
            let (embedder, source) = (self.0.embedder.clone(), copy.source.clone());
            let theme = copy.theme;
            let job = move || {
                let (snapshot, problems) = Draft::inspect(&embedder, tenant, &source, None)?;
                Ok(Arc::new(Preview {
                    snapshot: Arc::new(snapshot),
                    report: source.report(problems),
                    theme,
                    learning: Default::default(),
                }))
            };
            self.0.embedder.workers().urgent(tenant.0, job).await
        };
        let preview = self
            .0
            .previews
            .try_get_with((copy.theme, copy.stamp.clone()), compile);
        Ok(preview.await.map_err(Arc::<Report>::unwrap_or_clone)?)
    }

    /// Trains a preview's example stage, if it has no error and the embedding model is there.
    pub async fn rehearse(&self, preview: &Preview) -> Result<(), ThemeError> {
        let snapshot = &preview.snapshot;
        let _turn = preview.learning.lock().await;
        if snapshot.is_trained() || preview.report.errors().next().is_some() {
            return Ok(());
        }
        let Some(lesson) = Lesson::of(snapshot) else {
            return Ok(());
        };
        let shelf = self.shelf(snapshot.tenant, preview.theme);
        if let Learning::Fresh(fresh) = lesson.teach(snapshot, Some(&shelf)).await? {
            // The next save, and the publish, then embed only what is newer still.
            let tx = self.0.db.tenant(snapshot.tenant).await?;
            shelf.keep_vectors(&tx, fresh.embedded).await?;
            tx.commit().await?;
        }
        Ok(())
    }
}

impl Preview {
    /// Whether it has examples that it has not learned.
    pub fn lacks_examples(&self) -> bool {
        let mut tools = self.snapshot.document.tools.iter();
        !self.snapshot.is_trained() && tools.any(|tool| !tool.internal && !tool.examples.is_empty())
    }

    /// What training found wrong with the examples.
    pub fn example_warnings(&self) -> Vec<Problem> {
        let classifier = self.snapshot.classifier().into_iter();
        classifier.flat_map(Classifier::warnings).collect()
    }

    /// A verdict for each of the theme's tests.
    pub async fn verdicts(&self) -> Vec<Verdict> {
        trial::run(&self.snapshot, self.lacks_examples()).await
    }
}
