//! From the precision that a theme asks for to the confidence that a match needs.

use super::rehearsal::Rehearsal;
use super::syllabus::Course;

/// Above any confidence, so that only the examples' own wordings match.
const NEVER: f32 = 1.01;
/// How gradually a trial passes from accepted to refused, so that no single one sets the threshold.
const BLUR: f32 = 0.03;
/// The standard deviations added to the mistakes seen: a few trials prove less than many.
const CAUTION: f32 = 0.7;

/// The lowest threshold, from the floor up, at which the rehearsal keeps to `precision`.
pub(super) fn for_precision(precision: f64, course: &Course<'_>, rehearsal: &Rehearsal) -> f32 {
    let tolerance = 1.0 - precision as f32;
    let unserved = unserved_share(course);
    // Each trial's confidence, its weight, and whether accepting it is a mistake.
    let trials: Vec<_> = rehearsal
        .fair_trials(course)
        .into_iter()
        .map(|trial| {
            let is_right = trial.served && trial.chosen == course.items[trial.item].label;
            let weight = if trial.served { 1.0 } else { unserved };
            (trial.confidence, weight, !is_right)
        })
        .collect();
    let keeps_to_it = |threshold: &f32| {
        let (mut accepted, mut mistakes, mut variance) = (0.0, 0.0, 0.0);
        for (confidence, weight, is_mistake) in &trials {
            let weight = weight / (1.0 + ((threshold - confidence) / BLUR).exp());
            accepted += weight;
            if *is_mistake {
                mistakes += weight;
                variance += weight * weight;
            }
        }
        // The one added lets a threshold pass when the trials above it are too few to say anything.
        mistakes + CAUTION * f32::sqrt(variance) <= tolerance * (accepted + 1.0)
    };
    let lowest = (floor(tolerance, course) * 100.0).round() as usize;
    let mut thresholds = (lowest..100).map(|hundredths| hundredths as f32 / 100.0);
    thresholds.find(keeps_to_it).unwrap_or(NEVER)
}

/// A small theme has too few examples to measure anything, and serves little of what it is asked.
/// The figures are those at which such themes take under 0.5% of other requests at precision 0.98.
fn floor(tolerance: f32, course: &Course<'_>) -> f32 {
    const FEW_TOOLS: f32 = 8.0;
    const MANY_TOOLS: f32 = 128.0;
    const WITH_MANY_TOOLS: f32 = 0.37;
    let tools = course.sizes.len() as f32;
    let examples_a_tool = course.sizes.iter().sum::<usize>() as f32 / tools;
    // More examples raise every request's score, served or not.
    let with_few_tools = (0.67 + 0.1 * (examples_a_tool / 10.0).ln()).clamp(0.55, 0.75);
    let size = (tools / FEW_TOOLS)
        .log(MANY_TOOLS / FEW_TOOLS)
        .clamp(0.0, 1.0);
    let usual = with_few_tools + size * (WITH_MANY_TOOLS - with_few_tools);
    (usual + 0.1 * (0.02 / tolerance).ln()).clamp(0.1, NEVER)
}

/// How many requests for a missing tool to expect, for each request that a tool serves. When all
/// tools are about one subject, so are the requests that they do not serve; in a broad theme most
/// of those are about something else, and are harmless.
fn unserved_share(course: &Course<'_>) -> f32 {
    (0.4 * course.narrowness).clamp(0.07, 0.2)
}
