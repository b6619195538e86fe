//! Scores a theme's front door on labelled requests.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::Utc;
use serde::Serialize;
use turnout_router::{Classifier, Decision, Options, Stage};

use crate::{Case, Snapshot};

/// Cases whose decisions are in memory at once.
const CASES_A_BATCH: usize = 4_096;

/// Shares run from 0 to 1, and are `None` when they would be a share of nothing.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Evaluation {
    pub cases: usize,
    /// The cases that a tool should take.
    pub in_scope: usize,
    pub matched: usize,
    pub right: usize,
    /// `right` over `in_scope`.
    pub coverage: Option<f64>,
    /// `right` over `matched`.
    pub precision: Option<f64>,
    /// The confidence that the example stage asks for.
    pub threshold: Option<f32>,
    /// What other thresholds would give if confidence alone decided: the points that no other beats
    /// on both figures, from the most precise.
    pub curve: Vec<Point>,
    /// The wrong matches, the most frequent first.
    pub confusions: Vec<Confusion>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Point {
    pub threshold: f32,
    pub coverage: f64,
    pub precision: f64,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Confusion {
    pub label: Option<String>,
    /// The tool that took the cases.
    pub tool: String,
    pub count: usize,
    /// The first of them.
    pub line: usize,
    pub text: String,
}

impl Evaluation {
    /// Routes each case as a conversation's first turn. No tool runs.
    pub async fn of(theme: &Snapshot, cases: &[Case]) -> Self {
        let options = Options::at(Utc::now());
        let mut tally = Tally::default();
        for cases in cases.chunks(CASES_A_BATCH) {
            let requests = cases.iter().map(|case| (case.text.clone(), options));
            for (case, decision) in cases.iter().zip(theme.route_all(requests.collect()).await) {
                tally.add(case, &decision);
            }
        }
        let in_scope = cases.iter().filter(|case| case.label.is_some()).count();
        let mut confusions: Vec<_> = tally.confusions.into_values().collect();
        confusions.sort_by_key(|confusion| Reverse(confusion.count));
        Self {
            cases: cases.len(),
            in_scope,
            matched: tally.matched,
            right: tally.right,
            coverage: share(tally.right, in_scope),
            precision: share(tally.right, tally.matched),
            threshold: theme.classifier().map(Classifier::threshold),
            curve: curve(tally.choices, in_scope),
            confusions,
        }
    }

    /// The point of the curve with the most coverage at this precision or above.
    pub fn at_precision(&self, precision: f64) -> Option<&Point> {
        self.curve
            .iter()
            .rfind(|point| point.precision >= precision)
    }
}

#[derive(Default)]
struct Tally {
    matched: usize,
    right: usize,
    /// The confidence of each first choice, and whether it was right.
    choices: Vec<(f32, bool)>,
    confusions: BTreeMap<(Option<String>, String), Confusion>,
}

impl Tally {
    fn add(&mut self, case: &Case, decision: &Decision) {
        let is_right = |tool: &str| case.label.as_deref() == Some(tool);
        if let Some(best) = &decision.best {
            self.choices.push((best.confidence, is_right(&best.tool)));
        }
        let Some(tool) = decision.tool() else { return };
        if decision.stage == Some(Stage::Rule) {
            self.choices.push((1.0, is_right(tool)));
        }
        self.matched += 1;
        if is_right(tool) {
            self.right += 1;
            return;
        }
        let first = || Confusion {
            label: case.label.clone(),
            tool: tool.to_owned(),
            count: 0,
            line: case.line,
            text: case.text.clone(),
        };
        let key = (case.label.clone(), tool.to_owned());
        self.confusions.entry(key).or_insert_with(first).count += 1;
    }
}

fn curve(mut choices: Vec<(f32, bool)>, in_scope: usize) -> Vec<Point> {
    choices.sort_by(|left, right| right.0.total_cmp(&left.0));
    let (mut curve, mut accepted, mut right) = (Vec::<Point>::new(), 0, 0);
    for tied in choices.chunk_by(|left, right| left.0 == right.0) {
        let gained = tied.iter().filter(|(_, is_right)| *is_right).count();
        accepted += tied.len();
        right += gained;
        if gained > 0 {
            let precision = right as f64 / accepted as f64;
            while curve.pop_if(|last| last.precision <= precision).is_some() {}
            curve.push(Point {
                threshold: tied[0].0,
                coverage: right as f64 / in_scope as f64,
                precision,
            });
        }
    }
    curve
}

fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_keeps_the_best_points_and_never_splits_a_tie() {
        let choices = [
            (0.5, true),
            (0.9, true),
            (0.8, true),
            (0.7, true),
            (0.7, false),
            (0.6, true),
            (0.2, false),
            (0.1, true),
        ];
        let points = curve(choices.to_vec(), 10).into_iter();
        let points: Vec<_> = points
            .map(|point| (point.threshold, point.coverage, point.precision))
            .collect();
        assert_eq!(
            points,
            [(0.8, 0.2, 1.0), (0.5, 0.5, 5.0 / 6.0), (0.1, 0.6, 0.75)]
        );
    }
}
