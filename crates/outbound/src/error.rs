//! Why another server was not reached, or not heard out.

use std::error::Error;
use std::iter::successors;

/// No message holds more of a URL than its host and port, since the rest may be secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutboundError {
    /// The address is malformed, or of a kind that is never followed.
    #[error("{0}")]
    Invalid(String),
    #[error(
        "{0} is a private address; only the operator can allow it, under this tenant's \"Private hosts\" (`allowed_hosts`), or for every tenant with TURNOUT_ALLOW_HOSTS"
    )]
    Private(String),
    /// No connection was made, so nothing was sent.
    #[error("cannot connect: {0}")]
    Unreachable(String),
    #[error("the exchange broke off: {0}")]
    Broken(String),
    #[error("the server did not answer in time")]
    TimedOut,
    #[error("the reply is larger than the limit of {0} bytes")]
    TooLarge(usize),
}

impl OutboundError {
    pub(crate) fn unreachable(error: impl Error + 'static) -> Self {
        Self::Unreachable(root_cause(&error))
    }
}

impl From<reqwest::Error> for OutboundError {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        if let Some(refusal) = causes(&error).find_map(|cause| cause.downcast_ref::<Self>()) {
            refusal.clone()
        } else if error.is_connect() {
            Self::unreachable(error)
        } else if error.is_timeout() {
            Self::TimedOut
        } else {
            Self::Broken(root_cause(&error))
        }
    }
}

fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    successors(Some(error), |&error| error.source())
}

fn root_cause(error: &(dyn Error + 'static)) -> String {
    causes(error).last().unwrap_or(error).to_string()
}
