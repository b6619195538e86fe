//! A dense matrix that serialises, and the little algebra that the classifier asks of faer.

use std::slice::{ChunksExact, ChunksExactMut};

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::{factor, solve};
use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use serde::{Deserialize, Serialize};

/// Stored column after column. It has at least one row.
#[derive(Serialize, Deserialize)]
pub(super) struct Matrix {
    rows: usize,
    values: Vec<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self::new(rows, vec![0.0; rows * columns])
    }

    pub fn new(rows: usize, values: Vec<f32>) -> Self {
        Self { rows, values }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn into_values(self) -> Vec<f32> {
        self.values
    }

    pub fn columns(&self) -> ChunksExact<'_, f32> {
        self.values.chunks_exact(self.rows)
    }

    pub fn columns_mut(&mut self) -> ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.rows)
    }

    pub fn column(&self, column: usize) -> &[f32] {
        &self.values[column * self.rows..][..self.rows]
    }

    pub fn column_mut(&mut self, column: usize) -> &mut [f32] {
        &mut self.values[column * self.rows..][..self.rows]
    }

    /// The dot product of each of its columns, by row, with each of `other`'s, by column.
    pub fn dots(&self, other: &Self) -> Self {
        Self::product(self.view().transpose(), other.view())
    }

    pub fn times(&self, other: &Self) -> Self {
        Self::product(self.view(), other.view())
    }

    pub fn times_own_transpose(&self) -> Self {
        Self::product(self.view(), self.view().transpose())
    }

    /// Solves `self × x = targets`, in place. `None` unless `self` is positive definite.
    pub fn solve(mut self, mut targets: Self) -> Option<Self> {
        let needs =
            factor::cholesky_in_place_scratch::<f32>(self.rows, Par::Seq, faer::Spec::default());
        let mut scratch = MemBuffer::new(needs);
        let stack = MemStack::new(&mut scratch);
        let (unregularised, tuning) = Default::default();
        factor::cholesky_in_place(self.view_mut(), unregularised, Par::Seq, stack, tuning).ok()?;
        solve::solve_in_place(self.view(), targets.view_mut(), Par::Seq, stack);
        Some(targets)
    }

    fn product(left: MatRef<'_, f32>, right: MatRef<'_, f32>) -> Self {
        let mut product = Self::zeros(left.nrows(), right.ncols());
        matmul(
            product.view_mut(),
            Accum::Replace,
            left,
            right,
            1.0,
            Par::Seq,
        );
        product
    }

    fn view(&self) -> MatRef<'_, f32> {
        MatRef::from_column_major_slice(&self.values, self.rows, self.columns().len())
    }

    fn view_mut(&mut self) -> MatMut<'_, f32> {
        let columns = self.columns().len();
        MatMut::from_column_major_slice_mut(&mut self.values, self.rows, columns)
    }
}

pub(super) fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

pub(super) fn add(total: &mut [f32], scale: f32, part: &[f32]) {
    for (total, part) in total.iter_mut().zip(part) {
        *total += scale * part;
    }
}

pub(super) fn scale(vector: &mut [f32], factor: f32) {
    vector.iter_mut().for_each(|part| *part *= factor);
}

/// What scales a vector to length 1, given its length squared.
pub(super) fn to_unit(square: f32) -> f32 {
    square.sqrt().max(f32::EPSILON).recip()
}
