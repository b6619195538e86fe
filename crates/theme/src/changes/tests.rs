use std::collections::HashSet;

use serde_json::json;
use turnout_router::Complexity::{React, Simple, Tool};

use crate::{Document, Shift};

fn shop() -> Document {
    let tool = |name, examples| json!({"name": name, "description": "-", "complexity": "simple", "kind": "reply", "examples": examples});
    serde_json::from_value(json!({
        "tools": [
            tool("hours", json!(["when do you open"])),
            tool("refund", json!([])),
            {"name": "both", "description": "-", "complexity": "tool", "kind": "circuit", "steps": [{"name": "a", "tool": "hours"}]},
        ],
        "rules": [{"tool": "hours", "patterns": ["hours"]}],
        "tests": [{"text": "hours", "tool": "hours"}],
        "keywords": [
            {"words": ["vat", "price", "net"], "complexity": "simple"},
            {"words": ["IT"], "complexity": "tool", "exact": true},
        ],
    }))
    .unwrap()
}

fn board(theme: &Document) -> String {
    let groups = theme.keywords.iter().map(|rule| {
        let exact = if rule.exact { " exact" } else { "" };
        format!("{}{exact}: {}", rule.complexity, rule.words.join(" "))
    });
    groups.collect::<Vec<_>>().join("; ")
}

#[test]
fn what_names_a_tool_follows_its_renaming_and_its_removal() {
    let mut theme = shop();
    let mut tool = theme.tools[0].clone();
    tool.name = "opening".into();
    theme.put_tool(Some(0), tool);
    assert_eq!(theme.rules[0].tool, "opening");
    assert_eq!(theme.tests[0].tool.as_deref(), Some("opening"));
    assert_eq!(theme.tools[2].steps.as_ref().unwrap()[0].tool, "opening");
    theme.remove_tool("opening");
    assert_eq!(
        (theme.tools.len(), theme.rules.len(), theme.tests.len()),
        (2, 0, 0)
    );
}

#[test]
fn words_move_about_the_board() {
    let mut theme = shop();
    let chosen = |complexity, word: &str| HashSet::from([(complexity, word.to_owned())]);
    theme.shift_keywords(&chosen(Simple, "vat"), Shift::Down);
    assert_eq!(board(&theme), "simple: price vat net; tool exact: IT");
    theme.shift_keywords(&chosen(Simple, "net"), Shift::Up);
    theme.split_keywords(&chosen(Simple, "vat"));
    assert_eq!(
        board(&theme),
        "simple: vat; simple: price net; tool exact: IT"
    );
    theme.move_keywords(&chosen(Tool, "IT"), Some(React));
    theme.move_keywords(&chosen(Simple, "vat"), None);
    assert_eq!(board(&theme), "simple: price net; react exact: IT");
    theme.add_keywords([
        ("Price".into(), Tool),
        ("NET".into(), Simple),
        ("it".into(), Tool),
    ]);
    assert_eq!(
        board(&theme),
        "simple: net; react exact: IT; tool: Price it"
    );
}

#[test]
fn a_sentence_becomes_a_pattern_that_means_only_itself() {
    let mut theme = shop();
    theme.add_sentence_rule(" Refund (a|b) {now} ?", "refund", 0);
    assert_eq!(theme.rules[0].patterns, [r"Refund \(a\|b\) \{now\}"]);
}

#[test]
fn examples_read_the_same_however_the_file_was_saved() {
    let utf16 = "\u{feff}text\ttool\nmoney back, please\trefund\nWhen do you open\t\n";
    let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 5] = [
        b"text,tool\n\"money back, please\",refund\nWhen do you open,",
        "\u{feff}Mes phrases\r\n\r\nOutil;Note;Exemples\r\n REFUND ;x;money back, please\r\n;;\r\n;;When do you open\r\n".as_bytes(),
        b"money back, please;refund\nWhen do you open;\nmoney back,  please;refund",
        b"sep=;\ntext;label;\nmoney back, please;refund;\nWhen do you open;;",
        &utf16,
    ];
    for file in files {
        let mut theme = shop();
        theme.import_examples(file).unwrap();
        assert_eq!(theme.tools[0].examples, [""; 0]);
        assert_eq!(theme.tools[1].examples, ["money back, please"]);
        assert_eq!(theme.counterexamples, ["When do you open"]);
    }
}

#[test]
fn a_doubtful_file_imports_nothing_and_names_its_line() {
    let cases: [(&[u8], &str); 6] = [
        (b"", "no rows were recognised"),
        (b"word,complexity\n", "no rows were recognised"),
        (
            b"word,complexity\r\na,tool\r\n\r\nb,hard",
            "line 4: the complexity is",
        ),
        (
            b"word,complexity\na,b,tool",
            "line 2: this row has too many cells",
        ),
        (b"word,complexity\n,tool", "line 2: this row has no word"),
        (
            b"a,tool\nTotal",
            "line 2: this row has no cell for its complexity",
        ),
    ];
    for (file, expected) in cases {
        let mut theme = shop();
        let error = theme.import_keywords(file).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
        assert_eq!(theme, shop());
    }
}
