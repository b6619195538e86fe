//! The database away, a stop, a kill, and changes that must reach another replica.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::json;
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

use crate::support::{
    Client, Server, eventually,
    model::say,
    relay::Relay,
    shop::{ASK, Shop},
};

async fn publish(admin: &Client, answer: &str) {
    let tool = json!({"name": "hours", "description": "Hours.", "complexity": "simple", "kind": "reply", "reply": answer});
    let theme = json!({"tools": [tool], "rules": [{"tool": "hours", "patterns": ["hours"]}]});
    admin.put("/v1/themes/shop", theme).await.ok();
}

async fn until_status(status: u16, caller: &Client, path: &str) {
    eventually(path, async || {
        (caller.get(path).await.status == status).then_some(())
    })
    .await;
}

/// A connection whose open transaction locks the table.
async fn lock(server: &Server, table: &str) -> PgConnection {
    let mut locker = PgConnection::connect(server.database_url()).await.unwrap();
    let lock = AssertSqlSafe(format!("BEGIN; LOCK {table}"));
    locker.execute(lock).await.unwrap();
    locker
}

/// How many connections wait for a lock.
async fn blocked(locker: &mut PgConnection) -> i64 {
    let query = "SELECT count(*) FROM pg_locks WHERE NOT granted
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
    sqlx::query_scalar(query).fetch_one(locker).await.unwrap()
}

/// A server behind a relay, whose admin has had one answer from a rule.
async fn warm(setting: &str, value: u32) -> (Relay, Server, Client) {
    let relay = Relay::to_new_database().await;
    let setup = Server::setup().env("TURNOUT_DATABASE_URL", &relay.database_url);
    let server = setup
        .env("TURNOUT_OUTAGE_GRACE_SECONDS", 3600)
        .env(setting, value)
        .start()
        .await;
    let admin = server.tenant().await.admin;
    publish(&admin, "Nine to six.").await;
    admin.post(ASK, json!({"text": "hours"})).await.ok();
    assert_eq!(admin.get("/v1/usage").await.ok()["requests"], 1);
    (relay, server, admin)
}

#[tokio::test]
async fn rules_answer_with_the_database_away_until_the_log_is_full_and_no_row_is_lost() {
    let (relay, _server, admin) = warm("TURNOUT_LOG_QUEUE", 5).await;
    relay.cut();

    let refusal = admin.get("/v1/keys").await;
    assert!(refusal.error(503).contains("database"));
    assert!(refusal.header("retry-after").is_some());
    admin.get("/readyz").await.ok();
    for _ in 0..5 {
        assert_eq!(
            admin.post(ASK, json!({"text": "hours"})).await.ok()["answer"],
            "Nine to six."
        );
    }
    admin.post(ASK, json!({"text": "hours"})).await.error(503);
    admin.get("/readyz").await.error(503);

    relay.mend();
    until_status(200, &admin, "/readyz").await;
    assert_eq!(admin.get("/v1/usage").await.ok()["requests"], 6);
}

#[tokio::test]
async fn after_the_grace_no_remembered_key_is_trusted_until_the_database_is_back() {
    let (relay, server, admin) = warm("TURNOUT_OUTAGE_GRACE_SECONDS", 15).await;
    relay.cut();
    admin
        .post(ASK, json!({"text": "hours", "conversation": "c"}))
        .await
        .error(503);

    until_status(503, &admin, "/readyz").await;
    admin.post(ASK, json!({"text": "hours"})).await.error(503);
    admin.get("/healthz").await.ok();
    server.operator().get("/metrics").await.ok();

    relay.mend();
    until_status(200, &admin, "/readyz").await;
    admin
        .post(ASK, json!({"text": "hours", "conversation": "c"}))
        .await
        .ok();
}

#[tokio::test]
async fn a_stop_finishes_running_requests_and_writes_their_rows() {
    let Shop {
        mut server,
        tenant,
        model,
        ..
    } = Shop::open().await;
    model.script([say("They differ.").after(Duration::from_secs(2))]);
    let stop_during_the_call = async {
        eventually("the model call", async || model.take_seen().pop()).await;
        server.stop().await
    };
    let (reply, exit) = tokio::join!(
        tenant.user.post(ASK, json!({"text": "compare them"})),
        stop_during_the_call
    );

    assert_eq!(reply.ok()["answer"], "They differ.");
    assert!(exit.success());
    server.restart().await;
    assert_eq!(tenant.admin.get("/v1/usage").await.ok()["llm_calls"], 1);
}

#[tokio::test]
async fn all_that_was_acknowledged_is_there_after_a_kill() {
    let mut shop = Shop::open().await;
    let (admin, waiting) = (shop.tenant.admin.clone(), shop.turn("order nails").await);
    admin
        .put(
            "/v1/themes/shop/documents/returns",
            json!({"text": "Returns are free."}),
        )
        .await
        .ok();
    assert_eq!(waiting["status"], "needs_confirmation");

    shop.server.restart().await;

    shop.backend_accepts(1);
    assert_eq!(shop.turn("yes").await["answer"], "Ordered nails.");
    assert_eq!(
        shop.ask("compare them", [say("They differ.")]).await.ok()["answer"],
        "They differ."
    );
    eventually("the document", async || {
        (admin.get("/v1/themes/shop/documents/returns").await.ok()["status"] == "ready")
            .then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_publish_and_a_suspension_reach_the_other_replica() {
    let server = Server::start().await;
    let (replica, tenant) = (server.replica().await, server.tenant().await);
    let user = tenant.user.at(&replica);
    for answer in ["Nine to six.", "Ten to five."] {
        publish(&tenant.admin, answer).await;
        eventually(answer, async || {
            (user.post(ASK, json!({"text": "hours"})).await.json["answer"] == answer).then_some(())
        })
        .await;
    }
    let path = format!("/v1/tenants/{}", tenant.id);
    server
        .operator()
        .patch(&path, json!({"suspended": true}))
        .await
        .ok();
    until_status(403, &user, "/v1/models").await;
}

#[tokio::test]
async fn made_up_keys_leave_connections_to_known_callers() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    admin.get("/v1/themes").await.ok();
    // While the table is locked, each look-up of a key keeps its connection.
    let mut locker = lock(&server, "api_keys").await;
    let strangers: Vec<_> = (0..40_u8)
        .map(|n| {
            let key = format!("tk_{}", BASE64_URL_SAFE_NO_PAD.encode([n; 48]));
            let stranger = admin.with_key(&key);
            tokio::spawn(async move { stranger.get("/v1/themes").await.status })
        })
        .collect();
    eventually("a look-up", async || {
        (blocked(&mut locker).await > 0).then_some(())
    })
    .await;

    admin.get("/v1/themes").await.ok();
    assert!(blocked(&mut locker).await <= 4);
    locker.close().await.unwrap();
    for stranger in strangers {
        assert!(matches!(stranger.await.unwrap(), 401 | 503));
    }
}

#[tokio::test]
async fn a_change_whose_client_leaves_is_still_audited() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    let mut locker = lock(&server, "secrets").await;
    let secret = json!({"value": "a secret", "host": "example.com"});
    let put = tokio::spawn(async move { admin.put("/v1/secrets/LEFT", secret).await.status });
    eventually("the write", async || {
        (blocked(&mut locker).await > 0).then_some(())
    })
    .await;
    put.abort();
    assert!(put.await.is_err());
    server.anonymous().get("/healthz").await.ok();

    locker.execute("COMMIT").await.unwrap();
    eventually("the record", async || {
        let record = "SELECT FROM audit_log WHERE subject = 'LEFT'";
        locker.fetch_optional(record).await.unwrap()
    })
    .await;
}
