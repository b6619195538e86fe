//! The conversation that a request is a turn of, whether we store it or the caller holds it.

use crate::{
    AgentError, Answer, Question, Thread, Utterance,
    cache::Key,
    history::History,
    phrases,
    run::Run,
    store::{
        turns::{self, NewTurn},
        writes::{self, Write},
    },
};

#[derive(Default)]
pub struct Conversation {
    pub history: History,
    place: Place,
}

#[derive(Default)]
enum Place {
    #[default]
    Nowhere,
    Stored {
        thread: Vec<u8>,
        name: String,
        request: String,
    },
    Held {
        request: String,
    },
}

impl Conversation {
    /// Takes the question's thread. Also returns the write that the last turn was about, if any.
    pub async fn open(
        run: &Run<'_>,
        question: &mut Question,
    ) -> Result<(Self, Option<Write>), AgentError> {
        let opened = match std::mem::take(&mut question.thread) {
            Thread::None => return Ok((Self::default(), None)),
            Thread::Stored(name) => {
                let thread = thread_key(run, &name);
                let (history, write) =
                    Box::pin(turns::recent(&run.services().db, run.tenant(), &thread)).await?;
                (
                    Self {
                        history,
                        ..Self::stored(run, thread, name, &question.text)
                    },
                    write,
                )
            }
            Thread::Held(said) => {
                let conversation = Self {
                    history: History(said),
                    place: Place::Held {
                        request: question.text.clone(),
                    },
                };
                let write = conversation.write_asked_about(run).await?;
                (conversation, write)
            }
        };
        run.meter.entry().follows_up = opened.0.history.turn().follows_up;
        Ok(opened)
    }

    /// The stored conversation that a write was asked in, for a confirmation that comes by its id.
    pub fn of_write(run: &Run<'_>, write: &Write) -> Self {
        match write.thread.clone().zip(write.conversation.clone()) {
            Some((thread, name)) => Self::stored(run, thread, name, phrases::yes(run.language())),
            None => Self::default(),
        }
    }

    fn stored(run: &Run<'_>, thread: Vec<u8>, name: String, request: &str) -> Self {
        run.meter.entry().conversation = Some(name.clone());
        Self {
            history: History::default(),
            place: Place::Stored {
                thread,
                name,
                request: request.to_owned(),
            },
        }
    }

    pub fn name(&self) -> Option<&str> {
        match &self.place {
            Place::Stored { name, .. } => Some(name),
            _ => None,
        }
    }

    /// What the next turn will find this turn's waiting call by.
    pub fn thread(&self, run: &Run<'_>) -> Option<Vec<u8>> {
        match &self.place {
            Place::Nowhere => None,
            Place::Stored { thread, .. } => Some(thread.clone()),
            Place::Held { request } => Some(held_key(
                run,
                self.history
                    .0
                    .iter()
                    .chain([&Utterance::User(request.clone())]),
            )),
        }
    }

    /// Commits the turn.
    pub async fn close(&self, run: &Run<'_>, answer: &Answer) -> Result<(), AgentError> {
        let Place::Stored {
            thread, request, ..
        } = &self.place
        else {
            return Ok(());
        };
        let turn = NewTurn {
            thread,
            request,
            answer: answer.text.as_deref().unwrap_or("…"),
            write_id: answer.write_id,
        };
        Box::pin(turns::append(run, turn)).await
    }

    /// A held conversation proves nothing, so the call must be one that we really asked about.
    async fn write_asked_about(&self, run: &Run<'_>) -> Result<Option<Write>, AgentError> {
        let Some((Utterance::Assistant(shown), earlier)) = self.history.0.split_last() else {
            return Ok(None);
        };
        if !shown.trim_end().ends_with(phrases::shall_i(run.language())) {
            return Ok(None);
        }
        let thread = held_key(run, earlier.iter());
        let asked = Box::pin(writes::in_thread(&run.services().db, run.tenant(), &thread)).await?;
        Ok(asked
            .into_iter()
            .find(|write| shown.trim_end().ends_with(&write.question)))
    }
}

/// A conversation is private to its theme and its user; with no user, to the API key.
fn thread_key(run: &Run<'_>, identity: &impl serde::Serialize) -> Vec<u8> {
    let owner = run.caller.user.as_ref().ok_or(run.caller.principal.key);
    Key::of(&(run.theme.id, owner, identity)).to_vec()
}

fn held_key<'a>(run: &Run<'_>, said: impl Iterator<Item = &'a Utterance>) -> Vec<u8> {
    let texts: Vec<_> = said
        .map(|(Utterance::User(text) | Utterance::Assistant(text))| text.trim())
        .collect();
    thread_key(run, &texts)
}
