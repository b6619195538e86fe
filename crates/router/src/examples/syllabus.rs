//! What a classifier is trained from, and the same once read.

use foldhash::{HashMap, HashSet};

use super::metric::{Groups, Metric};
use super::ridge::{Kernel, Ridge, Sample};
use crate::Language;
use crate::text::{Margins, Text};
use crate::wording::gist_of;

/// The weight of shared words against closeness of meaning. The model for other languages tells
/// meanings apart less well than the English one.
const WORDS_IN_ENGLISH: f32 = 0.15;
const WORDS_ELSEWHERE: f32 = 0.28;
/// From this narrowness up, the English model's tools are all about one subject.
const ONE_SUBJECT: f32 = 0.28;

/// A text and its embedding.
#[derive(Clone, Copy, Debug)]
pub struct Phrase<'a> {
    pub text: &'a str,
    pub vector: &'a [f32],
}

#[derive(Clone, Debug)]
pub struct ToolExamples<'a> {
    /// Among the theme's tools.
    pub position: usize,
    pub name: &'a str,
    /// Its name and description. With no examples, it is a counterexample to the other tools.
    pub summary: Phrase<'a>,
    pub examples: Vec<Phrase<'a>>,
}

/// All that a classifier learns from. The vectors come from one model.
#[derive(Clone, Debug)]
pub struct Syllabus<'a> {
    pub language: Language,
    /// The share of right matches to aim for.
    pub precision: f64,
    /// The tools on offer.
    pub tools: Vec<ToolExamples<'a>>,
    pub counterexamples: Vec<Phrase<'a>>,
}

/// One phrase to learn.
pub(super) struct Item<'a> {
    pub label: usize,
    pub text: &'a str,
    /// `None` for a tool's summary, which is not a request.
    pub gist: Option<String>,
    pub sample: Sample,
}

/// A syllabus with its phrases read and labelled, and their repeats dropped.
pub(super) struct Course<'a> {
    pub language: Language,
    /// The tools that have examples, by label.
    pub tools: Vec<&'a ToolExamples<'a>>,
    /// How many different examples each has.
    pub sizes: Vec<usize>,
    pub items: Vec<Item<'a>>,
    /// See [`Groups::narrowness`].
    pub narrowness: f32,
}

impl<'a> Course<'a> {
    pub fn new(syllabus: &'a Syllabus<'a>) -> Option<Self> {
        let (tools, untaught): (Vec<_>, Vec<_>) = syllabus
            .tools
            .iter()
            .partition(|tool| !tool.examples.is_empty());
        let dimensions = tools.first()?.summary.vector.len();
        let mut course = Self {
            language: syllabus.language,
            tools: tools.clone(),
            sizes: Vec::new(),
            items: Vec::new(),
            narrowness: 0.0,
        };
        for (label, tool) in tools.iter().enumerate() {
            let size = course.add_requests(label, &tool.examples);
            course.sizes.push(size);
            course.add_summary(label, tool.summary);
        }
        course.add_requests(course.no_tool(), &syllabus.counterexamples);
        for tool in untaught {
            course.add_summary(course.no_tool(), tool.summary);
        }
        let is_alike = |item: &Item<'_>| item.sample.vector.len() == dimensions;
        if dimensions == 0 || !course.items.iter().all(is_alike) {
            return None;
        }
        course.narrowness = course.groups(0..course.items.len()).narrowness();
        Some(course)
    }

    /// The label of what no tool should take.
    pub fn no_tool(&self) -> usize {
        self.tools.len()
    }

    /// Learns from the items at these positions, of which at least one is a tool's.
    pub fn fit(&self, items: &[usize]) -> Option<Ridge> {
        let (samples, labels): (Vec<_>, Vec<_>) = items
            .iter()
            .map(|item| (&self.items[*item].sample, self.items[*item].label))
            .unzip();
        let is_english = self.language == Language::English;
        let words_share = if is_english {
            WORDS_IN_ENGLISH
        } else {
            WORDS_ELSEWHERE
        };
        // Tools about one subject share their ways of varying, which more phrases than dimensions
        // can show. Damping those measured worse in broad themes, and with the multilingual model.
        let has_enough = self.items.len() > samples[0].vector.len();
        let damped = is_english && has_enough && self.narrowness >= ONE_SUBJECT;
        let metric = Metric::new(&self.groups(items.iter().copied()), damped);
        let kernel = Kernel::new(&samples, metric, words_share);
        Ridge::fit(kernel, &samples, &labels, self.tools.len())
    }

    fn groups(&self, items: impl Iterator<Item = usize>) -> Groups<'_> {
        let items = items.map(|item| &self.items[item]);
        let of_tools = items.filter(|item| item.label != self.no_tool());
        Groups {
            members: of_tools
                .map(|item| (item.sample.vector.as_slice(), item.label))
                .collect(),
            tools: self.tools.len(),
        }
    }

    /// The tool of each gist, if it has exactly one.
    pub fn taught(&self) -> HashMap<String, Option<usize>> {
        let mut taught = HashMap::default();
        for item in &self.items {
            if let Some(gist) = &item.gist {
                taught
                    .entry(gist.clone())
                    .and_modify(|tool| *tool = None)
                    .or_insert((item.label != self.no_tool()).then_some(item.label));
            }
        }
        taught
    }

    /// Returns how many were different.
    fn add_requests(&mut self, label: usize, phrases: &[Phrase<'a>]) -> usize {
        let mut seen = HashSet::default();
        for phrase in phrases {
            let text = Text::new(phrase.text);
            let gist = gist_of(&text, &Margins::of(&text, self.language)).to_owned();
            if seen.insert(gist.clone()) {
                self.items.push(Item {
                    label,
                    text: phrase.text,
                    gist: Some(gist),
                    sample: Sample::new(&text, phrase.vector),
                });
            }
        }
        seen.len()
    }

    fn add_summary(&mut self, label: usize, summary: Phrase<'a>) {
        self.items.push(Item {
            label,
            text: summary.text,
            gist: None,
            sample: Sample::new(&Text::new(summary.text), summary.vector),
        });
    }
}
