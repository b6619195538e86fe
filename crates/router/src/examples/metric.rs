//! How meanings are compared: by a cosine in which what tells a theme's tools apart counts for more
//! than what varies within each.

use serde::{Deserialize, Serialize};

use super::matrix::{Matrix, add, dot, scale, to_unit};

/// The weight of the directions in which the tools differ, and their most in all.
const CONTRAST: f32 = 1.5;
const MOST_CONTRAST: f32 = 225.0;
/// The weight of the spread within tools, against that of the plain cosine.
const DAMPING: f32 = 0.3;

/// Vectors of length 1, with their tools. There is at least one.
pub(super) struct Groups<'a> {
    pub members: Vec<(&'a [f32], usize)>,
    pub tools: usize,
}

impl Groups<'_> {
    /// The mean cosine between the tools' directions: high when all are about one subject.
    pub fn narrowness(&self) -> f32 {
        let means = self.means();
        let mut centre = vec![0.0; means.rows()];
        for mean in means.columns() {
            add(
                &mut centre,
                to_unit(dot(mean, mean)) / self.tools as f32,
                mean,
            );
        }
        dot(&centre, &centre)
    }

    /// A column for each tool, of zeros if it has no member.
    fn means(&self) -> Matrix {
        let mut means = Matrix::zeros(self.members[0].0.len(), self.tools);
        let mut counts = vec![0.0_f32; self.tools];
        for (vector, tool) in &self.members {
            add(means.column_mut(*tool), 1.0, vector);
            counts[*tool] += 1.0;
        }
        for (mean, count) in means.columns_mut().zip(counts) {
            scale(mean, count.max(1.0).recip());
        }
        means
    }

    /// How each tool's mean differs from the mean of all tools, scaled by its weight.
    fn contrasts(&self) -> Matrix {
        let mut contrasts = self.means();
        let mut centre = vec![0.0; contrasts.rows()];
        let mut present: Vec<_> = contrasts
            .columns_mut()
            .filter(|mean| dot(mean, mean) > 0.0)
            .collect();
        let count = present.len() as f32;
        for mean in &mut present {
            scale(mean, CONTRAST.min(MOST_CONTRAST / count).sqrt());
            add(&mut centre, count.recip(), mean);
        }
        for mean in present {
            add(mean, -1.0, &centre);
        }
        contrasts
    }

    /// The inverse of the identity plus the covariance within tools.
    fn damping(&self) -> Option<Matrix> {
        let means = self.means();
        let dimensions = means.rows();
        let mut spread = Matrix::zeros(dimensions, self.members.len());
        for (deviation, (vector, tool)) in spread.columns_mut().zip(&self.members) {
            deviation.copy_from_slice(vector);
            add(deviation, -1.0, means.column(*tool));
        }
        let total: f32 = spread
            .columns()
            .map(|deviation| dot(deviation, deviation))
            .sum();
        let mut covariance = spread.times_own_transpose();
        let mut identity = Matrix::zeros(dimensions, dimensions);
        for (axis, column) in covariance.columns_mut().enumerate() {
            scale(
                column,
                DAMPING * dimensions as f32 / total.max(f32::EPSILON),
            );
            column[axis] += 1.0;
            identity.column_mut(axis)[axis] = 1.0;
        }
        covariance.solve(identity)
    }
}

/// The matrix `D + CCᵀ`, where `D` is the damping or the identity, and `C` holds the contrasts.
#[derive(Serialize, Deserialize)]
pub(super) struct Metric {
    damping: Option<Matrix>,
    contrasts: Matrix,
}

impl Metric {
    /// With `damped`, the directions in which each tool's own examples vary count for less.
    pub fn new(groups: &Groups<'_>, damped: bool) -> Self {
        let damping = damped.then(|| groups.damping()).flatten();
        let contrasts = match &damping {
            Some(damping) => damping.times(&groups.contrasts()),
            None => groups.contrasts(),
        };
        Self { damping, contrasts }
    }

    /// The matrix times each column.
    pub fn apply(&self, vectors: &Matrix) -> Matrix {
        let mut product = self.contrasts.times(&self.contrasts.dots(vectors));
        let damped = self.damping.as_ref().map(|damping| damping.times(vectors));
        let rest = damped.as_ref().unwrap_or(vectors);
        for (total, part) in product.columns_mut().zip(rest.columns()) {
            add(total, 1.0, part);
        }
        product
    }

    /// The vectors as columns, each of length 1 under the metric.
    pub fn unit_vectors(&self, vectors: &[&[f32]]) -> Matrix {
        let mut vectors = Matrix::new(self.contrasts.rows(), vectors.concat());
        let applied = self.apply(&vectors);
        for (vector, applied) in vectors.columns_mut().zip(applied.columns()) {
            let square = dot(vector, applied);
            scale(vector, to_unit(square));
        }
        vectors
    }
}
