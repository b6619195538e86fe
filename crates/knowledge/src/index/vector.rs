//! Embeddings at one byte a dimension, which takes a quarter of the memory.

use std::ops::Range;

use rten_simd::{Isa, SimdOp};

/// A direction, with the factor that gives it unit length.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vector {
    values: Box<[i8]>,
    scale: f32,
}

/// Many vectors end to end, since a search is bound by how fast they are read from memory.
#[derive(Default)]
pub(super) struct Matrix {
    values: Vec<i8>,
    /// Each vector's place and scale.
    rows: Vec<(Range<usize>, f32)>,
}

impl Vector {
    pub fn new(exact: &[f32]) -> Self {
        let largest = exact
            .iter()
            .fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
        Self::scaled(
            exact
                .iter()
                .map(|value| (value / largest * 127.0).round() as i8)
                .collect(),
        )
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::scaled(bytes.iter().map(|byte| byte.cast_signed()).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.values
            .iter()
            .map(|value| value.cast_unsigned())
            .collect()
    }

    fn scaled(values: Box<[i8]>) -> Self {
        let scale = (dot(&values, &values).max(1) as f32).sqrt().recip();
        Self { values, scale }
    }

    pub fn bytes(&self) -> usize {
        self.values.len()
    }
}

impl Matrix {
    pub fn push(&mut self, vector: Vector) {
        let start = self.values.len();
        self.values.extend(vector.values);
        self.rows.push((start..self.values.len(), vector.scale));
    }

    pub fn get(&self, row: usize) -> Vector {
        let (place, scale) = self.rows[row].clone();
        Vector {
            values: self.values[place].into(),
            scale,
        }
    }

    pub fn cosines(&self, query: &Vector) -> Vec<f32> {
        Cosines {
            matrix: self,
            query,
        }
        .dispatch()
    }
}

struct Cosines<'a> {
    matrix: &'a Matrix,
    query: &'a Vector,
}

/// Compiles the loop once for each instruction set, and runs the widest that the processor has.
impl SimdOp for Cosines<'_> {
    type Output = Vec<f32>;

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) -> Vec<f32> {
        let Self { matrix, query } = self;
        let mut cosines = vec![0.0; matrix.rows.len()];
        for (cosine, (place, scale)) in cosines.iter_mut().zip(&matrix.rows) {
            *cosine =
                dot(&query.values, &matrix.values[place.clone()]) as f32 * scale * query.scale;
        }
        cosines
    }
}

/// A plain loop, which the compiler vectorises.
#[inline(always)]
fn dot(left: &[i8], right: &[i8]) -> i32 {
    left.iter()
        .zip(right)
        .map(|(left, right)| i32::from(*left) * i32::from(*right))
        .sum()
}
