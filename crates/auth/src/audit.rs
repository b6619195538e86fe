//! Who changed what: one log for each tenant, and one for the operators.

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::{Db, sql};
use uuid::Uuid;

use crate::{AuthError, Realm};

const LONGEST_SUBJECT: usize = 300;

/// Worded once, in both of the console's languages, so an entry outlives the code that made it.
#[derive(Debug, Clone, FromQueryResult)]
pub struct Change {
    /// A member's address, or a key's name.
    pub actor: String,
    pub action: String,
    pub action_fr: String,
    /// What was acted on. Never a secret.
    pub subject: String,
}

#[derive(Debug, FromQueryResult)]
pub struct AuditEntry {
    pub id: Uuid,
    pub at: DateTime<Utc>,
    #[sea_orm(nested)]
    pub change: Change,
}

#[derive(Clone)]
pub struct Audit {
    db: Db,
}

impl Audit {
    pub fn new(db: &Db) -> Self {
        Self { db: db.clone() }
    }

    pub async fn record(&self, realm: Realm, change: Change) -> Result<(), AuthError> {
        let printable = change.subject.chars().filter(|c| !c.is_control());
        let subject: String = printable.take(LONGEST_SUBJECT).collect();
        let tx = self.db.tenant(realm.id()).await?;
        tx.execute_raw(sql(
            "INSERT INTO audit_log (tenant_id, id, actor, action, action_fr, subject) VALUES ($1, $2, $3, $4, $5, $6)",
            [
                realm.id().into(),
                Uuid::now_v7().into(),
                change.actor.into(),
                change.action.into(),
                change.action_fr.into(),
                subject.into(),
            ],
        ))
        .await?;
        Ok(tx.commit().await?)
    }

    /// Newest first, from the entry that comes `before` another.
    pub async fn list(
        &self,
        realm: Realm,
        before: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<AuditEntry>, AuthError> {
        let tx = self.db.tenant(realm.id()).await?;
        let query = sql(
            "SELECT * FROM audit_log WHERE id < $1 ORDER BY id DESC LIMIT $2",
            [
                before.unwrap_or(Uuid::max()).into(),
                i64::from(limit).into(),
            ],
        );
        Ok(AuditEntry::find_by_statement(query).all(&tx).await?)
    }
}
