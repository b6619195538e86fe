//! One short model call that picks the lightest agent that will do.

use std::fmt::Write;

use super::Task;
use crate::{
    Agent, AgentError, ModelError,
    history::abridged,
    llm::Purpose,
    model::{Message, Prompt},
};

const MOST_TOOLS: usize = 24;
const MAX_DESCRIPTION_BYTES: usize = 240;
const MAX_REQUEST_BYTES: usize = 2_000;
const GUIDANCE: &str = "\
Classify the user's last message. Do not answer it. Reply with one word:
direct - no tool is needed: small talk, general knowledge, or a question that the documents may answer
tool - one call to one of the tools below answers it
react - it takes several tools or several steps

Tools:";

pub async fn classify(task: &Task<'_>, candidates: &[String]) -> Result<Agent, AgentError> {
    let mut system = GUIDANCE.to_owned();
    for name in task.most_relevant(candidates, MOST_TOOLS).await {
        let Some(tool) = task.run.theme.toolbox.get(&name) else {
            continue;
        };
        let description = abridged(
            tool.spec().description.replace('\n', " "),
            MAX_DESCRIPTION_BYTES,
        );
        let _ = write!(
            system,
            "\n- {name} ({}): {description}",
            tool.spec().complexity
        );
    }
    let request = Message::user(abridged(task.text.to_owned(), MAX_REQUEST_BYTES));
    let messages: Vec<_> = [Message::system(system)]
        .into_iter()
        .chain(task.history.gist())
        .chain([request])
        .collect();
    match task
        .llm
        .complete(
            task.run,
            Purpose::Classify,
            Prompt {
                messages: &messages,
                ..Prompt::default()
            },
        )
        .await
    {
        Ok(completion) => Ok(read(&completion.text)),
        Err(AgentError::Model(ModelError::Empty)) => Ok(Agent::React),
        Err(error) => Err(error),
    }
}

/// Anything but a bare word means ReAct, which can do what the others can.
fn read(reply: &str) -> Agent {
    let after_thoughts = reply.rsplit("</think>").next().unwrap_or(reply);
    match after_thoughts
        .trim_matches(|c: char| !c.is_alphanumeric())
        .to_lowercase()
        .as_str()
    {
        "direct" => Agent::Direct,
        "tool" => Agent::Tool,
        _ => Agent::React,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bare_word_picks_a_lighter_agent() {
        for (reply, agent) in [
            ("direct", Agent::Direct),
            (" **Tool**.\n", Agent::Tool),
            ("<think>react? no</think>\n\"direct\"", Agent::Direct),
            ("not direct", Agent::React),
            ("tool or direct", Agent::React),
            ("", Agent::React),
        ] {
            assert_eq!(read(reply), agent, "{reply}");
        }
    }
}
