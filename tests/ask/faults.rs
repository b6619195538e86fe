use serde_json::json;

use crate::support::{
    model::{ScriptedModel, call, hang, raw, say},
    shop::{Shop, assert_has},
};

#[tokio::test]
async fn a_failing_model_is_a_502_and_rules_keep_working() {
    let shop = Shop::open().await;
    for (line, cause) in [
        (raw(500, "<html>oops</html>"), "500"),
        (
            raw(404, r#"[{"error": {"message": "no such model"}}]"#),
            "no such model",
        ),
        (raw(200, "<html>"), "not JSON"),
        (raw(200, "{}"), "choices"),
        (raw(200, r#"{"error": "overloaded"}"#), "overloaded"),
        (raw(200, "x".repeat(5 << 20)), "larger"),
        (say(" "), "no text"),
    ] {
        let message = shop.ask("compare things", [line]).await.error(502);
        assert!(message.contains(cause), "{message}");
        assert_eq!(shop.model.take_seen().len(), 1, "{cause}");
    }
    assert_eq!(
        shop.ask("opening hours", []).await.ok()["status"],
        "answered"
    );
    assert_eq!(
        shop.tenant.admin.get("/v1/usage").await.ok()["llm_calls"],
        7
    );
}

#[tokio::test]
async fn loose_but_working_replies_are_accepted() {
    let shop = Shop::open().await;
    let message = json!({"content": [{"type": "text", "text": "Fine."}], "tool_calls": null});
    let body =
        json!({"service_tier": "odd", "choices": [{"finish_reason": "eos", "message": message}]});
    let reply = shop.ask("compare things", [raw(200, body)]).await.ok();
    assert_eq!(
        (&reply["answer"], &reply["usage"]["estimated"]),
        (&json!("Fine."), &json!(true))
    );
}

#[tokio::test]
async fn a_busy_model_is_tried_once_more_and_both_calls_count() {
    let shop = Shop::open().await;
    assert_eq!(
        shop.ask("compare a", [raw(429, ""), say("Fine.")])
            .await
            .ok()["llm_calls"],
        2
    );
    shop.ask("compare b", [raw(503, ""), raw(503, "")])
        .await
        .error(502);
    assert_eq!(shop.model.take_seen().len(), 4);
}

#[tokio::test]
async fn one_deadline_covers_a_request() {
    let shop = Shop::with("timeout_seconds = 5").await;
    shop.ask("compare a", [hang()]).await.error(504);
    let reply = shop
        .ask("compare b", [call("hours", json!({})), hang()])
        .await
        .ok();
    assert_has(&reply, json!({"status": "incomplete", "llm_calls": 2}));
}

#[tokio::test]
async fn a_failing_tool_is_a_502_that_names_it() {
    let shop = Shop::open().await;
    shop.backend.script([raw(500, "boom"), raw(500, "boom")]);
    let read = shop
        .ask(
            "tea in the warehouse",
            [call("stock", json!({"item": "tea"}))],
        )
        .await;
    assert!(read.error(502).contains("`stock`"));
    assert_eq!(read.header("x-should-retry"), None);

    let write = shop.ask("ring the bell", []).await;
    write.error(502);
    assert_eq!(write.header("x-should-retry"), Some("false"));
    assert_eq!(shop.backend.take_seen().len(), 2);
}

#[tokio::test]
async fn the_classifier_and_the_fallback_have_their_own_providers() {
    let shop = Shop::with("classifier_provider = 'small'\nfallback_provider = 'spare'").await;
    let (small, spare) = (ScriptedModel::start(), ScriptedModel::start());
    shop.tenant
        .admin
        .put("/v1/providers/small", small.provider())
        .await
        .ok();
    shop.tenant
        .admin
        .put("/v1/providers/spare", spare.provider())
        .await
        .ok();
    small.script([say("direct")]);
    spare.script([say("From the spare.")]);
    let reply = shop.ask("hello there", [raw(500, "")]).await.ok();
    assert_has(
        &reply,
        json!({"agent": "direct", "answer": "From the spare.", "llm_calls": 3}),
    );
}
