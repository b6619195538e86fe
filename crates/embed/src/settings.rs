//! The operator's choices.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;

use crate::EmbedError;

/// The default for English themes.
pub const ENGLISH_MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// The default for all other themes.
pub const MULTILINGUAL_MODEL: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/// How the tokens' vectors become the text's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    #[default]
    Mean,
    Cls,
}

/// The arithmetic of the model's dense layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    F32,
    #[default]
    Int8,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// The allowed models, each as `owner/name[@revision][:pooling]`.
    pub models: Vec<String>,
    /// Holds each model's files under `owner/name`. When set, nothing is downloaded.
    pub folder: Option<PathBuf>,
    /// For the models that name no pooling of their own.
    pub pooling: Pooling,
    /// Whether vectors are scaled to length 1.
    pub normalize: bool,
    pub precision: Precision,
    /// The most memory that cached query vectors may take.
    pub cache_bytes: u64,
    /// Threads for requests, and as many again for background work. `None`: one a core.
    pub threads: Option<NonZeroUsize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            models: vec![ENGLISH_MODEL.into(), MULTILINGUAL_MODEL.into()],
            folder: None,
            pooling: Pooling::default(),
            normalize: true,
            precision: Precision::default(),
            cache_bytes: 32 << 20,
            threads: None,
        }
    }
}

/// All that decides one model's vectors.
#[derive(Clone, Debug)]
pub(crate) struct ModelSpec {
    pub name: String,
    pub revision: String,
    pub folder: Option<PathBuf>,
    pub pooling: Pooling,
    pub normalize: bool,
    pub precision: Precision,
}

impl ModelSpec {
    pub fn parse(entry: &str, settings: &Settings) -> Result<Self, EmbedError> {
        let entry = entry.trim();
        let (rest, pooling) = match entry.split_once(':') {
            Some((rest, pooling)) => (rest, pooling.parse()?),
            None => (entry, settings.pooling),
        };
        let (name, revision) = rest.split_once('@').unwrap_or((rest, pinned(rest)));
        if name.split('/').any(str::is_empty) || revision.is_empty() {
            return Err(EmbedError::Settings(format!(
                "`{entry}` is not of the form owner/name[@revision][:pooling]"
            )));
        }
        Ok(Self {
            name: name.to_owned(),
            revision: revision.to_owned(),
            folder: settings.folder.as_ref().map(|folder| folder.join(name)),
            pooling,
            normalize: settings.normalize,
            precision: settings.precision,
        })
    }

    pub fn identity(&self) -> String {
        let scale = if self.normalize { "unit" } else { "raw" };
        format!(
            "{}@{}:{}:{}:{scale}",
            self.name, self.revision, self.pooling, self.precision
        )
    }
}

fn pinned(name: &str) -> &'static str {
    match name {
        ENGLISH_MODEL => "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        MULTILINGUAL_MODEL => "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        _ => "main",
    }
}

fn parse_name<'de, T: Deserialize<'de>>(name: &'de str) -> Result<T, EmbedError> {
    T::deserialize(serde::de::value::StrDeserializer::new(name))
        .map_err(|error: serde::de::value::Error| EmbedError::Settings(error.to_string()))
}

impl FromStr for Pooling {
    type Err = EmbedError;

    fn from_str(name: &str) -> Result<Self, EmbedError> {
        parse_name(name)
    }
}

impl FromStr for Precision {
    type Err = EmbedError;

    fn from_str(name: &str) -> Result<Self, EmbedError> {
        parse_name(name)
    }
}

impl fmt::Display for Pooling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mean => "mean",
            Self::Cls => "cls",
        })
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::F32 => "f32",
            Self::Int8 => "int8",
        })
    }
}
