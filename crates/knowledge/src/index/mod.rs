//! The in-memory index of one theme: term lists and vectors over its passages.
//!
//! Adding a document appends, and removing one only marks its passages, so each costs in
//! proportion to that document. The dead passages are swept out once they are a third of all.

mod bar;
mod bm25;
mod rank;
#[cfg(test)]
mod tests;
mod vector;
mod words;

use foldhash::{HashMap, HashMapExt};

pub(crate) use self::rank::rank;
use self::vector::Matrix;
pub(crate) use self::vector::Vector;
pub use self::words::Terms;
use self::words::words;
use crate::Details;

/// A section stops growing at this length, so that a long text with no headings has several.
const SECTION_BYTES: usize = 1200;

/// A document to index.
pub(crate) struct Entry {
    pub id: String,
    pub details: Details,
    pub passages: Vec<Content>,
}

/// One passage of an [`Entry`].
pub(crate) struct Content {
    pub heading: String,
    pub text: String,
    /// The index takes it for its matrix.
    pub vector: Vector,
}

pub(crate) struct Index {
    terms: Terms,
    /// Each word as written, so that most need no stemming.
    spellings: HashMap<Box<str>, Spelling>,
    /// Stems and roots.
    numbers: HashMap<String, u32>,
    /// For each term, the passages that hold it, in order.
    postings: Vec<Vec<Posting>>,
    slots: Vec<Slot>,
    /// A row for each slot.
    vectors: Matrix,
    /// The words in each section: a run of passages under one heading.
    section_lengths: Vec<u32>,
    /// In the order of their passages; none where a document was removed.
    documents: Vec<Option<Box<Entry>>>,
    places: HashMap<String, Place>,
    live: Totals,
    bytes: usize,
}

/// The numbers of a word's terms.
#[derive(Clone, Copy)]
struct Spelling {
    stem: u32,
    root: Option<u32>,
    meaningful: bool,
}

#[derive(Clone, Copy)]
struct Posting {
    slot: u32,
    count: u32,
}

/// What scoring needs to know of a passage.
#[derive(Clone, Copy)]
struct Slot {
    document: u32,
    position: u32,
    section: u32,
    length: u32,
}

struct Place {
    document: usize,
    totals: Totals,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    passages: usize,
    sections: usize,
    words: usize,
}

impl Entry {
    /// The words under which a passage is found.
    fn words<'a>(&'a self, passage: &'a Content) -> impl Iterator<Item = &'a str> {
        let title = self.details.title.as_deref().unwrap_or_default();
        [title, &passage.heading, &passage.text]
            .into_iter()
            .flat_map(words)
    }
}

impl Index {
    pub fn new(language: &str) -> Self {
        Self::with_terms(Terms::new(language))
    }

    fn with_terms(terms: Terms) -> Self {
        Self {
            terms,
            spellings: HashMap::new(),
            numbers: HashMap::new(),
            postings: Vec::new(),
            slots: Vec::new(),
            vectors: Matrix::default(),
            section_lengths: Vec::new(),
            documents: Vec::new(),
            places: HashMap::new(),
            live: Totals::default(),
            bytes: 0,
        }
    }

    /// An estimate of the memory held.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds a document, in place of any with the same id.
    pub fn put(&mut self, mut entry: Entry) {
        self.remove(&entry.id);
        let document = self.documents.len();
        let mut totals = Totals {
            passages: entry.passages.len(),
            ..Totals::default()
        };
        let mut section: Option<(&str, usize)> = None;
        for (position, passage) in (0..).zip(&entry.passages) {
            let held = match section {
                Some((heading, held)) if heading == passage.heading && held < SECTION_BYTES => held,
                _ => {
                    self.section_lengths.push(0);
                    totals.sections += 1;
                    0
                }
            };
            section = Some((&passage.heading, held + passage.text.len()));
            let length = self.post(entry.words(passage));
            let section = self.section_lengths.len() - 1;
            self.section_lengths[section] += length;
            self.slots.push(Slot {
                document: document as u32,
                position,
                section: section as u32,
                length,
            });
            totals.words += length as usize;
            self.bytes += 128 + passage.heading.len() + passage.text.len() + passage.vector.bytes();
        }
        for passage in &mut entry.passages {
            self.vectors.push(std::mem::take(&mut passage.vector));
        }
        self.bytes += 512 + entry.details.bytes();
        self.live.passages += totals.passages;
        self.live.sections += totals.sections;
        self.live.words += totals.words;
        self.places
            .insert(entry.id.clone(), Place { document, totals });
        self.documents.push(Some(Box::new(entry)));
    }

    pub fn remove(&mut self, id: &str) {
        let Some(Place { document, totals }) = self.places.remove(id) else {
            return;
        };
        self.documents[document] = None;
        self.live.passages -= totals.passages;
        self.live.sections -= totals.sections;
        self.live.words -= totals.words;
        if self.live.passages * 3 < self.slots.len() * 2 {
            self.sweep();
        }
    }

    /// Builds the index again from its live documents.
    fn sweep(&mut self) {
        let mut old = std::mem::replace(self, Self::with_terms(self.terms.clone()));
        for (row, slot) in old.slots.iter().enumerate() {
            if let Some(entry) = &mut old.documents[slot.document as usize] {
                entry.passages[slot.position as usize].vector = old.vectors.get(row);
            }
        }
        for entry in old.documents.into_iter().flatten() {
            self.put(*entry);
        }
    }

    /// Lists the next slot under each of these words, and counts them.
    fn post<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> u32 {
        let slot = self.slots.len() as u32;
        let mut length = 0;
        for word in words {
            length += 1;
            let Spelling { stem, root, .. } = self.spelling(word);
            for term in [stem].into_iter().chain(root) {
                let postings = &mut self.postings[term as usize];
                match postings.last_mut() {
                    Some(last) if last.slot == slot => last.count += 1,
                    _ => {
                        postings.push(Posting { slot, count: 1 });
                        self.bytes += size_of::<Posting>() * 3 / 2;
                    }
                }
            }
        }
        length
    }

    fn spelling(&mut self, word: &str) -> Spelling {
        if let Some(spelling) = self.spellings.get(word) {
            return *spelling;
        }
        let term = self.terms.of(word);
        let root = term.root().map(|root| self.number(root));
        let spelling = Spelling {
            stem: self.number(term.stem),
            root,
            meaningful: term.meaningful,
        };
        self.spellings.insert(word.into(), spelling);
        self.bytes += 200 + 2 * word.len();
        spelling
    }

    fn number(&mut self, term: String) -> u32 {
        *self.numbers.entry(term).or_insert_with(|| {
            self.postings.push(Vec::new());
            self.postings.len() as u32 - 1
        })
    }
}
