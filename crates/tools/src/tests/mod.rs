//! Tools that need no other server. Those that do are tested end to end.

mod circuits;
mod formulas;
mod publishing;
mod templates;

use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::{Value, json};
use tokio::time::Instant;
use turnout_router::{Language, Problem};

use crate::{Context, Host, HostError, Output, Reach, Search, ToolError, ToolSpec, Toolbox};

/// Finds one passage, which repeats what was asked.
struct Documents;

impl Host for Documents {
    fn reach(&self) -> &dyn Reach {
        panic!("these tools reach no other server")
    }

    fn search<'a>(&'a self, search: Search<'a>) -> BoxFuture<'a, Result<Vec<Value>, HostError>> {
        let text = format!(
            "{} in {}, {} at most",
            search.text, search.index, search.limit
        );
        async move {
            Ok(vec![
                json!({"text": text, "document": "guide.md", "score": 0.9}),
            ])
        }
        .boxed()
    }
}

/// Each tool is named `t`, `t1`, `t2`… unless it says otherwise.
fn compile(language: Language, tools: &[Value]) -> (Toolbox, Vec<Problem>) {
    let spec = |(index, fields): (usize, &Value)| {
        let name = if index == 0 {
            "t".into()
        } else {
            format!("t{index}")
        };
        let mut tool = json!({"name": name, "description": "A tool.", "complexity": "simple"});
        tool.as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
        serde_json::from_value::<ToolSpec>(tool).unwrap()
    };
    let specs: Vec<_> = tools.iter().enumerate().map(spec).collect();
    Toolbox::compile(&specs, &[], language, chrono_tz::Europe::Paris)
}

#[track_caller]
fn sound(language: Language, tools: &[Value]) -> Toolbox {
    let (toolbox, problems) = compile(language, tools);
    assert_eq!(problems, []);
    toolbox
}

/// An object whose properties take any value.
fn taking(names: &[&str]) -> Value {
    let properties: serde_json::Map<_, _> = names
        .iter()
        .map(|name| (name.to_string(), json!({})))
        .collect();
    json!({"type": "object", "properties": properties})
}

fn run_as(
    toolbox: &Toolbox,
    user: Option<&str>,
    arguments: Value,
) -> Result<Output, Box<ToolError>> {
    let context = Context {
        user,
        deadline: Instant::now() + Duration::from_secs(600),
        host: &Documents,
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .unwrap();
    runtime
        .block_on(toolbox.run("t", arguments.as_object().unwrap().clone(), &context))
        .map_err(Box::new)
}

fn run(toolbox: &Toolbox, arguments: Value) -> Result<Output, Box<ToolError>> {
    run_as(toolbox, None, arguments)
}

/// The same cases at every run.
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Texts made of these pieces, which come close to being valid.
fn soup(pieces: &'static [&'static str]) -> impl proptest::strategy::Strategy<Value = String> {
    use proptest::prelude::*;
    prop::collection::vec(prop::sample::select(pieces), 0..14).prop_map(|pieces| pieces.concat())
}

#[test]
fn a_search_looks_for_its_text_and_names_the_source() {
    let toolbox = sound(
        Language::English,
        &[json!({"kind": "search", "index": "hr", "limit": 2})],
    );
    let output = run(&toolbox, json!({"query": "leave"})).unwrap();
    assert_eq!(
        toolbox.answer(&output),
        "- leave in hr, 2 at most (guide.md)"
    );
}

#[test]
fn a_result_with_no_template_reads_as_text() {
    let rows = json!([{"nom": "A", "total": 1.5, "note": null}, {"nom": "B", "total": 2.0}]);
    let cases = [
        (Output::of(120), "120"),
        (Output::of(json!({"result": "Il pleut."})), "Il pleut."),
        (Output::of(json!([])), "Aucun résultat."),
        (Output::of(json!(["a", "b"])), "- a\n- b"),
        (
            Output::of(json!({"n": 2, "liste": [1, 2]})),
            "n : 2\nliste :\n- 1\n- 2",
        ),
        (
            Output {
                truncated: true,
                ..Output::of(rows)
            },
            "- nom : A, total : 1.5\n- nom : B, total : 2\n\nSeules les 2 premières lignes ont été lues : il y en a d'autres.",
        ),
        (
            Output {
                wrote: true,
                ..Output::default()
            },
            "C'est fait.",
        ),
        (
            Output {
                wrote: true,
                rows_changed: Some(0),
                ..Output::default()
            },
            "Rien n'a été modifié.",
        ),
    ];
    let toolbox = sound(Language::French, &[]);
    for (output, expected) in cases {
        assert_eq!(toolbox.answer(&output), expected);
    }
}
