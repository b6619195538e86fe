//! What was used, beside what sending every request to the classifier and an agent would have.

use std::collections::HashMap;

use chrono::{DateTime, Days, Utc};
use sea_orm::{ConnectionTrait, DbErr, FromQueryResult};
use serde::Serialize;
use turnout_db::{TenantId, TenantTx};
use utoipa::ToSchema;

use crate::{
    Entry, Footprint, Step,
    model_sums::{MODEL_SUMS, ModelSums},
    query::Query,
};

/// A theme's baseline rests on at least so many days of its calls.
const OBSERVED: Days = Days::new(30);

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Savings {
    /// All that models used, the classifier and failed requests included.
    pub used: Footprint,
    /// An estimate: each compared request at its theme's mean classifier call and mean agent run.
    pub baseline: Footprint,
    /// The baseline less what was used. It may be negative.
    pub saved: Footprint,
    /// Always true: `baseline` and `saved` are not measurements.
    pub estimated: bool,
    /// The answered requests that the baseline covers.
    pub compared_requests: i64,
    /// Those that it leaves out, since no agent has run in their theme to estimate from.
    pub uncompared_requests: i64,
}

impl Default for Savings {
    fn default() -> Self {
        Self {
            used: Footprint::ZERO,
            baseline: Footprint::ZERO,
            saved: Footprint::ZERO,
            estimated: true,
            compared_requests: 0,
            uncompared_requests: 0,
        }
    }
}

impl Savings {
    pub(super) fn add_used(&mut self, used: Footprint) {
        self.used = self.used + used;
        self.saved = self.baseline - self.used;
    }

    /// Counts answered requests, each of which would have used `baseline`.
    pub(super) fn add_served(&mut self, requests: i64, baseline: Option<Footprint>) {
        match baseline {
            _ if requests == 0 => return,
            Some(each) => {
                let so_far = if self.compared_requests > 0 {
                    self.baseline
                } else {
                    Footprint::ZERO
                };
                self.baseline = so_far + each * requests as f64;
                self.compared_requests += requests;
            }
            None => self.uncompared_requests += requests,
        }
        if self.compared_requests == 0 {
            self.baseline = Footprint::default();
        }
        self.saved = self.baseline - self.used;
    }
}

/// What one request would use with no front door, for each theme in which an agent has run.
pub(super) struct Baselines(HashMap<(TenantId, String), Footprint>);

#[derive(FromQueryResult)]
struct Observed {
    tenant_id: TenantId,
    theme: String,
    classifier: bool,
    #[sea_orm(nested)]
    sums: ModelSums,
}

impl Baselines {
    /// For the themes that `query` selects, over a period.
    pub async fn observe(
        db: &impl ConnectionTrait,
        mut query: Query,
        from: DateTime<Utc>,
        to: DateTime<Utc>,
    ) -> Result<Self, DbErr> {
        query.require("hour >= $", from.min(to - OBSERVED));
        query.require("hour < $", to);
        let runs = format!(
            "SELECT tenant_id, theme, classifier, {MODEL_SUMS} FROM model_totals WHERE {}
             GROUP BY 1, 2, 3 ORDER BY classifier",
            query.conditions()
        );
        let mut baselines = HashMap::new();
        // Agents come first. With no classifier call to go by, the baseline is the lower for it.
        for runs in Observed::find_by_statement(query.finish(runs))
            .all(db)
            .await?
        {
            let (theme, mean) = ((runs.tenant_id, runs.theme), runs.sums.mean_run());
            if !runs.classifier {
                baselines.insert(theme, mean);
            } else if let Some(baseline) = baselines.get_mut(&theme) {
                *baseline = *baseline + mean;
            }
        }
        Ok(Self(baselines))
    }

    pub fn of(&self, tenant: TenantId, theme: &str) -> Option<Footprint> {
        self.0.get(&(tenant, theme.to_owned())).copied()
    }
}

/// One request's savings, against its theme's calls of the last days.
pub(crate) async fn savings_of(tx: &TenantTx, entry: &Entry) -> Result<Savings, DbErr> {
    let mut theme = Query::default();
    theme.require("theme = $", entry.theme.as_str());
    let baselines = Baselines::observe(tx, theme, entry.at, Utc::now()).await?;
    let mut savings = Savings::default();
    savings.add_used(Footprint {
        llm_calls: Some(entry.llm_calls.into()),
        input_tokens: Some(entry.input_tokens as f64),
        output_tokens: Some(entry.output_tokens as f64),
        ..entry.steps().iter().filter_map(Step::footprint).sum()
    });
    savings.add_served(
        entry.is_served().into(),
        baselines.of(tx.tenant(), &entry.theme),
    );
    Ok(savings)
}
