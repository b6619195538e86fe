//! A Postgres URL, reduced to the fields that are safe to take from a stranger.

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::SslMode;
use url::Url;

use crate::OutboundError;
use crate::allow::Host;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Address {
    Tcp(Host),
    /// The folder that holds the socket.
    Socket(String),
}

/// libpq's `sslmode`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Encryption {
    Disable,
    Prefer,
    Require,
    Verify,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Target {
    pub address: Address,
    pub port: u16,
    pub password: Option<String>,
    pub encryption: Encryption,
    user: String,
    database: Option<String>,
    options: Option<String>,
}

impl Target {
    pub fn parse(text: &str) -> Result<Self, OutboundError> {
        let url = Url::parse(text.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "postgres" | "postgresql"))
            .ok_or_else(|| invalid("it must look like postgres://user:password@host:5432/name"))?;
        let mut host = url.host_str().and_then(decoded);
        let mut port = url.port().unwrap_or(5432);
        let mut user = decoded(url.username());
        let mut password = url.password().and_then(decoded);
        let mut database = decoded(url.path().trim_start_matches('/'));
        let mut options = None;
        let mut encryption = Encryption::Prefer;
        let mut trusts_the_system = false;
        for (key, value) in url.query_pairs() {
            match &*key {
                "host" => host = Some(value.into()),
                "port" => {
                    port = value
                        .parse()
                        .map_err(|_| invalid("its port is not a number"))?
                }
                "user" => user = Some(value.into()),
                "password" => password = Some(value.into()),
                "dbname" => database = Some(value.into()),
                "options" => options = Some(value.into()),
                "sslmode" => encryption = Encryption::parse(&value)?,
                "sslrootcert" if value == "system" => trusts_the_system = true,
                // Hosting services put these in the URLs that they hand out; our own choices stand.
                "application_name" | "connect_timeout" | "channel_binding" => {}
                // The key is not quoted: it may be the tail of a password with a stray `?`.
                _ => {
                    return Err(invalid(
                        "its parameters may only be host, port, user, password, dbname, options, sslmode and sslrootcert=system",
                    ));
                }
            }
        }
        if trusts_the_system {
            encryption = Encryption::Verify;
        }
        let address = match host.ok_or_else(|| invalid("it names no host"))? {
            folder if folder.starts_with('/') => Address::Socket(folder),
            host => {
                Address::Tcp(Host::parse(&host).ok_or_else(|| invalid("its host is malformed"))?)
            }
        };
        Ok(Self {
            address,
            port,
            password,
            encryption,
            user: user.ok_or_else(|| invalid("it names no user"))?,
            database,
            options,
        })
    }

    pub fn config(&self) -> Config {
        let mut config = Config::new();
        config.user(&self.user).application_name("turnout");
        config.ssl_mode(match self.encryption {
            Encryption::Disable => SslMode::Disable,
            Encryption::Prefer => SslMode::Prefer,
            Encryption::Require | Encryption::Verify => SslMode::Require,
        });
        if let Some(password) = &self.password {
            config.password(password);
        }
        if let Some(database) = &self.database {
            config.dbname(database);
        }
        if let Some(options) = &self.options {
            config.options(options);
        }
        config
    }
}

impl Encryption {
    fn parse(mode: &str) -> Result<Self, OutboundError> {
        match mode {
            "disable" => Ok(Self::Disable),
            "allow" | "prefer" => Ok(Self::Prefer),
            "require" => Ok(Self::Require),
            "verify-ca" | "verify-full" => Ok(Self::Verify),
            _ => Err(invalid(
                "its sslmode must be disable, prefer, require or verify-full",
            )),
        }
    }
}

fn decoded(part: &str) -> Option<String> {
    (!part.is_empty()).then(|| percent_decode_str(part).decode_utf8_lossy().into())
}

fn invalid(cause: &str) -> OutboundError {
    OutboundError::Invalid(format!("not a valid Postgres URL: {cause}"))
}
