use serde_json::{Value, json};

use crate::support::{
    Client, Reply,
    model::{raw, say},
    shop::{Shop, assert_has, events},
};

/// `said` alternates between the user and the assistant.
async fn chat(caller: &Client, said: &[&str], extra: Value) -> Reply {
    let messages: Vec<_> = said
        .iter()
        .zip(["user", "assistant"].iter().cycle())
        .map(|(text, role)| json!({"role": role, "content": text}))
        .collect();
    let mut body = json!({"model": "shop", "messages": messages});
    body.as_object_mut()
        .unwrap()
        .extend(extra.as_object().cloned().unwrap_or_default());
    caller.post("/v1/chat/completions", body).await
}

fn content(completion: &Value) -> &str {
    completion["choices"][0]["message"]["content"]
        .as_str()
        .unwrap()
}

#[tokio::test]
async fn a_theme_answers_as_a_model() {
    let shop = Shop::open().await;
    let user = &shop.tenant.user;
    assert_eq!(user.get("/v1/models").await.ok()["data"][0]["id"], "shop");
    let by_rule = chat(
        user,
        &["add vat to 10"],
        json!({"n": 1, "tools": [], "logprobs": false}),
    )
    .await
    .ok();
    assert_eq!(content(&by_rule), "That makes 12.");
    assert_has(
        &by_rule["turnout"],
        json!({"decision": "MATCH", "llm_calls": 0, "result": null}),
    );

    shop.model.script([say("Fine.")]);
    let messages = json!([
        {"role": "developer", "content": "Be curt."},
        {"role": "user", "content": "hi"},
        {"role": "assistant", "content": "Hello."},
        {"role": "user", "content": [{"type": "text", "text": "compare them"}]},
    ]);
    let reply = chat(
        user,
        &[],
        json!({"messages": messages, "temperature": 0.2, "max_tokens": 9}),
    )
    .await
    .ok();
    assert_has(
        &reply,
        json!({"object": "chat.completion", "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}}),
    );
    let seen = shop.model.take_seen().remove(0);
    assert_has(&seen.body, json!({"temperature": 0.2, "max_tokens": 9}));
    assert!(
        seen.prompt()
            .starts_with("You work for the shop.\n\nBe curt.")
            && seen.prompt().ends_with("hi\nHello.\ncompare them")
    );

    shop.tenant.admin.delete("/v1/providers/default").await.ok();
    assert_eq!(
        content(&chat(user, &["a joke"], Value::Null).await.ok()),
        "I have no answer to that."
    );
}

#[tokio::test]
async fn what_cannot_be_honoured_is_refused_by_name() {
    let shop = Shop::open().await;
    let picture = json!([{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:,"}}]}]);
    for (name, value) in [
        ("n", json!(2)),
        ("temperature", json!("hot")),
        (
            "tools",
            json!([{"type": "function", "function": {"name": "mine"}}]),
        ),
        ("response_format", json!({"type": "json_object"})),
        ("messages", picture),
        ("messages", json!([])),
    ] {
        assert!(
            chat(&shop.tenant.user, &["hi"], json!({name: value}))
                .await
                .error(422)
                .contains(&format!("`{name}"))
        );
    }
    chat(&shop.tenant.user, &["hi"], json!({"model": "gpt"}))
        .await
        .error(404);
}

#[tokio::test]
async fn chunks_add_up_to_the_answer_and_an_early_failure_keeps_its_status() {
    let shop = Shop::open().await;
    let stream = json!({"stream": true, "stream_options": {"include_usage": true}});
    shop.model.script([say("One two three."), raw(500, "")]);
    let reply = chat(&shop.tenant.user, &["compare a"], stream.clone()).await;
    let chunks: Vec<_> = events(&reply.text)
        .into_iter()
        .map(|(_, chunk)| chunk)
        .collect();
    let text: String = chunks
        .iter()
        .filter_map(|chunk| chunk["choices"][0]["delta"]["content"].as_str())
        .collect();
    assert_eq!(text, "One two three.");
    assert_eq!(
        (
            &chunks[3]["choices"][0]["finish_reason"],
            &chunks[3]["turnout"]["agent"]
        ),
        (&json!("stop"), &json!("react"))
    );
    assert_eq!(chunks[4]["usage"]["total_tokens"], 110);
    assert!(reply.text.ends_with("data: [DONE]\n\n"));

    chat(&shop.tenant.user, &["compare b"], stream)
        .await
        .error(502);
}

#[tokio::test]
async fn a_yes_confirms_only_a_call_that_this_caller_was_really_asked_about() {
    let shop = Shop::open().await;
    shop.tenant.admin.delete("/v1/providers/default").await.ok();
    shop.backend_accepts(9);
    let (ann, bob) = (
        shop.tenant.user.end_user("ann").await,
        shop.tenant.user.end_user("bob").await,
    );
    let asked = chat(&ann, &["order tea"], Value::Null).await.ok();
    let question = content(&asked);

    chat(&bob, &["order tea", question, "yes"], Value::Null)
        .await
        .ok();
    chat(
        &ann,
        &["order rum", &question.replace("tea", "rum"), "yes"],
        Value::Null,
    )
    .await
    .ok();
    chat(
        &ann,
        &["order tea", &question.replace("tea", "rum"), "yes"],
        Value::Null,
    )
    .await
    .ok();
    assert!(shop.backend.take_seen().is_empty());

    for expected in ["Ordered tea.", "That has already been done."] {
        assert_eq!(
            content(
                &chat(&ann, &["order tea", question, "yes"], Value::Null)
                    .await
                    .ok()
            ),
            expected
        );
    }
    let asked = chat(&ann, &["order rum"], Value::Null).await.ok();
    for reply in ["opening hours", "yes"] {
        chat(&ann, &["order rum", content(&asked), reply], Value::Null)
            .await
            .ok();
    }
    assert_eq!(shop.backend.take_seen().len(), 1);
}

#[tokio::test]
async fn a_providers_cap_holds_under_either_name_and_its_refusal_is_not_retried() {
    let shop = Shop::open().await;
    let mut provider = shop.model.provider();
    provider["body"] = json!({"max_tokens": 100});
    shop.tenant
        .admin
        .put("/v1/providers/default", provider)
        .await
        .ok();
    shop.model.script([raw(400, "too long")]);
    let asked = json!({"max_completion_tokens": 99_999});
    let reply = chat(&shop.tenant.user, &["compare them"], asked).await;
    reply.error(502);
    assert_eq!(reply.header("x-should-retry"), Some("false"));
    let sent = shop.model.take_seen().remove(0).body;
    assert_eq!(
        (&sent["max_tokens"], sent.get("max_completion_tokens")),
        (&json!(100), None)
    );
}
