//! One compiled tool, and the checks that are the same for every kind.

use std::time::Duration;

use serde_json::Value;
use turnout_router::{Complexity, Place, Problem, Schema};

use crate::compiler::Compiler;
use crate::kinds::{Action, search};
use crate::limits::{DEFAULT_TIMEOUT, MAX_NAME_CHARS, MAX_TIMEOUT};
use crate::mcp::Servers;
use crate::template::{Names, Template, Uses};
use crate::{Effect, Kind, ToolSpec};

/// One compiled tool.
#[derive(Debug)]
pub struct Tool {
    spec: ToolSpec,
    input: Schema,
    pub(crate) output: Option<Schema>,
    /// `None` when the tool has errors.
    pub(crate) action: Option<Action>,
    pub(crate) reply: Option<Template>,
    pub(crate) timeout: Duration,
    pub(crate) traits: Traits,
}

/// What a circuit inherits from its steps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    pub writes: bool,
    pub uses_user: bool,
    pub is_live: bool,
    pub has_reply: bool,
}

impl Tool {
    pub(crate) fn compile(
        spec: &ToolSpec,
        place: Place,
        servers: &Servers,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let known_problems = problems.len();
        let mut schema = |field, source: &Value| {
            Schema::compile(source, &place.key(field))
                .map_err(|found| problems.extend(found))
                .ok()
        };
        let input = match &spec.input_schema {
            Some(source) => schema("input_schema", source),
            None if spec.kind == Kind::Search => schema("input_schema", &search::default_schema()),
            None => Some(Schema::default()),
        };
        let output = spec
            .output_schema
            .as_ref()
            .and_then(|source| schema("output_schema", source));

        problems.extend(
            input
                .iter()
                .chain(&output)
                .flat_map(Schema::warnings)
                .cloned(),
        );

        let mut compiler = Compiler {
            spec,
            place,
            input: input
                .as_ref()
                .filter(|_| spec.kind != Kind::Mcp || spec.input_schema.is_some()),
            uses: Uses::default(),
            problems,
        };
        check_common_fields(&mut compiler);
        check_foreign_fields(&mut compiler);
        let timeout = timeout(&mut compiler);
        let action = Action::compile(&mut compiler, servers);
        let reply = reply(&mut compiler);
        let traits = Traits {
            writes: spec.effect.map_or_else(
                || action.as_ref().is_some_and(Action::writes_by_default),
                |effect| effect == Effect::Write,
            ),
            uses_user: compiler.uses.user,
            is_live: matches!(spec.kind, Kind::Http | Kind::Sql | Kind::Mcp),
            has_reply: spec.reply.is_some(),
        };
        let is_sound = !problems[known_problems..].iter().any(Problem::is_error);
        Self {
            spec: spec.clone(),
            input: input.unwrap_or_default(),
            output,
            action: action.filter(|_| is_sound),
            reply,
            timeout,
            traits,
        }
    }

    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn spec(&self) -> &ToolSpec {
        &self.spec
    }

    pub fn input(&self) -> &Schema {
        &self.input
    }

    pub fn output(&self) -> Option<&Schema> {
        self.output.as_ref()
    }

    pub fn effect(&self) -> Effect {
        if self.traits.writes {
            Effect::Write
        } else {
            Effect::Read
        }
    }

    pub fn needs_confirmation(&self) -> bool {
        self.spec.confirm.unwrap_or(self.traits.writes)
    }

    pub fn uses_user(&self) -> bool {
        self.traits.uses_user
    }

    /// Whether it reads or changes an outside system, so that its answer must not be reused.
    pub fn is_live(&self) -> bool {
        self.traits.is_live
    }

    /// Whether a template words its answer, so that only admins see its raw result.
    ///
    /// A circuit's result holds its steps' results, so one step with a template is enough.
    pub fn has_reply(&self) -> bool {
        self.traits.has_reply
    }

    /// The answer of a `reply` tool that depends on no argument and no user: an FAQ entry.
    pub fn fixed_reply(&self) -> Option<&str> {
        match &self.action {
            Some(Action::Reply(text))
                if text.is_fixed() && self.input.property_names().next().is_none() =>
            {
                Some(text.opening())
            }
            _ => None,
        }
    }
}

pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.')
}

/// The error about a name of a tool, a step or a server, if it is not one.
pub fn check_name(name: &str) -> Result<(), String> {
    if name.chars().all(is_name_character) && (1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Ok(());
    }
    Err(format!(
        "a name has 1 to {MAX_NAME_CHARS} letters, digits, `_`, `-` or `.`"
    ))
}

fn check_common_fields(compiler: &mut Compiler<'_>) {
    let spec = compiler.spec;
    if let Err(message) = check_name(&spec.name) {
        compiler.error("name", message);
    }
    if spec.description.trim().is_empty() {
        compiler.error(
            "description",
            "a description is needed: models choose tools by it",
        );
    }
    if spec.kind == Kind::Strategy && spec.complexity != Complexity::React {
        compiler.error("complexity", "a strategy's complexity must be `react`");
    }
    if let Some(schema) = spec
        .input_schema
        .as_ref()
        .filter(|_| compiler.input.is_some())
        && !(schema.is_object() && schema.get("type").is_none_or(|kind| kind == "object"))
    {
        compiler.error(
            "input_schema",
            "arguments have names, so the schema's type must be `object`",
        );
    }
}

fn check_foreign_fields(compiler: &mut Compiler<'_>) {
    let spec = compiler.spec;
    let fields: [(_, _, &[Kind]); _] = [
        ("formula", spec.formula.is_some(), &[Kind::Formula]),
        ("url", spec.url.is_some(), &[Kind::Http]),
        ("method", spec.method.is_some(), &[Kind::Http]),
        ("headers", spec.headers.is_some(), &[Kind::Http]),
        ("body", spec.body.is_some(), &[Kind::Http]),
        (
            "error_reply",
            spec.error_reply.is_some(),
            &[Kind::Http, Kind::Mcp],
        ),
        ("connection", spec.connection.is_some(), &[Kind::Sql]),
        ("query", spec.query.is_some(), &[Kind::Sql]),
        ("max_rows", spec.max_rows.is_some(), &[Kind::Sql]),
        ("index", spec.index.is_some(), &[Kind::Search]),
        ("limit", spec.limit.is_some(), &[Kind::Search]),
        ("steps", spec.steps.is_some(), &[Kind::Circuit]),
        (
            "instructions",
            spec.instructions.is_some(),
            &[Kind::Strategy],
        ),
        ("server", spec.server.is_some(), &[Kind::Mcp]),
        ("remote", spec.remote.is_some(), &[Kind::Mcp]),
    ];
    for (field, is_set, kinds) in fields {
        if is_set && !kinds.contains(&spec.kind) {
            let (owner, own) = (kinds[0].as_str(), spec.kind.as_str());
            compiler.error(
                field,
                format!("`{field}` belongs to tools of kind `{owner}`, not `{own}`"),
            );
        }
    }
}

fn timeout(compiler: &mut Compiler<'_>) -> Duration {
    let Some(seconds) = compiler.spec.timeout_seconds else {
        // A circuit's steps have limits of their own.
        return if compiler.spec.kind == Kind::Circuit {
            MAX_TIMEOUT
        } else {
            DEFAULT_TIMEOUT
        };
    };
    let timeout = Duration::try_from_secs_f64(seconds).unwrap_or_default();
    if timeout.is_zero() || timeout > MAX_TIMEOUT {
        let most = MAX_TIMEOUT.as_secs();
        compiler.error(
            "timeout_seconds",
            format!("a time limit is above 0 and at most {most} seconds"),
        );
    }
    timeout
}

/// The template that words the result. A `reply` tool's is its action.
fn reply(compiler: &mut Compiler<'_>) -> Option<Template> {
    let spec = compiler.spec;
    let source = spec.reply.as_ref().filter(|_| spec.kind != Kind::Reply)?;
    if spec.kind == Kind::Strategy {
        compiler.error("reply", "a strategy has no `reply`: ReAct words the answer");
    }
    let steps = spec.steps.as_ref().map(|steps| {
        steps
            .iter()
            .map(|step| step.name.as_str())
            .collect::<Vec<_>>()
    });
    let names = Names {
        result: true,
        steps: steps.as_deref(),
        ..compiler.names()
    };
    Some(compiler.template(source, &compiler.place.key("reply"), names))
}
