//! A host, with or without a port, as an operator or an admin names it.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::OutboundError;

/// A name or an address, in the one spelling that comparisons use.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Host {
    Name(String),
    Address(IpAddr),
}

impl Host {
    /// Reads every spelling that a URL may hold, such as `0x7f.1` or `[::ffff:7f00:1]`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        Some(match url::Host::parse(text).ok()? {
            url::Host::Domain(name) => Self::Name(name.trim_end_matches('.').to_owned()),
            url::Host::Ipv4(address) => Self::Address(address.into()),
            url::Host::Ipv6(address) => Self::Address(address.to_canonical()),
        })
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Address(IpAddr::V4(address)) => write!(f, "{address}"),
            Self::Address(IpAddr::V6(address)) => write!(f, "[{address}]"),
        }
    }
}

/// `crm.internal`, `10.0.0.7:8080` or `[::1]:5432`. With no port, it stands for all of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct AllowedHost {
    pub(crate) host: Host,
    port: Option<u16>,
}

impl AllowedHost {
    /// Whether `url` names this very host, and this port if there is one.
    pub fn covers(&self, url: &Url) -> bool {
        let host = url.host_str().and_then(Host::parse);
        host.zip(url.port_or_known_default())
            .is_some_and(|(host, port)| self.host == host && self.has_port(port))
    }

    pub(crate) fn has_port(&self, port: u16) -> bool {
        self.port.is_none_or(|own| own == port)
    }

    fn read(text: &str) -> Option<Self> {
        if let Ok(address) = text.parse::<Ipv6Addr>() {
            let host = Host::Address(address.to_canonical());
            return Some(Self { host, port: None });
        }
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !text.ends_with(']') => (host, Some(port.parse().ok()?)),
            _ => (text, None),
        };
        let host = Host::parse(host).filter(|_| !host.contains(['*', ',']))?;
        Some(Self { host, port })
    }
}

impl FromStr for AllowedHost {
    type Err = OutboundError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text.trim()).ok_or_else(|| {
            OutboundError::Invalid(format!(
                "{text:?} is not a host with an optional port, such as crm.internal or 10.0.0.7:8080"
            ))
        })
    }
}

impl TryFrom<String> for AllowedHost {
    type Error = OutboundError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<AllowedHost> for String {
    fn from(allowed: AllowedHost) -> Self {
        allowed.to_string()
    }
}

impl fmt::Display for AllowedHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.port {
            Some(port) => write!(f, "{}:{port}", self.host),
            None => write!(f, "{}", self.host),
        }
    }
}
