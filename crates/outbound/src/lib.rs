//! The one guarded way to other servers.
//!
//! Tenants supply addresses: of tools, of model providers, of their databases. An [`Outbound`] lets
//! those reach the public internet, and of the private network only the hosts that the operator
//! allows. It knows nothing of tenants or of what is said over a connection.

mod address;
mod allow;
mod error;
mod guard;
mod http;
mod postgres;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use allow::AllowedHost;
pub use error::OutboundError;
use guard::{Guard, Lookup};
pub use http::read_body;
pub use postgres::{Database, Session};

/// A way out, with its allowed hosts. Cheap to clone; all handles made from one share connections.
#[derive(Clone)]
pub struct Outbound {
    /// `None` reaches everything.
    allowed: Option<Arc<[AllowedHost]>>,
    lookup: Lookup,
    clients: http::Clients,
    pools: postgres::Pools,
}

impl Outbound {
    /// Reaches public addresses, and the `allowed` private hosts.
    pub fn new(allowed: impl IntoIterator<Item = AllowedHost>) -> Self {
        Self {
            allowed: Some(allowed.into_iter().collect()),
            lookup: Lookup::System,
            clients: http::Clients::default(),
            pools: postgres::Pools::default(),
        }
    }

    /// A handle that also reaches the `extra` hosts, for the tenant to whom they are allowed.
    pub fn allowing(&self, extra: impl IntoIterator<Item = AllowedHost>) -> Self {
        let extended = |allowed: &[AllowedHost]| allowed.iter().cloned().chain(extra).collect();
        Self {
            allowed: self.allowed.as_deref().map(extended),
            ..self.clone()
        }
    }

    /// A handle that reaches everything, for addresses that the operator wrote.
    pub fn trusted(&self) -> Self {
        Self {
            allowed: None,
            ..self.clone()
        }
    }

    fn guard(&self, port: u16) -> Guard {
        Guard::new(self.allowed.as_deref(), port, self.lookup.clone())
    }
}

/// Handles are equal when they reach the same hosts.
impl PartialEq for Outbound {
    fn eq(&self, other: &Self) -> bool {
        self.allowed == other.allowed
    }
}

impl Eq for Outbound {}

impl std::hash::Hash for Outbound {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.allowed.hash(state);
    }
}

impl std::fmt::Debug for Outbound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Outbound")
            .field("allowed", &self.allowed)
            .finish_non_exhaustive()
    }
}
