//! The allowed models, and what they share.

use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::model::QueryCache;
use crate::settings::ModelSpec;
use crate::{ENGLISH_MODEL, EmbedError, MULTILINGUAL_MODEL, Model, Settings, Workers};

/// One for the process. Clones share the models, the cache and the threads.
#[derive(Clone, Debug)]
pub struct Embedder {
    models: Arc<[Model]>,
    workers: Workers,
}

impl Embedder {
    /// Reads no model yet.
    pub fn new(settings: &Settings) -> Result<Self, EmbedError> {
        let threads = settings
            .threads
            .or_else(|| std::thread::available_parallelism().ok());
        let workers = Workers::new(threads.unwrap_or(NonZeroUsize::MIN))?;
        let cache = QueryCache::new(settings.cache_bytes);
        let mut models: Vec<Model> = Vec::new();
        for entry in &settings.models {
            let spec = ModelSpec::parse(entry, settings)?;
            if models.iter().any(|model| model.name() == spec.name) {
                return Err(EmbedError::Settings(format!(
                    "`{}` is listed twice",
                    spec.name
                )));
            }
            models.push(Model::new(spec, workers.clone(), cache.clone()));
        }
        if models.is_empty() {
            return Err(EmbedError::Settings("allow at least one model".into()));
        }
        Ok(Self {
            models: models.into(),
            workers,
        })
    }

    /// Every allowed model, in use or not.
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// The allowed model of that name, with or without its `owner/`.
    pub fn model(&self, name: &str) -> Result<&Model, EmbedError> {
        let by_last_part = || {
            let mut models = self.models.iter();
            models.find(|model| model.name().rsplit('/').next() == Some(name))
        };
        let found = self.models.iter().find(|model| model.name() == name);
        found
            .or_else(by_last_part)
            .ok_or_else(|| EmbedError::NotAllowed {
                name: name.to_owned(),
                allowed: self
                    .models
                    .iter()
                    .map(Model::name)
                    .collect::<Vec<_>>()
                    .join(", "),
            })
    }

    /// The model for a theme that names none: the usual one for a language tag such as `fr` or
    /// `en-GB` if it is allowed, else the first that is.
    pub fn default_for(&self, language: &str) -> &Model {
        let primary = language.trim().split(['-', '_']).next().unwrap_or_default();
        let usual = if primary.eq_ignore_ascii_case("en") {
            ENGLISH_MODEL
        } else {
            MULTILINGUAL_MODEL
        };
        self.model(usual).unwrap_or(&self.models[0])
    }

    pub fn workers(&self) -> &Workers {
        &self.workers
    }
}
