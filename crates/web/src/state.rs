//! The services that handlers call.

use std::sync::Arc;
use turnout_agent::Assistant;

use turnout_auth::Auth;
use turnout_db::Db;
use turnout_embed::Embedder;
use turnout_knowledge::Knowledge;
use turnout_ledger::{Ledger, Limits};
use turnout_outbound::Outbound;
use turnout_telemetry::Metrics;
use turnout_theme::Themes;

/// One for the process. Handlers take it as `Data<State>`.
pub struct State {
    pub assistant: Assistant,
    pub db: Db,
    pub auth: Auth,
    pub ledger: Ledger,
    pub limits: Limits,
    /// Reaches what every tenant may. `Tenants::outbound` adds one tenant's own hosts.
    pub outbound: Outbound,
    pub embedder: Embedder,
    pub themes: Themes,
    pub learner: turnout_learn::Learner,
    pub knowledge: Knowledge,
    pub metrics: Arc<Metrics>,
    pub load: crate::Load,
    /// For the operator to read.
    pub settings: Vec<crate::Setting>,
}
