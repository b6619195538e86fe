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

use std::sync::Arc;

use turnout_agent::Assistant;
use turnout_db::{Db, TenantId};
use turnout_embed::Workers;
use turnout_ledger::Ledger;
use turnout_theme::{Snapshot, Themes};

pub use error::LearnError;
pub use feedback::{Complaint, Feedback, StageErrors};
pub use inbox::{Idea, Inbox, Suggestion};
pub use proposal::{Kind, Proposal};
pub use replay::{Change, Lists, MAX_REPLAYED, Progress, Replay, Replaying, Route};

/// Learns for every tenant. Cheap to clone.
#[derive(Clone)]
pub struct Learner {
    pub db: Db,
    pub ledger: Ledger,
    pub themes: Themes,
    pub assistant: Assistant,
    pub workers: Workers,
}

/// The theme being learned from.
#[derive(Clone)]
struct Subject {
    tenant: TenantId,
    name: String,
    live: Arc<Snapshot>,
}

impl Learner {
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
}
