//! Kernel ridge regression: a tool's score is a weighted sum of the request's likeness to every
//! phrase, with the weights that give about 1 to the tool's own examples and 0 to all others.
//!
//! A request that is like no phrase scores near 0 for every tool, which is what lets the stage abstain.

use serde::{Deserialize, Serialize};

use super::matrix::{Matrix, add, dot, scale, to_unit};
use super::terms::{TermIndex, Terms};
use crate::text::Text;

/// How loosely the weights fit the examples.
const RIDGE: f32 = 0.1;
/// The weight of the directions in which the tools differ, and their most in all.
const CONTRAST: f32 = 1.5;
const MOST_CONTRAST: f32 = 225.0;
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
    /// Labels run from 0 to `tools`, which stands for no tool. There is at least one sample.
    pub fn fit(
        samples: &[&Sample],
        labels: &[usize],
        tools: usize,
        words_share: f32,
    ) -> Option<Self> {
        let kernel = Kernel::new(samples, contrasts(samples, labels, tools), words_share);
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

/// The sum of each tool's vectors, a column each, and their numbers.
pub(super) fn sums(samples: &[&Sample], labels: &[usize], tools: usize) -> (Matrix, Vec<f32>) {
    let mut sums = Matrix::zeros(samples[0].vector.len(), tools);
    let mut counts = vec![0.0; tools];
    for (sample, label) in samples
        .iter()
        .zip(labels)
        .filter(|(_, label)| **label < tools)
    {
        add(sums.column_mut(*label), 1.0, &sample.vector);
        counts[*label] += 1.0;
    }
    (sums, counts)
}

/// How each tool's mean vector differs from the mean of all tools, scaled by its weight.
fn contrasts(samples: &[&Sample], labels: &[usize], tools: usize) -> Matrix {
    let (mut means, counts) = sums(samples, labels, tools);
    let present = counts.iter().filter(|count| **count > 0.0).count() as f32;
    let weight = CONTRAST.min(MOST_CONTRAST / present).sqrt();
    let mut centre = vec![0.0; means.rows()];
    let mut filled: Vec<_> = means
        .columns_mut()
        .zip(counts)
        .filter(|(_, count)| *count > 0.0)
        .collect();
    for (mean, count) in &mut filled {
        scale(mean, weight / *count);
        add(&mut centre, present.recip(), mean);
    }
    for (mean, _) in filled {
        add(mean, -1.0, &centre);
    }
    means
}

/// The likeness of any text to each phrase.
///
/// Meanings are compared by a cosine under the metric `I + CCᵀ`, where `C` holds the contrasts: what
/// tells tools apart counts for more than what varies within each.
#[derive(Serialize, Deserialize)]
struct Kernel {
    contrasts: Matrix,
    /// Each phrase's vector, of length 1 under the metric, multiplied by the metric.
    phrases: Matrix,
    terms: TermIndex,
    words_share: f32,
}

impl Kernel {
    fn new(samples: &[&Sample], contrasts: Matrix, words_share: f32) -> Self {
        let vectors = unit_vectors(samples, &contrasts);
        let mut phrases = contrasts.times(&contrasts.dots(&vectors));
        for (phrase, vector) in phrases.columns_mut().zip(vectors.columns()) {
            add(phrase, 1.0, vector);
        }
        let terms: Vec<_> = samples.iter().map(|sample| &sample.terms).collect();
        Self {
            contrasts,
            phrases,
            terms: TermIndex::new(&terms),
            words_share,
        }
    }

    /// A column for each sample, with a row for each phrase.
    fn with_phrases(&self, samples: &[&Sample]) -> Matrix {
        let mut likeness = self.phrases.dots(&unit_vectors(samples, &self.contrasts));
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

/// The samples' vectors, a column each, scaled to length 1 under the metric.
fn unit_vectors(samples: &[&Sample], contrasts: &Matrix) -> Matrix {
    let vectors: Vec<_> = samples
        .iter()
        .map(|sample| sample.vector.as_slice())
        .collect();
    let mut vectors = Matrix::new(contrasts.rows(), vectors.concat());
    let along = contrasts.dots(&vectors);
    for (vector, along) in vectors.columns_mut().zip(along.columns()) {
        scale(vector, to_unit(1.0 + dot(along, along)));
    }
    vectors
}
