//! Publishing versions, and keeping the live ones in memory.

mod cautions;
mod editing;
mod preview;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use serde::Serialize;
use turnout_db::{Db, TenantCache, TenantId, TenantTx};
use turnout_embed::Embedder;
use turnout_ledger::{Limit, Limits};
use uuid::Uuid;

use crate::pinning::{self, Pinned, Reaches};
use crate::store::learning::Shelf;
use crate::store::{self, Head};
use crate::training::{Learning, Lesson, train_when_possible};
use crate::{
    Draft, Edit, Report, Snapshot, Source, Stored, ThemeError, ThemeSummary, VersionSummary,
};

pub use cautions::ProviderNames;
pub use editing::{DraftEdit, WorkingCopy};
pub use preview::Preview;

const MAX_NAME_CHARS: usize = 64;
/// How many themes a replica keeps compiled. The others load again when asked for.
const MAX_LIVE_THEMES: u64 = 10_000;

/// A version that is now live.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Published {
    pub version: i32,
    pub warnings: Report,
}

/// Every tenant's themes. Clones share what is in memory.
#[derive(Clone)]
pub struct Themes(Arc<Shared>);

struct Shared {
    db: Db,
    embedder: Embedder,
    limits: Limits,
    reaches: OnceLock<Reaches>,
    provider_names: OnceLock<ProviderNames>,
    live: TenantCache<String, Option<Arc<Snapshot>>>,
    /// Snapshots that a publish has compiled, for the loader to take. They last as long as someone
    /// holds them, so one whose commit fails is never found.
    compiled: Mutex<HashMap<Head, Weak<Snapshot>>>,
    previews: preview::Previews,
}

impl Themes {
    pub fn new(db: Db, embedder: Embedder, limits: Limits) -> Self {
        Self(Arc::new(Shared {
            live: TenantCache::new(&db, MAX_LIVE_THEMES),
            compiled: Mutex::default(),
            previews: preview::previews(),
            reaches: OnceLock::new(),
            provider_names: OnceLock::new(),
            db,
            embedder,
            limits,
        }))
    }

    /// Lets a publish ask a theme's MCP servers for their tools.
    pub fn reaching(self, reaches: Reaches) -> Self {
        self.0.reaches.get_or_init(|| reaches);
        self
    }

    /// The live version. Once loaded, it costs no round trip until something of the tenant's changes.
    pub async fn live(&self, tenant: TenantId, name: &str) -> Result<Arc<Snapshot>, ThemeError> {
        let name = known(name)?;
        let load = |stale: Option<Option<Arc<Snapshot>>>| self.load(tenant, name, stale.flatten());
        let snapshot = self.0.live.get(tenant, name, load).await?;
        snapshot.ok_or(ThemeError::NotFound)
    }

    /// Checks, trains and tests a theme, then makes it live. Until then the old version serves.
    pub async fn publish(&self, edit: &Edit<'_>, source: Source) -> Result<Published, ThemeError> {
        let head = self.head(edit.tenant, edit.name).await?;
        edit.expected.check(head.map(|head| head.version))?;

        let pinned = self.pin(edit.tenant, edit.name, &source).await?;
        let mut draft = self
            .prepare(edit.tenant, edit.name, head, source, pinned)
            .await?;
        let warnings = draft.test().await?;
        self.make_live(edit, draft, warnings, None).await
    }

    /// Checks and trains a theme as a publish under that name would, and stores nothing.
    pub async fn compile(
        &self,
        tenant: TenantId,
        name: &str,
        source: Source,
    ) -> Result<Draft, ThemeError> {
        let head = self.head(tenant, name).await?;
        let pinned = self.pin(tenant, name, &source).await?;
        self.prepare(tenant, name, head, source, pinned).await
    }

    /// Publishes an old version again, under a new number. What it had learned is reused, and its
    /// tests do not run again: it passed them, and "tomorrow" may have moved since.
    pub async fn rollback(&self, edit: &Edit<'_>, version: i32) -> Result<Published, ThemeError> {
        let (tx, head) = self.open(edit.tenant, edit.name).await?;
        edit.expected.check(Some(head.version))?;
        let source = store::source(&tx, head.id, version).await?;
        tx.commit().await?;

        let draft = self
            .prepare(edit.tenant, edit.name, Some(head), source, None)
            .await?;
        let warnings = draft.report().await;
        self.make_live(edit, draft, warnings, Some(version)).await
    }

    /// Deletes a theme with its versions and documents.
    pub async fn delete(&self, edit: &Edit<'_>) -> Result<(), ThemeError> {
        known(edit.name)?;
        let tx = self.0.db.tenant(edit.tenant).await?;
        store::delete(&tx, edit).await?;
        Ok(tx.commit_change().await?)
    }

    /// One version as it was published; with `None`, the live one.
    pub async fn get(
        &self,
        tenant: TenantId,
        name: &str,
        version: Option<i32>,
    ) -> Result<Stored, ThemeError> {
        let (tx, head) = self.open(tenant, name).await?;
        let version = version.unwrap_or(head.version);
        let source = store::source(&tx, head.id, version).await?;
        tx.commit().await?;
        Ok(Stored { version, source })
    }

    pub async fn list(&self, tenant: TenantId) -> Result<Vec<ThemeSummary>, ThemeError> {
        let tx = self.0.db.tenant(tenant).await?;
        let themes = store::list(&tx).await?;
        tx.commit().await?;
        Ok(themes)
    }

    /// Up to `limit` versions, newest first, and older than `before` if it is given.
    pub async fn versions(
        &self,
        tenant: TenantId,
        name: &str,
        before: Option<i32>,
        limit: u16,
    ) -> Result<Vec<VersionSummary>, ThemeError> {
        let (tx, head) = self.open(tenant, name).await?;
        let before = before.unwrap_or(i32::MAX);
        let versions = store::versions(&tx, head.id, before, limit.into()).await?;
        tx.commit().await?;
        Ok(versions)
    }

    async fn head(&self, tenant: TenantId, name: &str) -> Result<Option<Head>, ThemeError> {
        let name = known(name).map_err(|_| ThemeError::BadName)?;
        let tx = self.0.db.tenant(tenant).await?;
        let head = store::head(&tx, name).await?;
        tx.commit().await?;
        Ok(head)
    }

    async fn pin(
        &self,
        tenant: TenantId,
        name: &str,
        source: &Source,
    ) -> Result<Option<Pinned>, ThemeError> {
        // Most themes name no server, and are spared a second reading.
        let Some(reaches) = self
            .0
            .reaches
            .get()
            .filter(|_| source.text().contains("mcp_servers"))
        else {
            return Ok(None);
        };
        let live = self.live(tenant, name).await.ok();
        let live = live.as_ref().map_or(&[][..], |live| &live.document.tools);
        Ok(pinning::pin(
            source,
            live,
            &*reaches(tenant),
            self.0.embedder.workers(),
            tenant,
        )
        .await?)
    }

    async fn prepare(
        &self,
        tenant: TenantId,
        name: &str,
        head: Option<Head>,
        source: Source,
        pinned: Option<Pinned>,
    ) -> Result<Draft, ThemeError> {
        let mut draft = Draft::read(&self.0.embedder, tenant, source, pinned).await?;
        let shelf = head.map(|head| self.shelf(tenant, head.id));
        draft.train(shelf.as_ref()).await?;
        let cautions = self.cautions(name, &draft.snapshot).await;
        draft.problems.extend(cautions);
        Ok(draft)
    }

    async fn open(&self, tenant: TenantId, name: &str) -> Result<(TenantTx, Head), ThemeError> {
        let name = known(name)?;
        let tx = self.0.db.tenant(tenant).await?;
        let head = store::head(&tx, name).await?;
        Ok((tx, head.ok_or(ThemeError::NotFound)?))
    }

    fn shelf(&self, tenant: TenantId, theme: Uuid) -> Shelf {
        Shelf {
            db: self.0.db.clone(),
            tenant,
            theme,
        }
    }

    async fn make_live(
        &self,
        edit: &Edit<'_>,
        draft: Draft,
        warnings: Report,
        restores: Option<i32>,
    ) -> Result<Published, ThemeError> {
        let Draft {
            mut snapshot,
            source,
            pinned,
            learning,
            ..
        } = draft;
        let quota = self.0.limits.quota(edit.tenant, Limit::Themes).await?;
        let tx = self.0.db.tenant(edit.tenant).await?;
        let stored = pinned.as_ref().unwrap_or(&source);
        let head = store::append(&tx, edit, &snapshot, stored, restores).await?;
        if let (1, Some(most)) = (head.version, quota) {
            store::check_quota(&tx, most).await?;
        }
        store::drafts::delete_if_published(&tx, head.id, &source).await?;
        if restores.is_some() && head.version == 1 {
            return Err(ThemeError::NotFound);
        }
        let shelf = self.shelf(edit.tenant, head.id);
        let is_waiting = matches!(learning, Learning::Waiting(_));
        shelf.keep(&tx, learning).await?;
        (snapshot.id, snapshot.version) = (head.id, head.version);
        let snapshot = Arc::new(snapshot);
        {
            let mut compiled = self.0.compiled.lock();
            compiled.retain(|_, snapshot| snapshot.strong_count() > 0);
            compiled.insert(head, Arc::downgrade(&snapshot));
        }
        tx.commit_change().await?;
        if is_waiting {
            tokio::spawn(train_when_possible(Arc::downgrade(&snapshot), shelf));
        }
        // The version is committed, so a failure here is no failure to publish: the next request loads it.
        if let Err(error) = self.live(edit.tenant, edit.name).await {
            tracing::warn!(theme = edit.name, %error, "published, but not loaded yet");
        }
        Ok(Published {
            version: head.version,
            warnings,
        })
    }

    async fn load(
        &self,
        tenant: TenantId,
        name: &str,
        stale: Option<Arc<Snapshot>>,
    ) -> Result<Option<Arc<Snapshot>>, ThemeError> {
        let (tx, head) = match self.open(tenant, name).await {
            // Only a deleted theme is worth an entry, which frees its snapshot.
            Err(ThemeError::NotFound) if stale.is_some() => return Ok(None),
            opened => opened?,
        };
        let unchanged = stale.filter(|old| (old.id, old.version) == (head.id, head.version));
        if let Some(snapshot) = unchanged.or_else(|| self.0.compiled.lock().get(&head)?.upgrade()) {
            tx.commit().await?;
            return Ok(Some(snapshot));
        }
        let source = store::source(&tx, head.id, head.version).await?;
        tx.commit().await?;

        let embedder = self.0.embedder.clone();
        let compile = move || {
            source
                .read()
                .map(|read| Snapshot::compile(read.document, tenant, &embedder))
        };
        let workers = self.0.embedder.workers();
        let (mut snapshot, problems) = workers.urgent(tenant.0, compile).await?;
        // The operator may have withdrawn its embedding model since. What is sound still serves.
        if let Some(problem) = problems.iter().find(|problem| problem.is_error()) {
            tracing::warn!(theme = name, %problem, "a live theme no longer compiles whole");
        }
        (snapshot.id, snapshot.version) = (head.id, head.version);
        let snapshot = Arc::new(snapshot);
        if let Some(lesson) = Lesson::of(&snapshot) {
            let shelf = self.shelf(tenant, head.id);
            if !lesson.recall(&snapshot, &shelf).await? {
                tokio::spawn(train_when_possible(Arc::downgrade(&snapshot), shelf));
            }
        }
        Ok(Some(snapshot))
    }
}

/// No theme has a name that could not be published, so such a name needs no look-up.
fn known(name: &str) -> Result<&str, ThemeError> {
    let is_valid = name.len() <= MAX_NAME_CHARS
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    is_valid.then_some(name).ok_or(ThemeError::NotFound)
}
