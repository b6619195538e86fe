//! The pool, tenant-scoped transactions and the embedded Postgres.
