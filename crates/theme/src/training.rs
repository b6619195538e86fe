//! What a theme learns from its examples: the classifier, and the meanings that rank its tools.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};
use std::time::Duration;

use aws_lc_rs::digest::{Context, SHA256};
use serde::{Deserialize, Serialize};
use turnout_embed::{EmbedError, Vector};
use turnout_router::{Classifier, Language, Phrase, Syllabus, ToolExamples, canonical};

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

#[derive(Serialize, Deserialize)]
pub(crate) struct Trained {
    /// `None` if no tool has examples.
    pub classifier: Option<Arc<Classifier>>,
    pub meanings: Meanings,
}

impl Trained {
    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("lists have a known length")
    }

    /// `None` for what another release stored, which is then trained again.
    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

/// All that decides what a theme learns. Versions with equal lessons share one training.
#[derive(Serialize)]
pub(crate) struct Lesson {
    revision: u32,
    model: String,
    language: String,
    precision: f64,
    /// Every tool, in the theme's order.
    tools: Vec<Topic>,
    counterexamples: Vec<String>,
}

#[derive(Serialize)]
struct Topic {
    name: String,
    summary: String,
    /// `None` for an internal tool, which is neither matched nor offered.
    examples: Option<Vec<String>>,
}

impl Topic {
    fn examples(&self) -> impl Iterator<Item = &String> {
        self.examples.iter().flatten()
    }
}

impl Lesson {
    /// `None` if the theme needs no model.
    pub(crate) fn of(snapshot: &Snapshot) -> Option<Self> {
        let document = &snapshot.document;
        let uniform = |phrases: &[String]| phrases.iter().map(|phrase| canonical(phrase)).collect();
        let tools = document.tools.iter().map(|tool| Topic {
            name: tool.name.clone(),
            summary: summary(tool),
            examples: (!tool.internal).then(|| uniform(&tool.examples)),
        });
        let lesson = Self {
            revision: Classifier::REVISION,
            model: snapshot.embedding_model().identity().to_owned(),
            language: document.language.clone(),
            precision: document.precision,
            tools: tools.collect(),
            counterexamples: uniform(&document.counterexamples),
        };
        (lesson.examples().next().is_some() || lesson.tools.len() > FEW_TOOLS).then_some(lesson)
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

    fn train<'a>(&'a self, vectors: &'a HashMap<Digest, Vector>) -> Trained {
        let vector = |phrase: &String| &*vectors[&self.key(phrase)];
        let mut meanings = Meanings::default();
        for tool in &self.tools {
            meanings.push(vector(&tool.summary), tool.examples().map(vector));
        }
        let phrase = |text: &'a String| Phrase {
            text,
            vector: vector(text),
        };
        let offered = self
            .tools
            .iter()
            .enumerate()
            .filter(|(_, tool)| tool.examples.is_some());
        let tools = offered.map(|(position, tool)| ToolExamples {
            position,
            name: &tool.name,
            summary: phrase(&tool.summary),
            examples: tool.examples().map(phrase).collect(),
        });
        let classifier = Classifier::train(&Syllabus {
            language: Language::from_tag(&self.language),
            precision: self.precision,
            tools: tools.collect(),
            counterexamples: self.counterexamples.iter().map(phrase).collect(),
        });
        Trained {
            classifier: classifier.map(Arc::new),
            meanings,
        }
    }

    fn examples(&self) -> impl Iterator<Item = &String> {
        self.tools.iter().flat_map(Topic::examples)
    }

    fn phrases(&self) -> impl Iterator<Item = &String> {
        let summaries = self.tools.iter().map(|tool| &tool.summary);
        self.examples()
            .chain(&self.counterexamples)
            .chain(summaries)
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
