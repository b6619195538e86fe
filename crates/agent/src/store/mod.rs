//! This crate's rows in Postgres.

pub mod evictions;
pub mod turns;
pub mod writes;

/// Tools and models may say anything, and Postgres stores no NUL.
fn storable(text: &str) -> sea_orm::Value {
    text.replace('\0', "\u{fffd}").into()
}
