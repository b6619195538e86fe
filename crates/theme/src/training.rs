//! What a theme learns from its examples: the classifier, and the meanings that rank its tools.

use std::collections::{HashMap, HashSet};
use std::sync::Weak;
use std::time::Duration;

use aws_lc_rs::digest::{Context, SHA256};
use turnout_embed::{EmbedError, Vector};
use turnout_router::canonical;

use crate::relevance::{FEW_TOOLS, Meanings, summary};
use crate::store::learning::Shelf;
use crate::{Snapshot, ThemeError};

const MODEL_POLL: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_secs(30);

pub(crate) type Digest = [u8; 32];

/// How training went, and so what is left to store.
pub(crate) enum Learning {
    /// The theme has no examples and few tools.
    Nothing,
    /// Some version had learned the same lesson.
    Recalled,
    /// The model could not embed the phrases.
    Waiting(EmbedError),
    Fresh(Fresh),
}

pub(crate) struct Fresh {
    pub lesson: Digest,
    pub trained: Vec<u8>,
    /// The vectors that were not stored yet.
    pub embedded: Vec<(Digest, Vector)>,
    pub used: Vec<Digest>,
}

pub(crate) struct Trained {
    pub meanings: Meanings,
}

impl Trained {
    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.meanings).expect("lists have a known length")
    }

    /// `None` for what another release stored, which is then trained again.
    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(Self {
            meanings: postcard::from_bytes(bytes).ok()?,
        })
    }
}

/// All that decides what a theme learns. Versions with equal lessons share one training.
#[derive(serde::Serialize)]
pub(crate) struct Lesson {
    model: String,
    precision: f64,
    /// Every tool in the theme's order, with no examples if it cannot be matched or offered.
    tools: Vec<(String, Vec<String>)>,
    counterexamples: Vec<String>,
    /// One a tool, or none if the tools are too few to need ranking.
    summaries: Vec<String>,
}

impl Lesson {
    /// `None` if the theme needs no model.
    pub(crate) fn of(snapshot: &Snapshot) -> Option<Self> {
        let document = &snapshot.document;
        let uniform = |phrases: &[String]| phrases.iter().map(|phrase| canonical(phrase)).collect();
        let tools = document.tools.iter().map(|tool| {
            (
                tool.name.clone(),
                if tool.internal {
                    Vec::new()
                } else {
                    uniform(&tool.examples)
                },
            )
        });
        let ranked = document
            .tools
            .iter()
            .filter(|_| document.tools.len() > FEW_TOOLS);
        let lesson = Self {
            model: snapshot.embedding_model().identity().to_owned(),
            precision: document.precision,
            tools: tools.collect(),
            counterexamples: uniform(&document.counterexamples),
            summaries: ranked.map(summary).collect(),
        };
        (lesson.has_examples() || !lesson.summaries.is_empty()).then_some(lesson)
    }

    /// Gives the snapshot what is stored for this lesson, and tells whether anything was.
    pub(crate) async fn recall(
        &self,
        snapshot: &Snapshot,
        shelf: &Shelf,
    ) -> Result<bool, ThemeError> {
        if let Some(bytes) = shelf.trained(&self.digest()).await? {
            let decode = move || Trained::from_bytes(&bytes);
            if let Some(trained) = snapshot.workers.urgent(snapshot.tenant.0, decode).await {
                snapshot.adopt(trained);
            }
        }
        Ok(snapshot.is_trained())
    }

    /// Trains the snapshot, reusing all that the shelf has.
    pub(crate) async fn teach(
        self,
        snapshot: &Snapshot,
        shelf: Option<&Shelf>,
    ) -> Result<Learning, ThemeError> {
        let mut vectors = match shelf {
            Some(shelf) if self.recall(snapshot, shelf).await? => return Ok(Learning::Recalled),
            Some(shelf) => shelf.vectors().await?,
            None => HashMap::new(),
        };
        let mut used = HashSet::new();
        let (missing, texts): (Vec<_>, Vec<_>) = self
            .phrases()
            .map(|phrase| (self.key(phrase), phrase))
            .filter(|(key, _)| used.insert(*key) && !vectors.contains_key(key))
            .map(|(key, phrase)| (key, phrase.clone()))
            .unzip();
        let tenant = snapshot.tenant.0;
        let embedded: Vec<_> = match snapshot.embedding_model().passages(tenant, texts).await {
            Ok(new) => missing.into_iter().zip(new).collect(),
            Err(error) => return Ok(Learning::Waiting(error)),
        };
        vectors.extend(embedded.iter().cloned());
        let job = move || {
            let trained = self.train(&vectors);
            let (lesson, used) = (self.digest(), used.into_iter().collect());
            (
                Fresh {
                    lesson,
                    trained: trained.to_bytes(),
                    embedded,
                    used,
                },
                trained,
            )
        };
        let (fresh, trained) = snapshot.workers.background(tenant, job).await;
        snapshot.adopt(trained);
        Ok(Learning::Fresh(fresh))
    }

    fn train(&self, vectors: &HashMap<Digest, Vector>) -> Trained {
        let vector = |phrase: &String| &*vectors[&self.key(phrase)];
        let mut meanings = Meanings::default();
        for (summary, (_, examples)) in self.summaries.iter().zip(&self.tools) {
            meanings.push(vector(summary), examples.iter().map(vector));
        }
        Trained { meanings }
    }

    fn has_examples(&self) -> bool {
        self.tools.iter().any(|(_, examples)| !examples.is_empty())
    }

    fn phrases(&self) -> impl Iterator<Item = &String> {
        let examples = self.tools.iter().flat_map(|(_, examples)| examples);
        examples.chain(&self.counterexamples).chain(&self.summaries)
    }

    /// What a phrase's vector is stored under.
    fn key(&self, phrase: &str) -> Digest {
        sha256(&[self.model.as_bytes(), b"\0", phrase.as_bytes()])
    }

    fn digest(&self) -> Digest {
        sha256(&[&postcard::to_stdvec(self).expect("lists have a known length")])
    }
}

/// Brings the example stage up once the model is there, unless the version has left memory by then.
pub(crate) async fn train_when_possible(snapshot: Weak<Snapshot>, shelf: Shelf) {
    while let Some(snapshot) = snapshot.upgrade() {
        let mut pause = MODEL_POLL;
        if snapshot.embedding_model().available().await.is_ok() {
            if let Err(error) = train_and_keep(&snapshot, &shelf).await {
                tracing::warn!(%error, "a theme's examples could not be learned");
            }
            if snapshot.is_trained() {
                return;
            }
            pause = RETRY_AFTER;
        }
        drop(snapshot);
        tokio::time::sleep(pause).await;
    }
}

async fn train_and_keep(snapshot: &Snapshot, shelf: &Shelf) -> Result<(), ThemeError> {
    let Some(lesson) = Lesson::of(snapshot) else {
        return Ok(());
    };
    let learning = lesson.teach(snapshot, Some(shelf)).await?;
    let tx = shelf.db.tenant(shelf.tenant).await?;
    shelf.keep(&tx, learning).await?;
    Ok(tx.commit().await?)
}

fn sha256(parts: &[&[u8]]) -> Digest {
    let mut context = Context::new(&SHA256);
    parts.iter().for_each(|part| context.update(part));
    context
        .finish()
        .as_ref()
        .try_into()
        .expect("SHA-256 gives 32 bytes")
}
