//! Running one tool for a request, and running a `write` tool at most once.

use std::sync::Arc;

use tokio::time::Instant;
use turnout_router::Arguments;
use turnout_tools::{Context, Effect, Fault, Output, Tool, ToolError};
use uuid::Uuid;

use crate::{
    AgentError, Answer, Call, Event, Status, TenantHost, WriteState, history::abridged, run::Run,
    store::writes,
};

/// About 4,000 tokens.
const MAX_OBSERVATION_BYTES: usize = 16_000;

/// A call that ran to its end.
pub struct Ran {
    output: Output,
    /// A template words the answer, so the result behind it is for admins only.
    pub is_worded: bool,
    /// Its row, if it was a write.
    write_id: Option<Uuid>,
}

/// Finds the tool, and completes the arguments, so that no one confirms a call that cannot run.
pub fn check<'a>(run: &'a Run<'_>, call: Call) -> Result<(&'a Tool, Call), ToolError> {
    let Call {
        tool: name,
        arguments,
    } = call;
    let refuse = |fault, cause: String| refusal(&name, fault, cause);
    let tool = run
        .theme
        .toolbox
        .get(&name)
        .filter(|tool| !tool.spec().internal);
    let tool = tool.ok_or_else(|| refuse(Fault::UnknownTool, "there is no such tool".into()))?;
    if tool.is_live() || tool.uses_user() || tool.effect() == Effect::Write {
        run.forbid_reuse();
    }
    if tool.uses_user() && run.caller.user.is_none() {
        return Err(refuse(
            Fault::MissingUser,
            "it acts for an end user: give `user`, or call with a user's token".into(),
        ));
    }
    if let Some((given, meant)) = misspelled(tool, &arguments) {
        let cause = format!("it takes no `{given}`; give `{meant}`, or leave both out");
        return Err(refuse(Fault::BadArguments, cause));
    }
    let arguments = tool
        .input()
        .complete(arguments)
        .map_err(|invalid| refuse(Fault::BadArguments, invalid.to_string()))?;
    Ok((
        tool,
        Call {
            tool: name,
            arguments,
        },
    ))
}

/// An unknown argument beside a default that would apply: the answer would be for another value.
fn misspelled<'a>(tool: &'a Tool, arguments: &'a Arguments) -> Option<(&'a str, &'a str)> {
    let schema = tool.input().plain();
    let is_closed = schema.get("additionalProperties").is_none();
    let properties = schema["properties"].as_object().filter(|_| is_closed)?;
    let given = arguments
        .keys()
        .find(|name| !properties.contains_key(*name))?;
    let mut left_out = properties
        .iter()
        .filter(|(name, _)| !arguments.contains_key(*name));
    let (meant, _) = left_out.find(|(_, property)| property.get("default").is_some())?;
    Some((given, meant))
}

/// Why a call was not even started.
pub fn refusal(tool: &str, fault: Fault, cause: String) -> ToolError {
    ToolError {
        tool: tool.to_owned(),
        fault,
        cause,
        write_began: false,
        steps: Vec::new(),
        source: None,
    }
}

/// Runs a checked call at once.
pub async fn run(run: &Run<'_>, tool: &Tool, call: &Call) -> Result<Ran, AgentError> {
    match tool.effect() {
        Effect::Read => {
            let output = logged(run, call, async { Ok(Job::new(run, call).run().await?) }).await?;
            Ok(Ran::new(run, call, output, None))
        }
        Effect::Write => {
            Box::pin(async { run_claimed(run, writes::claim_new(run, call).await?, call).await })
                .await
        }
    }
}

/// Runs a write whose claim is committed. It goes on to its end even if the client leaves.
pub async fn run_claimed(run: &Run<'_>, id: Uuid, call: &Call) -> Result<Ran, AgentError> {
    run.write_begins();
    let (job, db, tenant) = (Job::new(run, call), run.services().db.clone(), run.tenant());
    let task = tokio::spawn(async move {
        let outcome = job.run().await;
        let state = match &outcome {
            Ok(output) => state_after(output),
            Err(error) if error.write_began => WriteState::Unknown,
            Err(_) => WriteState::Failed,
        };
        // The user is better served by the result than by this failure; the row stays `unknown`.
        if let Err(error) = writes::finish(&db, tenant, id, state).await {
            tracing::warn!(%error, write = %id, "cannot record how a write ended");
        }
        outcome
    });
    let output = logged(run, call, async {
        Ok(task.await.map_err(|_| AgentError::Interrupted)??)
    })
    .await?;
    Ok(Ran::new(run, call, output, Some(id)))
}

fn state_after(output: &Output) -> WriteState {
    if output.declined {
        WriteState::Failed
    } else {
        WriteState::Done
    }
}

/// A call that borrows nothing from its request.
struct Job {
    host: TenantHost,
    call: Call,
    user: Option<String>,
    deadline: Instant,
}

impl Job {
    fn new(run: &Run<'_>, call: &Call) -> Self {
        Self {
            host: run.assistant.host(run.tenant(), run.theme.clone()),
            call: call.clone(),
            user: run.caller.user.clone(),
            deadline: run.deadline,
        }
    }

    async fn run(self) -> Result<Output, ToolError> {
        let context = Context {
            user: self.user.as_deref(),
            deadline: self.deadline,
            host: &self.host,
        };
        self.host
            .theme
            .toolbox
            .run(&self.call.tool, self.call.arguments, &context)
            .await
    }
}

async fn logged(
    run: &Run<'_>,
    call: &Call,
    work: impl Future<Output = Result<Output, AgentError>>,
) -> Result<Output, AgentError> {
    run.events.send(|| Event::Step(call.clone()));
    let arguments =
        turnout_ledger::excerpt(&serde_json::to_string(&call.arguments).unwrap_or_default());
    let mut step = run.meter.step(turnout_ledger::Call::Tool {
        tool: call.tool.clone(),
        arguments,
    });
    let outcome = work.await;
    match &outcome {
        Ok(output) => {
            step.ended(Ok(&output.result.to_string()));
            step.step.error.clone_from(&output.flaw);
        }
        Err(error) => step.ended(Err(error)),
    }
    outcome
}

impl Ran {
    fn new(run: &Run<'_>, call: &Call, output: Output, write_id: Option<Uuid>) -> Self {
        let is_worded = output.reply.is_some()
            || run
                .theme
                .toolbox
                .get(&call.tool)
                .is_some_and(Tool::has_reply);
        Self {
            output,
            is_worded,
            write_id,
        }
    }

    pub fn into_answer(self, run: &Run<'_>) -> Answer {
        let status = if self.output.declined {
            Status::Declined
        } else {
            Status::Answered
        };
        Answer {
            write: self.write_id.map(|_| state_after(&self.output)),
            write_id: self.write_id,
            result_is_private: self.is_worded,
            text: Some(run.theme.toolbox.answer(&self.output)),
            result: Some(Arc::new(self.output.result)),
            status,
            ..Answer::default()
        }
    }

    /// What a model is told. It may repeat anything, so it sees no result that the user may not.
    pub fn observation(&self, run: &Run<'_>) -> String {
        let output = &self.output;
        let is_data = output.result.is_object()
            || output
                .result
                .as_array()
                .is_some_and(|rows| !rows.is_empty());
        let text = match (self.is_worded, is_data, output.truncated) {
            (false, true, false) => output.result.to_string(),
            (false, true, true) => format!("{}\n(There are more rows than these.)", output.result),
            _ => run.theme.toolbox.answer(output),
        };
        abridged(text, MAX_OBSERVATION_BYTES)
    }
}
