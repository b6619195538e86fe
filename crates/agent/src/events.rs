//! What a streaming caller is told while its request is answered.

use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::{Call, Routed, Source};

#[derive(Debug)]
pub enum Event {
    Decision(Routed),
    /// A tool starts to run.
    Step(Call),
    /// All the passages that the model has been given so far.
    Sources(Vec<Source>),
    /// The next piece of what the assistant says.
    Text(String),
}

/// Where a request's events go. The default is nowhere, and then nothing is streamed.
#[derive(Debug, Default)]
pub struct Events {
    /// A model's reply has a size limit, which bounds what can queue up here.
    sender: Option<UnboundedSender<Event>>,
    said: Mutex<Said>,
}

#[derive(Debug, Default)]
struct Said {
    anything: bool,
    /// What the model has said in its latest reply.
    paragraph: String,
}

impl Events {
    pub fn channel() -> (Self, UnboundedReceiver<Event>) {
        let (sender, receiver) = unbounded_channel();
        (
            Self {
                sender: Some(sender),
                said: Mutex::default(),
            },
            receiver,
        )
    }

    pub(crate) fn are_wanted(&self) -> bool {
        self.sender.is_some()
    }

    pub(crate) fn send(&self, event: impl FnOnce() -> Event) {
        if let Some(sender) = &self.sender {
            // A caller that has left drops the whole request.
            let _ = sender.send(event());
        }
    }

    /// Sets what comes next apart from what a model said before it called a tool.
    pub(crate) fn new_paragraph(&self) {
        self.said.lock().paragraph.clear();
    }

    pub(crate) fn say(&self, text: &str) {
        let mut said = self.said.lock();
        let gap = if said.anything && said.paragraph.is_empty() {
            "\n\n"
        } else {
            ""
        };
        said.anything = true;
        said.paragraph.push_str(text);
        self.send(|| Event::Text([gap, text].concat()));
    }

    /// Says the answer, unless a model has just streamed it.
    pub(crate) fn conclude(&self, answer: &str) {
        if self.are_wanted() && self.said.lock().paragraph != answer {
            self.new_paragraph();
            self.say(answer);
        }
    }
}
