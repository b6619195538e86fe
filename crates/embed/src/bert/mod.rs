//! The BERT encoder's forward pass, on rten's kernels.
//!
//! A batch is its sequences' tokens end to end, one row each, with no padding: only attention needs
//! to know where a sequence stops.

mod attention;
mod dense;
mod weights;

use std::path::Path;

use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Sum, SumSquareSub};
use serde::Deserialize;

use self::attention::attend;
use self::dense::{Dense, Kernels};
use self::weights::{Table, Weights};
use crate::error::Context;
use crate::{EmbedError, Precision};

/// The part of `config.json` that shapes the network.
#[derive(Deserialize)]
pub(crate) struct Config {
    model_type: String,
    hidden_act: String,
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    layer_norm_eps: f32,
    pub max_position_embeddings: usize,
}

pub(crate) struct Bert {
    width: usize,
    heads: usize,
    words: Table,
    /// Each position's embedding, plus that of the first token type.
    positions: Vec<f32>,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

struct Layer {
    query_key_value: Dense,
    attention_output: Dense,
    attention_norm: LayerNorm,
    expand: Dense,
    contract: Dense,
    output_norm: LayerNorm,
}

impl Bert {
    pub fn load(config: &Config, path: &Path, precision: Precision) -> Result<Self, EmbedError> {
        let (width, heads) = (config.hidden_size, config.num_attention_heads);
        if config.model_type != "bert" || config.hidden_act != "gelu" {
            return Err(EmbedError::Failed(format!(
                "only BERT models with GELU are supported, and this is `{}` with `{}`",
                config.model_type, config.hidden_act
            )));
        }
        if width == 0 || !width.is_multiple_of(heads) {
            return Err(EmbedError::Failed(format!(
                "a width of {width} cannot have {heads} heads"
            )));
        }
        let weights = Weights::open(path)?;
        let mut positions = weights.read(
            "embeddings.position_embeddings.weight",
            &[config.max_position_embeddings, width],
        )?;
        let token_types = weights.table("embeddings.token_type_embeddings.weight", width)?;
        let first_type = token_types.rows(&[0])?;
        positions
            .chunks_exact_mut(width)
            .for_each(|row| add(row, &first_type));
        let layers = (0..config.num_hidden_layers)
            .map(|index| Layer::load(&weights, config, index, precision));
        Ok(Self {
            width,
            heads,
            words: weights.table("embeddings.word_embeddings.weight", width)?,
            positions,
            norm: LayerNorm::load(&weights, config, "embeddings")?,
            layers: layers.collect::<Result<_, _>>()?,
        })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The last layer's state for each token of each sequence, row after row.
    pub fn forward(&self, sequences: &[Vec<u32>]) -> Result<Vec<f32>, EmbedError> {
        let mut states = Vec::new();
        for tokens in sequences {
            let mut rows = self.words.rows(tokens)?;
            add(&mut rows, &self.positions);
            states.append(&mut rows);
        }
        self.norm.apply(&mut states);
        self.run_layers(&mut states, sequences)
            .context("running the model")?;
        Ok(states)
    }

    fn run_layers(&self, states: &mut [f32], sequences: &[Vec<u32>]) -> rten_gemm::GemmResult {
        let mut kernels = Kernels::default();
        let (mut wide, mut context, mut update) = (Vec::new(), vec![0.0; states.len()], Vec::new());
        for layer in &self.layers {
            layer
                .query_key_value
                .apply(&mut kernels, states, &mut wide)?;
            let mut start = 0;
            for tokens in sequences {
                let end = start + tokens.len() * self.width;
                let (input, output) = (&wide[3 * start..3 * end], &mut context[start..end]);
                attend(&kernels.float, input, self.width, self.heads, output)?;
                start = end;
            }
            layer
                .attention_output
                .apply(&mut kernels, &context, &mut update)?;
            add(states, &update);
            layer.attention_norm.apply(states);

            layer.expand.apply(&mut kernels, states, &mut wide)?;
            Gelu {}.map_mut(&mut wide);
            layer.contract.apply(&mut kernels, &wide, &mut update)?;
            add(states, &update);
            layer.output_norm.apply(states);
        }
        Ok(())
    }
}

impl Layer {
    fn load(
        weights: &Weights,
        config: &Config,
        index: usize,
        precision: Precision,
    ) -> Result<Self, EmbedError> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let prefix = format!("encoder.layer.{index}");
        // Several parts over one input become one layer, with their outputs side by side.
        let dense = |parts: &[&str], inputs: usize, outputs: usize| {
            let (mut matrix, mut bias) = (Vec::new(), Vec::new());
            for part in parts {
                matrix
                    .extend(weights.read(&format!("{prefix}.{part}.weight"), &[outputs, inputs])?);
                bias.extend(weights.read(&format!("{prefix}.{part}.bias"), &[outputs])?);
            }
            Ok::<_, EmbedError>(Dense::new(&matrix, bias, inputs, precision))
        };
        let projections = [
            "attention.self.query",
            "attention.self.key",
            "attention.self.value",
        ];
        Ok(Self {
            query_key_value: dense(&projections, width, width)?,
            attention_output: dense(&["attention.output.dense"], width, width)?,
            attention_norm: LayerNorm::load(
                weights,
                config,
                &format!("{prefix}.attention.output"),
            )?,
            expand: dense(&["intermediate.dense"], width, inner)?,
            contract: dense(&["output.dense"], inner, width)?,
            output_norm: LayerNorm::load(weights, config, &format!("{prefix}.output"))?,
        })
    }
}

struct LayerNorm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    fn load(weights: &Weights, config: &Config, prefix: &str) -> Result<Self, EmbedError> {
        let read =
            |part| weights.read(&format!("{prefix}.LayerNorm.{part}"), &[config.hidden_size]);
        Ok(Self {
            scale: read("weight")?,
            bias: read("bias")?,
            epsilon: config.layer_norm_eps,
        })
    }

    fn apply(&self, states: &mut [f32]) {
        let width = self.scale.len();
        for row in states.chunks_exact_mut(width) {
            let mean = Sum::new(row).dispatch() / width as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

fn add(target: &mut [f32], values: &[f32]) {
    target
        .iter_mut()
        .zip(values)
        .for_each(|(total, value)| *total += value);
}
