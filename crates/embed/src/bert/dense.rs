//! A fully connected layer, with its weights packed once for the processor's kernel.

use rten_gemm::{
    BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, GemmResult, PackedBMatrix,
};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::{ExtendInit, MinMax, Quantize};

use crate::Precision;

/// The kernels and scratch space of one forward pass.
#[derive(Default)]
pub(super) struct Kernels {
    pub float: GemmExecutor,
    integer: GemmExecutor<u8, i8, i32>,
    quantized: Vec<u8>,
    /// For each row of `quantized`, the size of a step and the step that means zero.
    ranges: Vec<(f32, u8)>,
    products: Vec<i32>,
}

pub(super) struct Dense {
    inputs: usize,
    weights: Packed,
    bias: Vec<f32>,
}

enum Packed {
    F32(PackedBMatrix<f32>),
    Int8 {
        matrix: PackedBMatrix<i8>,
        /// For each output, the size of a step and the sum of its quantised weights.
        steps: Vec<f32>,
        sums: Vec<f32>,
    },
}

impl Dense {
    /// `weights` has a row of `inputs` values for each output.
    pub fn new(weights: &[f32], bias: Vec<f32>, inputs: usize, precision: Precision) -> Self {
        let kernels = Kernels::default();
        let shape = [bias.len(), inputs];
        let weights = match precision {
            Precision::F32 => Packed::F32(
                kernels
                    .float
                    .prepack_b(Matrix::from_data(shape, weights).transposed()),
            ),
            Precision::Int8 => {
                // Without VNNI, x86 adds pairs of products in 16 bits, which 7-bit weights keep safe.
                let limit = if kernels.integer.may_saturate() {
                    63.0
                } else {
                    127.0
                };
                let (mut levels, mut steps, mut sums) = (Vec::new(), Vec::new(), Vec::new());
                for row in weights.chunks_exact(inputs) {
                    let (low, high) = MinMax::new(row).dispatch();
                    let step = (high.max(-low) / limit).max(f32::MIN_POSITIVE);
                    let start = levels.len();
                    levels.extend(row.iter().map(|w| (w / step + 0.5f32.copysign(*w)) as i8));
                    sums.push(levels[start..].iter().map(|&w| i32::from(w)).sum::<i32>() as f32);
                    steps.push(step);
                }
                let matrix = Matrix::from_data(shape, levels.as_slice());
                Packed::Int8 {
                    matrix: kernels.integer.prepack_b(matrix.transposed()),
                    steps,
                    sums,
                }
            }
        };
        Self {
            inputs,
            weights,
            bias,
        }
    }

    pub fn apply(&self, kernels: &mut Kernels, input: &[f32], output: &mut Vec<f32>) -> GemmResult {
        let (rows, outputs) = (input.len() / self.inputs, self.bias.len());
        output.resize(rows * outputs, 0.0);
        match &self.weights {
            Packed::F32(matrix) => kernels.float.gemm(
                output,
                GemmInputA::Unpacked(Matrix::from_data([rows, self.inputs], input)),
                GemmInputB::Packed(matrix),
                GemmOptions {
                    bias: Some(BiasVector::Row(&self.bias)),
                    ..GemmOptions::default()
                },
            ),
            Packed::Int8 {
                matrix,
                steps,
                sums,
            } => {
                kernels.quantize(input, self.inputs);
                kernels.products.resize(output.len(), 0);
                let quantized =
                    Matrix::from_data([rows, self.inputs], kernels.quantized.as_slice());
                kernels.integer.gemm(
                    &mut kernels.products,
                    GemmInputA::Unpacked(quantized),
                    GemmInputB::Packed(matrix),
                    GemmOptions::default(),
                )?;
                let products = kernels.products.chunks_exact(outputs).zip(&kernels.ranges);
                for (row, (products, &(step, zero))) in
                    output.chunks_exact_mut(outputs).zip(products)
                {
                    let columns = products.iter().zip(sums).zip(steps).zip(&self.bias);
                    for (out, (((&product, sum), weight_step), bias)) in row.iter_mut().zip(columns)
                    {
                        *out =
                            (product as f32 - f32::from(zero) * sum) * (step * weight_step) + bias;
                    }
                }
                Ok(())
            }
        }
    }
}

impl Kernels {
    /// Gives each token its own range: one token's outliers then cost the others nothing, and a text's
    /// vector does not depend on its batch.
    fn quantize(&mut self, input: &[f32], width: usize) {
        self.ranges.clear();
        self.quantized.clear();
        self.quantized.reserve(input.len());
        for row in input.chunks_exact(width) {
            let (low, high) = MinMax::new(row).dispatch();
            let (low, high) = (low.min(0.0), high.max(0.0));
            let step = ((high - low) / 255.0).max(f32::MIN_POSITIVE);
            let zero = (-low / step).round() as u8;
            self.ranges.push((step, zero));
            self.quantized.extend_init(|free| {
                Quantize::new(row, &mut free[..width], step.recip(), zero).dispatch()
            });
        }
    }
}
