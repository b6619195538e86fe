//! The example stage's classifier: which tool a request is most like, and whether that is enough.
//!
//! [`ridge`] gives each tool a score from a request's meaning and words. [`rehearsal`] hides some
//! examples and some whole tools to see how such scores fare on requests that were never taught, and
//! [`threshold`] turns that and the theme's `precision` into the confidence that a match needs.

mod advice;
mod languages;
mod matrix;
mod metric;
mod rehearsal;
mod ridge;
mod syllabus;
mod terms;
#[cfg(test)]
mod tests;
mod threshold;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::reading::Abstention;
use crate::request::Request;
use crate::wording::gist_of;
use crate::{Place, Problem};
use languages::Languages;
use rehearsal::Rehearsal;
use ridge::{Ridge, Sample};
use syllabus::Course;
pub use syllabus::{Phrase, Syllabus, ToolExamples};

/// What a theme's examples teach. It serialises, so that it is trained once.
#[derive(Serialize, Deserialize)]
pub struct Classifier {
    /// The tools that have examples. A label is a position here; one past the end means no tool.
    tools: Vec<String>,
    ridge: Ridge,
    threshold: f32,
    /// The tool of each phrase's gist, or `None` for a counterexample or an example of two tools.
    taught: HashMap<String, Option<usize>>,
    languages: Languages,
    /// Each warning, after its tool's position in the theme.
    advice: Vec<(usize, String)>,
}

pub(crate) struct Score<'a> {
    pub best: &'a str,
    pub confidence: f32,
    /// Whether the best tool may be taken.
    pub sure: Result<(), Abstention>,
    /// The tools that have examples, likeliest first.
    pub ranked: Vec<&'a str>,
}

impl Classifier {
    /// Changes whenever training would give another result, so that stored ones are not reused.
    pub const REVISION: u32 = 3;

    /// `None` if no tool has examples, or the vectors are not numbers. The time grows with the cube
    /// of the number of phrases, and the memory with its square.
    pub fn train(syllabus: &Syllabus<'_>) -> Option<Self> {
        let course = Course::new(syllabus)?;
        let rehearsal = Rehearsal::run(&course)?;
        Some(Self {
            ridge: course.fit(&rehearsal.trusted(&course))?,
            threshold: threshold::for_precision(syllabus.precision, &course, &rehearsal),
            languages: Languages::of(&course),
            advice: advice::on(&course, &rehearsal),
            taught: course.taught(),
            tools: course.tools.iter().map(|tool| tool.name.into()).collect(),
        })
    }

    /// The confidence that a match needs.
    pub fn threshold(&self) -> f32 {
        self.threshold
    }

    /// What the theme's author could do better.
    pub fn warnings(&self) -> impl Iterator<Item = Problem> {
        self.advice.iter().map(|(tool, message)| {
            Problem::warning(Place::new("tools").index(*tool).key("examples"), message)
        })
    }

    /// Whether a vector can come from the model that embedded the examples.
    pub(crate) fn can_score(&self, vector: &[f32]) -> bool {
        vector.len() == self.ridge.dimensions() && vector.iter().all(|part| part.is_finite())
    }

    /// Scores requests whose vectors [`can_score`](Self::can_score) accepts. One batch reads the
    /// examples once.
    pub(crate) fn score(&self, requests: &[(&Request, &[f32])]) -> Vec<Score<'_>> {
        let sample = |(request, vector): &(&Request, &[f32])| Sample::new(&request.text, vector);
        let samples: Vec<_> = requests.iter().map(sample).collect();
        let scores = self.ridge.scores(&samples.iter().collect::<Vec<_>>());
        let judge = |((request, _), scores): (&(&Request, _), _)| self.judge(request, scores);
        requests.iter().zip(scores.columns()).map(judge).collect()
    }

    fn judge(&self, request: &Request, scores: &[f32]) -> Score<'_> {
        let (likeliest, confidence) = ridge::choice(scores);
        let gist = gist_of(&request.text, &request.margins);
        let (best, confidence, sure) = match self.taught.get(gist) {
            Some(Some(tool)) => (*tool, 1.0, Ok(())),
            Some(None) => (likeliest, 0.0, Err(Abstention::Contested)),
            None if confidence < self.threshold => {
                let threshold = self.threshold;
                (likeliest, confidence, Err(Abstention::Unsure { threshold }))
            }
            None if self.languages.is_foreign(&request.text) => {
                (likeliest, confidence, Err(Abstention::OtherLanguage))
            }
            None => (likeliest, confidence, Ok(())),
        };
        let mut others: Vec<_> = (0..self.tools.len()).filter(|tool| *tool != best).collect();
        others.sort_by(|left, right| scores[*right].total_cmp(&scores[*left]));
        let ranked = [best].into_iter().chain(others);
        Score {
            best: &self.tools[best],
            confidence,
            sure,
            ranked: ranked.map(|tool| self.tools[tool].as_str()).collect(),
        }
    }
}
