//! A request's whole way: front door, cache, classifier, and the three agents.
//!
//! [`Assistant`] is the one entry point, whichever interface a request came in by. This crate
//! knows nothing of HTTP, and takes its [`Caller`] as already signed in.

mod agents;
mod assistant;
mod cache;
mod calls;
mod catalog;
mod confirmation;
mod conversation;
mod error;
mod events;
mod history;
mod host;
mod llm;
mod meter;
mod model;
mod phrases;
mod providers;
mod reply;
mod request;
mod run;
mod store;
mod way;

pub use assistant::{Assistant, Services};
pub use error::{AgentError, Failure};
pub use events::{Event, Events};
pub use history::Utterance;
pub use host::{Resources, TenantHost, TenantReach};
pub use model::{ModelError, Usage};
pub use providers::{Provider, ProviderDraft, ProviderError, Providers};
pub use reply::{Agent, Answer, Call, Reply, Routed, Source, Status};
pub use request::{Caller, Interface, Question, Thread};
pub use store::writes::{WriteState, WriteSummary};
