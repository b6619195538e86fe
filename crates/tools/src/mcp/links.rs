//! Connections to MCP servers: opened when first needed, shared, and closed when idle.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::future::{BoxFuture, FutureExt, Shared};
use parking_lot::Mutex;
use rmcp::model::{ClientCapabilities, ClientConfig, Implementation, ProtocolVersion};
use rmcp::service::{
    ClientCacheConfig, ClientLifecycleMode, RunningService, serve_client_with_lifecycle,
};
use rmcp::transport::IntoTransport;
use rmcp::{Peer, RoleClient};
use tokio::sync::Notify;
use tokio::time::timeout;

use super::errors;

/// Past it, a connection serves one call and closes.
const MAX_KEPT: usize = 256;
/// Longer than a call's usual limit, so that a server which is slow to start serves the next call.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);
const IDLE_TIMEOUT: Duration = Duration::from_secs(300);

type Service = RunningService<RoleClient, ClientConfig>;
type Opening = Shared<BoxFuture<'static, Result<Arc<Service>, String>>>;

pub(super) struct Links<K>(Mutex<HashMap<K, Weak<Link>>>);

struct Link {
    opening: Opening,
    discarded: AtomicBool,
    /// Tells the task that keeps it open to look again.
    touched: Notify,
}

/// A connection, for one call.
pub(crate) struct Loan {
    service: Arc<Service>,
    link: Arc<Link>,
    /// It was open before this call, so the server may have forgotten it since.
    pub is_reused: bool,
}

/// Speaks the stateless revision, or else an earlier one.
pub(super) async fn handshake<T, E, A>(transport: T) -> Result<Service, String>
where
    T: IntoTransport<RoleClient, E, A>,
    E: std::error::Error + Send + Sync + 'static,
{
    let client = ClientConfig::new(
        ClientCapabilities::default(),
        Implementation::new("turnout", env!("CARGO_PKG_VERSION")),
    );
    let lifecycle = ClientLifecycleMode::Auto {
        preferred_versions: vec![ProtocolVersion::LATEST],
        legacy_version: Some(ProtocolVersion::LATEST_WITH_INITIALIZE),
    };
    let service = serve_client_with_lifecycle(client, transport, lifecycle)
        .await
        .map_err(errors::of_handshake)?;
    // A publish must pin what the server says now.
    service
        .set_response_cache_config(ClientCacheConfig::disabled())
        .await;
    Ok(service)
}

impl<K: Eq + Hash> Links<K> {
    pub async fn borrow<F>(&self, key: K, open: impl FnOnce() -> F) -> Result<Loan, String>
    where
        F: Future<Output = Result<Service, String>> + Send + 'static,
    {
        let link = self.find_or_start(key, open);
        link.touched.notify_one();
        let is_reused = link.opening.peek().is_some();
        Ok(Loan {
            service: link.opening.clone().await?,
            link,
            is_reused,
        })
    }

    fn find_or_start<F>(&self, key: K, open: impl FnOnce() -> F) -> Arc<Link>
    where
        F: Future<Output = Result<Service, String>> + Send + 'static,
    {
        let mut links = self.0.lock();
        if let Some(link) = links
            .get(&key)
            .and_then(Weak::upgrade)
            .filter(|link| link.is_usable())
        {
            return link;
        }
        let opening = timeout(HANDSHAKE_TIMEOUT, open()).map(|outcome| match outcome {
            Ok(opened) => opened.map(Arc::new),
            Err(_) => Err("the MCP server does not answer".into()),
        });
        let link = Arc::new(Link {
            opening: opening.boxed().shared(),
            discarded: AtomicBool::new(false),
            touched: Notify::new(),
        });
        links.retain(|_, link| link.strong_count() > 0);
        if links.len() < MAX_KEPT {
            links.insert(key, Arc::downgrade(&link));
            tokio::spawn(link.clone().keep_open());
        }
        link
    }
}

impl Link {
    fn is_usable(&self) -> bool {
        let is_open = |opened: &Result<Arc<Service>, _>| {
            opened
                .as_ref()
                .is_ok_and(|service| !service.is_transport_closed())
        };
        !self.discarded.load(Relaxed) && self.opening.peek().is_none_or(is_open)
    }

    async fn keep_open(self: Arc<Self>) {
        drop(self.opening.clone().await);
        while self.is_usable() && timeout(IDLE_TIMEOUT, self.touched.notified()).await.is_ok() {}
    }

    fn discard(&self) {
        self.discarded.store(true, Relaxed);
        self.touched.notify_one();
    }
}

impl<K> Default for Links<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K> Drop for Links<K> {
    fn drop(&mut self) {
        self.0
            .get_mut()
            .values()
            .filter_map(Weak::upgrade)
            .for_each(|link| link.discard());
    }
}

/// The keys hold secrets.
impl<K> fmt::Debug for Links<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Links").finish_non_exhaustive()
    }
}

impl Loan {
    /// The next call opens another connection.
    pub fn discard(&self) {
        self.link.discard();
    }

    /// Whether the server speaks a revision from before the stateless one.
    pub fn has_session(&self) -> bool {
        self.peer_info()
            .is_some_and(|server| server.protocol_version.has_initialize())
    }
}

impl Deref for Loan {
    type Target = Peer<RoleClient>;

    fn deref(&self) -> &Self::Target {
        self.service.peer()
    }
}
