//! What is kept of people's words, and for how long.

mod across_tenants;

use std::time::Duration;

use sea_orm::{ConnectionTrait, DbErr, FromQueryResult};
use serde::{Deserialize, Serialize};
use tokio::time::sleep;
use turnout_auth::check_user;
use turnout_db::{Db, TenantId, TenantTx, sql};
use utoipa::ToSchema;

use crate::{Ledger, LedgerError, write::WRITTEN_ELSEWHERE};

const SWEEP_EVERY: Duration = Duration::from_secs(3600);
/// The tables that hold something of an end user's, and the column that names them.
const PERSONAL: &[(&str, &str)] = &[
    ("requests", "user"),
    ("conversation_turns", "end_user"),
    ("writes", "end_user"),
];

/// What the log keeps of one tenant's requests.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema, FromQueryResult)]
pub struct LogPolicy {
    /// Off, new rows hold no text, arguments, answer or error message.
    pub log_text: bool,
    pub retention_days: i32,
}

/// What is left out stays as it is.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LogPolicyChange {
    pub log_text: Option<bool>,
    /// At most the operator's.
    pub retention_days: Option<i32>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Erased {
    /// How many rows were deleted, in the log and elsewhere.
    pub deleted: u64,
}

impl Ledger {
    pub async fn policy(&self, tenant: TenantId) -> Result<LogPolicy, LedgerError> {
        Ok(self.policy_in(&self.db.tenant(tenant).await?).await?)
    }

    /// The most that the operator lets a tenant keep.
    pub fn widest_policy(&self) -> LogPolicy {
        LogPolicy {
            log_text: self.settings.log_text,
            retention_days: self.settings.retention_days.into(),
        }
    }

    pub async fn change_policy(
        &self,
        tenant: TenantId,
        change: LogPolicyChange,
    ) -> Result<LogPolicy, LedgerError> {
        let LogPolicy {
            log_text,
            retention_days,
        } = self.widest_policy();
        if change
            .retention_days
            .is_some_and(|days| !(1..=retention_days).contains(&days))
        {
            return Err(LedgerError::Invalid(format!(
                "`retention_days` must be from 1 to {retention_days}, the operator's limit"
            )));
        }
        if change.log_text == Some(true) && !log_text {
            return Err(LedgerError::Invalid(
                "the operator has turned `log_text` off for every tenant".into(),
            ));
        }
        // Flushes, so that each request so far is written under the policy of its time.
        let tx = self.read(tenant).await?;
        tx.execute_raw(sql(
            "INSERT INTO log_settings AS old SELECT id, $1, $2 FROM tenants ON CONFLICT (tenant_id) DO UPDATE
             SET log_text = coalesce($1, old.log_text), retention_days = coalesce($2, old.retention_days)",
            [change.log_text.into(), change.retention_days.into()],
        ))
        .await?;
        let policy = self.policy_in(&tx).await?;
        tx.commit().await?;
        Ok(policy)
    }

    /// Deletes all that is stored about one end user. Totals stay: they name nobody.
    pub async fn erase_user(&self, tenant: TenantId, user: &str) -> Result<Erased, LedgerError> {
        check_user(user)?;
        sleep(WRITTEN_ELSEWHERE).await;
        let tx = self.read(tenant).await?;
        let mut deleted = 0;
        for (table, column) in PERSONAL {
            let delete = sql(
                format!(r#"DELETE FROM {table} WHERE "{column}" = $1"#),
                [user.into()],
            );
            deleted += tx.execute_raw(delete).await?.rows_affected();
        }
        // The suggestions that quoted them went with their requests, but others still count them.
        tx.execute_unprepared("UPDATE surveys SET basis = NULL")
            .await?;
        tx.commit().await?;
        Ok(Erased { deleted })
    }

    async fn policy_in(&self, tx: &TenantTx) -> Result<LogPolicy, DbErr> {
        let widest = self.widest_policy();
        let own = sql(
            "SELECT $1 AND log_text IS NOT FALSE AS log_text, least(retention_days, $2) AS retention_days
             FROM log_settings",
            [widest.log_text.into(), widest.retention_days.into()],
        );
        Ok(LogPolicy::find_by_statement(own)
            .one(tx)
            .await?
            .unwrap_or(widest))
    }
}

/// Deletes what has expired, from now until it is cancelled.
pub(crate) async fn sweep(db: Db, longest_days: u16) {
    loop {
        if let Err(error) = across_tenants::delete_expired(&db, longest_days).await {
            tracing::warn!(%error, "cannot delete expired requests");
        }
        sleep(SWEEP_EVERY).await;
    }
}
