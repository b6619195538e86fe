//! Changes made through forms, written back into a theme's text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::{Document, Format, Source, Test};

const TOWER: &str = include_str!("../../../../config/demo/tour.toml");

fn toml(text: &str) -> Source {
    Source::new(text.as_bytes(), Format::Toml).unwrap()
}

/// The new text, which must read back as the changed document.
#[track_caller]
fn edited(source: &Source, change: impl FnOnce(&mut Document)) -> Source {
    let before = source.document().unwrap();
    let mut after = before.clone();
    change(&mut after);
    let patched = source.patched(&before, &after).unwrap();
    assert_eq!(patched.document().unwrap(), after, "{}", patched.text());
    patched
}

fn test(text: &str) -> Test {
    serde_json::from_value(json!({ "text": text })).unwrap()
}

#[test]
fn a_change_touches_only_its_own_lines() {
    type Case = (fn(&mut Document), &'static str, &'static str);
    let cases: [Case; 5] = [
        (|_| {}, "", ""),
        (
            |theme| theme.language = "en".into(),
            "language = \"fr\"",
            "language = \"en\"",
        ),
        (
            |theme| theme.keywords[1].words.push("médiane".into()),
            "\"tendance\"]",
            "\"tendance\", \"médiane\"]",
        ),
        (
            |theme| theme.tools[0].examples.insert(1, "ça roule ?".into()),
            "  \"comment va la tour\",\n",
            "  \"comment va la tour\",\n  \"ça roule ?\",\n",
        ),
        (
            |theme| theme.tests.insert(1, test("rien")),
            "[[tests]]\ntext = \"liste les",
            "[[tests]]\ntext = \"rien\"\n\n[[tests]]\ntext = \"liste les",
        ),
    ];
    for (change, old, new) in cases {
        assert_eq!(
            edited(&toml(TOWER), change).text(),
            TOWER.replacen(old, new, 1)
        );
    }
}

#[test]
fn a_list_can_be_started_and_emptied() {
    let started = edited(&toml("tests = []\n"), |theme| theme.tests.push(test("a")));
    assert_eq!(started.text(), "[[tests]]\ntext = \"a\"\n");
    edited(&started, |theme| theme.tests.clear());
}

#[test]
fn a_null_turns_the_text_into_json_and_is_kept() {
    let schema = json!({ "type": "object", "properties": { "a": { "default": null } } });
    let with_null = edited(&toml(TOWER), |theme| {
        theme.tools[0].input_schema = Some(schema)
    });
    assert_eq!(with_null.format(), Format::Json);
    let published = json!({ "tools": with_null.document().unwrap().tools }).to_string();
    let published = Source::new(published.as_bytes(), Format::Json)
        .unwrap()
        .editable();
    assert_eq!(edited(&published, |_| {}), published);
    let without = edited(&with_null, |theme| theme.tools[0].input_schema = None);
    assert_eq!(without.format(), Format::Toml);
}

fn shuffle<T: Clone>(list: &mut Vec<T>, action: u8, from: usize, to: usize) {
    let (from, to) = (from % list.len(), to % list.len());
    match action {
        0 => list.swap(from, to),
        1 => list.insert(to, list[from].clone()),
        _ => drop(list.remove(from)),
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_changes_read_back(
        steps in prop::collection::vec((0..6_u8, 0..3_u8, 0..20_usize, 0..20_usize, r#"[a-zé"'\\\n#. ]{0,8}"#), 1..3),
    ) {
        edited(&toml(TOWER), |theme| {
            for (part, action, from, to, text) in steps {
                match part {
                    0 => shuffle(&mut theme.tools, action, from, to),
                    1 => shuffle(&mut theme.rules, action, from, to),
                    2 => shuffle(&mut theme.counterexamples, action, from, to),
                    3 => drop(theme.fragments.insert(text.clone(), text)),
                    4 => theme.tools[from % 12].input_schema = theme.tools[to % 12].input_schema.clone(),
                    _ => theme.tools[from % 12].reply = Some(text),
                }
            }
        });
    }
}
