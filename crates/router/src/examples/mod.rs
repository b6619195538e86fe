//! The example stage's classifier. None can be trained yet, so the stage always abstains.

pub enum Classifier {}

pub(crate) struct Score<'a> {
    pub best: &'a str,
    pub confidence: f32,
    pub sure: bool,
    pub ranked: Vec<&'a str>,
}

impl Classifier {
    pub(crate) fn score(&self, _text: &str, _vector: &[f32]) -> Option<Score<'_>> {
        match *self {}
    }
}
