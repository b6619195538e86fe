//! Checks circuits against the tools that they name, and gives each the traits of its steps.

use std::collections::HashMap;

use serde_json::Value;
use turnout_router::{Place, Problem, did_you_mean};

use crate::limits::MAX_STEPS;
use crate::{Effect, Kind, StepSpec, Tool};

pub(crate) fn link(
    tools: &mut [Tool],
    by_name: &HashMap<String, usize>,
    problems: &mut Vec<Problem>,
) {
    for index in 0..tools.len() {
        let circuit = &tools[index];
        let Some(steps) = circuit.spec().steps.as_ref() else {
            continue;
        };
        let place = Place::new("tools").index(index);
        let known_problems = problems.len();
        for (position, step) in steps.iter().enumerate().take(MAX_STEPS) {
            let place = place.key("steps").index(position);
            match by_name.get(&step.tool) {
                Some(&tool) => check_step(step, &tools[tool], &place, problems),
                None => {
                    let hint = did_you_mean(&step.tool, tools.iter().map(Tool::name));
                    problems.push(
                        Problem::error(
                            place.key("tool"),
                            format!("unknown tool `{}`{hint}", step.tool),
                        )
                        .for_want_of(&step.tool),
                    );
                }
            }
        }

        let mut reached = Vec::new();
        if let Err(message) = reach(tools, by_name, &mut vec![index], &mut reached) {
            problems.push(Problem::error(place.key("steps"), message));
        }
        let mut traits = circuit.traits;
        for step in reached.iter().map(|&tool| tools[tool].traits) {
            traits.writes |= step.writes;
            traits.uses_user |= step.uses_user;
            traits.is_live |= step.is_live;
            traits.has_reply |= step.has_reply;
        }
        if traits.writes && circuit.spec().effect == Some(Effect::Read) {
            let message =
                "a step writes, so the circuit does; to run it at once, say `confirm = false`";
            problems.push(Problem::error(place.key("effect"), message));
        }
        tools[index].traits = traits;
        if problems.len() > known_problems {
            tools[index].action = None;
        }
    }
}

/// Adds to `reached` every tool that the last circuit of `path` runs, however indirectly.
fn reach(
    tools: &[Tool],
    by_name: &HashMap<String, usize>,
    path: &mut Vec<usize>,
    reached: &mut Vec<usize>,
) -> Result<(), String> {
    let steps = path
        .last()
        .and_then(|&last| tools[last].spec().steps.as_ref());
    for &tool in steps
        .into_iter()
        .flatten()
        .take(MAX_STEPS)
        .filter_map(|step| by_name.get(&step.tool))
    {
        let is_cycle = path.contains(&tool);
        path.push(tool);
        if is_cycle {
            let names: Vec<_> = path.iter().map(|&tool| tools[tool].name()).collect();
            return Err(format!("the steps form a cycle: {}", names.join(" → ")));
        }
        reached.push(tool);
        if reached.len() > MAX_STEPS {
            return Err(format!(
                "with the circuits that it calls, this one has more than {MAX_STEPS} steps"
            ));
        }
        reach(tools, by_name, path, reached)?;
        path.pop();
    }
    Ok(())
}

fn check_step(step: &StepSpec, tool: &Tool, place: &Place, problems: &mut Vec<Problem>) {
    let name = tool.name();
    if tool.spec().kind == Kind::Strategy {
        let message = format!("`{name}` is a strategy, which only ReAct can follow");
        return problems.push(Problem::error(place.key("tool"), message));
    }
    let mut error =
        |place, message| problems.push(Problem::error(place, message).for_want_of(name));
    if tool.action.is_none() {
        return;
    }
    let schema = tool.input();
    let properties = &schema.plain()["properties"];
    for (key, value) in &step.arguments {
        let place = place.key("arguments").key(key);
        if properties.get(key).is_none() {
            let hint = did_you_mean(key, schema.property_names());
            error(place, format!("`{name}` has no argument `{key}`{hint}"));
        } else if !has_tags(value)
            && let Err(invalid) = schema.check_property(key, value)
        {
            error(
                place,
                format!("not a valid argument of `{name}`: {invalid}"),
            );
        }
    }
    let required = schema.plain()["required"].as_array().into_iter().flatten();
    for key in required.filter_map(Value::as_str) {
        if !step.arguments.contains_key(key) && properties[key].get("default").is_none() {
            error(
                place.clone(),
                format!("`{name}` needs the argument `{key}`"),
            );
        }
    }
}

fn has_tags(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains("{{") || text.contains("{%"),
        Value::Array(items) => items.iter().any(has_tags),
        Value::Object(fields) => fields.values().any(has_tags),
        _ => false,
    }
}
