//! Patterns that would take a backtracking matcher, or one that lists sentences, longer than any
//! test may run.

use serde_json::json;

use super::{Theme, call, rule};
use crate::limits::{MAX_PATTERN_CHARS, MAX_SLOTS, MAX_TEXT_CHARS};

#[track_caller]
fn assert_refused(theme: &Theme, cause: &str) {
    let (_, problems) = theme.compile();
    assert!(
        problems
            .iter()
            .any(|problem| problem.is_error() && problem.message.contains(cause)),
        "{problems:?}"
    );
}

#[test]
fn many_optional_words_are_not_tried_one_way_at_a_time() {
    let router = Theme::of("en", &format!("{}b", "[a] ".repeat(200)), json!({})).router();
    assert_eq!(call(&router, &format!("{}b", "a ".repeat(100))), "t");
    assert_eq!(call(&router, &format!("{}b c", "a ".repeat(100))), "-");
}

#[test]
fn a_costly_rule_does_not_hand_its_request_to_a_later_one() {
    let text = json!({ "type": "string" });
    let mut theme = Theme::of("en", &"{x} a ".repeat(300), json!({ "x": text }));
    theme.rules.push(rule("t", "{x}"));
    assert_eq!(call(&theme.router(), &"a ".repeat(1_900)), "-");
}

#[test]
fn a_backtracking_regular_expression_is_cut_short() {
    let slow = json!({ "type": "string", "pattern": "^(?=(a| |a )*b)(a| )*$" });
    let router = Theme::of(
        "en",
        "{x} {code}",
        json!({ "x": { "type": "string" }, "code": slow }),
    )
    .router();
    assert_eq!(call(&router, &"a ".repeat(1_900)), "-");
}

#[test]
fn a_text_past_the_limit_matches_nothing() {
    let router = Theme::of("fr", "{x}", json!({ "x": { "type": "string" } })).router();
    assert_ne!(call(&router, &"é".repeat(MAX_TEXT_CHARS)), "-");
    assert_eq!(call(&router, &"é".repeat(MAX_TEXT_CHARS + 1)), "-");
}

#[test]
fn a_pattern_past_a_limit_is_refused() {
    let theme = |pattern: &str| Theme::of("en", pattern, json!({}));
    assert_refused(
        &theme(&"a".repeat(MAX_PATTERN_CHARS + 1)),
        "at most 2000 characters",
    );
    assert_refused(&theme(&"(".repeat(1_000)), "nest more than");
    assert_refused(&theme(&"(a|b)".repeat(64)), "spell more than");
    let slots: String = (0..=MAX_SLOTS).map(|n| format!("{{s{n}}} ")).collect();
    assert_refused(&theme(&slots), "different slots");
}

#[test]
fn fragments_cannot_multiply_or_nest_without_end() {
    let chain = |length: usize, uses: usize| {
        let mut theme = Theme::of("en", "<f0>", json!({}));
        let links = (0..length).map(|n| (format!("f{n}"), format!("<f{}> ", n + 1).repeat(uses)));
        theme.fragments = links.chain([(format!("f{length}"), "a".into())]).collect();
        theme
    };
    assert_refused(&chain(12, 10), "written out");
    assert_refused(&chain(5_000, 1), "nest more than");
}

#[test]
fn each_of_many_patterns_is_found() {
    let name = |n: usize| format!("w{}", n.to_string().replace('0', "o"));
    let mut theme = Theme::of("en", "ping", json!({ "n": { "type": "integer" } }));
    theme.rules.extend((0..2_000).map(|n| crate::Rule {
        arguments: [("n".to_owned(), n.into())].into_iter().collect(),
        ..rule(
            "t",
            &format!("(show|list) [the] {} of {}", name(n % 50), name(n / 50)),
        )
    }));
    let router = theme.router();
    for n in 0..2_000 {
        let text = format!("list {} of {}", name(n % 50), name(n / 50));
        assert_eq!(call(&router, &text), format!("t n={n}"));
    }
}
