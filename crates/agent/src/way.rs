//! The way of a request, stage by stage. The first stage that decides ends the routing.

use std::{sync::Arc, time::Duration};

use chrono::Utc;
use turnout_router::{Complexity, Decision, Options, Outcome, Stage};

use crate::{
    Agent, AgentError, Answer, Call, Question, Status,
    agents::{self, Task},
    cache::{Key, Lookup, same_request},
    calls, confirmation,
    conversation::Conversation,
    llm::Llm,
    run::{Run, Settled},
};

pub async fn follow(run: &Run<'_>, mut question: Question) -> Result<Settled, AgentError> {
    let (conversation, last_write) = Conversation::open(run, &mut question).await?;
    let mut settled = None;
    if let Some(write) = last_write {
        settled = Box::pin(confirmation::read_reply(
            run,
            &conversation,
            &mut question,
            write,
        ))
        .await?;
    }
    let settled = match settled {
        Some(settled) => settled,
        None => route(run, &conversation, &question).await?,
    };
    conversation.close(run, &settled.1).await?;
    Ok(settled)
}

async fn route(
    run: &Run<'_>,
    conversation: &Conversation,
    question: &Question,
) -> Result<Settled, AgentError> {
    let options = Options {
        now: Utc::now(),
        turn: conversation.history.turn(),
        explain: question.explain,
    };
    let mut decision = run.theme.route(&question.text, &options).await;
    let answer = match &decision.outcome {
        Outcome::Match { tool, arguments } => {
            run.announce(&decision);
            let (tool, call) = calls::check(
                run,
                Call {
                    tool: tool.clone(),
                    arguments: arguments.clone(),
                },
            )?;
            if tool.needs_confirmation() {
                Box::pin(confirmation::ask(run, conversation, tool, &call, None)).await?
            } else {
                calls::run(run, tool, &call).await?.into_answer(run)
            }
        }
        Outcome::NoMatch { .. } if question.front_door_only => {
            run.announce(&decision);
            Answer {
                status: Status::Unanswered,
                ..Answer::default()
            }
        }
        Outcome::NoMatch {
            complexity,
            candidates,
        } => {
            // Logged now, since a model may fail before the decision is announced.
            run.meter.decided(&decision);
            let choice = Choice {
                complexity: *complexity,
                candidates: candidates.clone(),
            };
            // Boxed, so that a rule's answer does not carry the agents' state.
            Box::pin(with_a_model(
                run,
                conversation,
                question,
                choice,
                &mut decision,
            ))
            .await?
        }
    };
    Ok((decision, answer))
}

/// What the front door left open.
struct Choice {
    complexity: Option<Complexity>,
    candidates: Arc<[String]>,
}

async fn with_a_model(
    run: &Run<'_>,
    conversation: &Conversation,
    question: &Question,
    choice: Choice,
    decision: &mut Decision,
) -> Result<Answer, AgentError> {
    let Some(llm) = Llm::of(run).await? else {
        run.announce(decision);
        return agents::unanswered(run, &question.text).await;
    };
    let task = Task::new(run, &llm, conversation, question);
    let lifetime = Duration::from_secs(run.theme.document.cache_seconds.into());
    if lifetime.is_zero() {
        return by_an_agent(&task, choice, decision).await;
    }

    let (answers, key) = (&run.assistant.0.answers, cache_key(&task).await?);
    let mut _lead = None;
    if !question.skip_cache {
        let lookup = run.in_time(answers.look_up(key)).await?;
        run.meter.entry().answer_cache_hit = Some(matches!(lookup, Lookup::Hit(_)));
        match lookup {
            Lookup::Miss(lead) => _lead = lead,
            Lookup::Hit(answer) => {
                decision.stage = Some(Stage::Cache);
                run.announce(decision);
                return Ok(Answer::clone(&answer));
            }
        }
    }
    let answer = by_an_agent(&task, choice, decision).await?;
    if answer.status == Status::Answered && run.is_reusable() {
        answers.store(key, answer.clone(), lifetime);
    }
    Ok(answer)
}

/// The user is not in it: an answer that drew on who asks is never stored.
async fn cache_key(task: &Task<'_>) -> Result<Key, AgentError> {
    let run = task.run;
    let request = same_request(task.text);
    let documents = run
        .services()
        .knowledge
        .revision(&run.theme.library())
        .await?;
    let evictions = run
        .assistant
        .0
        .evictions
        .latest(run.tenant(), run.theme.id, &request)
        .await?;
    let theme = (
        run.tenant(),
        run.theme.id,
        run.theme.version,
        documents,
        evictions,
    );
    let prompt = (
        task.llm.fingerprint(),
        run.local_time().date(),
        task.instructions,
        task.parameters,
        task.history,
    );
    Ok(Key::of(&(theme, prompt, request)))
}

async fn by_an_agent(
    task: &Task<'_>,
    choice: Choice,
    decision: &mut Decision,
) -> Result<Answer, AgentError> {
    let agent = match choice.complexity {
        Some(Complexity::React) => Agent::React,
        Some(Complexity::Simple | Complexity::Tool) => Agent::Tool,
        None if choice.candidates.is_empty() => Agent::Direct,
        None => {
            decision.stage = Some(Stage::Classifier);
            task.run.meter.decided(decision);
            agents::classify(task, &choice.candidates).await?
        }
    };
    task.run.announce(decision);
    match agent {
        Agent::Direct => agents::direct(task).await,
        Agent::Tool => agents::one_tool(task, &choice.candidates).await,
        Agent::React => agents::react(task, Vec::new(), None).await,
    }
}
