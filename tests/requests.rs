//! The request log, usage and savings, and what is kept of end users.

use serde_json::{Value, json};
use turnout_db::testing::execute;

use crate::support::{
    Client, eventually,
    model::{call, raw, say},
    shop::{ASK, Shop, assert_has},
};

async fn texts(admin: &Client, query: &str) -> Vec<String> {
    let page = admin.get(&format!("/v1/requests?{query}")).await.ok();
    let requests = page["requests"].as_array().unwrap().iter();
    requests
        .map(|request| request["text"].as_str().unwrap().into())
        .collect()
}

/// Every row of every table, as text.
async fn whole_database(url: &str) -> String {
    let dump =
        "SELECT string_agg(query_to_xml(format('TABLE %I', tablename), true, false, '')::text, '')
                FROM pg_tables WHERE schemaname = 'public'";
    let pool = sqlx::PgPool::connect(url).await.unwrap();
    sqlx::query_scalar(dump).fetch_one(&pool).await.unwrap()
}

#[tokio::test]
async fn every_request_has_a_row_a_line_and_a_share_of_the_totals() {
    let shop = Shop::open().await;
    let admin = &shop.tenant.admin;
    let mut provider = shop.model.provider();
    provider["api_key"] = json!("sk-never-logged");
    provider["rates"] = json!({"input_price": 1e4, "output_price": 1e5, "parameters": 8});
    admin.put("/v1/providers/default", provider).await.ok();

    let by_rule = shop.ask("Add VAT to 100", []).await.ok();
    let by_model = shop
        .ask(
            "Taxe sur cinquante, s’il te plaît",
            [say("tool"), call("vat_add", json!({"price": 50}))],
        )
        .await
        .ok();
    shop.ask("compare them", [raw(400, "no")]).await.error(502);

    let logged = shop.logged(&by_rule).await;
    assert_has(
        &logged,
        json!({"decision": "MATCH", "tool": "vat.add", "llm_required": false, "llm_calls": 0, "version": 1}),
    );
    let logged = shop.logged(&by_model).await;
    assert_has(
        &logged,
        json!({"stage": "classifier", "agent": "tool", "llm_calls": 2, "input_tokens": 200}),
    );
    let kinds: Vec<_> = logged["trail"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| &step["kind"])
        .collect();
    assert_eq!(kinds, ["model", "model", "tool"]);
    assert_eq!(logged["savings"]["used"]["cost"], 4.0);

    assert_eq!(
        texts(admin, "status=error&theme=&limit=").await,
        ["compare them"]
    );
    assert_eq!(texts(admin, "without_llm=true").await, ["Add VAT to 100"]);
    assert_eq!(
        texts(admin, "q=S'IL+plait").await,
        ["Taxe sur cinquante, s’il te plaît"]
    );
    let next = admin.get("/v1/requests?limit=2").await.ok()["next"].clone();
    assert_eq!(
        texts(admin, &format!("before={}", next.as_str().unwrap())).await,
        ["Add VAT to 100"]
    );

    let usage = admin.get("/v1/usage").await.ok();
    assert_has(
        &usage,
        json!({"requests": 3, "llm_calls": shop.model.take_seen().len(), "without_llm": 1, "errors": 1}),
    );
    assert_has(
        &usage["savings"]["saved"],
        json!({"cost": 4.0, "input_tokens": 200.0, "llm_calls": 1.0}),
    );
    let overall = shop.server.operator().get("/v1/usage/tenants").await;
    assert_eq!(overall.json["by_tenant"][&shop.tenant.id]["requests"], 3);
    assert!(!overall.text.contains("cinquante"));

    let id = by_model["request_id"].as_str().unwrap();
    let log = eventually("the request's line", async || {
        Some(shop.server.log()).filter(|log| log.contains(id))
    })
    .await;
    assert!(!log.contains("cinquante") && !log.contains("sk-never"));
    assert!(
        !whole_database(shop.server.database_url())
            .await
            .contains("sk-never")
    );
}

#[tokio::test]
async fn a_bad_filter_is_named_and_a_limited_key_sees_only_its_themes() {
    let shop = Shop::open().await;
    let admin = &shop.tenant.admin;
    for (path, named) in [
        ("/v1/requests?from=yesterday", "`from`"),
        ("/v1/requests?staeg=rule", "staeg"),
        ("/v1/requests?limit=many", "many"),
        ("/v1/requests?q=%00", "NUL"),
        ("/v1/usage?from=2031-03-05&to=2031-03-01", "later"),
        ("/v1/usage?from=2000-01-01&interval=hour", "interval"),
    ] {
        assert!(admin.get(path).await.error(422).contains(named), "{path}");
    }
    assert_eq!(
        admin.get("/v1/usage?from=1970-01-01").await.ok()["interval"],
        "month"
    );

    let asked = shop.ask("opening hours", []).await.ok();
    let limited = admin
        .new_key(json!({"name": "Other", "role": "admin", "themes": ["other"]}))
        .await;
    for outsider in [limited, shop.server.tenant().await.admin] {
        assert_eq!(texts(&outsider, "theme=shop").await, [""; 0]);
        assert_eq!(outsider.get("/v1/usage").await.ok()["requests"], 0);
        outsider
            .get(&format!(
                "/v1/requests/{}",
                asked["request_id"].as_str().unwrap()
            ))
            .await
            .error(404);
    }
}

#[tokio::test]
async fn stopping_the_server_writes_what_waited() {
    let mut shop = Shop::open().await;
    for _ in 0..20 {
        shop.ask("opening hours", []).await.ok();
    }
    assert!(shop.server.stop().await.success());
    shop.server.restart().await;
    assert_eq!(
        shop.tenant.admin.get("/v1/usage").await.ok()["requests"],
        20
    );
}

#[tokio::test]
async fn with_text_off_a_request_leaves_no_word_in_the_database() {
    let shop = Shop::open().await;
    let admin = &shop.tenant.admin;
    admin
        .patch("/v1/log-policy", json!({"retention_days": 31}))
        .await
        .error(422);
    let policy = admin
        .patch("/v1/log-policy", json!({"log_text": false}))
        .await
        .ok();
    assert_eq!(policy, json!({"log_text": false, "retention_days": 30}));

    shop.backend_accepts(1);
    let script = [
        call("stock", json!({"item": "quokka"})),
        say("Seven of the quokka kind."),
    ];
    let reply = shop.ask("any quokka in the warehouse", script).await.ok();
    assert_has(
        &shop.logged(&reply).await,
        json!({"text": "", "tool": "stock", "llm_calls": 2, "answer": Value::Null}),
    );
    assert!(
        !whole_database(shop.server.database_url())
            .await
            .contains("quokka")
    );
}

#[tokio::test]
async fn an_erased_user_leaves_no_trace_and_the_others_stay() {
    let shop = Shop::open().await;
    let other = shop.server.tenant().await;
    for (user, item) in [("zoé/1@example.com", "quokka"), ("bob", "wombat")] {
        let body = json!({"text": format!("order {item}"), "user": user, "conversation": "chat"});
        assert_eq!(
            shop.tenant.user.post(ASK, body).await.ok()["status"],
            "needs_confirmation"
        );
    }
    let path = "/v1/users/zo%C3%A9%2F1%40example.com";
    assert_eq!(other.admin.delete(path).await.ok()["deleted"], 0);
    assert_eq!(shop.tenant.admin.delete(path).await.ok()["deleted"], 3);

    let left = whole_database(shop.server.database_url()).await;
    assert!(!left.contains("quokka") && left.contains("wombat"));
    assert!(!left.contains("1@example.com") && !left.contains("1%40example.com"));
    assert_eq!(shop.tenant.admin.get("/v1/usage").await.ok()["requests"], 2);
}

#[tokio::test]
async fn conversations_and_writes_expire_with_the_log() {
    let mut shop = Shop::open().await;
    shop.turn("order quokka").await;
    let url = shop.server.database_url().to_owned();
    execute(&url, "UPDATE conversation_turns SET at = at - interval '31 days'; UPDATE writes SET at = at - interval '31 days'").await;
    shop.turn("order wombat").await;
    shop.server.stop().await;
    execute(&url, "DELETE FROM requests").await;

    shop.server.restart().await;
    let left = eventually("the old turn to go", async || {
        Some(whole_database(&url).await).filter(|left| !left.contains("quokka"))
    })
    .await;
    assert!(left.contains("wombat"));
}
