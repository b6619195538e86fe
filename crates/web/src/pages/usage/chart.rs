//! Charts over time, as SVG. Places are in percent, so a chart fits any width and its text keeps its size.

use askama::{Template, filters::HtmlSafe};

use super::words::Unit;
use crate::pages::Page;

const MOST_TIME_LABELS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    StackedBars,
    Lines,
}

pub struct Series {
    pub name: &'static str,
    /// A stage, or one of the other colours of `usage.css`.
    pub colour: &'static str,
    pub link: Option<String>,
    /// One for each column. `None` leaves a gap.
    pub values: Vec<Option<f64>>,
}

pub struct Column {
    pub label: String,
    pub link: Option<String>,
}

#[derive(Template)]
#[template(path = "usage/chart.html")]
pub struct Chart<'a> {
    pub page: &'a Page,
    pub title: &'static str,
    pub shape: Shape,
    pub unit: Unit,
    pub columns: Vec<Column>,
    pub series: Vec<Series>,
}

impl HtmlSafe for Chart<'_> {}

/// A rectangle, or a line between two of its corners.
struct Mark {
    colour: &'static str,
    left: f64,
    right: f64,
    start: f64,
    end: f64,
}

impl Chart<'_> {
    fn has_legend(&self) -> bool {
        !matches!(self.series[..], [] | [Series { link: None, .. }])
    }

    fn width(&self) -> f64 {
        100.0 / self.columns.len() as f64
    }

    /// The place that is `part` of the way across a column.
    fn across(&self, column: usize, part: f64) -> f64 {
        (column as f64 + part) * self.width()
    }

    /// The value at the top: a round one, whose half is round too.
    fn ceiling(&self) -> f64 {
        let height = |column: usize| {
            let values = self
                .series
                .iter()
                .filter_map(|series| series.values[column]);
            if self.shape == Shape::Lines {
                values.fold(0.0, f64::max)
            } else {
                values.sum()
            }
        };
        let highest = (0..self.columns.len()).map(height).fold(0.0, f64::max);
        match self.unit {
            Unit::Share => 1.0,
            Unit::Count => round_up(highest.max(2.0)),
            _ => round_up(highest.max(0.001)),
        }
    }

    /// Each rule's distance from the top, and its label.
    fn rules(&self) -> [(f64, String); 3] {
        let ceiling = self.ceiling();
        [0.0, 50.0, 100.0].map(|down| {
            (
                down,
                self.page.amount(ceiling * (1.0 - down / 100.0), self.unit),
            )
        })
    }

    fn time_labels(&self) -> impl Iterator<Item = (f64, &str)> {
        let every = self.columns.len().div_ceil(MOST_TIME_LABELS).max(1);
        let labelled = self
            .columns
            .iter()
            .enumerate()
            .skip((every - 1) / 2)
            .step_by(every);
        labelled.map(|(position, column)| (self.across(position, 0.5), column.label.as_str()))
    }

    fn marks(&self) -> Vec<Mark> {
        let ceiling = self.ceiling();
        let down = |value: f64| 100.0 * (1.0 - value / ceiling);
        let (mut marks, mut stacked) = (Vec::new(), vec![0.0; self.columns.len()]);
        for Series { colour, values, .. } in &self.series {
            for (column, value) in values.iter().enumerate() {
                let Some(value) = *value else { continue };
                let mark = |(left, start), (right, end)| Mark {
                    colour,
                    left: self.across(column, left),
                    right: self.across(column, right),
                    start: down(start),
                    end: down(end),
                };
                if self.shape == Shape::Lines {
                    // Before a gap, the line shrinks to its dot.
                    let next = values.get(column + 1).copied().flatten();
                    marks.push(mark(
                        (0.5, value),
                        next.map_or((0.5, value), |next| (1.5, next)),
                    ));
                } else if value > 0.0 {
                    marks.push(mark(
                        (0.16, stacked[column] + value),
                        (0.84, stacked[column]),
                    ));
                    stacked[column] += value;
                }
            }
        }
        marks
    }

    /// Each column that has something to show: its place, its figures in words, and its link.
    fn targets(&self) -> impl Iterator<Item = (f64, String, Option<&str>)> {
        self.columns
            .iter()
            .enumerate()
            .filter_map(|(position, column)| {
                let figure = |series: &Series| {
                    let value = series.values[position]
                        .filter(|&value| value > 0.0 || self.shape == Shape::Lines)?;
                    Some(format!(
                        "\n{}{}{}",
                        series.name,
                        self.page.t(": ", "\u{a0}: "),
                        self.page.amount(value, self.unit)
                    ))
                };
                let figures: String = self.series.iter().filter_map(figure).collect();
                let text = format!("{}{figures}", column.label);
                (!figures.is_empty())
                    .then(|| (self.across(position, 0.0), text, column.link.as_deref()))
            })
    }
}

fn round_up(value: f64) -> f64 {
    let magnitude = 10_f64.powf(value.log10().floor());
    let steps = [1.0, 1.2, 1.6, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0].map(|step| step * magnitude);
    // The half of a small count must be whole.
    let fits = |step: &f64| *step >= value && (magnitude != 1.0 || step % 2.0 == 0.0);
    steps.into_iter().find(fits).unwrap_or(value)
}
