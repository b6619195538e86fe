//! A tenant's id, and the transaction that sees that tenant's rows alone.

use std::{fmt, str::FromStr, sync::Arc};

use sea_orm::{
    ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, DeriveValueType, ExecResult,
    QueryResult, Statement,
};
use sea_orm_migration::async_trait::async_trait;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    DbError,
    revisions::{self, Revisions},
    shares::Turn,
    sql,
};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    DeriveValueType,
    utoipa::ToSchema,
)]
pub struct TenantId(pub Uuid);

impl TenantId {
    pub fn random() -> Self {
        Self(Uuid::new_v4())
    }
}

/// Lets the id be part of an entity's primary key.
impl sea_orm::TryFromU64 for TenantId {
    fn try_from_u64(_: u64) -> Result<Self, DbErr> {
        Err(DbErr::ConvertFromU64("TenantId"))
    }
}

impl fmt::Display for TenantId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for TenantId {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// A transaction under row-level security. Dropping it rolls it back.
///
/// It holds one of the pool's connections, so keep none across a call to a model or a tool.
pub struct TenantTx {
    tx: DatabaseTransaction,
    tenant: TenantId,
    revisions: Arc<Revisions>,
    _turn: Turn,
}

impl TenantTx {
    pub(crate) async fn enter(
        tx: DatabaseTransaction,
        role: &str,
        tenant: TenantId,
        revisions: Arc<Revisions>,
        turn: Turn,
    ) -> Result<Self, DbError> {
        // Owners and superusers bypass policies, hence the plain role. Both settings are local.
        tx.execute_raw(sql(
            "SELECT set_config('role', $1, true), set_config('turnout.tenant', $2::text, true)",
            [role.into(), tenant.into()],
        ))
        .await?;
        Ok(Self {
            tx,
            tenant,
            revisions,
            _turn: turn,
        })
    }

    pub fn tenant(&self) -> TenantId {
        self.tenant
    }

    pub async fn commit(self) -> Result<(), DbError> {
        // In a task of its own: sqlx follows a commit that is dropped midway with a rollback.
        let committed = tokio::spawn(self.tx.commit()).await;
        Ok(committed.map_err(|stopped| DbErr::Custom(stopped.to_string()))??)
    }

    /// Commits a change to something that replicas keep in memory. The tenant's cached values are
    /// stale here when this returns, and on other replicas a moment later.
    pub async fn commit_change(self) -> Result<(), DbError> {
        // By the clock, so that no number comes twice when a failover loses the last commits.
        let announce = sql(
            "WITH clock AS (SELECT (extract(epoch FROM clock_timestamp()) * 1e6)::bigint AS micros),
                  moved AS (UPDATE tenants SET revision = greatest(revision + 1, micros) FROM clock
                            WHERE id = $1 RETURNING revision),
                  latest AS (SELECT coalesce((SELECT revision FROM moved), $2) AS revision)
             SELECT revision, pg_notify($3, $1::text || ' ' || revision) FROM latest",
            [self.tenant.into(), revisions::DELETED.into(), revisions::CHANNEL.into()],
        );
        let row = self.tx.query_one_raw(announce).await?;
        let revision = row.ok_or(DbErr::RecordNotUpdated)?.try_get_by_index(0)?;
        let (tenant, revisions) = (self.tenant, self.revisions.clone());
        self.commit().await?;
        revisions.advance(tenant, revision);
        Ok(())
    }
}

#[async_trait]
impl ConnectionTrait for TenantTx {
    fn get_database_backend(&self) -> DbBackend {
        DbBackend::Postgres
    }

    async fn execute_raw(&self, statement: Statement) -> Result<ExecResult, DbErr> {
        self.tx.execute_raw(statement).await
    }

    async fn execute_unprepared(&self, sql: &str) -> Result<ExecResult, DbErr> {
        self.tx.execute_unprepared(sql).await
    }

    async fn query_one_raw(&self, statement: Statement) -> Result<Option<QueryResult>, DbErr> {
        self.tx.query_one_raw(statement).await
    }

    async fn query_all_raw(&self, statement: Statement) -> Result<Vec<QueryResult>, DbErr> {
        self.tx.query_all_raw(statement).await
    }
}
