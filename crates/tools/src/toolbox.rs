//! A theme's compiled tools.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use chrono_tz::Tz;
use serde_json::Value;
use tokio::time::Instant;
use turnout_router::{Arguments, Language, Place, Problem};

use crate::kinds::{Call, circuit, mcp, search};
use crate::limits::MAX_MCP_SERVERS;
use crate::locale::Locale;
use crate::mcp::Servers;
use crate::outcome::Failure;
use crate::template::{Renderer, Scope};
use crate::{Context, Fault, Kind, Output, Reach, ServerSpec, Tool, ToolError, ToolSpec, prose};

/// A theme's tools, ready to run.
#[derive(Debug)]
pub struct Toolbox {
    tools: Vec<Tool>,
    by_name: HashMap<String, usize>,
    servers: Servers,
    pub(crate) locale: Locale,
}

impl Toolbox {
    /// Compiles a theme's `tools` and `mcp_servers`.
    ///
    /// Every spec gives a tool, even one with errors, which cannot run.
    pub fn compile(
        specs: &[ToolSpec],
        servers: &[ServerSpec],
        language: Language,
        timezone: Tz,
    ) -> (Self, Vec<Problem>) {
        let mut problems = Vec::new();
        for (index, server) in servers.iter().enumerate().take(MAX_MCP_SERVERS) {
            if let Some(name) = server.unpinned(specs).next() {
                let message =
                    format!("`{name}` is not a tool yet: only a publish asks the server for it");
                problems.push(Problem::warning(
                    Place::new("mcp_servers").index(index).key("include"),
                    message,
                ));
            }
        }
        let servers = crate::mcp::compile_all(servers, &mut problems);
        let mut tools = Vec::with_capacity(specs.len());
        let mut by_name = HashMap::with_capacity(specs.len());
        for (index, spec) in specs.iter().enumerate() {
            let place = Place::new("tools").index(index);
            let first = *by_name.entry(spec.name.clone()).or_insert(index);
            if first != index {
                let message = format!(
                    "the name `{}` is used twice: tools[{first}] has it too",
                    spec.name
                );
                problems.push(Problem::error(place.key("name"), message));
            }
            tools.push(Tool::compile(spec, place, &servers, &mut problems));
        }
        circuit::link(&mut tools, &by_name, &mut problems);
        let locale = Locale { language, timezone };
        (
            Self {
                tools,
                by_name,
                servers,
                locale,
            },
            problems,
        )
    }

    pub fn get(&self, name: &str) -> Option<&Tool> {
        self.by_name.get(name).map(|&index| &self.tools[index])
    }

    /// All tools, in the document's order.
    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    /// Warns of the secrets that a tenant lacks for these tools, and of hosts that it may not reach.
    pub async fn obstacles(&self, reach: &dyn Reach) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for (index, tool) in self.tools.iter().enumerate() {
            let Some(action) = &tool.action else { continue };
            for (field, cause) in action.obstacles(reach).await {
                let place = Place::new("tools").index(index).key(field);
                warnings.push(Problem::warning(place, cause));
            }
        }
        for server in self.servers.values() {
            warnings.extend(server.obstacles(reach).await);
        }
        warnings
    }

    /// Runs a tool at once. A strategy's `result` is its instructions, for the agent to follow.
    pub async fn run(
        &self,
        name: &str,
        arguments: Arguments,
        context: &Context<'_>,
    ) -> Result<Output, ToolError> {
        match self.get(name).filter(|tool| !tool.spec().internal) {
            Some(tool) => self.run_tool(tool, arguments, context).await,
            None => Err(Failure::new(Fault::UnknownTool, "there is no such tool").of(name, false)),
        }
    }

    /// An argument as a person reads it: its property's `title`, and a date or time spelled out.
    pub fn show_argument(&self, tool: &Tool, name: &str, value: &Value) -> (String, Value) {
        let property = &tool.input().plain()["properties"][name];
        let spelled = match (property["format"].as_str(), value.as_str()) {
            (Some("date"), Some(day)) => self.locale.date(day),
            (Some("time"), Some(time)) if time.ends_with(":00") => self.locale.date(time),
            _ => None,
        };
        let label = property["title"].as_str().unwrap_or(name);
        (
            label.to_owned(),
            spelled.map_or_else(|| value.clone(), Value::from),
        )
    }

    /// What to tell the user: the reply, or else the result as text.
    pub fn answer(&self, output: &Output) -> String {
        let locale = self.locale;
        let text = match &output.reply {
            Some(reply) => reply.clone(),
            None if !output.steps.is_empty() => circuit::answers(&output.steps),
            None if prose::is_empty(&output.result) => self.nothing_to_show(output),
            None => search::as_text(&output.result)
                .or_else(|| mcp::as_text(&output.result))
                .unwrap_or_else(|| prose::block(&output.result, locale)),
        };
        if !output.truncated {
            return text;
        }
        let note = match output.result.as_array().map(Vec::len) {
            Some(rows @ 2..) => locale.pick(
                format!("Seules les {rows} premières lignes ont été lues : il y en a d'autres."),
                format!("Only the first {rows} rows were read: there are more."),
            ),
            _ => locale
                .pick(
                    "Certaines lignes n'ont pas été lues.",
                    "Some rows were left out.",
                )
                .into(),
        };
        format!("{}\n\n{note}", text.trim_end())
    }

    pub(crate) async fn run_tool(
        &self,
        tool: &Tool,
        arguments: Arguments,
        context: &Context<'_>,
    ) -> Result<Output, ToolError> {
        let began = AtomicBool::new(false);
        let outcome = self.attempt(tool, arguments, context, &began).await;
        outcome
            .map_err(|failure| failure.of(tool.name(), tool.traits.writes && began.load(Relaxed)))
    }

    async fn attempt(
        &self,
        tool: &Tool,
        arguments: Arguments,
        context: &Context<'_>,
        began: &AtomicBool,
    ) -> Result<Output, Failure> {
        let action = tool
            .action
            .as_ref()
            .ok_or_else(|| Failure::failed("its definition has errors"))?;
        let user = context.user.filter(|user| !user.is_empty());
        if tool.uses_user() && user.is_none() {
            let cause = "it acts for an end user: send a user's token, or name a `user`";
            return Err(Failure::new(Fault::MissingUser, cause));
        }
        let arguments = tool.input().complete(arguments);
        let arguments = arguments
            .map_err(|invalid| Failure::bad_arguments(format!("invalid arguments: {invalid}")))?;
        let call = Call {
            toolbox: self,
            tool,
            scope: Scope::new(self.locale, &arguments, user),
            host: context.host,
            deadline: context.deadline.min(Instant::now() + tool.timeout),
            began,
        };
        let mut output = action.run(&call).await?;
        if !output.declined
            && let Err(failure) = self.finish(&call, &mut output)
        {
            return Err(Failure {
                steps: output.steps,
                ..failure
            });
        }
        Ok(output)
    }

    /// Checks the result, and words it.
    fn finish(&self, call: &Call<'_>, output: &mut Output) -> Result<(), Failure> {
        let tool = call.tool;
        output.wrote = tool.traits.writes;
        if let Some(schema) = &tool.output {
            schema.validate_masked(&output.result).map_err(|invalid| {
                Failure::failed(format!("its result breaks the output schema: {invalid}"))
            })?;
        }
        let Some(template) = &tool.reply else {
            if tool.spec().kind == Kind::Circuit && tool.has_reply() {
                output.reply = Some(circuit::answers(&output.steps));
            }
            return Ok(());
        };
        let rendered = Renderer::new(Scope {
            result: &output.result,
            ..call.scope
        })
        .prose(template);
        let has_no_rows = output.result.as_array().is_some_and(Vec::is_empty);
        output.reply = Some(match rendered {
            Ok(text) if !text.trim().is_empty() => text,
            // An error would have the user ask for the change again.
            Err(failure) if output.wrote && !has_no_rows => {
                output.flaw = Some(failure.cause);
                self.nothing_to_show(output)
            }
            // `result[0].total` is a fair thing to write, and finding no row is no outage.
            Err(failure) if !has_no_rows => return Err(failure),
            _ => self.nothing_to_show(output),
        });
        Ok(())
    }

    fn nothing_to_show(&self, output: &Output) -> String {
        let (french, english) = match (output.wrote, output.rows_changed) {
            (true, Some(0)) => ("Rien n'a été modifié.", "Nothing was changed."),
            (true, _) => ("C'est fait.", "Done."),
            (false, _) => ("Aucun résultat.", "Nothing was found."),
        };
        self.locale.pick(french, english).to_owned()
    }
}
