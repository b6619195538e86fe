use proptest::proptest;
use serde_json::{Value, json};
use turnout_router::Language::English;

use super::{compile, run, seeded, sound, soup, taking};
use crate::Fault;

fn tool(formula: &str) -> [Value; 1] {
    [json!({"kind": "formula", "formula": formula, "input_schema": taking(&["x", "durée"])})]
}

#[test]
fn arithmetic_is_decimal() {
    let cases = [
        ("x + 0.2", json!(0.1), json!(0.3)),
        ("round(x * (1 + 20 / 100), 2)", json!(100), json!(120)),
        ("round(x, 2)", json!(1.005), json!(1.01)),
        ("round(x)", json!(-2.5), json!(-3)),
        ("round(x, -2)", json!(1250), json!(1300)),
        ("x / 3 * 3", json!(1), json!(1)),
        (
            "x + 1",
            json!(9007199254740993_i64),
            json!(9007199254740994_i64),
        ),
        ("10 - x - 2 * 3", json!(1), json!(3)),
        ("-x ^ 2 + 2 ** 3 ** 2", json!(2), json!(508)),
        ("x ^ -2", json!(2), json!(0.25)),
        (
            "floor(x ^ -50 / 10 ^ 16)",
            json!(0.3),
            json!(13929555690_i64),
        ),
        ("min(x, 3, 5) + max(x, 3) + abs(-x)", json!(4), json!(11)),
        ("floor(x) + ceil(x) + x % 1", json!(1.5), json!(3.5)),
    ];
    for (formula, x, expected) in cases {
        assert_eq!(
            run(&sound(English, &tool(formula)), json!({"x": x}))
                .unwrap()
                .result,
            expected,
            "{formula}"
        );
    }
}

#[test]
fn what_cannot_be_computed_is_the_arguments_fault() {
    let cases = [
        ("1 / x", 0.0, "zero"),
        ("x ^ 99", 99.0, "28 digits"),
        ("x", 1e40, "28 digits"),
        ("2 ^ x", 0.5, "whole"),
        ("durée", 0.0, "`durée`"),
    ];
    for (formula, x, expected) in cases {
        let error = run(&sound(English, &tool(formula)), json!({"x": x})).unwrap_err();
        assert!(
            error.fault == Fault::BadArguments && error.cause.contains(expected),
            "{error}"
        );
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    let deep = "(".repeat(500);
    let cases = [
        ("durée + y", 8, "`y` is not"),
        ("x * 5,5", 5, "point"),
        ("sqrt(x)", 0, "not a function"),
        ("abs(x, 1)", 0, "2 values"),
        ("(x", 2, "`)`"),
        ("x +", 3, "expected"),
        (&deep, 41, "levels"),
    ];
    for (formula, offset, expected) in cases {
        let (_, problems) = compile(English, &tool(formula));
        assert!(
            problems[0].offset == Some(offset) && problems[0].message.contains(expected),
            "{problems:?}"
        );
    }
}

#[test]
fn both_schemas_are_enforced() {
    let input = json!({"type": "object", "required": ["x"], "properties": {"x": {"type": "number"}, "y": {"default": 2}}});
    let toolbox = sound(
        English,
        &[
            json!({"kind": "formula", "formula": "x * y", "input_schema": input, "output_schema": {"maximum": 10}}),
        ],
    );
    assert_eq!(run(&toolbox, json!({"x": 5})).unwrap().result, 10);
    assert_eq!(
        run(&toolbox, json!({"x": "5"})).unwrap_err().fault,
        Fault::BadArguments
    );
    let error = run(&toolbox, json!({"x": 617})).unwrap_err();
    assert_eq!(error.fault, Fault::Failed);
    assert!(
        error.cause.contains("output schema") && !error.cause.contains("1234"),
        "{error}"
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_formula_panics(text in soup(&["x", "x", "0", "9.9", "+", "-", "*", "/", "%", "^", "(", ")", ",", "round(", "min(", "é", " "])) {
        let (toolbox, problems) = compile(English, &tool(&text));
        for x in [-7.9e28, 1e-28, -30.0] {
            let outcome = run(&toolbox, json!({"x": x}));
            assert!(problems.is_empty() || outcome.is_err());
        }
    }
}
