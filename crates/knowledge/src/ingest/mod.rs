//! The background work: sharing jobs out among tenants, and noticing a change of embedding model.

mod steps;

use std::collections::HashMap;
use std::time::Duration;

use tokio::task::{Id, JoinSet};
use turnout_db::TenantId;
use turnout_embed::ModelState;
use uuid::Uuid;

use crate::error::Result;
use crate::store::jobs::Job;
use crate::store::library;
use crate::{Knowledge, across_tenants};

/// Jobs at once on one replica. Each embeds on all the background threads.
const SLOTS: usize = 4;
/// Leaves room for the others, whatever one tenant has queued.
const SLOTS_PER_TENANT: usize = 2;
/// Finds the work that another replica queued or dropped.
const POLL: Duration = Duration::from_secs(1);

impl Knowledge {
    pub(crate) async fn ingest(&self) {
        let mut running = JoinSet::new();
        let mut owners: HashMap<Id, TenantId> = HashMap::new();
        let mut last_served = Uuid::nil();
        loop {
            while running.len() < SLOTS {
                let holds =
                    |tenant: &TenantId| owners.values().filter(|owner| *owner == tenant).count();
                let busy: Vec<_> = owners
                    .values()
                    .copied()
                    .filter(|tenant| holds(tenant) >= SLOTS_PER_TENANT)
                    .collect();
                let claimed = self.claim(last_served, &busy).await;
                let claimed = claimed.inspect_err(
                    |error| tracing::debug!(%error, "could not look for documents to ingest"),
                );
                let Ok(Some(job)) = claimed else { break };
                let tenant = job.tenant;
                last_served = tenant.0;
                owners.insert(running.spawn(self.clone().carry_out(job)).id(), tenant);
            }
            tokio::select! {
                Some(ended) = running.join_next_with_id() => {
                    owners.remove(&ended.map_or_else(|panic| panic.id(), |(id, ())| id));
                }
                () = self.work_arrived.notified() => {}
                () = tokio::time::sleep(POLL) => {}
            }
        }
    }

    /// Tenants take turns, in the order of their ids.
    async fn claim(&self, last_served: Uuid, busy: &[TenantId]) -> Result<Option<Job>> {
        let ready = self
            .embedder
            .models()
            .iter()
            .filter(|model| model.state() == ModelState::Ready);
        let ready: Vec<String> = ready.map(|model| model.identity().to_owned()).collect();
        // A query for each gap between busy tenants, since filtering them out would read their whole queues.
        let mut cuts = vec![Uuid::nil(), Uuid::max()];
        cuts.extend(busy.iter().map(|tenant| tenant.0));
        cuts.sort_unstable();
        cuts.dedup();
        for floor in [last_served, Uuid::nil()] {
            for gap in cuts.windows(2).filter(|gap| gap[1] > floor) {
                let (after, before) = (gap[0].max(floor), gap[1]);
                let job = across_tenants::claim(&self.db, after, before, ready.clone()).await?;
                if job.is_some() {
                    return Ok(job);
                }
            }
        }
        Ok(None)
    }

    pub(crate) async fn watch_models(&self) {
        loop {
            if let Err(error) = self.follow_models().await {
                tracing::debug!(%error, "could not check the themes' embedding models");
            }
            tokio::time::sleep(POLL).await;
        }
    }

    /// Starts the moves that are due, and loads the models that waiting work needs.
    pub(crate) async fn follow_models(&self) -> Result<()> {
        for (key, wanted) in
            across_tenants::with_a_new_model(&self.db, self.embedder.models()).await?
        {
            let tx = self.db.tenant(key.tenant).await?;
            let Some(mut head) = library::lock(&tx, key).await? else {
                continue;
            };
            library::move_to(&tx, key, &mut head, wanted).await?;
            tx.commit().await?;
            self.heads.advance(key, head);
            self.work_arrived.notify_one();
        }
        for model in self
            .embedder
            .models()
            .iter()
            .filter(|model| model.state() != ModelState::Ready)
        {
            if across_tenants::is_needed(&self.db, model.identity()).await? {
                model.prepare();
            }
        }
        Ok(())
    }
}
