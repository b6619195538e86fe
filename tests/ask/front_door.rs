use serde_json::json;

use crate::support::{
    model::{call, say},
    shop::{ASK, Shop, assert_has},
};

#[tokio::test]
async fn a_match_reaches_no_model_and_is_logged() {
    let shop = Shop::open().await;
    let reply = shop.ask("Hello, add VAT to 100 please", []).await.ok();
    assert_has(
        &reply,
        json!({
            "version": 1, "decision": "MATCH", "llm_required": false, "stage": "rule", "tool": "vat.add",
            "matched": "add VAT to 100", "arguments": {"price": 100}, "status": "answered",
            "answer": "That makes 120.", "result": null, "agent": null, "sources": [], "llm_calls": 0,
            "usage": {"input_tokens": 0, "output_tokens": 0},
        }),
    );
    assert!(shop.model.take_seen().is_empty());

    let logged = shop.logged(&reply).await;
    assert_has(
        &logged,
        json!({"decision": "MATCH", "tool": "vat.add", "llm_calls": 0, "version": 1}),
    );
    assert_has(
        &logged["trail"][0],
        json!({"kind": "tool", "output": "120"}),
    );
    let for_an_admin = shop
        .tenant
        .admin
        .post(ASK, json!({"text": "add vat to 100"}))
        .await
        .ok();
    assert_eq!(for_an_admin["result"], 120);
}

#[tokio::test]
async fn route_decides_and_runs_nothing() {
    let shop = Shop::open().await;
    let route = async |text| {
        shop.tenant
            .user
            .post("/v1/themes/shop/route", json!({"text": text}))
            .await
            .ok()
    };
    assert_has(
        &route("ring the bell").await,
        json!({"decision": "MATCH", "tool": "ring"}),
    );
    assert_has(
        &route("how much VAT?").await,
        json!({"decision": "NO_MATCH", "llm_required": true, "stage": "keyword", "complexity": "simple", "candidates": ["hours", "vat.add"]}),
    );
    assert!(shop.backend.take_seen().is_empty() && shop.model.take_seen().is_empty());
}

#[tokio::test]
async fn a_keyword_moved_to_another_complexity_changes_the_next_request() {
    let shop = Shop::open().await;
    let before = shop
        .ask(
            "what is 50 with vat",
            [call("vat_add", json!({"price": 50}))],
        )
        .await
        .ok();
    assert_has(&before, json!({"complexity": "simple", "agent": "tool"}));

    shop.publish(|theme| {
        theme.replace(
            "[\"vat\"]\ncomplexity = \"simple\"",
            "[\"vat\"]\ncomplexity = \"react\"",
        )
    })
    .await;
    let after = shop.ask("what is 50 with vat", [say("Sixty.")]).await.ok();
    assert_has(
        &after,
        json!({"version": 2, "complexity": "react", "agent": "react", "llm_calls": 1}),
    );
}

#[tokio::test]
async fn with_no_model_nothing_is_invented() {
    let shop = Shop::open().await;
    shop.tenant.admin.delete("/v1/providers/default").await.ok();
    assert_has(
        &shop.ask("tell me a joke", []).await.ok(),
        json!({"status": "unanswered", "answer": null, "llm_calls": 0}),
    );

    shop.publish(|theme| format!("fallback = 'Ask the counter.'\n{theme}"))
        .await;
    let reply = shop.ask("is the shop open on Saturday?", []).await.ok();
    assert_has(
        &reply,
        json!({"status": "unanswered", "answer": "Ask the counter."}),
    );
    assert_eq!(reply["sources"][0]["document"], "hours");
}

#[tokio::test]
async fn bad_requests_name_their_cause() {
    let shop = Shop::open().await;
    let user = &shop.tenant.user;
    for (body, status, cause) in [
        (json!({}), 422, "text"),
        (json!({"text": " \n"}), 422, "empty"),
        (json!({"text": "a\u{0}b"}), 422, "NUL"),
        (
            json!({"text": "hi", "conversation": ""}),
            422,
            "conversation",
        ),
        (
            json!({"text": "hi", "converation": "c"}),
            422,
            "converation",
        ),
        (json!({"text": "a".repeat(32_001)}), 413, "32000"),
        (json!({"text": "order tea"}), 422, "end user"),
    ] {
        let message = user.post(ASK, body).await.error(status);
        assert!(message.contains(cause), "{message}");
    }
    user.post("/v1/themes/other/ask", json!({"text": "hi"}))
        .await
        .error(404);
    user.end_user("ann")
        .await
        .post(ASK, json!({"text": "hi", "user": "bob"}))
        .await
        .error(403);
    assert!(shop.model.take_seen().is_empty());
}
