use std::{
    sync::atomic::{AtomicU32, Ordering},
    time::Duration,
};

use sea_orm::{ConnectionTrait, TryGetable};
use sqlx::{ConnectOptions, Connection, Executor, PgConnection, postgres::PgConnectOptions};

use crate::{
    Db, DbError, SetupError, TenantCache, TenantId,
    embedded::{EmbeddedError, Postgres},
    sql,
    testing::{TestDb, execute, migrated_database},
};

async fn column<T: TryGetable>(db: &impl ConnectionTrait, query: &str) -> Vec<T> {
    let rows = db.query_all_raw(sql(query, [])).await.unwrap();
    rows.iter()
        .map(|row| row.try_get_by_index(0).unwrap())
        .collect()
}

async fn add_secret(db: &Db, actor: TenantId, owner: TenantId, name: &str) -> Result<(), DbError> {
    let tx = db.tenant(actor).await?;
    let insert = "INSERT INTO secrets (tenant_id, name, sealed) VALUES ($1, $2, '')";
    tx.execute_raw(sql(insert, [owner.into(), name.into()]))
        .await?;
    tx.commit_change().await
}

async fn until(condition: impl Fn() -> bool) {
    let waiting = async {
        while !condition() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), waiting)
        .await
        .unwrap();
}

#[tokio::test]
async fn a_tenant_reads_and_writes_its_own_rows_only() {
    let test = TestDb::new().await;
    let (ours, theirs) = (test.tenant().await, test.tenant().await);
    add_secret(&test.db, ours, ours, "ours").await.unwrap();
    add_secret(&test.db, theirs, theirs, "theirs")
        .await
        .unwrap();

    let planted = add_secret(&test.db, ours, theirs, "planted").await;
    assert!(
        planted
            .unwrap_err()
            .to_string()
            .contains("row-level security")
    );
    let tx = test.db.tenant(ours).await.unwrap();
    assert_eq!(
        column::<String>(&tx, "SELECT name FROM secrets").await,
        ["ours"]
    );
    assert_eq!(
        column::<TenantId>(&tx, "SELECT id FROM tenants").await,
        [ours]
    );
    let deleted = tx.execute_unprepared("DELETE FROM secrets").await.unwrap();
    assert_eq!(deleted.rows_affected(), 1);
    assert!(
        tx.execute_unprepared("SELECT FROM installation")
            .await
            .is_err()
    );
}

#[tokio::test]
#[expect(clippy::disallowed_methods, reason = "reads the catalogue")]
async fn every_table_is_isolated_or_listed_as_global() {
    let test = TestDb::new().await;
    let catalogue = test.db.across_tenants();
    let unprotected = "
        SELECT relname::text FROM pg_class c
        WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v', 'm')
          AND NOT (relrowsecurity AND EXISTS (SELECT FROM pg_policy WHERE polrelid = c.oid))
        ORDER BY 1";
    let global = ["installation", "seaql_migrations", "sign_in_attempts"];
    assert_eq!(column::<String>(catalogue, unprotected).await, global);

    // Unique and foreign-key checks ignore policies, so they could reveal or link to others' rows.
    let keys_without_tenant = "
        SELECT name FROM (
            SELECT indexrelid::regclass::text, indrelid, indkey::int2[] FROM pg_index WHERE indisunique
            UNION ALL
            SELECT conname::text, conrelid, conkey FROM pg_constraint WHERE contype = 'f'
        ) AS keys (name, relation, columns)
        JOIN pg_class c ON c.oid = relation AND relrowsecurity
        WHERE NOT EXISTS (SELECT FROM pg_attribute
                          WHERE attrelid = relation AND attname IN ('tenant_id', 'real_tenant_id')
                            AND attnum = ANY (columns))
        ORDER BY 1";
    assert_eq!(
        column::<String>(catalogue, keys_without_tenant).await,
        ["one_tenant_an_audience", "tenants_pkey"]
    );

    let left_by_a_deleted_tenant = "
        SELECT relname::text FROM pg_class c WHERE relrowsecurity AND NOT EXISTS
            (SELECT FROM pg_constraint WHERE conrelid = c.oid AND confdeltype = 'c')
        ORDER BY 1";
    // A foreign key would slow the request log, which a trigger empties instead.
    assert_eq!(
        column::<String>(catalogue, left_by_a_deleted_tenant).await,
        ["requests", "tenants"]
    );
}

#[tokio::test]
async fn a_cached_value_lasts_until_its_tenant_changes() {
    let test = TestDb::new().await;
    let (tenant, other) = (test.tenant().await, test.tenant().await);
    let cache = TenantCache::<String, (u32, Option<u32>)>::new(&test.db, 10);
    let loads = &AtomicU32::new(0);
    let get = |tenant| {
        cache.get(tenant, "key", async |stale| {
            tokio::task::yield_now().await;
            Ok::<_, ()>((
                loads.fetch_add(1, Ordering::Relaxed),
                stale.map(|(load, _)| load),
            ))
        })
    };

    assert_eq!(
        tokio::join!(get(tenant), get(tenant)),
        (Ok((0, None)), Ok((0, None)))
    );
    assert_eq!(get(other).await, Ok((1, None)));
    add_secret(&test.db, tenant, tenant, "change")
        .await
        .unwrap();
    assert_eq!(get(tenant).await, Ok((2, Some(0))));
    assert_eq!(get(other).await, Ok((1, None)));
}

#[tokio::test]
async fn a_replica_sees_changes_even_with_no_notification() {
    let test = TestDb::new().await;
    let tenant = test.tenant().await;
    let replica = test.replica().await.db;

    add_secret(&test.db, tenant, tenant, "notified")
        .await
        .unwrap();
    until(|| replica.revision(tenant) == test.db.revision(tenant)).await;
    for silent in [
        "UPDATE tenants SET revision = revision + 1",
        // As after a failover.
        "UPDATE tenants SET revision = revision - 5",
        "DELETE FROM tenants",
    ] {
        let before = replica.revision(tenant);
        execute(&test.url, silent).await;
        until(|| replica.revision(tenant) != before).await;
    }
}

#[tokio::test]
async fn a_change_is_seen_at_once_after_the_database_went_back() {
    let test = TestDb::new().await;
    let tenant = test.tenant().await;
    add_secret(&test.db, tenant, tenant, "lost").await.unwrap();
    let before = test.db.revision(tenant);
    execute(&test.url, "UPDATE tenants SET revision = revision - 1").await;
    add_secret(&test.db, tenant, tenant, "kept").await.unwrap();
    assert_ne!(test.db.revision(tenant), before);
}

#[tokio::test]
async fn a_tenant_cannot_hold_every_connection() {
    let test = TestDb::new().await;
    let (greedy, other) = (test.tenant().await, test.tenant().await);
    let mut held = Vec::new();
    while let Ok(tx) = test.db.tenant(greedy).await {
        held.push(tx);
    }
    add_secret(&test.db, other, other, "served").await.unwrap();
}

#[tokio::test]
async fn failures_are_told_apart() {
    let test = TestDb::new().await;
    let tenant = test.tenant().await;
    let nul = add_secret(&test.db, tenant, tenant, "a\0b").await;
    assert!(matches!(nul, Err(DbError::NulInText)), "{nul:?}");

    let tx = test.db.tenant(tenant).await.unwrap();
    let typo = tx.execute_unprepared("SELEC").await.unwrap_err();
    assert!(matches!(typo.into(), DbError::Failed(_)));

    let tx = test.db.tenant(tenant).await.unwrap();
    let pid = column::<i32>(&tx, "SELECT pg_backend_pid()").await[0];
    execute(
        &test.url,
        &format!("SELECT pg_terminate_backend({pid}, 30000)"),
    )
    .await;
    assert!(matches!(tx.commit().await, Err(DbError::Unreachable(_))));
    add_secret(&test.db, tenant, tenant, "recovered")
        .await
        .unwrap();
}

#[tokio::test]
async fn a_plain_owner_is_given_the_sql_for_the_role_and_replicas_migrate_once() {
    let admin = migrated_database().await;
    execute(&admin, "CREATE ROLE plain LOGIN").await;
    execute(&admin, "CREATE DATABASE plain OWNER plain").await;
    let options: PgConnectOptions = admin.parse().unwrap();
    let url = options
        .username("plain")
        .database("plain")
        .to_url_lossy()
        .to_string();

    let Err(SetupError::Role { sql, .. }) = Db::connect(&url, 2).await else {
        panic!("a plain owner cannot create a role");
    };
    execute(&admin, &sql).await;
    let (first, second) = tokio::join!(Db::connect(&url, 2), Db::connect(&url, 2));
    let test = TestDb {
        db: first.unwrap(),
        url,
    };
    let (ours, _theirs) = (test.tenant().await, test.tenant().await);
    let tx = second.unwrap().tenant(ours).await.unwrap();
    assert_eq!(
        column::<TenantId>(&tx, "SELECT id FROM tenants").await,
        [ours]
    );
}

#[tokio::test]
async fn the_embedded_database_is_durable_locked_and_closed_to_side_roles() {
    // Closed to other users, and too deep for a socket's path.
    let parent = tempfile::tempdir().unwrap();
    let closed = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    std::fs::set_permissions(&parent, closed).unwrap();
    let folder = parent.path().join("deep, and spaced ".repeat(8));
    let postgres = Postgres::start(&folder).await.unwrap();
    assert!(matches!(
        Postgres::start(&folder).await,
        Err(EmbeddedError::Locked(_))
    ));

    let db = Db::connect(&postgres.url(), 2).await.unwrap();
    let tx = db.tenant(TenantId::random()).await.unwrap();
    assert_eq!(column::<String>(&tx, "SHOW fsync").await, ["on"]);
    assert_eq!(column::<String>(&tx, "SHOW listen_addresses").await, [""]);
    drop(tx);

    execute(
        &db.side_database("side").await.unwrap(),
        "CREATE TABLE kept ()",
    )
    .await;
    let side = db.side_database("side").await.unwrap();
    let mut connection = PgConnection::connect(&side).await.unwrap();
    connection.execute("SELECT FROM kept").await.unwrap();
    for role in ["SET ROLE turnout", "SET ROLE turnout_tenant"] {
        assert!(connection.execute(role).await.is_err());
    }
    let main = side
        .parse::<PgConnectOptions>()
        .unwrap()
        .database("turnout");
    assert!(
        main.connect()
            .await
            .unwrap_err()
            .to_string()
            .contains("permission denied")
    );
}
