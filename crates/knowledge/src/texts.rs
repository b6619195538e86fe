//! Short texts that are searched with a theme's documents without being stored: its FAQ.

use std::sync::Arc;

use tokio::sync::Mutex;
use turnout_embed::{Model, Workers};
use uuid::Uuid;

use crate::error::Result;
use crate::index::{Content, Entry, Index, Vector};
use crate::read::read_text;
use crate::split::{Piece, split, split_for};
use crate::{Details, Library};

/// The words in a passage when there is no model to fit it to.
const WORDS: usize = 100;

/// Searched like a document of the default index.
#[derive(Clone, Debug)]
pub struct Text {
    pub id: String,
    pub title: String,
    pub text: String,
}

/// Indexed at its first search. Keep one for as long as its theme's version is live.
pub struct Texts {
    id: Uuid,
    texts: Arc<[Text]>,
    built: Mutex<Option<Built>>,
}

struct Built {
    model: Option<String>,
    index: Arc<Index>,
}

impl Texts {
    pub fn new(texts: Vec<Text>) -> Self {
        Self {
            id: Uuid::new_v4(),
            texts: texts.into(),
            built: Mutex::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    pub(crate) fn id(&self) -> Uuid {
        self.id
    }

    /// With no model, an index of the words alone.
    pub(crate) async fn index(
        &self,
        library: &Library<'_>,
        model: Option<&Model>,
        workers: &Workers,
    ) -> Result<Arc<Index>> {
        let mut built = self.built.lock().await;
        let identity = model.map(Model::identity);
        if let Some(built) = built
            .as_ref()
            .filter(|built| built.model.as_deref() == identity)
        {
            return Ok(Arc::clone(&built.index));
        }
        let mut entries = Vec::new();
        for text in self.texts.iter() {
            let mut passages = Vec::new();
            for piece in pieces(text.clone(), library, model, workers).await? {
                // As queries, whose cache spares the texts that a new version leaves unchanged.
                let vector = match model {
                    Some(model) => {
                        Vector::new(&model.query(library.tenant.0, &piece.input()).await?.vector)
                    }
                    None => Vector::default(),
                };
                passages.push(Content {
                    heading: piece.heading,
                    text: piece.text,
                    vector,
                });
            }
            let details = Details {
                title: Some(text.title.clone()),
                ..Details::default()
            };
            entries.push(Entry {
                id: text.id.clone(),
                details,
                passages,
            });
        }
        let mut index = Index::new(library.language);
        let fill = move || {
            entries.into_iter().for_each(|entry| index.put(entry));
            Arc::new(index)
        };
        let index = workers.urgent(library.tenant.0, fill).await;
        *built = Some(Built {
            model: identity.map(str::to_owned),
            index: Arc::clone(&index),
        });
        Ok(index)
    }
}

async fn pieces(
    text: Text,
    library: &Library<'_>,
    model: Option<&Model>,
    workers: &Workers,
) -> Result<Vec<Piece>> {
    let encoder = match model {
        Some(model) => Some(model.available().await?),
        None => None,
    };
    let cut = move || {
        let (outline, title) = (read_text(&text.text), Some(text.title.as_str()));
        match encoder {
            Some(encoder) => split_for(&encoder, &outline, title),
            None => split(&outline, title, WORDS, &|text| {
                text.split_whitespace().count()
            }),
        }
    };
    Ok(workers.urgent(library.tenant.0, cut).await)
}
