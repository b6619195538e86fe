//! Saved drafts: what a theme's editors share until one of them publishes it.

use std::sync::Arc;

use turnout_db::{TenantId, TenantTx};
use uuid::Uuid;

use super::{Published, Themes, known};
use crate::store::{self, drafts};
use crate::{Document, Edit, Expected, Saved, Source, ThemeError};

/// What an editor works on: the saved draft if there is one, else the live version.
#[derive(Clone, Debug)]
pub struct WorkingCopy {
    pub source: Source,
    pub document: Arc<Document>,
    /// Stands for this text. A save that shows another stamp than the current one is stale.
    pub stamp: String,
    pub live_version: i32,
    /// `None` when there is no draft.
    pub saved: Option<Saved>,
    pub(super) theme: Uuid,
}

/// Who saves which theme's draft, and from what.
#[derive(Clone, Copy, Debug)]
pub struct DraftEdit<'a> {
    pub tenant: TenantId,
    pub name: &'a str,
    pub author: &'a str,
    /// The stamp of the copy that the editor saw. `None` for a change that suits any draft.
    pub stamp: Option<&'a str>,
}

impl Themes {
    pub async fn working_copy(
        &self,
        tenant: TenantId,
        name: &str,
    ) -> Result<WorkingCopy, ThemeError> {
        let tx = self.0.db.tenant(tenant).await?;
        let copy = self.read_copy(&tx, name).await?;
        tx.commit().await?;
        Ok(copy)
    }

    /// Replaces the draft's text. It may have errors, but not in its syntax or its shape.
    pub async fn save_draft(&self, edit: DraftEdit<'_>, source: Source) -> Result<(), ThemeError> {
        self.replace_draft(edit, |_| Ok(source)).await
    }

    /// Changes the draft's document. Its text keeps the comments and layout of all the rest.
    pub async fn edit_draft(
        &self,
        edit: DraftEdit<'_>,
        change: impl FnOnce(&mut Document) + Send + 'static,
    ) -> Result<(), ThemeError> {
        self.replace_draft(edit, |copy| Ok(copy.changed(change)?))
            .await
    }

    /// Goes back to the live version.
    pub async fn discard_draft(&self, edit: DraftEdit<'_>) -> Result<(), ThemeError> {
        let (tx, copy) = self.lock_copy(edit).await?;
        drafts::delete(&tx, copy.theme).await?;
        Ok(tx.commit().await?)
    }

    /// Publishes the draft in place of the version `live`, which the editor compared it with.
    pub async fn publish_draft(
        &self,
        edit: DraftEdit<'_>,
        live: i32,
    ) -> Result<Published, ThemeError> {
        let copy = self.working_copy(edit.tenant, edit.name).await?;
        copy.check(edit.stamp)?;
        let edit = Edit {
            tenant: edit.tenant,
            name: edit.name,
            author: edit.author.to_owned(),
            expected: Expected::OneOf(vec![live]),
        };
        self.publish(&edit, copy.source).await
    }

    async fn replace_draft(
        &self,
        edit: DraftEdit<'_>,
        text: impl FnOnce(&WorkingCopy) -> Result<Source, ThemeError> + Send + 'static,
    ) -> Result<(), ThemeError> {
        let (tx, copy) = self.lock_copy(edit).await?;
        let theme = copy.theme;
        let live = store::source(&tx, theme, copy.live_version).await?;
        let write = move || {
            let source = text(&copy)?;
            source.document()?;
            Ok::<_, ThemeError>((source != live.editable()).then_some(source))
        };
        match self
            .0
            .embedder
            .workers()
            .urgent(edit.tenant.0, write)
            .await?
        {
            Some(source) => drafts::put(&tx, theme, &source, edit.author).await?,
            None => drafts::delete(&tx, theme).await?,
        }
        Ok(tx.commit().await?)
    }

    async fn lock_copy(&self, edit: DraftEdit<'_>) -> Result<(TenantTx, WorkingCopy), ThemeError> {
        let tx = self.0.db.tenant(edit.tenant).await?;
        drafts::lock(&tx, known(edit.name)?).await?;
        let copy = self.read_copy(&tx, edit.name).await?;
        copy.check(edit.stamp)?;
        Ok((tx, copy))
    }

    async fn read_copy(&self, tx: &TenantTx, name: &str) -> Result<WorkingCopy, ThemeError> {
        let head = store::head(tx, known(name)?).await?;
        let head = head.ok_or(ThemeError::NotFound)?;
        let (source, saved) = match drafts::get(tx, head.id).await? {
            Some((source, saved)) => (source, Some(saved)),
            None => (store::source(tx, head.id, head.version).await?, None),
        };
        let read = move || {
            let source = source.editable();
            Ok(WorkingCopy {
                document: Arc::new(source.read()?.document),
                stamp: source.stamp(),
                live_version: head.version,
                theme: head.id,
                source,
                saved,
            })
        };
        self.0.embedder.workers().urgent(tx.tenant().0, read).await
    }
}

impl WorkingCopy {
    /// Whether a version went live after the draft was begun, which publishing it would undo.
    pub fn is_outdated(&self) -> bool {
        let saved = self.saved.as_ref();
        saved.is_some_and(|saved| saved.base_version != self.live_version)
    }

    /// The text that this copy would have after a change.
    pub fn changed(&self, change: impl FnOnce(&mut Document)) -> Result<Source, crate::Report> {
        let mut after = Document::clone(&self.document);
        change(&mut after);
        self.source.patched(&self.document, &after)
    }

    fn check(&self, stamp: Option<&str>) -> Result<(), ThemeError> {
        let is_current = stamp.is_none_or(|stamp| stamp == self.stamp);
        is_current.then_some(()).ok_or(ThemeError::StaleDraft)
    }
}
