use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{
    eventually,
    model::{Line, call, say},
    shop::{ASK, Shop, assert_has, events},
};

async fn streamed(
    shop: &Shop,
    text: &str,
    lines: impl IntoIterator<Item = Line>,
) -> Vec<(String, Value)> {
    shop.model.script(lines);
    let reply = shop
        .tenant
        .user
        .post(ASK, json!({"text": text, "stream": true}))
        .await;
    assert_eq!(
        reply.header("content-type"),
        Some("text/event-stream"),
        "{}",
        reply.text
    );
    events(&reply.text)
}

fn names(events: &[(String, Value)]) -> Vec<&str> {
    events.iter().map(|(name, _)| name.as_str()).collect()
}

fn words(text: &str) -> String {
    json!({"choices": [{"delta": {"content": text}}]}).to_string()
}

#[tokio::test]
async fn a_stream_has_the_decision_the_steps_the_text_and_the_whole_reply() {
    let shop = Shop::open().await;
    let by_rule = streamed(&shop, "add vat to 10", []).await;
    assert_eq!(names(&by_rule), ["decision", "step", "text", "done"]);
    assert_eq!(by_rule[2].1["text"], "That makes 12.");

    let lines = [
        call("search_documents", json!({"query": "opening hours"})),
        call("hours", json!({})),
        say("Until six."),
    ];
    let by_react = streamed(&shop, "compare the days", lines).await;
    assert_eq!(
        names(&by_react),
        ["decision", "sources", "step", "text", "text", "done"]
    );
    assert_has(
        &by_react[5].1,
        json!({"answer": "Until six.", "usage": {"input_tokens": 300, "output_tokens": 30}}),
    );

    shop.tenant
        .user
        .post(
            "/v1/themes/other/ask",
            json!({"text": "hi", "stream": true}),
        )
        .await
        .error(404);
}

#[tokio::test]
async fn a_stream_that_breaks_is_an_error_and_is_neither_retried_nor_cached() {
    let shop = Shop::open().await;
    for ending in [
        vec![],
        vec!["{not json".to_owned()],
        vec![json!({"error": {"message": "overloaded"}}).to_string()],
    ] {
        let data = [vec![words("Half")], ending].concat();
        let events = streamed(&shop, "compare a", [Line::Events { data, hang: false }]).await;
        assert_eq!(names(&events), ["decision", "text", "error"]);
        assert_eq!(events[2].1["error"]["code"], "model_failed");
        assert_eq!(shop.model.take_seen().len(), 1);
    }
    let bare = Line::Events {
        data: vec![words("Whole."), "[DONE]".into()],
        hang: false,
    };
    assert_eq!(
        streamed(&shop, "compare a", [bare]).await[2].1["answer"],
        "Whole."
    );
}

#[tokio::test]
async fn streamed_calls_with_no_index_reach_their_tools() {
    let shop = Shop::open().await;
    let piece = |id: Option<&str>, name: Option<&str>, arguments: &str| {
        json!({"choices": [{"finish_reason": "", "delta": {"tool_calls": [{"id": id, "function": {"name": name, "arguments": arguments}}]}}]}).to_string()
    };
    let data = vec![
        piece(Some("a"), Some("vat_add"), "{\"price\""),
        piece(None, None, ": 10}"),
        piece(Some("b"), Some("vat_add"), "{\"price\": 20}"),
        "[DONE]".into(),
    ];
    streamed(
        &shop,
        "compare two",
        [Line::Events { data, hang: false }, say("Done.")],
    )
    .await;
    assert!(
        shop.model.take_seen()[1]
            .prompt()
            .ends_with("That makes 12.\nThat makes 24.")
    );
}

#[tokio::test]
async fn the_first_token_comes_at_once_and_leaving_cancels_the_call_but_not_its_cost() {
    let shop = Shop::with("timeout_seconds = 300").await;
    shop.model.script([Line::Events {
        data: vec![words("First")],
        hang: true,
    }]);
    let request = shop
        .tenant
        .user
        .request(Method::POST, ASK)
        .json(&json!({"text": "compare a", "stream": true}));
    let mut response = request.send().await.unwrap();
    let mut body = String::new();
    while !body.contains("First") {
        body += str::from_utf8(&response.chunk().await.unwrap().unwrap()).unwrap();
    }
    drop(response);

    eventually("the call to end", async || {
        (shop.model.open_requests() == 0).then_some(())
    })
    .await;
    let path = format!(
        "/v1/requests/{}",
        events(&body)[0].1["request_id"].as_str().unwrap()
    );
    let logged = eventually("the log", async || {
        Some(shop.tenant.admin.get(&path).await).filter(|reply| reply.status == 200)
    })
    .await
    .json;
    assert_has(
        &logged,
        json!({"status": "cancelled", "llm_calls": 1, "tokens_estimated": true}),
    );
    assert!(logged["input_tokens"].as_u64() > Some(100));
}
