//! Compiles patterns, and matches a request. The input's lines are the request, a fragment, and
//! the patterns.

#![no_main]

mod front_door;

use turnout_router::{Language, PatternId, Segment, canonical, literal};

use front_door::{LANGUAGES, compile, decide};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let lines: Vec<_> = input.split('\n').take(8).collect();
    if let [text, fragment, patterns @ ..] = &lines[..] {
        let language = LANGUAGES[input.len() % 2];
        check_text(language, text);
        check_patterns(language, text, fragment, patterns);
    }
});

fn check_text(language: Language, text: &str) {
    let uniform = canonical(text);
    assert_eq!(canonical(&uniform), uniform);
    if uniform.contains(|c: char| c.is_ascii_alphanumeric()) {
        let (router, _) = compile(language, "", &[&literal(&uniform)]);
        assert!(
            decide(&router, text, false).is_match(),
            "a sentence is its own pattern"
        );
    }
}

fn check_patterns(language: Language, text: &str, fragment: &str, patterns: &[&str]) {
    let (router, problems) = compile(language, fragment, patterns);
    for problem in problems {
        let source = match problem.place.segments() {
            [_, Segment::Index(rule), ..] => patterns[*rule],
            _ => fragment,
        };
        assert!(
            problem.offset <= Some(source.chars().count()),
            "{problem:?}"
        );
    }

    let (plain, explained) = (decide(&router, text, false), decide(&router, text, true));
    assert_eq!(plain.outcome, explained.outcome);
    assert!(
        plain
            .matched
            .is_none_or(|words| canonical(text).contains(&words))
    );

    // Alone, a pattern is tried whatever the index says.
    let takes_alone =
        |pattern| decide(&compile(language, fragment, &[pattern]).0, text, false).is_match();
    assert_eq!(
        explained
            .explanation
            .and_then(|explanation| explanation.winner)
            .map(|winner| winner.rule),
        patterns.iter().copied().position(takes_alone),
    );

    // Free text can make a sample ambiguous.
    if let [first, ..] = patterns
        && ![first, fragment].iter().any(|source| source.contains('{'))
    {
        for sentence in router.samples(
            PatternId {
                rule: 0,
                pattern: 0,
            },
            3,
        ) {
            assert!(
                decide(&router, &sentence, false).is_match(),
                "the sample {sentence:?}"
            );
        }
    }
}
