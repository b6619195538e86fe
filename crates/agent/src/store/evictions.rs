//! Which cached answers have been withdrawn. An eviction's mark is part of the cache's key, so
//! every replica stops finding the older answers, including one that was still being made.

use std::{collections::HashMap, sync::Arc};

use sea_orm::ConnectionTrait;
use turnout_db::{Db, DbError, TenantCache, TenantId, sql};
use uuid::Uuid;

use crate::{
    AgentError,
    cache::{Key, same_request},
};

/// Past this many evictions of single requests, one for the whole theme replaces them.
const MOST_MARKS: usize = 1_000;
const CACHED_THEMES: u64 = 10_000;
const WHOLE_THEME: &[u8] = &[];

/// By the digest of a request, or under [`WHOLE_THEME`].
type Marks = Arc<HashMap<Vec<u8>, Uuid>>;

pub struct Evictions {
    db: Db,
    marks: TenantCache<Uuid, Marks>,
}

impl Evictions {
    pub fn new(db: &Db) -> Self {
        Self {
            db: db.clone(),
            marks: TenantCache::new(db, CACHED_THEMES),
        }
    }

    /// The marks of the theme and of this request, which is in the form that the cache compares.
    pub async fn latest(
        &self,
        tenant: TenantId,
        theme: Uuid,
        request: &str,
    ) -> Result<[Option<Uuid>; 2], AgentError> {
        let marks = self.marks(tenant, theme).await?;
        if marks.is_empty() {
            return Ok([None; 2]);
        }
        Ok([WHOLE_THEME, &Key::of(&request).to_vec()].map(|request| marks.get(request).copied()))
    }

    pub async fn evict(
        &self,
        tenant: TenantId,
        theme: Uuid,
        text: Option<&str>,
    ) -> Result<(), AgentError> {
        let has_room = self.marks(tenant, theme).await?.len() < MOST_MARKS;
        let request = text
            .filter(|_| has_room)
            .map_or(WHOLE_THEME.to_vec(), |text| {
                Key::of(&same_request(text)).to_vec()
            });
        let tx = self.db.tenant(tenant).await?;
        tx.execute_raw(sql(
            "WITH replaced AS (DELETE FROM cache_evictions WHERE theme_id = $2 AND $3 = ''::bytea AND request <> $3)
             INSERT INTO cache_evictions (tenant_id, theme_id, request, mark) VALUES ($1, $2, $3, $4)
             ON CONFLICT (tenant_id, theme_id, request) DO UPDATE SET mark = $4",
            [tenant.into(), theme.into(), request.into(), Uuid::new_v4().into()],
        ))
        .await?;
        Ok(tx.commit_change().await?)
    }

    pub async fn evict_all(&self, tenant: TenantId) -> Result<(), DbError> {
        let tx = self.db.tenant(tenant).await?;
        tx.execute_raw(sql(
            "INSERT INTO cache_evictions (tenant_id, theme_id, request, mark)
             SELECT tenant_id, id, $1, $2 FROM themes
             ON CONFLICT (tenant_id, theme_id, request) DO UPDATE SET mark = $2",
            [WHOLE_THEME.into(), Uuid::new_v4().into()],
        ))
        .await?;
        tx.commit_change().await
    }

    async fn marks(&self, tenant: TenantId, theme: Uuid) -> Result<Marks, AgentError> {
        let load = async |_| {
            let tx = self.db.tenant(tenant).await?;
            let rows = tx
                .query_all_raw(sql(
                    "SELECT request, mark FROM cache_evictions WHERE theme_id = $1",
                    [theme.into()],
                ))
                .await?;
            let marks: Result<_, _> = rows
                .iter()
                .map(|row| row.try_get_many_by_index::<(Vec<u8>, Uuid)>())
                .collect();
            Ok(Arc::new(marks?))
        };
        self.marks.get(tenant, &theme, load).await
    }
}
