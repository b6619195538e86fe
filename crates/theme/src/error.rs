//! Why a theme could not be read or changed.

use sea_orm::DbErr;
use turnout_db::DbError;

use crate::Report;

#[derive(Debug, thiserror::Error)]
pub enum ThemeError {
    #[error("there is no such theme")]
    NotFound,
    #[error("the theme has no version {0}")]
    NoSuchVersion(i32),
    #[error(
        "a theme's name has 1 to 64 ASCII letters, digits, `-`, `_` or `.`, and starts with a letter or a digit"
    )]
    BadName,
    #[error("the theme is not valid: {0}")]
    Invalid(#[from] Report),
    /// The live version is not the one that the edit started from.
    #[error("{}", match .live {
        Some(version) => format!("the theme has changed: its live version is now {version}"),
        None => "the theme does not exist, or has been deleted".to_owned(),
    })]
    Stale { live: Option<i32> },
    #[error("the draft has changed since it was opened")]
    StaleDraft,
    #[error("the quota of {0} themes is reached; delete one, or ask the operator for more")]
    OverQuota(u64),
    #[error(transparent)]
    Db(#[from] DbError),
}

impl From<DbErr> for ThemeError {
    fn from(error: DbErr) -> Self {
        Self::Db(error.into())
    }
}
