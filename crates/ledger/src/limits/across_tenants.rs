//! Counting against budgets. Each query names its tenant and is one statement outside any
//! transaction, so that a burst of calls holds the tenant's row for no round trip.

#![expect(clippy::disallowed_methods)]

use chrono::{Datelike, NaiveDate};
use sea_orm::{ConnectionTrait, DbErr, FromQueryResult};
use turnout_db::{Db, TenantId, sql};

use super::budget::{Budget, SPENT};

#[derive(FromQueryResult)]
pub(super) struct Claim {
    pub granted: bool,
    pub tokens: f64,
    pub cost: f64,
}

/// Counts one call, unless a budget is spent.
pub(super) async fn claim(
    db: &Db,
    tenant: TenantId,
    day: NaiveDate,
    budget: Budget,
) -> Result<Claim, DbErr> {
    // The last condition is checked again under the row's lock, which makes the count exact.
    let statement = format!(
        "WITH spent AS ({SPENT}), counted AS (
             INSERT INTO spending (tenant_id, day, calls) SELECT $1, $2, $4 FROM spent
             WHERE (calls >= $5::float8 OR tokens >= $6::float8 OR cost >= $7::float8) IS NOT TRUE
             ON CONFLICT (tenant_id, day) DO UPDATE SET calls = spending.calls + $4
             WHERE (spending.calls >= $5::float8) IS NOT TRUE
             RETURNING 1)
         SELECT EXISTS (SELECT FROM counted) AS granted, tokens, cost FROM spent"
    );
    let values = [
        tenant.into(),
        day.into(),
        day.with_day(1).into(),
        i64::from(budget.calls.is_some()).into(),
        budget.calls.into(),
        budget.tokens.into(),
        budget.cost.into(),
    ];
    let claim = Claim::find_by_statement(sql(statement, values)).one(db.across_tenants());
    claim.await?.ok_or(DbErr::RecordNotInserted)
}

/// Amends the day of a call that was claimed.
pub(super) async fn amend(
    db: &Db,
    tenant: TenantId,
    day: NaiveDate,
    (calls, tokens, cost): (i64, i64, f64),
) -> Result<(), DbErr> {
    let amend = sql(
        "UPDATE spending SET calls = calls + $3, tokens = tokens + $4, cost = cost + $5
         WHERE tenant_id = $1 AND day = $2",
        [
            tenant.into(),
            day.into(),
            calls.into(),
            tokens.into(),
            cost.into(),
        ],
    );
    db.across_tenants().execute_raw(amend).await.map(drop)
}
