//! How much a tenant stores, and may store.

use sea_orm::FromQueryResult;

use crate::error::{KnowledgeError, Result};

/// A tenant's limits, over all its themes. None is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quota {
    pub documents: Option<u64>,
    pub bytes: Option<u64>,
}

/// Documents, and the bytes of their files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromQueryResult)]
pub struct Usage {
    pub documents: i64,
    pub bytes: i64,
}

impl Quota {
    /// `total` includes `added`. A tenant over its quota may still replace a file with a smaller one.
    pub(crate) fn check(self, total: Usage, added: Usage) -> Result<()> {
        for (limit, total, added, unit) in [
            (
                self.documents,
                total.documents,
                added.documents,
                "documents",
            ),
            (self.bytes, total.bytes, added.bytes, "bytes of documents"),
        ] {
            if let Some(limit) = limit.filter(|limit| added > 0 && total.unsigned_abs() > *limit) {
                return Err(KnowledgeError::OverQuota { limit, unit });
            }
        }
        Ok(())
    }
}
