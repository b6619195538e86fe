//! Deleting every tenant's expired requests.

#![expect(clippy::disallowed_methods)]

use sea_orm::{ConnectionTrait, DbErr};
use turnout_db::{Db, sql};

/// A version 7 UUID starts with its time in milliseconds, so the primary key finds the old rows.
/// With the lock taken, another replica is at work and this deletes nothing.
const DELETE_SOME: &str = "
    DELETE FROM requests WHERE ctid = ANY (ARRAY(
        SELECT expired.ctid FROM tenants LEFT JOIN log_settings ON log_settings.tenant_id = id,
        LATERAL (SELECT (extract(epoch FROM now()) * 1000)::int8
                        - least(retention_days, $1) * 86400000::int8) AS oldest (millisecond),
        LATERAL (SELECT ctid FROM requests WHERE tenant_id = id
                 AND request_id < rpad(lpad(to_hex(millisecond), 12, '0'), 32, '0')::uuid
                 ORDER BY request_id LIMIT 10000) AS expired
        WHERE (SELECT pg_try_advisory_xact_lock(hashtext('turnout retention')))
        LIMIT 10000))";

/// Works in short transactions, so that it holds up nothing.
pub(super) async fn delete_expired(db: &Db, longest_days: u16) -> Result<(), DbErr> {
    let delete = sql(DELETE_SOME, [i32::from(longest_days).into()]);
    while db
        .across_tenants()
        .execute_raw(delete.clone())
        .await?
        .rows_affected()
        > 0
    {}
    Ok(())
}
