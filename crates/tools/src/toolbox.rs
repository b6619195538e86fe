//! A theme's compiled tools.

use std::collections::HashMap;

use chrono_tz::Tz;
use turnout_router::{Arguments, Language, Place, Problem, Schema};

use crate::{Context, Effect, Fault, Kind, Output, ToolError, ToolSpec};

/// A theme's tools, ready to run.
#[derive(Debug)]
pub struct Toolbox {
    tools: Vec<Tool>,
    by_name: HashMap<String, usize>,
}

/// One compiled tool.
#[derive(Debug)]
pub struct Tool {
    spec: ToolSpec,
    input: Schema,
}

impl Toolbox {
    /// Compiles a theme's `tools`. Every spec gives a tool, even one with errors, which cannot run.
    pub fn compile(specs: &[ToolSpec], _language: Language, _timezone: Tz) -> (Self, Vec<Problem>) {
        let mut problems = Vec::new();
        let tools = specs.iter().enumerate().map(|(index, spec)| {
            let place = Place::new("tools").index(index).key("input_schema");
            let input = spec.input_schema.as_ref().and_then(|source| {
                Schema::compile(source, &place)
                    .map_err(|found| problems.extend(found))
                    .ok()
            });
            Tool {
                spec: spec.clone(),
                input: input.unwrap_or_default(),
            }
        });
        let tools = tools.collect();
        let by_name = specs
            .iter()
            .map(|spec| spec.name.clone())
            .zip(0..)
            .collect();
        (Self { tools, by_name }, problems)
    }

    pub fn get(&self, name: &str) -> Option<&Tool> {
        self.by_name.get(name).map(|&index| &self.tools[index])
    }

    /// All tools, in the document's order.
    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    /// Runs a tool at once. A strategy's `result` is its instructions, for the agent to follow.
    pub async fn run(
        &self,
        name: &str,
        _arguments: Arguments,
        _context: &Context<'_>,
    ) -> Result<Output, ToolError> {
        Err(ToolError {
            tool: name.into(),
            fault: Fault::Failed,
            cause: "no kind can run yet".into(),
            write_began: false,
            steps: Vec::new(),
            source: None,
        })
    }

    /// What to tell the user: the reply, or else the result as text.
    pub fn answer(&self, output: &Output) -> String {
        output
            .reply
            .clone()
            .unwrap_or_else(|| output.result.to_string())
    }
}

impl Tool {
    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn spec(&self) -> &ToolSpec {
        &self.spec
    }

    pub fn input(&self) -> &Schema {
        &self.input
    }

    pub fn effect(&self) -> Effect {
        self.spec.effect.unwrap_or(Effect::Read)
    }

    pub fn needs_confirmation(&self) -> bool {
        self.spec.confirm.unwrap_or(self.effect() == Effect::Write)
    }

    pub fn uses_user(&self) -> bool {
        false
    }

    /// Whether it reads or changes an outside system, so that its answer must not be reused.
    pub fn is_live(&self) -> bool {
        matches!(self.spec.kind, Kind::Http | Kind::Sql)
    }

    pub fn has_reply(&self) -> bool {
        self.spec.reply.is_some()
    }

    /// The answer of a `reply` tool that depends on no argument and no user: an FAQ entry.
    pub fn fixed_reply(&self) -> Option<&str> {
        self.spec
            .reply
            .as_deref()
            .filter(|_| self.spec.kind == Kind::Reply && self.spec.input_schema.is_none())
    }
}
