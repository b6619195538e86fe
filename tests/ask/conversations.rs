use serde_json::json;

use crate::support::{
    model::{call, say},
    shop::{ASK, NO_TOOLS, Shop, assert_has},
};

#[tokio::test]
async fn a_follow_up_has_its_history_even_after_a_crash() {
    let mut shop = Shop::open().await;
    shop.turn("add vat to 100").await;
    shop.server.restart().await;

    shop.model
        .script([say("tool"), call("vat_add", json!({"price": 50}))]);
    assert_eq!(shop.turn("and to 50?").await["answer"], "That makes 60.");
    for request in shop.model.take_seen() {
        assert!(
            request
                .prompt()
                .ends_with("add vat to 100\nThat makes 120.\nand to 50?"),
            "{}",
            request.prompt()
        );
    }
    assert_has(
        &shop.turn("opening hours").await,
        json!({"stage": "rule", "llm_calls": 0}),
    );
}

#[tokio::test]
async fn a_conversation_is_private_to_its_user_and_theme() {
    let shop = Shop::with("cache_seconds = 0").await;
    shop.tenant.admin.publish("other", NO_TOOLS).await;
    shop.turn("add vat to 4242").await;
    let user = &shop.tenant.user;
    let (ann, bob) = (user.end_user("ann").await, user.end_user("bob").await);
    for (caller, path, conversation, remembers) in [
        (&bob, ASK, Some("chat"), false),
        (user, ASK, Some("chat"), false),
        (&ann, "/v1/themes/other/ask", Some("chat"), false),
        (&ann, ASK, Some("another"), false),
        (&ann, ASK, None, false),
        (&ann, ASK, Some("chat"), true),
    ] {
        shop.model.script([say("Fine.")]);
        caller
            .post(
                path,
                json!({"text": "compare them", "conversation": conversation}),
            )
            .await
            .ok();
        assert_eq!(
            shop.model.take_seen()[0].prompt().contains("4242"),
            remembers,
            "{path} {conversation:?}"
        );
    }
}

#[tokio::test]
async fn a_long_conversation_is_cut_to_its_latest_turns() {
    let shop = Shop::open().await;
    for turn in 0..12 {
        shop.model
            .script([say(&format!("answer-{turn} \0 {}", "word ".repeat(400)))]);
        shop.turn("compare more").await;
    }
    let prompt = shop.model.take_seen().pop().unwrap().prompt();
    assert!(
        prompt.contains("answer-10 ") && !prompt.contains("answer-1 ") && prompt.len() < 10_000
    );
}
