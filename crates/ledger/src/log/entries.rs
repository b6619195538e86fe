//! Rows of the log, read back as entries.

use sea_orm::{ConnectionTrait, DbErr, Statement};
use turnout_db::TenantTx;

use crate::{Entry, LedgerError};

/// All of an entry but its trail.
pub(super) const SUMMARY: &str = r#"
    request_id, at, theme, version, interface, "user", conversation, follows_up, text, decision,
    llm_required, stage, agent, tool, arguments, status, answer, error, llm_calls, input_tokens,
    output_tokens, tokens_estimated, routing_us, total_us,
    embedding_cache_hit, search_cache_hit, answer_cache_hit"#;

/// Runs a query whose one column is a row as JSON.
pub(super) async fn read(tx: &TenantTx, query: Statement) -> Result<Vec<Entry>, LedgerError> {
    let mut entries = Vec::new();
    for row in tx.query_all_raw(query).await? {
        let entry = serde_json::from_value(row.try_get_by_index(0)?);
        entries.push(entry.map_err(|error| DbErr::Json(error.to_string()))?);
    }
    Ok(entries)
}
