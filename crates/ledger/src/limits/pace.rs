//! The limits that each replica counts in its own memory: request rates, and model calls at once.

use std::{num::NonZeroU32, sync::Arc, time::Duration};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter, clock::Clock};
use moka::{policy::EvictionPolicy, sync::Cache};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};
use turnout_db::TenantId;
use uuid::Uuid;

use crate::{Limit, Refusal};

const MINUTE: Duration = Duration::from_secs(60);
const MOST_CALLERS: u64 = 200_000;
/// How long a model call waits for one of the tenant's others to end.
const WAIT_FOR_TURN: Duration = Duration::from_secs(10);

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Who {
    Tenant,
    Key(Uuid),
    User(String),
}

/// The limit's value is part of each key, so a new value starts a new count.
#[derive(Clone)]
pub(super) struct Pace {
    rates: Cache<(TenantId, Who, NonZeroU32), Arc<DefaultDirectRateLimiter>>,
    turns: Cache<(TenantId, u64), Arc<Semaphore>>,
}

impl Pace {
    pub fn new() -> Self {
        // After a quiet minute an allowance is whole again, so forgetting it changes nothing.
        let rates = Cache::builder()
            .time_to_idle(MINUTE)
            .max_capacity(MOST_CALLERS);
        Self {
            rates: rates.eviction_policy(EvictionPolicy::lru()).build(),
            turns: Cache::builder().time_to_idle(60 * MINUTE).build(),
        }
    }

    pub fn request(
        &self,
        tenant: TenantId,
        who: Who,
        limit: Limit,
        most: u64,
    ) -> Result<(), Refusal> {
        let refusal = |wait| Refusal::Rate { limit, most, wait };
        let rate = NonZeroU32::new(most.try_into().unwrap_or(u32::MAX)).ok_or(refusal(MINUTE))?;
        let fresh = || Arc::new(RateLimiter::direct(Quota::per_minute(rate)));
        let limiter = self.rates.get_with((tenant, who, rate), fresh);
        limiter
            .check()
            .map_err(|until| refusal(until.wait_time_from(limiter.clock().now())))
    }

    pub async fn model_turn(
        &self,
        tenant: TenantId,
        most: u64,
    ) -> Result<OwnedSemaphorePermit, Refusal> {
        let fresh = || Arc::new(Semaphore::new(most.min(u32::MAX.into()) as usize));
        let turns = self.turns.get_with((tenant, most), fresh);
        let patience = if most == 0 {
            Duration::ZERO
        } else {
            WAIT_FOR_TURN
        };
        let turn = timeout(patience, turns.acquire_owned()).await;
        turn.ok().and_then(Result::ok).ok_or(Refusal::Rate {
            limit: Limit::ConcurrentLlmCalls,
            most,
            wait: Duration::from_secs(1),
        })
    }
}
