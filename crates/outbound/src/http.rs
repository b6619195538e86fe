//! Guarded HTTP clients.

use std::time::Duration;

use moka::sync::Cache;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::{Client, Response, redirect, retry};
use url::Url;

use crate::allow::Host;
use crate::guard::Guard;
use crate::{Outbound, OutboundError};

const MAX_CLIENTS: u64 = 256;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// A backstop: each caller has a deadline of its own.
const LONGEST_EXCHANGE: Duration = Duration::from_secs(3_600);

#[derive(Clone)]
pub(crate) struct Clients(Cache<Guard, Client>);

impl Default for Clients {
    fn default() -> Self {
        Self(Cache::new(MAX_CLIENTS))
    }
}

impl Outbound {
    /// Refuses a URL that is not HTTP, or that spells out a private address. Looks up no name.
    pub fn check(&self, url: &Url) -> Result<(), OutboundError> {
        self.guard_for(url).map(drop)
    }

    /// [`Outbound::check`], which also refuses names such as `localhost`. A guess, fit for a warning.
    pub fn foresee(&self, url: &Url) -> Result<(), OutboundError> {
        let guard = self.guard_for(url)?;
        let host = url.host_str().and_then(Host::parse);
        host.map_or(Ok(()), |host| guard.foresee(&host))
    }

    /// A pooled client for `url`. It must be used for that URL's host and port only.
    ///
    /// It follows no redirect, uses no proxy and never sends a request twice.
    pub fn client(&self, url: &Url) -> Result<Client, OutboundError> {
        let guard = self.guard_for(url)?;
        self.clients
            .0
            .try_get_with_by_ref(&guard, || build(guard.clone()))
            .map_err(|error| (*error).clone())
    }

    fn guard_for(&self, url: &Url) -> Result<Guard, OutboundError> {
        let (host, port) = url
            .host_str()
            .and_then(Host::parse)
            .zip(url.port_or_known_default())
            .filter(|_| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| {
                OutboundError::Invalid("the URL must begin with http:// or https://".into())
            })?;
        let guard = self.guard(port);
        guard.check(&host)?;
        Ok(guard)
    }
}

#[expect(clippy::disallowed_methods, reason = "this is the guarded client")]
fn build(guard: Guard) -> Result<Client, OutboundError> {
    Ok(Client::builder()
        .dns_resolver(guard)
        .redirect(redirect::Policy::none())
        .retry(retry::never())
        .no_proxy()
        .connect_timeout(CONNECT_TIMEOUT)
        .timeout(LONGEST_EXCHANGE)
        .pool_max_idle_per_host(64)
        .user_agent(concat!("turnout/", env!("CARGO_PKG_VERSION")))
        .build()?)
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(async move {
            let host = Host::parse(name.as_str()).ok_or("not a host name")?;
            // The client replaces port 0 with the URL's.
            let addresses = guard.resolve(&host, 0).await?;
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

/// Reads a reply's body, and gives up as soon as it passes `limit` bytes.
pub async fn read_body(mut response: Response, limit: usize) -> Result<Vec<u8>, OutboundError> {
    if response.content_length() > Some(limit as u64) {
        return Err(OutboundError::TooLarge(limit));
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > limit {
            return Err(OutboundError::TooLarge(limit));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}
