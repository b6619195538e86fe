//! One allowed model: its way from the hub into memory, and embedding on the worker threads.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::sync::watch;
use uuid::Uuid;

use crate::error::Context;
use crate::files::ModelFiles;
use crate::settings::ModelSpec;
use crate::{EmbedError, Encoder, Vector, Workers};

/// How long a failure to fetch or load stands before the next use tries again.
const RETRY_AFTER: Duration = Duration::from_secs(30);
/// The text in one background job: enough to share a read of the weights, and soon over.
const BATCH_BYTES: usize = 1_000;

/// Where a model stands, for status pages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum ModelState {
    /// Nothing has asked for it.
    Unused,
    /// The bytes done and expected of the file under way; the weights dwarf the others.
    Downloading {
        done: u64,
        total: u64,
    },
    Loading,
    Ready,
    Missing {
        cause: String,
    },
}

impl fmt::Display for ModelState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unused => f.write_str("not in use"),
            Self::Downloading { done, total } => {
                write!(
                    f,
                    "downloading ({} of {} MB)",
                    done / 1_000_000,
                    total / 1_000_000
                )
            }
            Self::Loading => f.write_str("loading"),
            Self::Ready => f.write_str("ready"),
            Self::Missing { cause } => write!(f, "missing ({cause})"),
        }
    }
}

/// A request's vector.
#[derive(Clone, Debug)]
pub struct Query {
    pub vector: Vector,
    /// The text ran past the model's window, and the vector stands for its start only.
    pub truncated: bool,
    /// The cache answered.
    pub cached: bool,
}

/// Query vectors by tenant, model and text. With the tenant in the key, a hit says nothing about
/// what another tenant's users ask.
#[derive(Clone)]
pub(crate) struct QueryCache(moka::sync::Cache<(Uuid, Arc<str>, String), Query>);

impl QueryCache {
    pub fn new(bytes: u64) -> Self {
        const ENTRY_OVERHEAD: usize = 320;
        let cache = moka::sync::Cache::builder().max_capacity(bytes).weigher(
            |(_, _, text): &(Uuid, Arc<str>, String), query: &Query| {
                let bytes = ENTRY_OVERHEAD + text.len() + size_of_val(&*query.vector);
                u32::try_from(bytes).unwrap_or(u32::MAX)
            },
        );
        Self(cache.build())
    }
}

#[derive(Clone)]
enum Phase {
    Unused,
    Downloading { done: u64, total: u64 },
    Loading,
    Ready(Arc<Encoder>),
    Missing { cause: String, since: Instant },
}

/// A handle on one model. Any use of it starts the download and the loading, if they are needed.
#[derive(Clone)]
pub struct Model(Arc<Shared>);

struct Shared {
    spec: ModelSpec,
    identity: Arc<str>,
    phase: watch::Sender<Phase>,
    workers: Workers,
    cache: QueryCache,
}

impl Model {
    pub(crate) fn new(spec: ModelSpec, workers: Workers, cache: QueryCache) -> Self {
        Self(Arc::new(Shared {
            identity: spec.identity().into(),
            spec,
            phase: watch::Sender::new(Phase::Unused),
            workers,
            cache,
        }))
    }

    pub fn name(&self) -> &str {
        &self.0.spec.name
    }

    /// To store beside vectors: two are comparable only if their identities are equal.
    pub fn identity(&self) -> &str {
        &self.0.identity
    }

    /// Only looks: it starts nothing.
    pub fn state(&self) -> ModelState {
        match self.0.phase.borrow().clone() {
            Phase::Unused => ModelState::Unused,
            Phase::Downloading { done, total } => ModelState::Downloading { done, total },
            Phase::Loading => ModelState::Loading,
            Phase::Ready(_) => ModelState::Ready,
            Phase::Missing { cause, .. } => ModelState::Missing { cause },
        }
    }

    /// Starts fetching and loading the model, unless that is under way or done, or has just failed.
    pub fn prepare(&self) {
        let begins = self.0.phase.send_if_modified(|phase| {
            let due = match phase {
                Phase::Unused => true,
                Phase::Missing { since, .. } => since.elapsed() >= RETRY_AFTER,
                _ => false,
            };
            if due {
                *phase = Phase::Loading;
            }
            due
        });
        if begins {
            // A thread of its own, so that the load outlives the request and the runtime that asked.
            let model = self.clone();
            let thread = std::thread::Builder::new().name("model-load".into());
            if let Err(error) = thread.spawn(move || model.settle(model.load())) {
                self.settle(Err(error).context("starting a thread"));
            }
        }
    }

    /// The loaded model. Waits the moment it takes to read it from disk, but never for a download.
    pub async fn available(&self) -> Result<Arc<Encoder>, EmbedError> {
        self.wait_while(|phase| matches!(phase, Phase::Loading))
            .await
    }

    /// The loaded model, however long its download takes. Fails if it cannot be had.
    pub async fn ready(&self) -> Result<Arc<Encoder>, EmbedError> {
        self.wait_while(|phase| matches!(phase, Phase::Loading | Phase::Downloading { .. }))
            .await
    }

    /// Embeds a request, ahead of background work. Fails at once while the model downloads.
    pub async fn query(&self, tenant: Uuid, text: &str) -> Result<Query, EmbedError> {
        let key = (tenant, self.0.identity.clone(), text.to_owned());
        if let Some(hit) = self.0.cache.0.get(&key) {
            return Ok(Query {
                cached: true,
                ..hit
            });
        }
        let encoder = self.available().await?;
        let text = text.to_owned();
        let job = self
            .0
            .workers
            .urgent(tenant, move || encoder.embed_one(&text));
        let (vector, truncated) = job.await?;
        let query = Query {
            vector,
            truncated,
            cached: false,
        };
        self.0.cache.0.insert(key, query.clone());
        Ok(query)
    }

    /// [`query`](Self::query) for many past requests at once, as background work.
    pub async fn queries(&self, tenant: Uuid, texts: &[&str]) -> Result<Vec<Query>, EmbedError> {
        let key = |text: &str| (tenant, self.0.identity.clone(), text.to_owned());
        let known: Vec<_> = texts
            .iter()
            .map(|text| self.0.cache.0.get(&key(text)))
            .collect();
        let missing = texts
            .iter()
            .zip(&known)
            .filter(|(_, known)| known.is_none());
        let missing = missing.map(|(text, _)| text.to_string()).collect();
        let embed = |encoder: &Encoder, batch: &[String]| {
            let truncated = batch
                .iter()
                .map(|text| encoder.count_tokens(text) > encoder.window());
            Ok(encoder.embed(batch)?.into_iter().zip(truncated).collect())
        };
        let mut fresh = self.in_batches(tenant, missing, embed).await?.into_iter();
        let queries = texts.iter().zip(known).filter_map(|(text, known)| {
            known
                .map(|hit| Query {
                    cached: true,
                    ..hit
                })
                .or_else(|| {
                    let (vector, truncated) = fresh.next()?;
                    let query = Query {
                        vector,
                        truncated,
                        cached: false,
                    };
                    self.0.cache.0.insert(key(text), query.clone());
                    Some(query)
                })
        });
        Ok(queries.collect())
    }

    /// Embeds many texts as background work, cutting each at the window. Fails at once while the
    /// model downloads: await [`ready`](Self::ready) first to wait for it.
    pub async fn passages(
        &self,
        tenant: Uuid,
        texts: Vec<String>,
    ) -> Result<Vec<Vector>, EmbedError> {
        self.in_batches(tenant, texts, Encoder::embed).await
    }

    async fn in_batches<T: Send + 'static>(
        &self,
        tenant: Uuid,
        texts: Vec<String>,
        embed: fn(&Encoder, &[String]) -> Result<Vec<T>, EmbedError>,
    ) -> Result<Vec<T>, EmbedError> {
        let mut vectors = Vec::with_capacity(texts.len());
        if texts.is_empty() {
            return Ok(vectors);
        }
        let encoder = self.available().await?;
        let workers = &self.0.workers;
        let mut batches = batches(texts);
        // Few jobs wait at a time, so that the tenant's other work can come between them.
        let mut running = VecDeque::new();
        loop {
            for batch in batches.by_ref().take(2 * workers.threads() - running.len()) {
                let encoder = encoder.clone();
                running.push_back(workers.background(tenant, move || embed(&encoder, &batch)));
            }
            match running.pop_front() {
                Some(job) => vectors.extend(job.await?),
                None => return Ok(vectors),
            }
        }
    }

    async fn wait_while(&self, busy: fn(&Phase) -> bool) -> Result<Arc<Encoder>, EmbedError> {
        if let Phase::Ready(encoder) = &*self.0.phase.borrow() {
            return Ok(encoder.clone());
        }
        self.prepare();
        let mut phases = self.0.phase.subscribe();
        if let Ok(Phase::Ready(encoder)) = phases.wait_for(|phase| !busy(phase)).await.as_deref() {
            return Ok(encoder.clone());
        }
        Err(EmbedError::NotReady {
            name: self.name().to_owned(),
            state: self.state(),
        })
    }

    fn load(&self) -> Result<Encoder, EmbedError> {
        let phase = self.0.phase.clone();
        let files = ModelFiles::fetch(&self.0.spec, move |done, total| {
            phase.send_replace(Phase::Downloading { done, total });
        })?;
        self.0.phase.send_replace(Phase::Loading);
        Encoder::load(&files, &self.0.spec)
    }

    fn settle(&self, loaded: Result<Encoder, EmbedError>) {
        self.0.phase.send_replace(match loaded {
            Ok(encoder) => {
                tracing::info!(model = self.name(), "embedding model ready");
                Phase::Ready(Arc::new(encoder))
            }
            Err(error) => {
                tracing::warn!(model = self.name(), %error, "embedding model missing; rules still work");
                Phase::Missing { cause: error.to_string(), since: Instant::now() }
            }
        });
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Model").field(&self.identity()).finish()
    }
}

fn batches(texts: Vec<String>) -> impl Iterator<Item = Vec<String>> {
    let mut texts = texts.into_iter();
    std::iter::from_fn(move || {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES
            && let Some(text) = texts.next()
        {
            // Even an empty text costs its opening and closing tokens.
            bytes += text.len() + 8;
            batch.push(text);
        }
        (!batch.is_empty()).then_some(batch)
    })
}
