//! Finds a model's slips: a request given to one tool, among many like it that went to another.
//!
//! Most wordings are seen once, so a slip cannot show as a disagreement about the same text. Left
//! in, a few in a hundred keep the example stage from ever reaching its precision.

use std::ops::Range;

use faer::{Mat, MatRef};
use turnout_embed::Vector;

/// A label's pull on a text is the mean cosine of this many of its closest members.
const CLOSEST: usize = 3;
/// A weaker pull says nothing.
const LEAST_PULL: f32 = 0.4;
/// How much harder a rival must pull than the text's own label.
const MARGIN: f32 = 0.15;
/// For a label with too few members to speak for itself, and for "no tool", which has no one subject.
const WIDE_MARGIN: f32 = 0.25;
const BENEFIT_OF_THE_DOUBT: f32 = 0.3;

pub(super) struct Neighbours {
    labels: Vec<Option<usize>>,
    /// One row a text.
    vectors: Vec<f32>,
}

/// The highest cosines with one label's members, in falling order.
#[derive(Clone, Copy)]
struct Closest([f32; CLOSEST]);

impl Neighbours {
    /// The label 0 is "no tool".
    pub fn new(labelled: Vec<(Option<usize>, Vector)>) -> Self {
        let (labels, vectors): (Vec<_>, Vec<_>) = labelled.into_iter().unzip();
        Self {
            labels,
            vectors: vectors.concat(),
        }
    }

    /// For each of these texts, whether the others contradict its label.
    pub fn contradict(&self, texts: Range<usize>) -> Vec<bool> {
        let count = self.labels.len();
        let all = MatRef::from_row_major_slice(&self.vectors, count, self.vectors.len() / count);
        let cosines: Mat<f32> = all * all.subrows(texts.start, texts.len()).transpose();
        let judge = |(column, text): (usize, usize)| {
            self.labels[text]
                .is_some_and(|own| self.is_slip(text, own, cosines.col_as_slice(column)))
        };
        texts.enumerate().map(judge).collect()
    }

    fn is_slip(&self, text: usize, own: usize, cosines: &[f32]) -> bool {
        let mut closest = vec![Closest::NONE; own + 1];
        for (other, (label, &cosine)) in self.labels.iter().zip(cosines).enumerate() {
            if let Some(label) = label.filter(|_| other != text) {
                if label >= closest.len() {
                    closest.resize(label + 1, Closest::NONE);
                }
                closest[label].offer(cosine);
            }
        }
        let mine = closest.swap_remove(own);
        let to_beat = if own == 0 || mine.members() < CLOSEST {
            mine.pull().max(BENEFIT_OF_THE_DOUBT) + WIDE_MARGIN
        } else {
            (mine.pull() + MARGIN).max(LEAST_PULL)
        };
        // One neighbour against one is no majority.
        closest
            .iter()
            .any(|rival| rival.members() > 1 && rival.pull() > to_beat)
    }
}

impl Closest {
    const NONE: Self = Self([f32::NEG_INFINITY; CLOSEST]);

    fn offer(&mut self, cosine: f32) {
        if cosine > self.0[CLOSEST - 1] {
            self.0[CLOSEST - 1] = cosine;
            self.0.sort_by(|a, b| b.total_cmp(a));
        }
    }

    fn members(&self) -> usize {
        self.0.iter().filter(|cosine| cosine.is_finite()).count()
    }

    fn pull(&self) -> f32 {
        self.0[..self.members()].iter().sum::<f32>() / self.members().max(1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each text is a label, and a direction in degrees.
    fn slips(texts: &[(usize, f32)]) -> Vec<usize> {
        let unit =
            |degrees: f32| Vector::from([degrees.to_radians().cos(), degrees.to_radians().sin()]);
        let neighbours = Neighbours::new(
            texts
                .iter()
                .map(|&(label, degrees)| (Some(label), unit(degrees)))
                .collect(),
        );
        let verdicts = neighbours.contradict(0..texts.len());
        (0..texts.len()).filter(|&text| verdicts[text]).collect()
    }

    const TWO_TOOLS: [(usize, f32); 8] = [
        (1, 0.),
        (1, 5.),
        (1, 10.),
        (1, 15.),
        (2, 90.),
        (2, 95.),
        (2, 100.),
        (2, 105.),
    ];

    #[test]
    fn a_text_among_another_tool_s_is_a_slip() {
        for label in [0, 2, 3] {
            assert_eq!(slips(&[&TWO_TOOLS[..], &[(label, 7.)]].concat()), [8]);
        }
    }

    #[test]
    fn a_new_subject_or_a_text_between_two_tools_is_not() {
        assert!(slips(&[&TWO_TOOLS[..], &[(3, 200.), (0, 270.), (2, 52.)]].concat()).is_empty());
        assert!(slips(&[(1, 0.), (2, 1.)]).is_empty());
    }
}
