//! What a usage report holds, and how it is added up from rows.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Serialize, Serializer};
use turnout_db::TenantId;
use utoipa::ToSchema;

use super::{
    Savings, Span,
    rows::{Rows, ThemeRequests},
};
use crate::{Footprint, Latency, latency::Histogram};

#[derive(Debug, Clone, Default, Serialize, ToSchema)]
pub struct Totals {
    pub requests: i64,
    /// Requests that the front door or the cache dealt with. An unanswered one does not count.
    pub without_llm: i64,
    pub errors: i64,
    pub llm_calls: i64,
    pub input_tokens: i64,
    pub output_tokens: i64,
    /// Whether some tokens were estimated, for want of a count from the model server.
    pub tokens_estimated: bool,
    pub savings: Savings,
}

/// How requests ended.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Outcomes {
    /// `none` counts the requests that no stage decided.
    pub by_stage: BTreeMap<String, i64>,
    pub by_status: BTreeMap<String, i64>,
    pub latency: Latency,
    #[serde(skip)]
    times: Histogram,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Usage {
    #[serde(flatten)]
    pub span: Span,
    #[serde(flatten)]
    pub totals: Totals,
    #[serde(flatten)]
    pub outcomes: Outcomes,
    pub caches: Caches,
    /// The busiest first.
    pub models: Vec<ModelUse>,
    /// One point for each interval, oldest first. JSON leaves out those with no request.
    #[serde(serialize_with = "busy_points")]
    pub series: Vec<Point>,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Point {
    /// The start of the interval.
    pub at: DateTime<Utc>,
    #[serde(flatten)]
    pub totals: Totals,
    #[serde(flatten)]
    pub outcomes: Outcomes,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Caches {
    pub embedding: CacheUse,
    pub search: CacheUse,
    pub answer: CacheUse,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct CacheUse {
    pub lookups: i64,
    pub hits: i64,
    /// From 0 to 1. Null with no look-up.
    pub hit_rate: Option<f64>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ModelUse {
    pub provider: String,
    pub model: String,
    #[serde(flatten)]
    pub used: Footprint,
}

fn busy_points<S: Serializer>(series: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(series.iter().filter(|point| point.totals.requests > 0))
}

impl Totals {
    fn add(&mut self, row: &ThemeRequests, baseline: Option<Footprint>) {
        self.requests += row.requests;
        self.without_llm += row.without_llm;
        self.errors += row.errors;
        self.llm_calls += row.llm_calls;
        self.input_tokens += row.input_tokens;
        self.output_tokens += row.output_tokens;
        self.tokens_estimated |= row.estimated;
        self.savings.add_served(row.served, baseline);
        self.savings.add_used(Footprint {
            llm_calls: Some(row.llm_calls as f64),
            input_tokens: Some(row.input_tokens as f64),
            output_tokens: Some(row.output_tokens as f64),
            ..Footprint::ZERO
        });
    }

    /// Calls and tokens are already counted, with their requests.
    fn add_costs(
        &mut self,
        Footprint {
            cost,
            energy_wh,
            carbon_g,
            ..
        }: Footprint,
    ) {
        self.savings.add_used(Footprint {
            cost,
            energy_wh,
            carbon_g,
            ..Footprint::ZERO
        });
    }
}

impl CacheUse {
    fn add(&mut self, lookups: i64, hits: i64) {
        self.lookups += lookups;
        self.hits += hits;
        self.hit_rate = (self.lookups > 0).then(|| self.hits as f64 / self.lookups as f64);
    }
}

impl Rows {
    /// Totals, under the key that each row's interval, tenant and theme give.
    pub fn totals_by<'a, K: Ord>(
        &'a self,
        key: impl Fn(DateTime<Utc>, TenantId, &'a str) -> K,
    ) -> BTreeMap<K, Totals> {
        let mut totals = BTreeMap::<K, Totals>::new();
        for row in &self.traffic {
            let totals = totals
                .entry(key(row.at, row.tenant_id, &row.theme))
                .or_default();
            totals.add(row, self.baselines.of(row.tenant_id, &row.theme));
        }
        for row in &self.models {
            let totals = totals
                .entry(key(row.at, row.tenant_id, &row.theme))
                .or_default();
            totals.add_costs(row.sums.footprint());
        }
        totals
    }

    fn outcomes_by<K: Ord>(&self, key: impl Fn(DateTime<Utc>) -> K) -> BTreeMap<K, Outcomes> {
        let mut all = BTreeMap::<K, Outcomes>::new();
        for row in &self.outcomes {
            let outcomes = all.entry(key(row.at)).or_default();
            *outcomes.by_stage.entry(row.stage.clone()).or_default() += row.requests;
            *outcomes.by_status.entry(row.status.clone()).or_default() += row.requests;
        }
        for row in &self.latencies {
            all.entry(key(row.at))
                .or_default()
                .times
                .add(row.bucket, row.requests);
        }
        all.values_mut()
            .for_each(|outcomes| outcomes.latency = outcomes.times.latency());
        all
    }

    fn caches(&self) -> Caches {
        let mut caches = Caches::default();
        for row in &self.outcomes {
            caches
                .embedding
                .add(row.embedding_lookups, row.embedding_hits);
            caches.search.add(row.search_lookups, row.search_hits);
            caches.answer.add(row.answer_lookups, row.answer_hits);
        }
        caches
    }

    fn model_uses(&self) -> Vec<ModelUse> {
        let mut by_model = BTreeMap::new();
        for row in &self.models {
            let used = by_model
                .entry((&row.provider, &row.model))
                .or_insert(Footprint::ZERO);
            *used = *used + row.sums.footprint();
        }
        let uses = by_model
            .into_iter()
            .map(|((provider, model), used)| ModelUse {
                provider: provider.clone(),
                model: model.clone(),
                used,
            });
        let mut uses: Vec<_> = uses.collect();
        uses.sort_by_key(|model| -model.used.llm_calls.unwrap_or_default() as i64);
        uses
    }

    pub fn usage(&self, span: Span) -> Usage {
        let (mut totals, mut outcomes) = (self.totals_by(|at, _, _| at), self.outcomes_by(|at| at));
        let point = |at| Point {
            at,
            totals: totals.remove(&at).unwrap_or_default(),
            outcomes: outcomes.remove(&at).unwrap_or_default(),
        };
        Usage {
            series: span.starts().map(point).collect(),
            span,
            totals: self.totals_by(|_, _, _| ()).remove(&()).unwrap_or_default(),
            outcomes: self.outcomes_by(|_| ()).remove(&()).unwrap_or_default(),
            caches: self.caches(),
            models: self.model_uses(),
        }
    }
}
