//! The way to Postgres: the pool, tenant-scoped transactions, caches that follow a tenant's
//! changes across replicas, and the embedded server.
//!
//! It must not know what tenants store: each crate owns the queries on its own tables.

mod across_tenants;
mod cache;
mod db;
pub mod embedded;
mod error;
mod export;
mod revisions;
mod setup;
mod shares;
mod tenant;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use cache::TenantCache;
pub use db::Db;
pub use error::DbError;
pub use export::ExportError;
pub use setup::SetupError;
pub use tenant::{TenantId, TenantTx};

use sea_orm::{DbBackend, Statement, Value};

/// A statement with its `$1`, `$2`… bound to `values`.
pub fn sql(text: impl Into<String>, values: impl IntoIterator<Item = Value>) -> Statement {
    Statement::from_sql_and_values(DbBackend::Postgres, text, values)
}
