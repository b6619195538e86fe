//! Multi-head self-attention over one sequence.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, GemmResult};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::Softmax;

/// `projected` has a row a token: its query, key and value, each `width` long, as `output`'s rows are.
pub(super) fn attend(
    gemm: &GemmExecutor,
    projected: &[f32],
    width: usize,
    heads: usize,
    output: &mut [f32],
) -> GemmResult {
    let (tokens, head_width) = (output.len() / width, width / heads);
    if tokens == 0 {
        return Ok(());
    }
    let projected = Matrix::from_data([tokens, 3 * width], projected);
    let mut attention = vec![0.0; tokens * tokens];
    let mut mixed = vec![0.0; tokens * head_width];
    for start in (0..width).step_by(head_width) {
        let [queries, keys, values] = [0, width, 2 * width]
            .map(|part| projected.slice((.., part + start..part + start + head_width)));
        gemm.gemm(
            &mut attention,
            GemmInputA::Unpacked(queries),
            GemmInputB::Unpacked(keys.transposed()),
            GemmOptions {
                alpha: (head_width as f32).sqrt().recip(),
                ..GemmOptions::default()
            },
        )?;
        for row in attention.chunks_exact_mut(tokens) {
            Softmax::new_mut(row).dispatch();
        }
        gemm.gemm(
            &mut mixed,
            GemmInputA::Unpacked(Matrix::from_data([tokens, tokens], attention.as_slice())),
            GemmInputB::Unpacked(values),
            GemmOptions::default(),
        )?;
        for (row, part) in output
            .chunks_exact_mut(width)
            .zip(mixed.chunks_exact(head_width))
        {
            row[start..start + head_width].copy_from_slice(part);
        }
    }
    Ok(())
}
