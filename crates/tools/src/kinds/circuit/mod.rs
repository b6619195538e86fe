//! `circuit`: other tools, one after another.

mod link;

use futures_util::future::BoxFuture;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::Call;
use crate::compiler::Compiler;
use crate::limits::MAX_STEPS;
use crate::outcome::Failure;
use crate::template::{Names, Renderer, Scope, Shape};
use crate::tool::check_name;
use crate::{Context, Fault, Output, Step};
pub(crate) use link::link;

#[derive(Debug)]
pub(crate) struct Circuit(Vec<Planned>);

#[derive(Debug)]
struct Planned {
    name: String,
    tool: String,
    arguments: Shape,
}

impl Circuit {
    /// Checks what needs no other tool. [`link`] does the rest.
    pub fn compile(compiler: &mut Compiler<'_>) -> Self {
        let specs = compiler.spec.steps.as_deref().unwrap_or_default();
        if !(1..=MAX_STEPS).contains(&specs.len()) {
            compiler.error(
                "steps",
                format!("a circuit needs from 1 to {MAX_STEPS} `steps`"),
            );
            return Self(Vec::new());
        }
        let mut earlier = Vec::new();
        let mut steps = Vec::new();
        for (index, spec) in specs.iter().enumerate() {
            let place = compiler.place.key("steps").index(index);
            if let Err(message) = check_name(&spec.name) {
                compiler.error_at(place.key("name"), message);
            } else if earlier.contains(&spec.name.as_str()) {
                compiler.error_at(
                    place.key("name"),
                    format!("the step name `{}` is used twice", spec.name),
                );
            }
            let names = Names {
                result: true,
                steps: Some(&earlier),
                ..compiler.names()
            };
            let source = Value::Object(spec.arguments.clone());
            let arguments = Shape::compile(&source, &place.key("arguments"), names, compiler);
            steps.push(Planned {
                name: spec.name.clone(),
                tool: spec.tool.clone(),
                arguments,
            });
            earlier.push(&spec.name);
        }
        Self(steps)
    }

    /// Boxed, since a step may be a circuit.
    pub fn run<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Output, Failure>> {
        Box::pin(async move {
            let mut output = Output::of(json!({}));
            for planned in &self.0 {
                if let Err(failure) = planned.run(call, &mut output).await {
                    return Err(stopped(planned, failure, output.steps));
                }
                if output.declined {
                    break;
                }
            }
            Ok(output)
        })
    }
}

impl Planned {
    /// Runs the step, and adds what it gave to the circuit's output.
    async fn run(&self, call: &Call<'_>, circuit: &mut Output) -> Result<(), Failure> {
        let started = Instant::now();
        let tool = call
            .toolbox
            .get(&self.tool)
            .ok_or_else(|| Failure::failed("there is no such tool"))?;
        let scope = Scope {
            result: &circuit.result,
            ..call.scope
        };
        let arguments = match self.arguments.render(&mut Renderer::new(scope))? {
            Some(Value::Object(arguments)) => arguments,
            _ => Default::default(),
        };
        let context = Context {
            user: call.scope.user,
            deadline: call.deadline,
            host: call.host,
        };
        let outcome = call
            .toolbox
            .run_tool(tool, arguments.clone(), &context)
            .await;
        if outcome
            .as_ref()
            .map_or_else(|error| error.write_began, |_| tool.traits.writes)
        {
            call.set_began(true);
        }
        let mut output = outcome.map_err(|error| Failure {
            source: error.source,
            ..Failure::new(error.fault, error.cause)
        })?;
        // With a template, the circuit says once that rows were cut; without, each step does.
        if call.tool.reply.is_some() {
            circuit.truncated |= std::mem::take(&mut output.truncated);
        }
        let answer = call.toolbox.answer(&output);
        circuit.result[&self.name] = output.result;
        if output.declined {
            circuit.declined = true;
            circuit.reply = Some(match names(&circuit.steps) {
                None => answer,
                Some(done) => {
                    let label = call
                        .scope
                        .locale
                        .pick("Étapes déjà faites :", "Steps already done:");
                    format!("{answer}\n\n{label} {done}.")
                }
            });
            return Ok(());
        }
        circuit.steps.push(Step {
            name: self.name.clone(),
            tool: self.tool.clone(),
            arguments,
            answer,
            milliseconds: started.elapsed().as_millis() as u64,
        });
        Ok(())
    }
}

fn stopped(at: &Planned, failure: Failure, steps: Vec<Step>) -> Failure {
    let done = names(&steps).map_or("no step had run".into(), |names| {
        format!("steps that had run: {names}")
    });
    let fault = match failure.fault {
        // Past the first step, the arguments are no longer the caller's alone.
        Fault::BadArguments if !steps.is_empty() => Fault::Failed,
        fault => fault,
    };
    let cause = format!(
        "step `{}` (tool `{}`) failed: {}; {done}",
        at.name, at.tool, failure.cause
    );
    Failure {
        fault,
        cause,
        steps,
        source: failure.source,
    }
}

fn names(steps: &[Step]) -> Option<String> {
    let names: Vec<_> = steps.iter().map(|step| step.name.as_str()).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

/// The answer of a circuit that has no template.
pub(crate) fn answers(steps: &[Step]) -> String {
    let answers: Vec<_> = steps.iter().map(|step| step.answer.trim_end()).collect();
    answers.join("\n\n")
}
