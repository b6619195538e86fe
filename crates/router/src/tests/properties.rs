//! What must hold for any pattern, text or value. The seed is fixed, so a failure repeats.

use chrono::{Datelike, NaiveDate, TimeDelta};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{Theme, call, decide, decide_with, now, rule};
use crate::{Options, canonical};

fn every_kind() -> Value {
    let format = |name| json!({ "type": "string", "format": name });
    json!({
        "n": { "type": "number" }, "d": format("date"), "t": format("time"), "p": format("duration"),
        "m": format("email"), "e": { "enum": ["a", "b c", 3] }, "b": { "type": "boolean" },
        "r": { "type": "string", "pattern": "^[a-z][0-9]$" }, "s": { "type": "string" },
    })
}

/// Texts dense in what the value parsers look for.
fn value_soup() -> impl Strategy<Value = String> {
    const BITS: &str = "0|1|12|31|99|2031|000|79228162514264337593543950335| | | | |.|,|-|/|:|'|@|h|s|er|é|\u{301}|\u{fe0f}|\
        et|and|demi|a half|moins|mille|million|virgule|vingt|one|dans|in|ago|ans|days|le|the|mars|lundi|soir|pm|midi|svp";
    prop::collection::vec(select(BITS.split('|').collect::<Vec<_>>()), 0..12)
        .prop_map(|bits| bits.concat())
}

/// A pattern over three words, with every sentence that it stands for.
fn listed_pattern() -> impl Strategy<Value = (String, Vec<String>)> {
    let word = select(vec!["a", "b", "c", "a ", " b", " c "])
        .prop_map(|word| (word.to_owned(), vec![word.to_owned()]));
    word.prop_recursive(3, 10, 2, |inner| {
        (inner.clone(), inner, 0..4).prop_map(|((left, lefts), (right, rights), shape)| {
            let joined = |gap: &str| {
                lefts
                    .iter()
                    .flat_map(|left| {
                        rights
                            .iter()
                            .map(move |right| format!("{left}{gap}{right}"))
                    })
                    .collect()
            };
            match shape {
                0 => (format!("{left}{right}"), joined("")),
                1 => (format!("{left} {right}"), joined(" ")),
                2 => (format!("({left}|{right})"), [lefts, rights].concat()),
                _ => (format!("[{left}]"), [lefts, vec![String::new()]].concat()),
            }
        })
    })
}

fn read(language: &str, slot: &str, text: &str) -> String {
    let router = Theme::of(
        language,
        &format!("x {{{slot}}}"),
        json!({ slot: every_kind()[slot] }),
    )
    .router();
    call(&router, &format!("x {text}")).replace(&format!("t {slot}="), "")
}

fn grouped(whole: u64, separator: &str) -> String {
    let digits = whole.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    groups
        .map(|group| str::from_utf8(group).unwrap())
        .collect::<Vec<_>>()
        .join(separator)
}

#[test]
fn courtesy_after_a_value_is_not_what_it_ranks_or_counts() {
    for (language, slot, text, value) in [
        ("en", "d", "the ninth please", "2031-02-09"),
        ("fr", "d", "le premier svp", "2031-02-01"),
        ("fr", "d", "vendredi 17 merci", "2031-01-17"),
        ("en", "t", "noon ten cheers", "12:10:00"),
        ("fr", "p", "1h30 s.v.p.", "PT1H30M"),
    ] {
        assert_eq!(read(language, slot, text), value, "{text}");
    }
}

#[test]
fn a_mark_that_stands_on_nothing_is_no_word() {
    for stray in ["a \u{fe0f} b", "a \u{301} b", "a b \u{1f3fb}"] {
        for (pattern, text) in [(stray, stray), (stray, "a b"), ("a b", stray)] {
            let router = Theme::of("en", pattern, json!({})).router();
            assert_eq!(call(&router, text), "t", "{pattern:?} on {text:?}");
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_canonical_form_is_stable(text in "\\PC{0,20}|[ e\u{301}\u{200b}’\t]{0,8}") {
        let once = canonical(&text);
        prop_assert_eq!(canonical(&once), once);
    }

    #[test]
    fn rules_take_exactly_their_patterns_sentences_in_order(
        patterns in prop::collection::vec(listed_pattern(), 1..8),
        others in prop::collection::vec("[abc ]{1,6}", 8),
    ) {
        let mut theme = Theme::default();
        for (n, (pattern, _)) in patterns.iter().enumerate() {
            theme.tools.insert(format!("t{n}"), json!({}));
            theme.rules.push(rule(&format!("t{n}"), pattern));
        }
        let router = theme.router();
        for text in patterns.iter().flat_map(|(_, sentences)| sentences).chain(&others) {
            let text = canonical(text);
            let takes = |(_, sentences): &(_, Vec<String>)| sentences.iter().any(|own| canonical(own) == text);
            let first = patterns.iter().position(takes).filter(|_| !text.is_empty());
            prop_assert_eq!(call(&router, &text), first.map_or("-".into(), |n| format!("t{n}")), "{}", text);
        }
    }

    #[test]
    fn a_fault_in_any_pattern_points_inside_it(
        pattern in r"([a é'?\\()\[\]|<>{}-]|\{[ndtsr]\}){0,14}",
        text in "[a é'1-]{0,8}",
    ) {
        let (router, problems) = Theme::of("fr", &pattern, every_kind()).compile();
        prop_assert!(problems.iter().all(|problem| problem.offset <= Some(pattern.chars().count())));
        let explained = decide_with(&router, &text, &Options { explain: true, ..Options::at(now()) });
        prop_assert_eq!(explained.outcome, decide(&router, &text).outcome);
    }

    #[test]
    fn case_and_closing_courtesy_never_change_a_value(
        texts in prop::collection::vec(value_soup(), 16),
        language in select(vec!["fr", "en"]),
    ) {
        let router = Theme::of(language, "x ({n}|{d}|{t}|{p}|{e}|{b}) [y {m}] z", every_kind()).router();
        for text in texts {
            let dressed = format!("Hello, X {} Z please!", text.to_uppercase());
            prop_assert_eq!(call(&router, &format!("x {text} z")), call(&router, &dressed), "{}", text);
        }
    }

    #[test]
    fn a_written_number_is_read_back(whole in 0..10_u64.pow(12), cents in 1..100_u64) {
        let expected = format!("{whole}.{cents:02}").trim_end_matches('0').to_owned();
        prop_assert_eq!(&read("fr", "n", &format!("{},{cents:02}", grouped(whole, " "))), &expected);
        prop_assert_eq!(&read("en", "n", &format!("{}.{cents:02}", grouped(whole, ","))), &expected);
    }

    #[test]
    fn a_written_date_is_read_back(days in 0..60_000_i64) {
        let date = NaiveDate::from_ymd_opt(1950, 1, 1).unwrap() + TimeDelta::days(days);
        let french = format!("{}/{}/{}", date.day(), date.month(), date.year());
        prop_assert_eq!(read("fr", "d", &french), date.to_string());
        for spelling in ["%A, %B %-d, %Y", "%a %d %b %Y", "%F"] {
            prop_assert_eq!(read("en", "d", &date.format(spelling).to_string()), date.to_string());
        }
    }

    #[test]
    fn a_written_time_or_duration_is_read_back(hour in 1..24_u32, minute in 1..60_u32) {
        let time = chrono::NaiveTime::from_hms_opt(hour, minute, 0).unwrap();
        let french = format!("{hour}h{minute:02}");
        prop_assert_eq!(read("fr", "t", &french), time.to_string());
        prop_assert_eq!(read("en", "t", &time.format("%-I:%M %p").to_string()), time.to_string());
        prop_assert_eq!(read("fr", "p", &french), format!("PT{hour}H{minute}M"));
    }
}
