//! What a batch adds to the hourly totals, summed here so that Postgres sees a few rows only.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use chrono::{DateTime, DurationRound, TimeDelta, Utc};
use serde::Serialize;
use serde_json::{Map, Value};
use turnout_db::TenantId;

use super::copy::storable_json;
use crate::{Call, Entry, latency, model_sums::ModelSums};

/// The maps are ordered, so that replicas lock rows in the same order and cannot deadlock.
#[derive(Default)]
pub(super) struct Totals<'a> {
    kinds: BTreeMap<KindKey, Kind<'a>>,
    requests: BTreeMap<RequestKey<'a>, RequestSums>,
    latencies: BTreeMap<LatencyKey<'a>, LatencySums>,
    models: BTreeMap<ModelKey<'a>, ModelSums>,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct KindKey {
    tenant_id: TenantId,
    kind: i64,
}

#[derive(Serialize, Hash)]
struct Kind<'a> {
    theme: &'a str,
    interface: &'a str,
    decision: &'a str,
    status: &'a str,
    stage: Option<&'a str>,
    agent: Option<&'a str>,
    tool: Option<&'a str>,
    without_llm: bool,
}

#[derive(Serialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ThemeHour<'a> {
    tenant_id: TenantId,
    hour: DateTime<Utc>,
    theme: &'a str,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct RequestKey<'a> {
    #[serde(flatten)]
    of: ThemeHour<'a>,
    stage: &'a str,
    status: &'a str,
}

#[derive(Serialize, Default)]
struct RequestSums {
    requests: i64,
    without_llm: i64,
    served: i64,
    llm_calls: i64,
    input_tokens: i64,
    output_tokens: i64,
    estimated: i64,
    embedding_lookups: i64,
    embedding_hits: i64,
    search_lookups: i64,
    search_hits: i64,
    answer_lookups: i64,
    answer_hits: i64,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct LatencyKey<'a> {
    #[serde(flatten)]
    of: ThemeHour<'a>,
    bucket: i32,
}

#[derive(Serialize, Default)]
struct LatencySums {
    requests: i64,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct ModelKey<'a> {
    #[serde(flatten)]
    of: ThemeHour<'a>,
    classifier: bool,
    provider: &'a str,
    model: &'a str,
}

impl<'a> Totals<'a> {
    /// Counts a request, and returns its kind.
    pub fn add(&mut self, tenant_id: TenantId, entry: &'a Entry) -> i64 {
        let hour = entry
            .at
            .duration_trunc(TimeDelta::hours(1))
            .unwrap_or(entry.at);
        let of = ThemeHour {
            tenant_id,
            hour,
            theme: &entry.theme,
        };
        let stage = entry.stage.as_deref().unwrap_or("none");
        let key = RequestKey {
            of,
            stage,
            status: &entry.status,
        };
        self.requests.entry(key).or_default().add(entry);
        let bucket = latency::bucket(entry.total_us);
        self.latencies
            .entry(LatencyKey { of, bucket })
            .or_default()
            .requests += 1;
        self.add_model_calls(of, entry);
        self.add_kind(tenant_id, entry)
    }

    fn add_model_calls(&mut self, of: ThemeHour<'a>, entry: &'a Entry) {
        let (mut classifier_ran, mut agent_ran) = (false, false);
        for step in entry.steps() {
            let (
                Call::Model {
                    purpose,
                    provider,
                    model,
                    ..
                },
                Some(used),
            ) = (&step.call, step.footprint())
            else {
                continue;
            };
            let classifier = purpose == "classifier";
            let ran = if classifier {
                &mut classifier_ran
            } else {
                &mut agent_ran
            };
            let sums = self
                .models
                .entry(ModelKey {
                    of,
                    classifier,
                    provider,
                    model,
                })
                .or_default();
            sums.add(used, !std::mem::replace(ran, true));
        }
    }

    fn add_kind(&mut self, tenant_id: TenantId, entry: &'a Entry) -> i64 {
        let values = Kind {
            theme: &entry.theme,
            interface: &entry.interface,
            decision: &entry.decision,
            status: &entry.status,
            stage: entry.stage.as_deref(),
            agent: entry.agent.as_deref(),
            tool: entry.tool.as_deref(),
            without_llm: entry.without_llm(),
        };
        // Should another build hash differently, the same values get a second kind, and no harm.
        let kind = BuildHasherDefault::<DefaultHasher>::new()
            .hash_one(&values)
            .cast_signed();
        self.kinds
            .entry(KindKey { tenant_id, kind })
            .or_insert(values);
        kind
    }

    /// Each statement, with the JSON records that are its `$1`.
    pub fn statements(&self) -> impl Iterator<Item = (String, String)> + use<> {
        let statements = [
            insert("request_kinds", &self.kinds, "DO NOTHING"),
            add_up("request_totals", &self.requests),
            add_up("latency_totals", &self.latencies),
            add_up("model_totals", &self.models),
        ];
        statements.into_iter().flatten()
    }
}

impl RequestSums {
    fn add(&mut self, entry: &Entry) {
        self.requests += 1;
        self.without_llm += i64::from(entry.without_llm());
        self.served += i64::from(entry.is_served());
        self.llm_calls += i64::from(entry.llm_calls);
        self.input_tokens += entry.input_tokens;
        self.output_tokens += entry.output_tokens;
        self.estimated += i64::from(entry.tokens_estimated);
        for (hit, lookups, hits) in [
            (
                entry.embedding_cache_hit,
                &mut self.embedding_lookups,
                &mut self.embedding_hits,
            ),
            (
                entry.search_cache_hit,
                &mut self.search_lookups,
                &mut self.search_hits,
            ),
            (
                entry.answer_cache_hit,
                &mut self.answer_lookups,
                &mut self.answer_hits,
            ),
        ] {
            *lookups += i64::from(hit.is_some());
            *hits += i64::from(hit == Some(true));
        }
    }
}

/// An insert that adds each of the sums to the row that has the same key, if there is one.
fn add_up(
    table: &str,
    rows: &BTreeMap<impl Serialize, impl Serialize>,
) -> Option<(String, String)> {
    let sums = columns(rows.values().next()?);
    let additions = sums
        .keys()
        .map(|sum| format!("{sum} = {table}.{sum} + excluded.{sum}"));
    let additions = additions.collect::<Vec<_>>().join(", ");
    insert(
        table,
        rows,
        &format!("ON CONSTRAINT {table}_pkey DO UPDATE SET {additions}"),
    )
}

fn insert(
    table: &str,
    rows: &BTreeMap<impl Serialize, impl Serialize>,
    on_conflict: &str,
) -> Option<(String, String)> {
    let record = |(key, rest)| Map::from_iter(columns(key).into_iter().chain(columns(rest)));
    let records: Vec<_> = rows.iter().map(record).collect();
    let statement = format!(
        "INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $1::json)
         ON CONFLICT {on_conflict}"
    );
    (!records.is_empty()).then(|| (statement, storable_json(&records)))
}

fn columns(fields: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(fields) {
        Ok(Value::Object(columns)) => columns,
        _ => Map::new(),
    }
}
