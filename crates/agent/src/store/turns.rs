//! The turns of stored conversations.

use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::{Db, TenantId, sql};
use uuid::Uuid;

use super::{
    storable,
    writes::{self, Write},
};
use crate::{
    AgentError,
    history::{History, abridged},
    run::Run,
};

const MOST_TURNS: i64 = 20;
const MAX_STORED_BYTES: usize = 4_000;

pub struct NewTurn<'a> {
    pub thread: &'a [u8],
    pub request: &'a str,
    pub answer: &'a str,
    /// The write that the turn asked about, or settled.
    pub write_id: Option<Uuid>,
}

#[derive(FromQueryResult)]
struct Turn {
    request: String,
    answer: String,
    write_id: Option<Uuid>,
}

/// The latest turns, and the write that the last one was about.
pub async fn recent(
    db: &Db,
    tenant: TenantId,
    thread: &[u8],
) -> Result<(History, Option<Write>), AgentError> {
    let tx = db.tenant(tenant).await?;
    let query = "SELECT request, answer, write_id FROM conversation_turns WHERE thread = $1 ORDER BY at DESC LIMIT $2";
    let turns = Turn::find_by_statement(sql(query, [thread.into(), MOST_TURNS.into()]))
        .all(&tx)
        .await?;
    let write = match turns.first().and_then(|turn| turn.write_id) {
        Some(id) => writes::by_id(&tx, id).await?,
        None => None,
    };
    tx.commit().await?;
    Ok((
        History::recent(turns.into_iter().map(|turn| (turn.request, turn.answer))),
        write,
    ))
}

/// Also drops the calls that earlier turns left waiting, as two turns sent at once can.
pub async fn append(run: &Run<'_>, turn: NewTurn<'_>) -> Result<(), AgentError> {
    let short = |text: &str| storable(&abridged(text.to_owned(), MAX_STORED_BYTES));
    let tx = run.services().db.tenant(run.tenant()).await?;
    tx.execute_raw(sql(
        "WITH dropped AS (
             UPDATE writes SET state = 'dropped'
             WHERE thread = $2 AND state = 'waiting' AND id IS DISTINCT FROM $8
               AND id IN (SELECT write_id FROM conversation_turns WHERE thread = $2)
         )
         INSERT INTO conversation_turns (tenant_id, thread, request_id, theme_id, end_user, request, answer, write_id)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        [
            run.tenant().into(),
            turn.thread.into(),
            run.caller.request_id.into(),
            run.theme.id.into(),
            run.caller.user.clone().into(),
            short(turn.request),
            short(turn.answer),
            turn.write_id.into(),
        ],
    ))
    .await?;
    Ok(tx.commit().await?)
}
