//! What answers after a `NO_MATCH`: the classifier, and the three agents that it picks among.

mod classifier;
mod direct;
mod passages;
mod react;
mod tool;

use std::{borrow::Cow, fmt::Write, sync::Arc};

use serde_json::{Map, Value};
use turnout_tools::{Fault, Tool, ToolError};

pub use classifier::classify;
pub use direct::{direct, unanswered};
pub use react::{Deed, react};
pub use tool::one_tool;

use crate::{
    Agent, Answer, Call, Question, Status, calls,
    catalog::Catalog,
    conversation::Conversation,
    history::{History, abridged},
    llm::Llm,
    model::{Completion, Message, ToolCall},
    phrases,
    run::Run,
};

/// Longer requests stand alone; shorter ones may be "and in March?".
const LONGEST_FOLLOW_UP_WORDS: usize = 8;
const MAX_QUERY_BYTES: usize = 1_000;

/// A text short enough to find tools and passages by.
fn as_query(text: &str) -> Cow<'_, str> {
    if text.len() > MAX_QUERY_BYTES {
        abridged(text.to_owned(), MAX_QUERY_BYTES).into()
    } else {
        text.into()
    }
}

/// A request, as the agents work on it.
pub struct Task<'a> {
    pub run: &'a Run<'a>,
    pub llm: &'a Llm,
    pub catalog: Arc<Catalog>,
    pub conversation: &'a Conversation,
    pub text: &'a str,
    pub history: &'a History,
    pub instructions: &'a [String],
    pub parameters: &'a Map<String, Value>,
}

impl<'a> Task<'a> {
    pub fn new(
        run: &'a Run<'a>,
        llm: &'a Llm,
        conversation: &'a Conversation,
        question: &'a Question,
    ) -> Self {
        Self {
            catalog: run.assistant.0.catalogs.of(&run.theme),
            run,
            llm,
            conversation,
            text: &question.text,
            history: &conversation.history,
            instructions: &question.instructions,
            parameters: &question.parameters,
        }
    }

    /// Notes in the log which agent is at work, in case it fails.
    fn handed_to(&self, agent: Agent) {
        self.run.meter.entry().agent = Some(agent.as_str().into());
    }

    /// The instructions, the history, then `request`. One system message, since many models' chat
    /// templates take no more; the date comes last, so that servers can reuse what precedes it.
    fn messages(&self, guidance: &str, with_clock: bool, request: String) -> Vec<Message> {
        let document = &self.run.theme.document;
        let parts = document
            .instructions
            .iter()
            .chain(self.instructions)
            .map(String::as_str);
        let mut system = parts.chain([guidance]).collect::<Vec<_>>().join("\n\n");
        let now = self.run.local_time();
        let _ = write!(system, "\nToday is {}.", now.format("%A %Y-%m-%d"));
        if with_clock {
            let _ = write!(
                system,
                " It is {} ({}).",
                now.format("%H:%M"),
                document.timezone
            );
        }
        [Message::system(system)]
            .into_iter()
            .chain(self.history.messages())
            .chain([Message::user(request)])
            .collect()
    }

    /// What to find tools and passages by.
    fn topic(&self) -> Cow<'_, str> {
        let is_short = self
            .text
            .split_whitespace()
            .nth(LONGEST_FOLLOW_UP_WORDS)
            .is_none();
        match self.history.last_request().filter(|_| is_short) {
            Some(earlier) => format!(
                "{} {}",
                abridged(earlier.to_owned(), MAX_QUERY_BYTES / 4),
                self.text
            )
            .into(),
            None => as_query(self.text),
        }
    }

    async fn most_relevant(&self, among: &[String], limit: usize) -> Vec<String> {
        self.run
            .theme
            .most_relevant(&self.topic(), among, limit)
            .await
    }

    /// The call that a model wrote, if it can run.
    fn check(&self, written: &ToolCall) -> Result<(&'a Tool, Call), ToolError> {
        let tool = self.catalog.name_of(&written.name).to_owned();
        match written.parsed_arguments() {
            Ok(arguments) => calls::check(self.run, Call { tool, arguments }),
            Err(error) => Err(calls::refusal(
                &tool,
                Fault::BadArguments,
                format!("the arguments are not a JSON object: {error}"),
            )),
        }
    }

    /// A model's closing words as the answer.
    fn worded(&self, agent: Agent, completion: Completion) -> Answer {
        let status = if completion.is_cut_off() || completion.text.trim().is_empty() {
            Status::Incomplete
        } else {
            Status::Answered
        };
        let text = if completion.text.trim().is_empty() {
            phrases::gave_up(self.run.language()).into()
        } else {
            completion.text
        };
        Answer {
            agent: Some(agent),
            ..Answer::new(status, text)
        }
    }
}
