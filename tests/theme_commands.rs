//! `turnout check` and `turnout route`, on the manual's first theme.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::turnout;

const MANUAL: &str = include_str!("../docs/themes.md");

fn first_theme() -> &'static str {
    let (_, rest) = MANUAL.split_once("```toml\n").unwrap();
    rest.split_once("```").unwrap().0
}

fn folder_with(theme: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("shop.toml"), theme).unwrap();
    folder
}

/// The exit status, standard output and standard error.
fn run(theme: &str, arguments: &[&str]) -> (i32, String, String) {
    let folder = folder_with(theme);
    let output = turnout()
        .current_dir(&folder)
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn check_gives_each_error_its_line() {
    let check = |theme: &str| run(theme, &["check", "shop.toml"]);
    let (status, output, _) = check(first_theme());
    assert_eq!(
        (status, output.as_str()),
        (0, "shop.toml: ok (1 tool, 1 rule, 1 test)\n")
    );

    let (status, output, _) = check(&first_theme().replace("language", "langage"));
    assert_eq!(status, 1);
    assert!(MANUAL.contains(output.lines().next().unwrap()), "{output}");

    let (status, output, _) = check(&first_theme().replace("net = 100", "net = 10"));
    assert_eq!(status, 1);
    assert!(
        output.starts_with("shop.toml:25:1: error: tests[0]: "),
        "{output}"
    );

    let (status, _, errors) = run("", &["check", "missing.toml"]);
    assert_eq!(status, 1);
    assert!(errors.contains("cannot read missing.toml"), "{errors}");
}

#[test]
fn route_prints_one_decision_or_refuses_the_theme() {
    let arguments = ["route", "--theme", "shop.toml", "80 with VAT at 5.5%"];
    let (status, output, _) = run(first_theme(), &arguments);
    assert_eq!((status, output.lines().count()), (0, 1));
    assert_eq!(
        serde_json::from_str::<Value>(&output).unwrap(),
        json!({"decision": "MATCH", "llm_required": false, "stage": "rule", "tool": "gross_price",
               "matched": "80 with VAT at 5.5%", "arguments": {"net": 80, "rate": 5.5}})
    );
    let (status, output, errors) = run("max_steps = 0", &arguments);
    assert_eq!((status, output.as_str()), (1, ""));
    assert!(
        errors.starts_with("shop.toml:1:1: error: max_steps"),
        "{errors}"
    );
}

#[test]
fn route_answers_each_line_before_it_reads_the_next() {
    let folder = folder_with(first_theme());
    let mut route = turnout()
        .current_dir(&folder)
        .args(["route", "--theme", "shop.toml"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = route.stdin.take().unwrap();
    let mut output = BufReader::new(route.stdout.take().unwrap()).lines();
    let too_long = "the price é ".repeat(3_000);
    let cases = [
        ("\u{feff}5 with vat\r", json!("rule")),
        ("", Value::Null),
        (&too_long, Value::Null),
        ("a fair price", json!("keyword")),
    ];
    for (line, stage) in cases {
        writeln!(input, "{line}").unwrap();
        let decision: Value = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        assert_eq!(decision["stage"], stage);
    }
    drop(input);
    assert!(output.next().is_none());
    assert!(route.wait().unwrap().success());
}
