//! Parses a formula, and computes it. A second line, if there is one, is the value of `x`.

#![no_main]

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::{Number, Value, json};
use tokio::time::Instant;
use turnout_router::{Arguments, Complexity, Language, Problem};
use turnout_tools::{Context, Fault, Host, HostError, Kind, Reach, Search, ToolSpec, Toolbox};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (formula, x) = input.split_once('\n').unwrap_or((input, ""));
    let x = x.parse().ok();
    let result = match compute(formula, x.as_ref()) {
        Ok(result) => result,
        Err(problems) => {
            let length = formula.chars().count();
            return assert!(
                problems
                    .iter()
                    .all(|problem| problem.offset <= Some(length))
            );
        }
    };
    for twin in [
        format!(" ( {formula} ) "),
        format!("0 - -({formula}) * 1"),
        format!("min({formula}, {formula}) ^ 1"),
    ] {
        // A twin may pass the limits on length and nesting.
        if let Ok(same) = compute(&twin, x.as_ref()) {
            assert_eq!(same, result, "{twin}");
        }
    }
});

/// The result, or `None` if the values give none.
fn compute(formula: &str, x: Option<&Number>) -> Result<Option<f64>, Vec<Problem>> {
    let spec = ToolSpec {
        formula: Some(formula.to_owned()),
        input_schema: x.map(|_| json!({ "properties": { "x": { "type": "number" } } })),
        ..ToolSpec::new(
            "f".into(),
            "Computes.".into(),
            Complexity::Simple,
            Kind::Formula,
        )
    };
    let (toolbox, problems) = Toolbox::compile(&[spec], &[], Language::English, chrono_tz::UTC);
    if !problems.is_empty() {
        return Err(problems);
    }
    let arguments: Arguments = x
        .map(|x| ("x".to_owned(), x.clone().into()))
        .into_iter()
        .collect();
    let context = Context {
        user: None,
        deadline: Instant::now(),
        host: &Nowhere,
    };
    let outcome = toolbox.run("f", arguments, &context).now_or_never();
    Ok(match outcome.expect("a formula waits for nothing") {
        Ok(output) => Some(output.result.as_f64().expect("a result is a number")),
        Err(error) => {
            assert_eq!(error.fault, Fault::BadArguments, "{error}");
            None
        }
    })
}

struct Nowhere;

impl Host for Nowhere {
    fn reach(&self) -> &dyn Reach {
        unreachable!("a formula reaches nothing")
    }

    fn search<'a>(&'a self, _: Search<'a>) -> BoxFuture<'a, Result<Vec<Value>, HostError>> {
        unreachable!("a formula searches nothing")
    }
}
