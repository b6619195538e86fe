//! The part of a long list that one page shows.

use actix_web::web::Query;
use serde::Deserialize;

const SIZE: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    /// Keeps the items that hold this text.
    pub q: String,
    from: usize,
}

pub struct Window<T> {
    pub items: Vec<T>,
    pub total: usize,
    /// The query strings of the pages before and after.
    pub previous: Option<String>,
    pub next: Option<String>,
}

impl<T> Window<T> {
    pub fn new(Query(Wanted { q, from }): &Query<Wanted>, all: Vec<T>) -> Self {
        let total = all.len();
        let from = (*from).min(total.saturating_sub(1));
        let query = |from: usize| {
            let mut query = url::form_urlencoded::Serializer::new(String::new());
            query
                .append_pair("q", q)
                .append_pair("from", &from.to_string())
                .finish()
        };
        Self {
            items: all.into_iter().skip(from).take(SIZE).collect(),
            previous: (from > 0).then(|| query(from.saturating_sub(SIZE))),
            next: (from + SIZE < total).then(|| query(from + SIZE)),
            total,
        }
    }
}

impl Wanted {
    pub fn finds<'t>(&self, mut texts: impl Iterator<Item = &'t String>) -> bool {
        let wanted = self.q.trim().to_lowercase();
        wanted.is_empty() || texts.any(|text| text.to_lowercase().contains(&wanted))
    }
}
