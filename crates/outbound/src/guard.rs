//! The rule itself: which addresses a host may be reached at.

use std::io;
use std::net::{IpAddr, SocketAddr};

use crate::address::is_public;
use crate::allow::Host;
use crate::{AllowedHost, OutboundError};

/// Where names are looked up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lookup {
    System,
    /// Every name has these addresses.
    #[cfg(test)]
    Fixed(Vec<IpAddr>),
}

impl Lookup {
    async fn addresses(&self, name: &str) -> io::Result<Vec<IpAddr>> {
        match self {
            Self::System => {
                let found = tokio::net::lookup_host((name, 0)).await?;
                Ok(found.map(|address| address.ip()).collect())
            }
            #[cfg(test)]
            Self::Fixed(addresses) => Ok(addresses.clone()),
        }
    }
}

/// What may be reached on one port.
///
/// A resolver is never told the port, so entries for other ports are dropped beforehand. Equal
/// guards give equal verdicts, which makes a guard the key under which connections are shared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Guard {
    /// `None` reaches everything.
    allowed: Option<Vec<Host>>,
    lookup: Lookup,
}

impl Guard {
    pub(crate) fn new(allowed: Option<&[AllowedHost]>, port: u16, lookup: Lookup) -> Self {
        let allowed = allowed.map(|entries| {
            let on_port = entries.iter().filter(|entry| entry.has_port(port));
            on_port.map(|entry| entry.host.clone()).collect()
        });
        Self { allowed, lookup }
    }

    /// Refuses a private address written out. A name is judged when it is resolved.
    pub(crate) fn check(&self, host: &Host) -> Result<(), OutboundError> {
        match host {
            Host::Address(address) if !self.admits(*address) => {
                Err(OutboundError::Private(host.to_string()))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a name of a kind that only private networks have, if nothing allowed could be it.
    pub(crate) fn foresee(&self, host: &Host) -> Result<(), OutboundError> {
        const PRIVATE_ENDINGS: [&str; 4] = [".localhost", ".internal", ".local", ".home.arpa"];
        let (Host::Name(name), Some(allowed)) = (host, &self.allowed) else {
            return Ok(());
        };
        let is_private =
            !name.contains('.') || PRIVATE_ENDINGS.iter().any(|end| name.ends_with(end));
        let may_be_it = |entry: &Host| entry == host || matches!(entry, Host::Address(_));
        match is_private && !allowed.iter().any(may_be_it) {
            true => Err(OutboundError::Private(name.clone())),
            false => Ok(()),
        }
    }

    /// The addresses to connect to. Connecting to these, and not to the name, defeats DNS rebinding.
    pub(crate) async fn resolve(
        &self,
        host: &Host,
        port: u16,
    ) -> Result<Vec<SocketAddr>, OutboundError> {
        let mut addresses = match host {
            Host::Address(address) => vec![*address],
            Host::Name(name) => self.lookup.addresses(name).await.map_err(|_| {
                OutboundError::Unreachable(format!("the name {name} was not found"))
            })?,
        };
        if !self.allows(host) {
            addresses.retain(|address| self.admits(*address));
        }
        if addresses.is_empty() {
            return Err(OutboundError::Private(host.to_string()));
        }
        Ok(addresses.into_iter().map(|ip| (ip, port).into()).collect())
    }

    fn admits(&self, address: IpAddr) -> bool {
        is_public(address) || self.allows(&Host::Address(address.to_canonical()))
    }

    fn allows(&self, host: &Host) -> bool {
        self.allowed.as_ref().is_none_or(|all| all.contains(host))
    }
}
