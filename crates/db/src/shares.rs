//! Who may hold how many of the pool's connections, so that no one shuts out the rest.

use std::{sync::Arc, time::Duration};

use moka::{policy::EvictionPolicy, sync::Cache};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::TenantId;

const MOST_TENANTS: u64 = 10_000;

/// The right to hold one connection, until it is dropped.
pub(crate) type Turn = OwnedSemaphorePermit;

pub(crate) struct Shares {
    connections: usize,
    tenants: Cache<TenantId, Arc<Semaphore>>,
    strangers: Arc<Semaphore>,
}

impl Shares {
    pub fn of(connections: usize) -> Self {
        let tenants = Cache::builder()
            .max_capacity(MOST_TENANTS)
            .eviction_policy(EvictionPolicy::lru())
            .time_to_idle(Duration::from_secs(600));
        Self {
            connections,
            tenants: tenants.build(),
            strangers: Arc::new(Semaphore::new(connections.div_ceil(4))),
        }
    }

    /// A tenant holds half at most.
    pub async fn tenant(&self, tenant: TenantId) -> Turn {
        let half = || Arc::new(Semaphore::new(self.connections.div_ceil(2)));
        turn(self.tenants.get_with(tenant, half)).await
    }

    /// All the callers who have proved nothing yet hold a quarter.
    pub async fn stranger(&self) -> Turn {
        turn(self.strangers.clone()).await
    }
}

async fn turn(share: Arc<Semaphore>) -> Turn {
    share
        .acquire_owned()
        .await
        .expect("no share is ever closed")
}
