//! Tenants and credentials.
