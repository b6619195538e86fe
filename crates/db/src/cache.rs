//! Values loaded from a tenant's rows, kept until that tenant changes.

use std::{borrow::Borrow, hash::Hash, sync::Arc, time::Duration};

use moka::{Equivalent, policy::EvictionPolicy, sync::Cache};
use parking_lot::RwLock;

use crate::{Db, TenantId};

/// Frees what deleted tenants and themes leave behind.
const IDLE_LIFE: Duration = Duration::from_secs(24 * 3600);

/// A bounded cache whose entries go stale when their tenant's revision moves.
///
/// Values are cloned on each hit, so `V` is usually an `Arc`. Clones share their entries.
#[derive(Clone)]
pub struct TenantCache<K, V> {
    db: Db,
    slots: Cache<(TenantId, K), Arc<Slot<V>>>,
}

struct Slot<V> {
    /// The value, and the revision that was current before it was read.
    loaded: RwLock<Option<(i64, V)>>,
    loading: tokio::sync::Mutex<()>,
}

impl<K, V> TenantCache<K, V>
where
    K: Hash + Eq + Send + Sync + 'static,
    V: Clone + Send + Sync + 'static,
{
    /// Past `capacity` entries, the least recently used go.
    pub fn new(db: &Db, capacity: u64) -> Self {
        let slots = Cache::builder()
            .max_capacity(capacity)
            .eviction_policy(EvictionPolicy::lru())
            .time_to_idle(IDLE_LIFE)
            .build();
        Self {
            db: db.clone(),
            slots,
        }
    }

    /// The fresh value, with no round trip and no allocation if there is one. Otherwise `load`
    /// runs, one at a time for a key, and may reuse the stale value. Errors are not kept.
    pub async fn get<Q, E, F>(
        &self,
        tenant: TenantId,
        key: &Q,
        load: impl FnOnce(Option<V>) -> F,
    ) -> Result<V, E>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
        F: Future<Output = Result<V, E>>,
    {
        let slot = self.slots.get(&Lookup(tenant, key)).unwrap_or_else(|| {
            let empty = || Slot {
                loaded: RwLock::new(None),
                loading: Default::default(),
            };
            self.slots
                .get_with((tenant, key.to_owned()), || Arc::new(empty()))
        });
        if let Some(value) = slot.at(self.db.revision(tenant)) {
            return Ok(value);
        }

        let _turn = slot.loading.lock().await;
        let revision = self.db.revision(tenant);
        if let Some(value) = slot.at(revision) {
            return Ok(value);
        }
        let stale = slot.loaded.read().as_ref().map(|(_, value)| value.clone());
        let was_empty = stale.is_none();
        // Boxed, so that the rare load does not swell the future of every hit.
        let result = Box::pin(load(stale)).await;
        match &result {
            Ok(value) => *slot.loaded.write() = Some((revision, value.clone())),
            // Asking for names that do not exist must not push out those that do.
            Err(_) if was_empty => self.slots.invalidate(&Lookup(tenant, key)),
            Err(_) => {}
        }
        result
    }
}

impl<V: Clone> Slot<V> {
    fn at(&self, revision: i64) -> Option<V> {
        match &*self.loaded.read() {
            Some((loaded_at, value)) if *loaded_at == revision => Some(value.clone()),
            _ => None,
        }
    }
}

/// A borrowed key, which hashes like the owned pair.
#[derive(Hash)]
struct Lookup<'a, Q: ?Sized>(TenantId, &'a Q);

impl<K: Borrow<Q>, Q: Eq + ?Sized> Equivalent<(TenantId, K)> for Lookup<'_, Q> {
    fn equivalent(&self, (tenant, key): &(TenantId, K)) -> bool {
        self.0 == *tenant && self.1 == key.borrow()
    }
}
