//! Budgets, counted in Postgres so that they hold across replicas. Days and months are UTC's.

use chrono::{DateTime, Datelike, Days, Months, NaiveDate, NaiveTime, Utc};
use tokio::sync::OwnedSemaphorePermit;
use turnout_db::{Db, TenantId};

use super::across_tenants;
use crate::{Limit, Rates, Refusal};

/// Takes the tenant, the day, and the first day of its month.
pub(super) const SPENT: &str = "
    SELECT coalesce(sum(calls) FILTER (WHERE day = $2), 0)::float8 AS calls,
           coalesce(sum(tokens), 0)::float8 AS tokens, coalesce(sum(cost), 0) AS cost
    FROM spending WHERE tenant_id = $1 AND day >= $3";

/// The budgets that one call counts against.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Budget {
    pub calls: Option<f64>,
    pub tokens: Option<f64>,
    pub cost: Option<f64>,
}

/// The right to make one model call. Dropped unsettled, the call counts and its tokens do not.
pub struct ModelPermit {
    pub(super) _turn: Option<OwnedSemaphorePermit>,
    pub(super) counted: Option<Counted>,
}

/// A call that stands in a tenant's spending.
pub(super) struct Counted {
    db: Db,
    tenant: TenantId,
    day: NaiveDate,
    budget: Budget,
}

impl Budget {
    pub async fn claim(self, db: &Db, tenant: TenantId) -> Result<Option<Counted>, Refusal> {
        if self == Self::default() {
            return Ok(None);
        }
        let now = Utc::now();
        let day = now.date_naive();
        let claim = across_tenants::claim(db, tenant, day, self).await?;
        let limit = if claim.granted {
            return Ok(Some(Counted {
                db: db.clone(),
                tenant,
                day,
                budget: self,
            }));
        } else if self.cost.is_some_and(|most| claim.cost >= most) {
            Limit::CostPerMonth
        } else if self.tokens.is_some_and(|most| claim.tokens >= most) {
            Limit::TokensPerMonth
        } else {
            Limit::LlmCallsPerDay
        };
        let wait = renewal(limit, day).and_then(|renewal| (renewal - now).to_std().ok());
        Err(Refusal::Budget {
            limit,
            wait: wait.unwrap_or_default(),
        })
    }
}

/// When a budget is whole again.
pub(super) fn renewal(limit: Limit, today: NaiveDate) -> Option<DateTime<Utc>> {
    let day = match limit {
        Limit::LlmCallsPerDay => today + Days::new(1),
        Limit::TokensPerMonth | Limit::CostPerMonth => today.with_day(1)? + Months::new(1),
        _ => return None,
    };
    Some(day.and_time(NaiveTime::MIN).and_utc())
}

impl ModelPermit {
    /// Counts what the call used.
    pub async fn settle(self, input_tokens: u32, output_tokens: u32, rates: &Rates) {
        let Some(counted) = self.counted else { return };
        let tokens = i64::from(input_tokens) + i64::from(output_tokens);
        let tokens = counted.budget.tokens.map_or(0, |_| tokens);
        let cost = counted
            .budget
            .cost
            .and(rates.cost(input_tokens, output_tokens));
        counted.amend((0, tokens, cost.unwrap_or_default())).await;
    }

    /// Takes back a call that never reached a server.
    pub async fn refund(self) {
        let Some(counted) = self.counted else { return };
        let calls = -i64::from(counted.budget.calls.is_some());
        counted.amend((calls, 0, 0.0)).await;
    }
}

impl Counted {
    async fn amend(self, amounts: (i64, i64, f64)) {
        if amounts == (0, 0, 0.0) {
            return;
        }
        // A task of its own, so that a client who leaves now still pays.
        let amending = tokio::spawn(async move {
            if let Err(error) =
                across_tenants::amend(&self.db, self.tenant, self.day, amounts).await
            {
                tracing::warn!(%error, tenant = %self.tenant, "cannot count a call against its budget");
            }
        });
        let _ = amending.await;
    }
}
