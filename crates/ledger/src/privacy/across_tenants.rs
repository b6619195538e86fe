//! Deleting what has expired, for every tenant.

#![expect(clippy::disallowed_methods)]

use sea_orm::{ConnectionTrait, DbErr};
use turnout_db::{Db, sql};

const ROWS_AT_ONCE: u32 = 10_000;
/// Each table, and what tells its rows from before `oldest`.
const EXPIRING: &[(&str, &str)] = &[
    // A version 7 UUID starts with its time in milliseconds, so the primary key finds these.
    (
        "requests",
        "request_id < rpad(lpad(to_hex((extract(epoch FROM oldest) * 1000)::int8), 12, '0'), 32, '0')::uuid
         ORDER BY request_id",
    ),
    ("conversation_turns", "at < oldest"),
    ("writes", "at < oldest"),
];

/// Works in short transactions, so that it holds up nothing. Leaves off if another replica is at it.
pub(super) async fn delete_expired(db: &Db, longest_days: u16) -> Result<(), DbErr> {
    for (table, expired) in EXPIRING {
        let delete = format!(
            "DELETE FROM {table} WHERE ctid = ANY (ARRAY(
                 SELECT expired.ctid FROM tenants LEFT JOIN log_settings ON log_settings.tenant_id = id,
                 LATERAL (SELECT now() - least(retention_days, $1) * interval '24 hours') AS kept (oldest),
                 LATERAL (SELECT ctid FROM {table} WHERE tenant_id = tenants.id AND {expired}
                          LIMIT {ROWS_AT_ONCE}) AS expired
                 WHERE (SELECT pg_try_advisory_xact_lock(hashtext('turnout retention of {table}')))
                 LIMIT {ROWS_AT_ONCE}))"
        );
        let delete = sql(delete, [i32::from(longest_days).into()]);
        while db
            .across_tenants()
            .execute_raw(delete.clone())
            .await?
            .rows_affected()
            > 0
        {}
    }
    Ok(())
}
