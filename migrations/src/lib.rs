//! The database schema, one migration at a time.
