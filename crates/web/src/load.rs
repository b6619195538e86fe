//! How much one replica takes on. Past that it refuses at once, so that memory stays bounded and
//! what it has begun still ends in time.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use turnout_db::{Db, TenantId};

use crate::{ApiError, ApiResult};

pub struct Load {
    pub(crate) requests: Pool,
    pub(crate) body_bytes: Pool,
    outage_grace: Duration,
}

impl Load {
    /// `outage_grace` is how long to go on from memory once the database is away.
    pub fn new(requests: usize, body_bytes: usize, outage_grace: Duration) -> Self {
        Self {
            requests: Pool::new(requests),
            body_bytes: Pool::new(body_bytes),
            outage_grace,
        }
    }

    /// After the grace, a key that we remember may long have been revoked.
    pub(crate) fn require_database(&self, db: &Db) -> ApiResult<()> {
        if db.silence() > self.outage_grace {
            return Err(ApiError::database_away());
        }
        Ok(())
    }
}

/// An amount that tenants share. None may hold more than half, so that one cannot shut out all.
#[derive(Clone)]
pub(crate) struct Pool {
    size: usize,
    held: Arc<Mutex<Held>>,
}

#[derive(Default)]
struct Held {
    total: usize,
    by_tenant: HashMap<Option<TenantId>, usize>,
}

/// What one request holds, until it is dropped.
pub(crate) struct Share {
    pool: Pool,
    tenant: Option<TenantId>,
    amount: usize,
}

impl Pool {
    fn new(size: usize) -> Self {
        Self {
            size,
            held: Arc::default(),
        }
    }

    /// Holds nothing yet. Callers of no tenant count as one.
    pub fn share(&self, tenant: Option<TenantId>) -> Share {
        Share {
            pool: self.clone(),
            tenant,
            amount: 0,
        }
    }

    pub fn in_use(&self) -> usize {
        self.held.lock().total
    }
}

impl Share {
    pub fn take(&mut self, amount: usize) -> ApiResult<()> {
        let mut held = self.pool.held.lock();
        let own = held
            .by_tenant
            .get(&self.tenant)
            .copied()
            .unwrap_or_default();
        if held.total + amount > self.pool.size || own + amount > self.pool.size / 2 {
            return Err(ApiError::overloaded());
        }
        held.total += amount;
        held.by_tenant.insert(self.tenant, own + amount);
        self.amount += amount;
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if self.amount == 0 {
            return;
        }
        let mut held = self.pool.held.lock();
        held.total -= self.amount;
        if let Some(own) = held
            .by_tenant
            .remove(&self.tenant)
            .filter(|own| *own > self.amount)
        {
            held.by_tenant.insert(self.tenant, own - self.amount);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tenant_takes_half_at_most_and_all_comes_back() {
        let pool = Pool::new(10);
        let [a, b] = [(); 2].map(|()| Some(TenantId::random()));
        let (mut first, mut second, mut other) = (pool.share(a), pool.share(a), pool.share(b));
        first.take(3).unwrap();
        second.take(2).unwrap();
        assert!(second.take(1).is_err());
        other.take(5).unwrap();
        assert!(pool.share(None).take(1).is_err());

        drop(first);
        second.take(3).unwrap();
        drop((second, other));
        let held = pool.held.lock();
        assert_eq!((held.total, held.by_tenant.len()), (0, 0));
    }
}
