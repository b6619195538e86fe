//! Setting a tenant's limits, and telling how much of each is left.

use std::collections::BTreeMap;

use chrono::{DateTime, Datelike, Utc};
use sea_orm::{ConnectionTrait, DbErr};
use serde::Serialize;
use turnout_db::{TenantId, TenantTx, sql};
use utoipa::ToSchema;

use super::budget::{SPENT, renewal};
use crate::{Ledger, LedgerError, Limit, LimitValues, Limits};

/// A budget counts from the start of its day or month, even if it is set later. Until then calls
/// were not counted, or only those to the operator's provider, so the log's totals stand in.
const CATCH_UP: &str = "
    INSERT INTO spending (tenant_id, day, calls, tokens, cost)
    SELECT tenant_id, (hour AT TIME ZONE 'UTC')::date, sum(calls) * $1, sum(tokens) * $2, sum(cost) * $3
    FROM (SELECT tenant_id, hour, llm_calls, input_tokens + output_tokens, 0 FROM request_totals
          UNION ALL SELECT tenant_id, hour, 0, 0, cost FROM model_totals
    ) AS totals (tenant_id, hour, calls, tokens, cost)
    WHERE hour >= date_trunc('month', now(), 'UTC') GROUP BY 1, 2 ORDER BY 2
    ON CONFLICT (tenant_id, day) DO UPDATE SET calls = greatest(spending.calls, excluded.calls),
        tokens = greatest(spending.tokens, excluded.tokens), cost = greatest(spending.cost, excluded.cost)";
const STORED: &str = "
    SELECT (SELECT count(*) FROM themes)::float8 AS themes,
           coalesce(sum(documents), 0)::float8 AS documents, coalesce(sum(bytes), 0)::float8 AS bytes
    FROM libraries";

/// A tenant's limits, each under its own name, and where it stands against them.
#[derive(Debug, Serialize, ToSchema)]
pub struct Standing {
    #[serde(flatten)]
    #[schema(value_type = Object)]
    pub limits: LimitValues,
    /// For each budget and quota that is set.
    pub usage: BTreeMap<Limit, Allowance>,
    /// The limits that follow the operator's defaults.
    pub defaults: Vec<Limit>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Allowance {
    pub used: f64,
    pub left: f64,
    /// When a budget is whole again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renews_at: Option<DateTime<Utc>>,
    /// A default budget counts only the calls to the operator's provider.
    pub operators_provider_only: bool,
}

impl Limits {
    pub async fn standing(&self, tenant: TenantId) -> Result<Standing, LedgerError> {
        let limits = self.load(tenant).await?;
        let today = Utc::now().date_naive();
        let used = sql(
            format!(
                "SELECT spent.*, stored.* FROM tenants, ({SPENT}) AS spent, ({STORED}) AS stored"
            ),
            [tenant.into(), today.into(), today.with_day(1).into()],
        );
        let used = self.db.tenant(tenant).await?.query_one_raw(used).await?;
        let used = used.ok_or(LedgerError::NotFound("tenant"))?;

        let defaults = Vec::from_iter(
            Limit::ALL
                .into_iter()
                .filter(|limit| !limits.own.0.contains_key(limit)),
        );
        let mut usage = BTreeMap::new();
        for (limit, column) in [
            (Limit::LlmCallsPerDay, "calls"),
            (Limit::TokensPerMonth, "tokens"),
            (Limit::CostPerMonth, "cost"),
            (Limit::Themes, "themes"),
            (Limit::Documents, "documents"),
            (Limit::StorageBytes, "bytes"),
        ] {
            let Some(most) = limits.all.get(limit) else {
                continue;
            };
            let (used, renews_at) = (used.try_get("", column)?, renewal(limit, today));
            let operators_provider_only = renews_at.is_some() && defaults.contains(&limit);
            let left = f64::max(most - used, 0.0);
            usage.insert(
                limit,
                Allowance {
                    used,
                    left,
                    renews_at,
                    operators_provider_only,
                },
            );
        }
        Ok(Standing {
            limits: limits.all.clone(),
            usage,
            defaults,
        })
    }

    /// Sets the limits that are given, and leaves the others.
    pub async fn set(
        &self,
        ledger: &Ledger,
        tenant: TenantId,
        values: &LimitValues,
    ) -> Result<Standing, LedgerError> {
        let tx = ledger.read(tenant).await?;
        let json = serde_json::to_value(values).map_err(|error| DbErr::Json(error.to_string()))?;
        tx.execute_raw(sql(
            "INSERT INTO tenant_limits SELECT id, $1 FROM tenants
             ON CONFLICT (tenant_id) DO UPDATE SET limits = tenant_limits.limits || $1",
            [json.into()],
        ))
        .await?;
        catch_up(&tx, values).await?;
        tx.commit_change().await?;
        self.standing(tenant).await
    }
}

async fn catch_up(tx: &TenantTx, values: &LimitValues) -> Result<(), DbErr> {
    let budgets = [
        Limit::LlmCallsPerDay,
        Limit::TokensPerMonth,
        Limit::CostPerMonth,
    ];
    let is_set = budgets.map(|budget| i32::from(values.get(budget).is_some()).into());
    tx.execute_raw(sql(CATCH_UP, is_set)).await.map(drop)
}
