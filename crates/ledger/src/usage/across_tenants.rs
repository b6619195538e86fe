//! The operator's view of the totals. They hold no text.

#![expect(clippy::disallowed_methods)]

use sea_orm::{AccessMode, DbErr, IsolationLevel, TransactionTrait};
use turnout_db::Db;

use super::{Span, rows::Rows};

pub(super) async fn rows(db: &Db, span: &Span) -> Result<Rows, DbErr> {
    let snapshot = (
        Some(IsolationLevel::RepeatableRead),
        Some(AccessMode::ReadOnly),
    );
    let tx = db
        .across_tenants()
        .begin_with_config(snapshot.0, snapshot.1)
        .await?;
    Rows::read(&tx, None, span).await
}
