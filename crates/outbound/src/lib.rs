//! The one guarded way to other servers.
