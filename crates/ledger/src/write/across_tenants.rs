//! The transaction that writes a batch, which holds rows of many tenants.

#![expect(clippy::disallowed_methods)]

use std::collections::{BTreeSet, HashMap};

use sqlx::AssertSqlSafe;
use turnout_db::Db;
use uuid::Uuid;

use super::{
    Row,
    copy::{self, RowWriter},
    totals::Totals,
};

/// The lock stands in for a foreign key: none of these tenants can be deleted until the commit.
/// One that is being deleted, which can take long, counts as gone and holds up no other.
const LIVING_TENANTS: &str = "
    SELECT id, coalesce(log_text, true) FROM tenants LEFT JOIN log_settings ON tenant_id = id
    WHERE id = ANY($1) FOR KEY SHARE OF tenants SKIP LOCKED";

/// Commits the rows together with their totals, less those of tenants that are gone.
pub(super) async fn write(db: &Db, rows: &mut [Row], log_text: bool) -> sqlx::Result<()> {
    let mut tx = db
        .across_tenants()
        .get_postgres_connection_pool()
        .begin()
        .await?;
    let tenants: BTreeSet<Uuid> = rows.iter().map(|row| row.tenant.0).collect();
    let living = sqlx::query_as(LIVING_TENANTS).bind(Vec::from_iter(tenants));
    let logs_text: HashMap<Uuid, bool> = living.fetch_all(&mut *tx).await?.into_iter().collect();

    let (mut data, mut totals) = (RowWriter::new(), Totals::default());
    for Row { tenant, entry, .. } in rows {
        let Some(&tenant_logs_text) = logs_text.get(&tenant.0) else {
            continue;
        };
        if !(log_text && tenant_logs_text) {
            entry.forget_text();
        }
        let kind = totals.add(*tenant, entry);
        data.row(*tenant, kind, entry);
    }

    let mut copy = tx.copy_in_raw(copy::STATEMENT).await?;
    copy.send(data.finish()).await?;
    copy.finish().await?;
    // Last, since other replicas wait for these rows from here to the commit.
    for (statement, records) in totals.statements() {
        sqlx::query(AssertSqlSafe(statement))
            .bind(records)
            .execute(&mut *tx)
            .await?;
    }
    tx.commit().await
}
