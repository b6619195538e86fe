//! The hourly totals, summed by Postgres into the few rows that a report is made from.

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, DbErr, FromQueryResult};
use turnout_db::TenantId;

use super::{savings::Baselines, span::Span};
use crate::{
    model_sums::{MODEL_SUMS, ModelSums},
    query::Query,
};

const OUTCOME_SUMS: &str = "
    sum(requests)::int8 AS requests,
    sum(embedding_lookups)::int8 AS embedding_lookups, sum(embedding_hits)::int8 AS embedding_hits,
    sum(search_lookups)::int8 AS search_lookups, sum(search_hits)::int8 AS search_hits,
    sum(answer_lookups)::int8 AS answer_lookups, sum(answer_hits)::int8 AS answer_hits";
const TRAFFIC_SUMS: &str = "
    sum(requests)::int8 AS requests, sum(without_llm)::int8 AS without_llm,
    coalesce(sum(requests) FILTER (WHERE status = 'error'), 0)::int8 AS errors,
    sum(served)::int8 AS served, sum(llm_calls)::int8 AS llm_calls, sum(estimated) > 0 AS estimated,
    sum(input_tokens)::int8 AS input_tokens, sum(output_tokens)::int8 AS output_tokens";

pub(super) struct Rows {
    pub traffic: Vec<ThemeRequests>,
    pub outcomes: Vec<Outcome>,
    pub latencies: Vec<LatencyCount>,
    pub models: Vec<ModelCalls>,
    pub baselines: Baselines,
}

#[derive(FromQueryResult)]
pub(super) struct ThemeRequests {
    pub at: DateTime<Utc>,
    pub tenant_id: TenantId,
    pub theme: String,
    pub requests: i64,
    pub without_llm: i64,
    pub errors: i64,
    pub served: i64,
    pub llm_calls: i64,
    pub estimated: bool,
    pub input_tokens: i64,
    pub output_tokens: i64,
}

#[derive(FromQueryResult)]
pub(super) struct Outcome {
    pub at: DateTime<Utc>,
    pub stage: String,
    pub status: String,
    pub requests: i64,
    pub embedding_lookups: i64,
    pub embedding_hits: i64,
    pub search_lookups: i64,
    pub search_hits: i64,
    pub answer_lookups: i64,
    pub answer_hits: i64,
}

#[derive(FromQueryResult)]
pub(super) struct LatencyCount {
    pub at: DateTime<Utc>,
    pub bucket: i32,
    pub requests: i64,
}

#[derive(FromQueryResult)]
pub(super) struct ModelCalls {
    pub at: DateTime<Utc>,
    pub tenant_id: TenantId,
    pub theme: String,
    pub provider: String,
    pub model: String,
    #[sea_orm(nested)]
    pub sums: ModelSums,
}

impl Rows {
    /// Reads all that `db` lets it see, in `themes` if given.
    pub async fn read(
        db: &impl ConnectionTrait,
        themes: Option<Vec<String>>,
        span: &Span,
    ) -> Result<Self, DbErr> {
        let mut scope = Query::default();
        scope.require_some("theme = ANY($)", themes);
        let mut query = scope.clone();
        query.require("hour >= $", span.from);
        query.require("hour < $", span.to);
        let (interval, conditions) = (span.interval.as_str(), query.conditions());
        let summed = |table: &str, keys: &str, sums: &str| {
            query.clone().finish(format!(
                "SELECT date_trunc('{interval}', hour AT TIME ZONE INTERVAL '0') AT TIME ZONE INTERVAL '0' AS at,
                        {keys}, {sums}
                 FROM {table} WHERE {conditions}
                 GROUP BY date_trunc('{interval}', hour AT TIME ZONE INTERVAL '0'), {keys}"
            ))
        };
        let traffic = summed("request_totals", "tenant_id, theme", TRAFFIC_SUMS);
        let outcomes = summed("request_totals", "stage, status", OUTCOME_SUMS);
        let latencies = summed(
            "latency_totals",
            "bucket",
            "sum(requests)::int8 AS requests",
        );
        let models = summed(
            "model_totals",
            "tenant_id, theme, provider, model",
            MODEL_SUMS,
        );
        Ok(Self {
            traffic: ThemeRequests::find_by_statement(traffic).all(db).await?,
            outcomes: Outcome::find_by_statement(outcomes).all(db).await?,
            latencies: LatencyCount::find_by_statement(latencies).all(db).await?,
            models: ModelCalls::find_by_statement(models).all(db).await?,
            baselines: Baselines::observe(db, scope, span.from, span.to).await?,
        })
    }
}
