//! A `write` tool's wait for a yes. Only the user's own next turn, or a call by id, can give it.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use turnout_router::{Decision, Options, Outcome, Stage, is_plain_no, is_plain_yes};
use turnout_tools::{Tool, ToolSpec};

use crate::{
    AgentError, Answer, Call, Question, Status, WriteState,
    agents::{self, Deed, Task},
    cache::Key,
    calls,
    conversation::Conversation,
    history::History,
    llm::Llm,
    phrases,
    run::{Run, Settled},
    store::writes::{self, Waiting, Write},
};

/// Otherwise a model that reads "Shall I go ahead?" and "yess" could say that it is done.
const NOT_CONFIRMED: &str = "The action that you last asked to confirm has not run, and no longer \
waits. If the user still wants it, call its tool again.";

/// What ReAct starts afresh from, once its call has run.
#[derive(Serialize, Deserialize)]
pub struct Resumption {
    pub text: String,
    pub history: History,
    pub instructions: Vec<String>,
    pub deeds: Vec<Deed>,
}

/// Stores the call, and asks the user about it.
pub async fn ask(
    run: &Run<'_>,
    conversation: &Conversation,
    tool: &Tool,
    call: &Call,
    resumption: Option<Resumption>,
) -> Result<Answer, AgentError> {
    let shown = call.arguments.iter();
    let shown = shown.map(|(name, value)| run.theme.toolbox.show_argument(tool, name, value));
    let question = phrases::ask_to_confirm(run.language(), &tool.spec().description, shown);
    let waiting = Waiting {
        call,
        question: &question,
        definition: definition(run, &call.tool),
        thread: conversation.thread(run),
        conversation: conversation.name(),
        resumption,
    };
    let id = writes::wait(run, waiting).await?;
    Ok(Answer::new(Status::NeedsConfirmation, question).about_write(id, WriteState::Waiting))
}

/// Reads a turn as the reply about `write`. `None`: it is about something else, and the call is dropped.
pub async fn read_reply(
    run: &Run<'_>,
    conversation: &Conversation,
    question: &mut Question,
    write: Write,
) -> Result<Option<Settled>, AgentError> {
    let (language, id) = (run.language(), write.id);
    let last_answer = conversation.history.last_answer().unwrap_or_default();
    let was_just_asked = last_answer.trim_end().ends_with(phrases::shall_i(language));
    let confirms = is_plain_yes(&question.text, language)
        && (was_just_asked || is_a_double_click(run, conversation, question, &write).await);
    let state = if confirms {
        match confirm(run, conversation, question, write).await {
            Err(AgentError::NoLongerWaiting(state)) => state,
            outcome => return outcome.map(Some),
        }
    } else {
        let state = match write.state {
            WriteState::Waiting => writes::leave_waiting(run, id, WriteState::Dropped)
                .await?
                .map_or_else(|other| other, |()| WriteState::Dropped),
            other => other,
        };
        if !(was_just_asked && is_plain_no(&question.text, language)) {
            if was_just_asked && state == WriteState::Dropped {
                question.instructions.push(NOT_CONFIRMED.into());
            }
            return Ok(None);
        }
        state
    };
    let decision = decided(run, None);
    Ok(Some((
        decision,
        Answer::new(Status::Answered, phrases::nothing_ran(language, state)).about_write(id, state),
    )))
}

/// A second yes must not reach a model, which could offer the same write again.
async fn is_a_double_click(
    run: &Run<'_>,
    conversation: &Conversation,
    question: &Question,
    write: &Write,
) -> bool {
    let options = Options {
        turn: conversation.history.turn(),
        ..Options::at(chrono::Utc::now())
    };
    !write.question.is_empty()
        && !options.turn.after_question
        && !run.theme.route(&question.text, &options).await.is_match()
}

pub async fn confirm_by_id(run: &Run<'_>, write: Write) -> Result<Settled, AgentError> {
    let conversation = Conversation::of_write(run, &write);
    let settled = confirm(run, &conversation, &Question::default(), write).await?;
    conversation.close(run, &settled.1).await?;
    Ok(settled)
}

async fn confirm(
    run: &Run<'_>,
    conversation: &Conversation,
    question: &Question,
    write: Write,
) -> Result<Settled, AgentError> {
    let (call, resumption) = write.contents()?;
    let is_as_shown = write.definition == Some(definition(run, &call.tool));
    let claim = if is_as_shown {
        WriteState::Unknown
    } else {
        WriteState::Outdated
    };
    writes::leave_waiting(run, write.id, claim)
        .await?
        .map_err(AgentError::NoLongerWaiting)?;
    if !is_as_shown {
        return Err(AgentError::NoLongerWaiting(WriteState::Outdated));
    }
    let decision = decided(run, resumption.is_none().then_some(&call));
    let ran = calls::run_claimed(run, write.id, &call).await?;
    let Some(mut resumption) = resumption else {
        return Ok((decision, ran.into_answer(run)));
    };

    resumption.deeds.push(Deed {
        call: call.clone(),
        observation: ran.observation(run),
    });
    let own = Answer {
        call: Some(call),
        ..ran.into_answer(run)
    };
    let Some(llm) = Llm::of(run).await? else {
        return Ok((decision, own));
    };
    let task = Task {
        text: &resumption.text,
        history: &resumption.history,
        instructions: &resumption.instructions,
        ..Task::new(run, &llm, conversation, question)
    };
    let answer = match agents::react(&task, resumption.deeds, None).await {
        // An error would have the user ask for the change again.
        Err(error) if error.is_the_models() => {
            let text = format!(
                "{}\n\n{}",
                own.text.as_deref().unwrap_or_default(),
                phrases::gave_up(run.language())
            );
            Answer {
                status: Status::Incomplete,
                text: Some(text),
                ..own.clone()
            }
        }
        outcome => outcome?,
    };
    let answer = match answer.status {
        Status::NeedsConfirmation => answer,
        _ => Answer {
            call: own.call,
            write: own.write,
            write_id: own.write_id,
            ..answer
        },
    };
    Ok((decision, answer))
}

/// A `MATCH` when the confirmed `call` is all that is left to do.
fn decided(run: &Run<'_>, call: Option<&Call>) -> Decision {
    let outcome = match call.cloned() {
        Some(Call { tool, arguments }) => Outcome::Match { tool, arguments },
        None => Outcome::NoMatch {
            complexity: None,
            candidates: Arc::new([]),
        },
    };
    let decision = Decision {
        outcome,
        stage: Some(Stage::Confirmation),
        matched: None,
        best: None,
        explanation: None,
    };
    run.announce(&decision);
    decision
}

/// A digest of what the tool does, with a circuit's steps: a yes holds for that alone.
fn definition(run: &Run<'_>, name: &str) -> Vec<u8> {
    let (mut specs, mut unread) = (BTreeMap::new(), vec![name]);
    while let Some(name) = unread.pop() {
        let Some(spec) = run.theme.toolbox.get(name).map(Tool::spec) else {
            continue;
        };
        if specs
            .insert(
                name,
                ToolSpec {
                    examples: Vec::new(),
                    ..spec.clone()
                },
            )
            .is_none()
        {
            unread.extend(spec.steps.iter().flatten().map(|step| step.tool.as_str()));
        }
    }
    let is_used = |name: &String| {
        specs
            .values()
            .any(|spec| spec.server.as_ref() == Some(name))
    };
    let servers = run.theme.document.mcp_servers.iter();
    let servers: Vec<_> = servers.filter(|server| is_used(&server.name)).collect();
    Key::of(&(&specs, servers)).to_vec()
}
