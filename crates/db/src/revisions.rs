//! Each tenant's revision, mirrored in memory so that caches can be checked with no round trip.
//!
//! The `tenants` table is the truth. A notification is only a wake-up, which is lost across a
//! reconnection and never arrives behind a transaction pooler, so the table is polled as well.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::RwLock;
use sqlx::{PgPool, postgres::PgListener};
use tokio::time::{sleep, timeout};

use crate::{DbError, TenantId, across_tenants};

pub(crate) const CHANNEL: &str = "turnout_revisions";
/// The last revision of a tenant: no late message can move it back.
pub(crate) const DELETED: i64 = i64::MAX;
const POLL_EVERY: Duration = Duration::from_secs(2);
const LONGEST_POLL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Revisions(RwLock<Known>);

#[derive(Default)]
struct Known {
    tenants: HashMap<TenantId, i64>,
    polls: i64,
    polled_at: Option<Instant>,
}

impl Revisions {
    pub fn of(&self, tenant: TenantId) -> i64 {
        let known = self.0.read();
        // What is cached for a tenant that we have not heard of lasts until the next poll.
        known
            .tenants
            .get(&tenant)
            .copied()
            .unwrap_or(-1 - known.polls)
    }

    pub fn silence(&self) -> Duration {
        self.0
            .read()
            .polled_at
            .map_or(Duration::MAX, |at| at.elapsed())
    }

    pub fn advance(&self, tenant: TenantId, revision: i64) {
        self.0.write().advance(tenant, revision);
    }

    pub async fn poll(&self, pool: &PgPool) -> Result<(), DbError> {
        // Listed first: a tenant created during the query is absent from it, yet not deleted.
        let mut before = self.0.read().tenants.clone();
        let rows = across_tenants::revisions(pool).await?;
        let mut known = self.0.write();
        for (tenant, revision) in rows {
            // Unless news came meanwhile, the row is right even if lower, as after a failover.
            if before.remove(&tenant).as_ref() == known.tenants.get(&tenant) {
                known.tenants.insert(tenant, revision);
            } else {
                known.advance(tenant, revision);
            }
        }
        known
            .tenants
            .retain(|tenant, _| !before.contains_key(tenant));
        known.polls += 1;
        known.polled_at = Some(Instant::now());
        Ok(())
    }

    /// Keeps the mirror fresh, through outages, until it is cancelled.
    pub async fn follow(self: Arc<Self>, pool: PgPool) {
        let polling = async {
            loop {
                sleep(POLL_EVERY).await;
                // A network that drops packets ends no query by itself.
                let polled = timeout(LONGEST_POLL, self.poll(&pool)).await;
                if let Err(error) = polled.unwrap_or_else(|_| Err(sqlx::Error::PoolTimedOut.into()))
                {
                    tracing::warn!(%error, "cannot check for changes made by other replicas");
                }
            }
        };
        let listening = async {
            loop {
                if let Err(error) = self.listen(&pool).await {
                    tracing::debug!(%error, "not listening for changes");
                    sleep(POLL_EVERY).await;
                }
            }
        };
        tokio::join!(polling, listening);
    }

    /// Returns when the connection is lost. The next poll finds what was missed meanwhile.
    async fn listen(&self, pool: &PgPool) -> Result<(), DbError> {
        let mut listener = PgListener::connect_with(pool).await?;
        listener.eager_reconnect(false);
        listener.listen(CHANNEL).await?;
        while let Some(notification) = listener.try_recv().await? {
            if let Some((tenant, revision)) = notification.payload().split_once(' ')
                && let (Ok(tenant), Ok(revision)) = (tenant.parse(), revision.parse())
            {
                self.advance(tenant, revision);
            }
        }
        Ok(())
    }
}

impl Known {
    fn advance(&mut self, tenant: TenantId, revision: i64) {
        let known = self.tenants.entry(tenant).or_insert(revision);
        *known = revision.max(*known);
    }
}
