//! The front door: text in, decision out.
//!
//! A [`Router`] is compiled once from a theme's tools, rules and keywords. It then decides, with no
//! LLM, whether a request names a tool and all its arguments. It does no I/O and knows nothing of
//! tenants, storage or how a tool runs: the clock and the text's vector are handed in.

mod decision;
mod examples;
mod index;
mod keywords;
mod language;
mod limits;
mod pattern;
mod problem;
mod reading;
mod request;
mod router;
mod rules;
mod schema;
mod spec;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod wording;

pub use decision::{Best, Decision, Explanation, NearMiss, Outcome, PatternId, SlotSpan, Stage};
pub use examples::{Classifier, Phrase, Syllabus, ToolExamples};
/// JSON equality for which 100 and 100.0 are one number.
pub use jsonschema::json::cmp::equal as same_value;
pub use language::Language;
pub use limits::MAX_TEXT_CHARS;
pub use pattern::literal;
pub use problem::{Place, Problem, Segment, Severity, did_you_mean};
pub use router::{Options, Router, Turn, Undecided};
pub use schema::{Arguments, Invalid, Schema};
pub use spec::{Complexity, KeywordRule, RouterSpec, Rule, ToolEntry};
pub use text::{canonical, is_plain_no, is_plain_yes};
pub use wording::{Wording, gist};
