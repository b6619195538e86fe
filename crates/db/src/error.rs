//! Database failures, sorted by what the caller can do about them.

use sea_orm::{DbErr, RuntimeErr};

#[derive(Debug, Clone, thiserror::Error)]
pub enum DbError {
    /// Postgres is down, restarting or out of connections: the same call may work later.
    #[error("the database is unreachable: {0}")]
    Unreachable(DbErr),
    /// Postgres stores no NUL character, in text or in JSON.
    #[error("a text holds a NUL character, which cannot be stored")]
    NulInText,
    #[error("a database query failed: {0}")]
    Failed(DbErr),
}

impl From<DbErr> for DbError {
    fn from(error: DbErr) -> Self {
        use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Tls};

        let cause = match &error {
            DbErr::ConnectionAcquire(_) => return Self::Unreachable(error),
            DbErr::Conn(RuntimeErr::SqlxError(cause))
            | DbErr::Exec(RuntimeErr::SqlxError(cause))
            | DbErr::Query(RuntimeErr::SqlxError(cause)) => &**cause,
            _ => return Self::Failed(error),
        };
        let state = match cause {
            Io(_) | Tls(_) | PoolTimedOut | PoolClosed => return Self::Unreachable(error),
            Database(refusal) => refusal.code().unwrap_or_default().into_owned(),
            _ => return Self::Failed(error),
        };
        // The codes are those of appendix A of the Postgres manual.
        match state.as_str() {
            "22021" | "22P05" => Self::NulInText,
            "25P03" | "53300" | "57P01" | "57P02" | "57P03" => Self::Unreachable(error),
            _ if state.starts_with("08") || matches!(error, DbErr::Conn(_)) => {
                Self::Unreachable(error)
            }
            _ => Self::Failed(error),
        }
    }
}

impl From<sqlx::Error> for DbError {
    fn from(error: sqlx::Error) -> Self {
        DbErr::Query(RuntimeErr::SqlxError(error.into())).into()
    }
}
