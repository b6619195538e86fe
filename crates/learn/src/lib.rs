//! What the request log can teach: replay of a draft, suggestions, and feedback.
//!
//! It reads the log and proposes changes to a theme's document. It calls no tool and no LLM,
//! publishes nothing unless an admin accepts it, and knows nothing of HTTP.

mod error;
mod feedback;
mod inbox;
mod log;
mod proposal;
mod replay;

use std::panic::resume_unwind;
use std::sync::Arc;

use sea_orm::{FromQueryResult, Statement};
use tokio::task::JoinError;
use turnout_agent::Assistant;
use turnout_db::{Db, TenantId, sql};
use turnout_embed::Workers;
use turnout_ledger::Ledger;
use turnout_theme::{Snapshot, Themes};

pub use error::LearnError;
pub use feedback::{Complaint, Feedback, StageErrors};
pub use inbox::{Idea, Inbox, Suggestion, Survey};
pub use proposal::{Kind, Proposal};
pub use replay::{Change, Lists, MAX_REPLAYED, Progress, Replay, Replaying, Route};

/// Learns for every tenant. Cheap to clone.
#[derive(Clone)]
pub struct Learner {
    db: Db,
    ledger: Ledger,
    themes: Themes,
    assistant: Assistant,
    workers: Workers,
    turns: inbox::Turns,
}

/// The theme being learned from.
#[derive(Clone)]
struct Subject {
    tenant: TenantId,
    name: String,
    live: Arc<Snapshot>,
}

impl Learner {
    pub fn new(
        db: &Db,
        ledger: &Ledger,
        themes: &Themes,
        assistant: &Assistant,
        workers: &Workers,
    ) -> Self {
        Self {
            db: db.clone(),
            ledger: ledger.clone(),
            themes: themes.clone(),
            assistant: assistant.clone(),
            workers: workers.clone(),
            turns: inbox::Turns::default(),
        }
    }

    /// Once this returns, the log holds all that this replica has answered.
    async fn subject(&self, tenant: TenantId, name: &str) -> Result<Subject, LearnError> {
        let live = self.themes.live(tenant, name).await?;
        self.ledger.flush().await?;
        Ok(Subject {
            tenant,
            name: name.to_owned(),
            live,
        })
    }

    async fn rows<T: FromQueryResult>(
        &self,
        tenant: TenantId,
        query: Statement,
    ) -> Result<Vec<T>, LearnError> {
        let tx = self.db.tenant(tenant).await?;
        let rows = T::find_by_statement(query).all(&tx).await?;
        tx.commit().await?;
        Ok(rows)
    }
}

impl Subject {
    /// A query in which `$1` is the theme's name, and `$2` its id.
    fn query(&self, text: impl Into<String>) -> Statement {
        sql(text, [(&self.name).into(), self.live.id.into()])
    }
}

/// A task's result. Its panic resumes here.
fn joined<T>(ended: Result<T, JoinError>) -> T {
    ended.unwrap_or_else(|error| resume_unwind(error.into_panic()))
}
