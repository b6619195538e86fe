//! How large a theme may be, and the ranges of its settings.

use std::fmt::Display;
use std::ops::RangeInclusive;

use turnout_router::{Place, Problem};

use crate::Document;

/// The size of a theme's text, in either format.
pub const MAX_THEME_BYTES: usize = 4 << 20;

const MAX_TOOLS: usize = 1_000;
const MAX_PATTERNS: usize = 20_000;
const MAX_FRAGMENTS: usize = 2_000;
const MAX_KEYWORDS: usize = 10_000;
/// With the counterexamples.
pub const MAX_EXAMPLES: usize = 16_000;
const MAX_TESTS: usize = 5_000;
const MAX_EXAMPLE_CHARS: usize = 1_000;
const MAX_PROSE_CHARS: usize = 20_000;
const MAX_TITLE_CHARS: usize = 100;
const MAX_CACHE_SECONDS: u32 = 30 * 24 * 3600;

/// The counts that are past their limit. A theme that has any is not compiled.
pub(crate) fn excesses(document: &Document) -> Vec<Problem> {
    let patterns = document.rules.iter().map(|rule| rule.patterns.len()).sum();
    let words = document.keywords.iter().map(|rule| rule.words.len()).sum();
    let examples = document.tools.iter().map(|tool| tool.examples.len());
    let examples = examples.sum::<usize>() + document.counterexamples.len();
    let counts = [
        ("tools", "tools", document.tools.len(), MAX_TOOLS),
        (
            "tools",
            "examples and counterexamples",
            examples,
            MAX_EXAMPLES,
        ),
        ("rules", "rules", document.rules.len(), MAX_PATTERNS),
        ("rules", "patterns", patterns, MAX_PATTERNS),
        (
            "fragments",
            "fragments",
            document.fragments.len(),
            MAX_FRAGMENTS,
        ),
        ("keywords", "keywords", words, MAX_KEYWORDS),
        ("tests", "tests", document.tests.len(), MAX_TESTS),
    ];
    let over = counts
        .into_iter()
        .filter(|(_, _, count, most)| count > most);
    over.map(|(field, what, count, most)| {
        let message = format!("a theme may have {most} {what}, and this one has {count}");
        Problem::error(Place::new(field), message)
    })
    .collect()
}

/// The settings and texts that are out of range.
pub(crate) fn out_of_range(document: &Document) -> Vec<Problem> {
    let prose = |field, text: &Option<String>, most| {
        too_long(text.as_deref()?, most).map(|why| Problem::error(Place::new(field), why))
    };
    let settings = [
        within("max_steps", document.max_steps, 1..=50),
        within("precision", document.precision, 0.5..=1.0),
        within(
            "cache_seconds",
            document.cache_seconds,
            0..=MAX_CACHE_SECONDS,
        ),
        within("timeout_seconds", document.timeout_seconds, 1..=300),
        prose("instructions", &document.instructions, MAX_PROSE_CHARS),
        prose("fallback", &document.fallback, MAX_PROSE_CHARS),
        prose("title", &document.title, MAX_TITLE_CHARS),
        document.accent.as_deref().and_then(colour),
        language(&document.language),
    ];
    let tools = document.tools.iter().enumerate();
    let lists = tools
        .map(|(index, tool)| {
            (
                Place::new("tools").index(index).key("examples"),
                &tool.examples,
            )
        })
        .chain([(Place::new("counterexamples"), &document.counterexamples)]);
    let phrases = lists.flat_map(|(place, phrases)| {
        phrases
            .iter()
            .enumerate()
            .filter_map(move |(index, phrase)| {
                let blank = phrase
                    .trim()
                    .is_empty()
                    .then(|| "must not be empty".to_owned());
                let why = blank.or_else(|| too_long(phrase, MAX_EXAMPLE_CHARS))?;
                Some(Problem::error(place.index(index), why))
            })
    });
    settings.into_iter().flatten().chain(phrases).collect()
}

fn within<T: PartialOrd + Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Option<Problem> {
    (!range.contains(&value)).then(|| {
        let message = format!(
            "must be from {} to {}, not {value}",
            range.start(),
            range.end()
        );
        Problem::error(Place::new(field), message)
    })
}

fn too_long(text: &str, most: usize) -> Option<String> {
    let length = text.chars().count();
    (length > most).then(|| format!("may have {most} characters, and has {length}"))
}

fn colour(text: &str) -> Option<Problem> {
    let digits = text.strip_prefix('#').unwrap_or_default();
    let is_colour = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let message = "must be a colour, written like `#2563eb`";
    (!is_colour).then(|| Problem::error(Place::new("accent"), message))
}

/// A name such as "French" would silently turn off the reading of French numbers and dates.
fn language(tag: &str) -> Option<Problem> {
    let mut parts = tag.split(['-', '_']);
    let primary = parts.next().unwrap_or_default();
    let is_tag = tag.len() <= 35
        && (2..=3).contains(&primary.len())
        && primary.bytes().all(|byte| byte.is_ascii_alphabetic())
        && parts.all(|part| part.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    (!is_tag).then(|| {
        Problem::error(
            Place::new("language"),
            "must be a language tag, such as `fr`, `en` or `pt-BR`",
        )
    })
}
