//! A loaded model: text to tokens, tokens through the network, and their pooling into one vector.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use rten_simd::SimdOp;
use rten_vecmath::SumSquare;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokenizers::{EncodeOptions, Override, Tokenizer};

use crate::bert::{Bert, Config};
use crate::error::Context;
use crate::files::ModelFiles;
use crate::settings::ModelSpec;
use crate::{EmbedError, Pooling};

/// A text's embedding. Its length is 1, unless the operator turned normalising off.
pub type Vector = Arc<[f32]>;

/// A model in memory.
pub struct Encoder {
    tokenizer: Tokenizer,
    bert: Bert,
    window: usize,
    pooling: Pooling,
    normalize: bool,
}

#[derive(Deserialize)]
struct SentenceConfig {
    max_seq_length: usize,
}

impl Encoder {
    pub(crate) fn load(files: &ModelFiles, spec: &ModelSpec) -> Result<Self, EmbedError> {
        let config: Config = read_json(&files.config)?;
        let sentence: SentenceConfig = read_json(&files.sentence_config)?;
        Ok(Self {
            window: sentence.max_seq_length.min(config.max_position_embeddings),
            tokenizer: tokenizers::from_file(&files.tokenizer)
                .context(files.tokenizer.display())?,
            bert: Bert::load(&config, &files.weights, spec.precision)?,
            pooling: spec.pooling,
            normalize: spec.normalize,
        })
    }

    pub fn dimensions(&self) -> usize {
        self.bert.width()
    }

    /// The most tokens that the model reads, as [`count_tokens`](Self::count_tokens) counts them.
    pub fn window(&self) -> usize {
        self.window
    }

    /// The whole text's tokens, with the two that open and close it.
    pub fn count_tokens(&self, text: &str) -> usize {
        // A text that cannot be tokenised fails when it is embedded.
        self.tokenize(text).map_or(0, |tokens| tokens.len())
    }

    /// The text's vector, and whether the text was cut at the window.
    pub(crate) fn embed_one(&self, text: &str) -> Result<(Vector, bool), EmbedError> {
        let mut tokens = self.tokenize(text)?;
        let truncated = self.cut(&mut tokens);
        Ok((self.pool(&self.bert.forward(&[tokens])?), truncated))
    }

    /// A text's vector does not depend on the others of its batch.
    pub(crate) fn embed(&self, texts: &[String]) -> Result<Vec<Vector>, EmbedError> {
        let mut sequences = Vec::with_capacity(texts.len());
        for text in texts {
            let mut tokens = self.tokenize(text)?;
            self.cut(&mut tokens);
            sequences.push(tokens);
        }
        let states = self.bert.forward(&sequences)?;
        let mut rest = states.as_slice();
        let pooled = sequences.iter().map(|tokens| {
            let (own, others) = rest.split_at(tokens.len() * self.dimensions());
            rest = others;
            self.pool(own)
        });
        Ok(pooled.collect())
    }

    fn tokenize(&self, text: &str) -> Result<Vec<u32>, EmbedError> {
        // tokenizer.json would pad and cut every text to 128 tokens.
        let options = EncodeOptions::default()
            .with_padding(Override::Off)
            .with_truncation(Override::Off);
        let encodings = self
            .tokenizer
            .encode(text, &options)
            .wait()
            .context("tokenising")?;
        Ok(encodings
            .iter()
            .flat_map(|encoding| encoding.ids())
            .copied()
            .collect())
    }

    /// Keeps the start and the closing token. Says whether anything went.
    fn cut(&self, tokens: &mut Vec<u32>) -> bool {
        let too_long = tokens.len() > self.window;
        if too_long {
            tokens.drain(self.window.saturating_sub(1)..tokens.len() - 1);
        }
        too_long
    }

    fn pool(&self, states: &[f32]) -> Vector {
        let rows = states.chunks_exact(self.dimensions());
        let count = match self.pooling {
            Pooling::Mean => rows.len(),
            Pooling::Cls => 1,
        };
        let mut sum = vec![0.0; self.dimensions()];
        for row in rows.take(count) {
            sum.iter_mut()
                .zip(row)
                .for_each(|(total, value)| *total += value);
        }
        let divisor = if self.normalize {
            SumSquare::new(&sum).dispatch().sqrt()
        } else {
            count as f32
        };
        sum.iter()
            .map(|total| total / divisor.max(f32::MIN_POSITIVE))
            .collect()
    }
}

impl fmt::Debug for Encoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoder")
            .field("window", &self.window)
            .finish_non_exhaustive()
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, EmbedError> {
    let bytes = std::fs::read(path).context(path.display())?;
    serde_json::from_slice(&bytes).context(path.display())
}
