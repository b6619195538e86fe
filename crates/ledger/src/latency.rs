//! Response times as a histogram, whose counts can be added across hours and replicas.

/// With three buckets to a doubling, a percentile is within 13% of the truth.
const BUCKETS_PER_DOUBLING: f64 = 3.0;

pub(crate) fn bucket(microseconds: i64) -> i32 {
    ((microseconds.max(1) as f64).log2() * BUCKETS_PER_DOUBLING).round() as i32
}
