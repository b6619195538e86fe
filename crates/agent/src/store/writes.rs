//! Each call of a `write` tool, from its wait to its end. A claim is committed before the call.

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, DbErr, DeriveActiveEnum, EnumIter, FromQueryResult, Value};
use serde::Serialize;
use serde_json::json;
use turnout_db::{Db, TenantId, TenantTx, sql};
use utoipa::ToSchema;
use uuid::Uuid;

use super::storable;
use crate::{AgentError, Call, confirmation::Resumption, run::Run};

const WAITS_FOR: &str = "10 minutes";
const SELECT: &str = "
    SELECT w.id, themes.name AS theme, end_user, conversation, thread, call, definition, resumption,
           coalesce(question, '') AS question, at,
           CASE WHEN state = 'waiting' AND expires_at <= now() THEN 'expired' ELSE state END AS state
    FROM writes w JOIN themes ON themes.id = w.theme_id";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, EnumIter, DeriveActiveEnum)]
#[serde(rename_all = "lowercase")]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum WriteState {
    Waiting,
    /// The user said no, or went on to something else.
    Dropped,
    Expired,
    /// A publish changed the tool while it waited.
    Outdated,
    /// It is running, or was cut off: the change may or may not have been made.
    Unknown,
    Done,
    /// It changed nothing.
    Failed,
}

impl WriteState {
    pub(crate) fn explanation(self) -> &'static str {
        match self {
            Self::Waiting => "it is waiting",
            Self::Dropped => "the user declined it, or went on to something else",
            Self::Expired => "it has expired",
            Self::Outdated => "its tool has changed since it was shown",
            Self::Unknown => "it was already confirmed, and its outcome is unknown",
            Self::Done => "it has already run",
            Self::Failed => "it was already confirmed, and failed",
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct WriteSummary {
    #[serde(flatten)]
    pub call: Call,
    pub state: WriteState,
    pub at: DateTime<Utc>,
}

#[derive(FromQueryResult)]
pub struct Write {
    pub id: Uuid,
    pub theme: String,
    pub end_user: Option<String>,
    pub conversation: Option<String>,
    pub thread: Option<Vec<u8>>,
    pub definition: Option<Vec<u8>>,
    pub question: String,
    pub state: WriteState,
    call: String,
    resumption: Option<String>,
    at: DateTime<Utc>,
}

impl Write {
    pub fn contents(&self) -> Result<(Call, Option<Resumption>), DbErr> {
        let read = || {
            Ok((
                serde_json::from_str(&self.call)?,
                self.resumption
                    .as_deref()
                    .map(serde_json::from_str)
                    .transpose()?,
            ))
        };
        read().map_err(|error: serde_json::Error| DbErr::Json(error.to_string()))
    }
}

/// A call to ask the user about.
pub struct Waiting<'a> {
    pub call: &'a Call,
    pub question: &'a str,
    pub definition: Vec<u8>,
    pub thread: Option<Vec<u8>>,
    pub conversation: Option<&'a str>,
    pub resumption: Option<Resumption>,
}

pub async fn wait(run: &Run<'_>, waiting: Waiting<'_>) -> Result<Uuid, AgentError> {
    let statement = "
        INSERT INTO writes (tenant_id, id, request_id, theme_id, end_user, call,
                            state, question, definition, thread, conversation, resumption, expires_at)
        VALUES ($1, $2, $3, $4, $5, $6, 'waiting', $7, $8, $9, $10, $11, now() + $12::interval)";
    let resumption = waiting
        .resumption
        .map(|resumption| json!(resumption).to_string());
    let rest = vec![
        storable(waiting.question),
        waiting.definition.into(),
        waiting.thread.into(),
        waiting.conversation.into(),
        resumption.into(),
        WAITS_FOR.into(),
    ];
    insert(run, statement, waiting.call, rest).await
}

/// Claims a call that needs no confirmation.
pub async fn claim_new(run: &Run<'_>, call: &Call) -> Result<Uuid, AgentError> {
    let statement =
        "INSERT INTO writes (tenant_id, id, request_id, theme_id, end_user, call, state)
                     VALUES ($1, $2, $3, $4, $5, $6, 'unknown')";
    insert(run, statement, call, Vec::new()).await
}

async fn insert(
    run: &Run<'_>,
    statement: &str,
    call: &Call,
    rest: Vec<Value>,
) -> Result<Uuid, AgentError> {
    let id = Uuid::now_v7();
    let common = [
        run.tenant().into(),
        id.into(),
        run.caller.request_id.into(),
        run.theme.id.into(),
        run.caller.user.clone().into(),
        json!(call).to_string().into(),
    ];
    let tx = run.services().db.tenant(run.tenant()).await?;
    tx.execute_raw(sql(statement, common.into_iter().chain(rest)))
        .await?;
    tx.commit().await?;
    Ok(id)
}

/// Of all who try at once, one succeeds. The others learn the state that the call is in.
pub async fn leave_waiting(
    run: &Run<'_>,
    id: Uuid,
    next: WriteState,
) -> Result<Result<(), WriteState>, AgentError> {
    let tx = run.services().db.tenant(run.tenant()).await?;
    let update = "UPDATE writes SET state = $2, resumption = NULL WHERE id = $1 AND state = 'waiting' AND expires_at > now()";
    let outcome = match tx
        .execute_raw(sql(update, [id.into(), next.into()]))
        .await?
        .rows_affected()
    {
        0 => Err(by_id(&tx, id)
            .await?
            .ok_or(AgentError::NothingToConfirm)?
            .state),
        _ => Ok(()),
    };
    tx.commit().await?;
    Ok(outcome)
}

pub async fn finish(
    db: &Db,
    tenant: TenantId,
    id: Uuid,
    state: WriteState,
) -> Result<(), AgentError> {
    let tx = db.tenant(tenant).await?;
    tx.execute_raw(sql(
        "UPDATE writes SET state = $2 WHERE id = $1",
        [id.into(), state.into()],
    ))
    .await?;
    Ok(tx.commit().await?)
}

pub async fn by_id(tx: &TenantTx, id: Uuid) -> Result<Option<Write>, DbErr> {
    Ok(select(tx, "w.id = $1", id.into()).await?.pop())
}

/// The call that a request's reply asked about.
pub async fn asked_by(
    db: &Db,
    tenant: TenantId,
    request_id: Uuid,
) -> Result<Option<Write>, AgentError> {
    let tx = db.tenant(tenant).await?;
    Ok(select(
        &tx,
        "request_id = $1 AND question IS NOT NULL",
        request_id.into(),
    )
    .await?
    .pop())
}

/// The latest first.
pub async fn in_thread(db: &Db, tenant: TenantId, thread: &[u8]) -> Result<Vec<Write>, AgentError> {
    Ok(select(
        &db.tenant(tenant).await?,
        "thread = $1 ORDER BY at DESC LIMIT 50",
        thread.into(),
    )
    .await?)
}

pub async fn summaries(
    db: &Db,
    tenant: TenantId,
    request_id: Uuid,
) -> Result<Vec<WriteSummary>, AgentError> {
    let writes = select(
        &db.tenant(tenant).await?,
        "request_id = $1 ORDER BY at",
        request_id.into(),
    )
    .await?;
    writes
        .iter()
        .map(|write| {
            Ok(WriteSummary {
                call: write.contents()?.0,
                state: write.state,
                at: write.at,
            })
        })
        .collect()
}

async fn select(tx: &TenantTx, condition: &'static str, value: Value) -> Result<Vec<Write>, DbErr> {
    Write::find_by_statement(sql(format!("{SELECT} WHERE {condition}"), [value]))
        .all(tx)
        .await
}
