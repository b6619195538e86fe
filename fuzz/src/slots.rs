//! Reads a text as each kind of slot, in French and in English.

#![no_main]

mod front_door;

use std::sync::LazyLock;

use serde_json::Value;
use turnout_router::{Language, Outcome, Router, Wording};

use front_door::{LANGUAGES, SCHEMA, compile, decide, options};

const KINDS: [&str; 10] = [
    "number", "integer", "date", "past", "time", "duration", "enum", "boolean", "email", "code",
];

/// A pattern for each kind, which starts with its name, and one for a value anywhere in a sentence.
static ROUTERS: LazyLock<[Router; 2]> = LazyLock::new(|| {
    let each = KINDS.map(|kind| format!("{kind} = {{{kind}}}"));
    let any = KINDS.map(|kind| format!("{{{kind}}}")).join("|");
    let patterns: Vec<_> = each
        .iter()
        .map(String::as_str)
        .chain(["any [{a}] <f> [{b}]"])
        .collect();
    LANGUAGES.map(|language| compile(language, &any, &patterns).0)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (language, router) in LANGUAGES.into_iter().zip(&*ROUTERS) {
        decide(router, &format!("any {text}"), false);
        for kind in KINDS {
            if let Some(value) = read(router, kind, text) {
                check(language, router, kind, text, value);
            }
        }
    }
});

fn read(router: &Router, kind: &str, text: &str) -> Option<Value> {
    match decide(router, &format!("{kind} = {text}"), false).outcome {
        Outcome::Match { mut arguments, .. } => arguments.remove(kind),
        Outcome::NoMatch { .. } => None,
    }
}

fn check(language: Language, router: &Router, kind: &str, text: &str, value: Value) {
    let reads_alike = |other: &str| {
        assert_eq!(
            read(router, kind, other).as_ref(),
            Some(&value),
            "{kind} in {language:?}: {other:?}"
        )
    };
    let courtesy = match language {
        Language::French => "s il te plait",
        _ => "cheers",
    };
    reads_alike(&format!("{text} {courtesy} !"));
    if !matches!(kind, "email" | "code") {
        reads_alike(&text.to_ascii_uppercase());
    }
    match (kind, &value) {
        ("date" | "past" | "time", Value::String(written)) => reads_alike(written),
        ("number" | "integer", Value::Number(number)) => {
            let digits = number
                .as_f64()
                .filter(|_| number.is_f64())
                .map_or_else(|| number.to_string(), |float| float.to_string());
            reads_alike(&digits.replace(
                '.',
                if language == Language::French {
                    ","
                } else {
                    "."
                },
            ));
        }
        _ => {}
    }

    // A pattern that is learned from the request takes it, with the same value.
    let (request, arguments) = (
        format!("x = {text}"),
        [(kind.to_owned(), value)].into_iter().collect(),
    );
    let clock = (options().now, chrono_tz::Europe::Paris);
    if let Some(wording) = Wording::of(&request, &arguments, &SCHEMA, language, clock) {
        let learned = compile(language, "", &[&wording.pattern]).0;
        let expected = Outcome::Match {
            tool: "tool".into(),
            arguments,
        };
        assert_eq!(
            decide(&learned, &request, false).outcome,
            expected,
            "{}",
            wording.pattern
        );
    }
}
