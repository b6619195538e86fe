//! A request's whole way.
