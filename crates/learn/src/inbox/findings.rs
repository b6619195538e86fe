//! What a survey found, as it is stored. Each finding is deleted with the request that it quotes.

use chrono::{DateTime, Utc};
use foldhash::HashMap;
use sea_orm::{ConnectionTrait, DbErr, Statement};
use serde::{Deserialize, Serialize};
use serde_json::json;
use turnout_db::{TenantTx, sql};
use turnout_router::Language;
use uuid::Uuid;

use super::cases::Case;
use crate::{Kind, LearnError, Learner, Proposal, Subject};

const COLUMNS: &str = "id, kind, tool, text, requests, llm_calls, request_id, listed_at";

/// A suggestion, or one wording of an idea.
#[derive(Serialize, Deserialize)]
pub(super) struct Finding {
    pub id: String,
    /// `None` for an idea.
    pub kind: Option<Kind>,
    pub tool: Option<String>,
    pub text: String,
    pub requests: usize,
    pub llm_calls: usize,
    pub request_id: Uuid,
    /// `None` until it is stored.
    pub listed_at: Option<DateTime<Utc>>,
}

/// How much traffic something stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Weight {
    pub requests: usize,
    pub llm_calls: usize,
}

impl std::ops::AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        self.requests += other.requests;
        self.llm_calls += other.llm_calls;
    }
}

impl Finding {
    pub fn suggestion(
        proposal: Proposal,
        request_id: Uuid,
        weight: Weight,
        language: Language,
    ) -> Self {
        Self {
            id: proposal.id(language),
            kind: Some(proposal.kind),
            requests: weight.requests,
            llm_calls: proposal.tool.as_ref().map_or(0, |_| weight.llm_calls),
            tool: proposal.tool,
            text: proposal.text,
            request_id,
            listed_at: None,
        }
    }

    pub fn idea(id: String, wording: &Case, weight: Weight) -> Self {
        Self {
            id,
            kind: None,
            tool: None,
            text: wording.text.clone(),
            requests: weight.requests,
            llm_calls: weight.llm_calls,
            request_id: wording.request_id,
            listed_at: None,
        }
    }
}

impl Learner {
    /// In the inbox's order.
    pub(super) async fn findings(&self, subject: &Subject) -> Result<Vec<Finding>, LearnError> {
        let query = format!(
            "SELECT coalesce(json_agg(found), '[]')::text FROM (
                 SELECT {COLUMNS} FROM findings
                 WHERE theme_id = $2 AND began_at = (SELECT began_at FROM surveys WHERE theme_id = $2)
                 ORDER BY place) AS found"
        );
        let tx = self.db.tenant(subject.tenant).await?;
        let findings = read(&tx, subject.query(query)).await?;
        tx.commit().await?;
        Ok(findings)
    }
}

/// Puts a survey's findings in the place of the last one's.
///
/// It passes over the rows that retention or an erasure is deleting: to wait for them could deadlock.
pub(super) async fn replace(
    tx: &TenantTx,
    subject: &Subject,
    began_at: DateTime<Utc>,
    mut findings: Vec<Finding>,
) -> Result<(), DbErr> {
    let delete = format!(
        "WITH old AS (
             DELETE FROM findings WHERE ctid = ANY (ARRAY(
                 SELECT ctid FROM findings WHERE theme_id = $2 FOR UPDATE SKIP LOCKED))
             RETURNING {COLUMNS})
         SELECT coalesce(json_agg(old), '[]')::text FROM old WHERE kind IS NOT NULL"
    );
    let old = read(tx, subject.query(delete)).await?;
    let mut old: HashMap<_, _> = old.into_iter().map(|one| (one.id.clone(), one)).collect();
    // While an id is listed it keeps its words, so that whoever accepts it gets what they read.
    for new in &mut findings {
        if let Some(old) = old.remove(&new.id) {
            (new.text, new.request_id, new.listed_at) = (old.text, old.request_id, old.listed_at);
        }
    }
    let insert = "
        INSERT INTO findings (tenant_id, theme_id, began_at, place,
                              id, kind, tool, text, requests, llm_calls, request_id, listed_at)
        SELECT quoted.tenant_id, $1, $2, ordinality,
               id, kind, tool, text, requests, llm_calls, request_id, coalesce(listed_at, $2)
        FROM json_populate_recordset(NULL::findings, $3::json) WITH ORDINALITY AS new, LATERAL (
            SELECT tenant_id FROM requests WHERE request_id = new.request_id
            FOR KEY SHARE SKIP LOCKED) AS quoted";
    let values = [
        subject.live.id.into(),
        began_at.into(),
        json!(findings).into(),
    ];
    tx.execute_raw(sql(insert, values)).await.map(drop)
}

/// Runs a query whose one value is a list of findings, as JSON text.
async fn read(tx: &TenantTx, query: Statement) -> Result<Vec<Finding>, DbErr> {
    let row = tx.query_one_raw(query).await?;
    let list: String = row.ok_or(DbErr::RecordNotUpdated)?.try_get_by_index(0)?;
    serde_json::from_str(&list).map_err(|error| DbErr::Json(error.to_string()))
}
