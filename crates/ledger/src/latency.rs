//! Response times as a histogram, whose counts can be added across hours and replicas.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

/// With three buckets to a doubling, a percentile is within 13% of the truth.
const BUCKETS_PER_DOUBLING: f64 = 3.0;

pub(crate) fn bucket(microseconds: i64) -> i32 {
    ((microseconds.max(1) as f64).log2() * BUCKETS_PER_DOUBLING).round() as i32
}

/// Percentiles of the time from a request's arrival to its reply. Null with no request.
#[derive(Debug, Clone, Copy, Default, Serialize, ToSchema)]
pub struct Latency {
    pub p50_ms: Option<f64>,
    pub p95_ms: Option<f64>,
    pub p99_ms: Option<f64>,
}

/// The number of requests in each bucket.
#[derive(Debug, Default)]
pub(crate) struct Histogram(BTreeMap<i32, i64>);

impl Histogram {
    pub fn add(&mut self, bucket: i32, requests: i64) {
        *self.0.entry(bucket).or_default() += requests;
    }

    pub fn latency(&self) -> Latency {
        Latency {
            p50_ms: self.percentile(50),
            p95_ms: self.percentile(95),
            p99_ms: self.percentile(99),
        }
    }

    fn percentile(&self, percent: i64) -> Option<f64> {
        let (all, mut so_far) = (self.0.values().sum::<i64>(), 0);
        let (&bucket, _) = self.0.iter().find(|&(_, requests)| {
            so_far += requests;
            so_far * 100 >= all * percent
        })?;
        Some((f64::from(bucket) / BUCKETS_PER_DOUBLING).exp2().round() / 1e3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_near_the_truth() {
        let mut histogram = Histogram::default();
        assert_eq!(histogram.latency().p50_ms, None);
        (1..=1_000).for_each(|ms| histogram.add(bucket(ms * 1_000), 1));
        let Latency {
            p50_ms,
            p95_ms,
            p99_ms,
        } = histogram.latency();
        for (found, truth) in [(p50_ms, 500.0), (p95_ms, 950.0), (p99_ms, 990.0)] {
            assert!((found.unwrap() / truth - 1.0).abs() < 0.13, "{found:?}");
        }
    }
}
