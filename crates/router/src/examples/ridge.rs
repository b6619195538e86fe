//! Kernel ridge regression: a tool's score is a weighted sum of the request's likeness to every
//! phrase, with the weights that give about 1 to the tool's own examples and 0 to all others.
//!
//! A request that is like no phrase scores near 0 for every tool, which is what lets the stage abstain.

use serde::{Deserialize, Serialize};

use super::matrix::{Matrix, dot, scale, to_unit};
use super::metric::Metric;
use super::terms::{TermIndex, Terms};
use crate::text::Text;

/// How loosely the weights fit the examples.
const RIDGE: f32 = 0.1;
/// How much of the runner-up's score is taken off the best one.
const RIVALRY: f32 = 0.7;
/// Requests scored in one matrix product.
const BATCH: usize = 256;

/// A text as the regression sees it.
pub(super) struct Sample {
    /// Of length 1.
    pub vector: Vec<f32>,
    terms: Terms,
}

impl Sample {
    pub fn new(text: &Text, vector: &[f32]) -> Self {
        let mut unit = vector.to_vec();
        scale(&mut unit, to_unit(dot(vector, vector)));
        Self {
            vector: unit,
            terms: Terms::of(text),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Ridge {
    kernel: Kernel,
    /// A row for each phrase and a column for each label.
    weights: Matrix,
}

impl Ridge {
    /// Labels run from 0 to `tools`, which stands for no tool. The kernel is that of these samples.
    pub fn fit(
        kernel: Kernel,
        samples: &[&Sample],
        labels: &[usize],
        tools: usize,
    ) -> Option<Self> {
        let mut gram = kernel.with_phrases(samples);
        let mut targets = Matrix::zeros(samples.len(), tools + 1);
        for (phrase, label) in labels.iter().enumerate() {
            gram.column_mut(phrase)[phrase] += RIDGE;
            targets.column_mut(*label)[phrase] = 1.0;
        }
        let weights = gram.solve(targets)?;
        Some(Self { kernel, weights })
    }

    pub fn dimensions(&self) -> usize {
        self.kernel.phrases.rows()
    }

    /// A column for each sample, with a score for each label.
    pub fn scores(&self, samples: &[&Sample]) -> Matrix {
        let scores = |batch| {
            self.weights
                .dots(&self.kernel.with_phrases(batch))
                .into_values()
        };
        let labels = self.weights.columns().len();
        Matrix::new(labels, samples.chunks(BATCH).flat_map(scores).collect())
    }
}

/// The best tool of one column of scores, and the confidence in it, from 0 to 1.
pub(super) fn choice(scores: &[f32]) -> (usize, f32) {
    let tools = 0..scores.len() - 1;
    let best = tools.max_by(|a, b| scores[*a].total_cmp(&scores[*b]));
    let best = best.unwrap_or_default();
    let others = scores[..best].iter().chain(&scores[best + 1..]);
    let rival = others.copied().fold(0.0, f32::max);
    (best, (scores[best] - RIVALRY * rival).clamp(0.0, 1.0))
}

/// The likeness of any text to each phrase.
#[derive(Serialize, Deserialize)]
pub(super) struct Kernel {
    metric: Metric,
    /// Each phrase's vector, of length 1 under the metric, multiplied by the metric.
    phrases: Matrix,
    terms: TermIndex,
    words_share: f32,
}

impl Kernel {
    /// There is at least one sample.
    pub fn new(samples: &[&Sample], metric: Metric, words_share: f32) -> Self {
        let terms: Vec<_> = samples.iter().map(|sample| &sample.terms).collect();
        Self {
            phrases: metric.apply(&unit_vectors(samples, &metric)),
            metric,
            terms: TermIndex::new(&terms),
            words_share,
        }
    }

    /// A column for each sample, with a row for each phrase.
    fn with_phrases(&self, samples: &[&Sample]) -> Matrix {
        let mut likeness = self.phrases.dots(&unit_vectors(samples, &self.metric));
        for (column, sample) in likeness.columns_mut().zip(samples) {
            scale(column, 1.0 - self.words_share);
            self.terms
                .add_likeness(&sample.terms, self.words_share, column);
            // Near phrases count far more than distant ones, and unrelated ones for nothing.
            for value in column {
                *value = value.powi(2) * (0.75 + 0.25 * *value);
            }
        }
        likeness
    }
}

fn unit_vectors(samples: &[&Sample], metric: &Metric) -> Matrix {
    let vectors: Vec<_> = samples
        .iter()
        .map(|sample| sample.vector.as_slice())
        .collect();
    metric.unit_vectors(&vectors)
}
