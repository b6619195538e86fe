//! Finds many of one theme's newest requests, reading little of the log but those.

use chrono::{DateTime, Utc};
use sea_orm::ConnectionTrait;
use turnout_db::{TenantId, sql};
use uuid::Uuid;

use super::page::FOLLOW_INDEXES;
use crate::{Ledger, LedgerError, period::first_id_at, query::column};

/// A part of a theme's requests.
#[derive(Clone, Copy, Debug)]
pub enum Traffic {
    /// All but the confirmations.
    Routed,
    /// Those that the front door left to a model, and that ended with no error.
    LeftToModel,
}

impl Traffic {
    /// Holds on `request_totals` as on `request_kinds`.
    fn condition(self) -> &'static str {
        match self {
            Self::Routed => "stage IS DISTINCT FROM 'confirmation'",
            Self::LeftToModel => {
                "coalesce(stage, 'none') NOT IN ('rule', 'example', 'confirmation')
                 AND status IN ('answered', 'unanswered', 'needs_confirmation')"
            }
        }
    }
}

impl Ledger {
    /// Up to `count` of those made from `since` on, newest first.
    pub async fn newest_ids(
        &self,
        tenant: TenantId,
        theme: &str,
        traffic: Traffic,
        since: DateTime<Utc>,
        count: usize,
    ) -> Result<Vec<Uuid>, LedgerError> {
        let (tx, condition) = (self.read(tenant).await?, traffic.condition());
        tx.execute_unprepared(FOLLOW_INDEXES).await?;
        let far_enough = format!(
            "SELECT hour FROM (
                 SELECT hour, sum(requests) OVER (ORDER BY hour DESC) AS newer
                 FROM request_totals WHERE theme = $1 AND {condition}) AS hours
             WHERE newer >= {count} ORDER BY hour DESC LIMIT 1"
        );
        let hour = column(&tx, sql(far_enough, [theme.into()])).await?.pop();
        let oldest = first_id_at(hour.map_or(since, |hour| since.max(hour)));
        // Each kind is read forwards: a row comparison starts a scan of its index, and ends none.
        let ids = format!(
            "SELECT request_id FROM request_kinds AS wanted, LATERAL (
                 SELECT request_id FROM requests
                 WHERE kind <= wanted.kind AND (kind, request_id) >= (wanted.kind, $2)
                 ORDER BY kind, request_id OFFSET 0) AS recent
             WHERE theme = $1 AND {condition} ORDER BY request_id DESC LIMIT {count}"
        );
        Ok(column(&tx, sql(ids, [theme.into(), oldest.into()])).await?)
    }
}
