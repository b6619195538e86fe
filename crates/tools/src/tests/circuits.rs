use serde_json::{Value, json};
use turnout_router::Language::English;

use super::{compile, run, sound, taking};
use crate::{Effect, Fault};

fn inverse() -> Value {
    json!({"name": "inverse", "kind": "formula", "formula": "1 / x", "internal": true,
           "input_schema": {"type": "object", "required": ["x"], "properties": {"x": {"type": "number"}}}})
}

fn circuit(steps: Value) -> Value {
    json!({"kind": "circuit", "steps": steps, "input_schema": taking(&["x", "y"])})
}

fn step(name: &str, x: &str) -> Value {
    json!({"name": name, "tool": "inverse", "arguments": {"x": x}})
}

#[test]
fn steps_use_the_arguments_and_earlier_results() {
    let steps = json!([
        step("a", "{{ x }}"),
        step("b", "{{ result.a }}"),
        step("c", "{{ b }}")
    ]);
    let toolbox = sound(English, &[circuit(steps), inverse()]);
    let output = run(&toolbox, json!({"x": 4})).unwrap();
    assert_eq!(output.result, json!({"a": 0.25, "b": 4, "c": 0.25}));
    assert_eq!(toolbox.answer(&output), "0.25\n\n4\n\n0.25");
}

#[test]
fn a_failing_step_stops_the_circuit_and_says_what_had_run() {
    let steps = json!([
        step("a", "{{ x }}"),
        step("b", "{{ y }}"),
        step("c", "{{ x }}")
    ]);
    let error = run(
        &sound(English, &[circuit(steps), inverse()]),
        json!({"x": 4, "y": 0}),
    )
    .unwrap_err();
    assert_eq!(
        (error.fault, error.steps.len(), error.write_began),
        (Fault::Failed, 1, false)
    );
    assert_eq!(
        error.to_string(),
        "tool `t`: step `b` (tool `inverse`) failed: the formula divides by zero; steps that had run: a"
    );
}

#[test]
fn an_internal_tool_does_not_run_by_itself() {
    let toolbox = sound(
        English,
        &[json!({"kind": "reply", "reply": "a", "internal": true})],
    );
    assert_eq!(
        run(&toolbox, json!({})).unwrap_err().fault,
        Fault::UnknownTool
    );
}

#[test]
fn a_circuit_inherits_from_its_steps_however_deep() {
    let write = json!({"kind": "http", "method": "post", "url": "https://service.test/{{ user.id }}", "reply": "Sent."});
    let calls = |tool| circuit(json!([{"name": "a", "tool": tool}]));
    let toolbox = sound(English, &[calls("t1"), calls("t2"), write]);
    let tool = toolbox.get("t").unwrap();
    assert_eq!(tool.effect(), Effect::Write);
    assert!(tool.needs_confirmation() && tool.uses_user() && tool.is_live() && tool.has_reply());
}

#[test]
fn mistakes_are_refused_at_publish() {
    let calls = |tool| json!({"name": "a", "tool": tool});
    let cases = [
        (json!([]), "steps", "from 1 to"),
        (json!([calls("t")]), "steps", "cycle: t → t"),
        (
            json!([calls("invers")]),
            "steps[0].tool",
            "did you mean `inverse`",
        ),
        (json!([calls("plan")]), "steps[0].tool", "strategy"),
        (
            json!([calls("inverse")]),
            "steps[0]",
            "needs the argument `x`",
        ),
        (
            json!([step("a", "ten")]),
            "steps[0].arguments.x",
            "not a valid argument",
        ),
        (
            json!([step("a", "{{ result.b }}"), step("b", "{{ x }}")]),
            "steps[0].arguments.x",
            "no earlier step",
        ),
        (
            json!([step("a", "{{ x }}"), step("a", "{{ x }}")]),
            "steps[1].name",
            "twice",
        ),
    ];
    let plan = json!({"name": "plan", "kind": "strategy", "complexity": "react", "instructions": "Think."});
    for (steps, place, expected) in cases {
        let (_, problems) = compile(English, &[circuit(steps), inverse(), plan.clone()]);
        assert_eq!(problems.len(), 1, "{problems:?}");
        assert_eq!(problems[0].place.to_string(), format!("tools[0].{place}"));
        assert!(problems[0].message.contains(expected), "{problems:?}");
    }
}

#[test]
fn circuits_of_circuits_cannot_multiply() {
    let doubling = |next: usize| {
        circuit(
            json!([{"name": "a", "tool": format!("t{next}")}, {"name": "b", "tool": format!("t{next}")}]),
        )
    };
    let tools: Vec<_> = (1..60)
        .map(doubling)
        .chain([json!({"kind": "reply", "reply": "a"})])
        .collect();
    let (toolbox, problems) = compile(English, &tools);
    assert!(problems[0].message.contains("more than 32 steps"));
    assert!(run(&toolbox, json!({})).is_err());
}
