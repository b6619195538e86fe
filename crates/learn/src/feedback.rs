//! Answers marked as wrong: recording them, and how often each stage gets one.

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult};
use serde::{Deserialize, Serialize};
use turnout_auth::Principal;
use turnout_db::{TenantId, sql};
use turnout_router::canonical;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::log::CREATED;
use crate::{LearnError, Learner, Subject};

const MAX_COMMENT_CHARS: usize = 1_000;
const MOST_COMPLAINTS: i64 = 1_000;
/// The feedback `f` on the requests `r` of the theme named `$1`. A plain join could read the whole log.
const MARKED: &str = "feedback f, LATERAL (
    SELECT at, text, answer, stage, status, tool FROM requests
    WHERE request_id = f.request_id AND theme = $1 LIMIT 1) AS r";

/// Says that an answer was wrong.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Feedback {
    /// The tool that should have answered. For admins only.
    pub tool: Option<String>,
    pub comment: Option<String>,
    /// The end user that an API key acts for. If given, the request must be theirs.
    pub user: Option<String>,
}

/// A request whose answer was marked as wrong.
#[derive(Clone, Debug, Serialize, ToSchema, FromQueryResult)]
pub struct Complaint {
    pub request_id: Uuid,
    pub at: DateTime<Utc>,
    pub text: String,
    pub answer: Option<String>,
    pub stage: Option<String>,
    /// The tool that answered.
    pub tool: Option<String>,
    /// The tool that should have.
    pub right_tool: Option<String>,
    pub comment: Option<String>,
}

/// One stage's answers over the last 30 days, or since the log begins.
#[derive(Debug, Serialize, ToSchema, FromQueryResult)]
pub struct StageErrors {
    /// Null when no stage decided.
    pub stage: Option<String>,
    pub answers: i64,
    pub marked_wrong: i64,
}

#[derive(FromQueryResult)]
struct Asked {
    theme: String,
    user: Option<String>,
    text: String,
}

impl Learner {
    /// Records the feedback, and withdraws the request's answer from every replica's cache.
    /// `user` is the end user that the caller is, or acts for.
    pub async fn mark_wrong(
        &self,
        caller: &Principal,
        user: Option<&str>,
        request_id: Uuid,
        feedback: &Feedback,
    ) -> Result<(), LearnError> {
        if feedback.tool.is_some() && !caller.is_admin() {
            return Err(LearnError::NotAdmin);
        }
        let comment = feedback
            .comment
            .as_deref()
            .map(canonical)
            .filter(|text| !text.is_empty());
        if comment
            .as_ref()
            .is_some_and(|text| text.chars().count() > MAX_COMMENT_CHARS)
        {
            return Err(LearnError::Invalid(format!(
                "`comment` may have {MAX_COMMENT_CHARS} characters"
            )));
        }
        let tenant = caller.tenant;
        let is_theirs = |asked: &Asked| {
            caller.may_use(&asked.theme) && (user.is_none() || user == asked.user.as_deref())
        };
        let asked = self
            .asked(tenant, request_id)
            .await?
            .filter(is_theirs)
            .ok_or(LearnError::NoSuchRequest)?;
        let live = self.themes.live(tenant, &asked.theme).await?;
        if feedback
            .tool
            .as_ref()
            .is_some_and(|tool| live.toolbox.get(tool).is_none())
        {
            return Err(LearnError::Invalid(
                "`tool` must be one of the theme's tools".into(),
            ));
        }
        // A tenant that logs no text keeps no comment either, and its whole cache has to go.
        let text = Some(asked.text.as_str()).filter(|text| !text.is_empty());
        let tx = self.db.tenant(tenant).await?;
        tx.execute_raw(sql(
            "INSERT INTO feedback (tenant_id, request_id, tool, comment) VALUES ($1, $2, $3, $4)
             ON CONFLICT (tenant_id, request_id) DO UPDATE
             SET tool = coalesce($3, feedback.tool), comment = coalesce($4, feedback.comment)",
            [
                tenant.into(),
                request_id.into(),
                feedback.tool.clone().into(),
                text.and(comment).into(),
            ],
        ))
        .await?;
        tx.commit().await?;
        Ok(self.assistant.forget(tenant, &asked.theme, text).await?)
    }

    async fn asked(&self, tenant: TenantId, request_id: Uuid) -> Result<Option<Asked>, LearnError> {
        self.ledger.flush().await?;
        let query = sql(
            r#"SELECT theme, "user", text FROM requests WHERE request_id = $1"#,
            [request_id.into()],
        );
        Ok(self.rows(tenant, query).await?.pop())
    }

    /// The newest first.
    pub(crate) async fn complaints(&self, subject: &Subject) -> Result<Vec<Complaint>, LearnError> {
        let query = format!(
            "SELECT request_id, at, text, answer, stage, r.tool, f.tool AS right_tool, comment
             FROM {MARKED} WHERE at >= {CREATED} AND text <> ''
             ORDER BY request_id DESC LIMIT {MOST_COMPLAINTS}"
        );
        self.rows(subject.tenant, subject.query(query)).await
    }

    /// The answers are counted from the hourly totals, since the log itself may be long.
    pub(crate) async fn stage_errors(
        &self,
        subject: &Subject,
    ) -> Result<Vec<StageErrors>, LearnError> {
        let query = format!(
            "WITH since AS (
                 SELECT date_trunc('hour', greatest(
                     now() - interval '30 days',
                     (SELECT at FROM requests ORDER BY request_id LIMIT 1),
                     {CREATED}
                 ), 'UTC') AS start),
             answered AS (
                 SELECT stage, sum(requests)::bigint AS answers FROM request_totals, since
                 WHERE theme = $1 AND hour >= start AND status NOT IN {NO_ANSWER} GROUP BY 1),
             wrong AS (
                 SELECT coalesce(stage, 'none') AS stage, count(*) AS marked FROM {MARKED}, since
                 WHERE at >= greatest(start, {CREATED}) AND status NOT IN {NO_ANSWER} GROUP BY 1)
             SELECT nullif(stage, 'none') AS stage, answers, coalesce(marked, 0) AS marked_wrong
             FROM answered LEFT JOIN wrong USING (stage) ORDER BY answers DESC, 1",
            NO_ANSWER = "('routed', 'error', 'cancelled')"
        );
        self.rows(subject.tenant, subject.query(query)).await
    }
}
