//! Suggestions, feedback and replay, from traffic that a scripted model decided.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{
    Client, Reply,
    model::{Line, call, say},
    shop::{ASK, Shop, assert_has, confirm, events},
};

const SUGGESTIONS: &str = "/v1/themes/shop/suggestions";
const ACCEPT: &str = "/v1/themes/shop/suggestions/accept";
const REPLAY: &str = "/v1/themes/shop/replay";
const NO_CACHE: &str = "cache_seconds = 0";

/// The classifier's word, then the tool agent's call.
fn picks(tool: &str, arguments: Value) -> [Line; 2] {
    [say("tool"), call(tool, arguments)]
}

fn chats(answer: &str) -> [Line; 2] {
    [say("direct"), say(answer)]
}

fn feedback_on(reply: &Value) -> String {
    format!(
        "/v1/requests/{}/feedback",
        reply["request_id"].as_str().unwrap()
    )
}

async fn inbox(shop: &Shop) -> Value {
    shop.tenant.admin.get(SUGGESTIONS).await.ok()
}

/// Each as `kind tool: text`.
fn lines(suggestions: &Value) -> Vec<String> {
    let line = |one: &Value| {
        let [kind, tool, text] =
            ["kind", "tool", "text"].map(|field| one[field].as_str().unwrap_or("-"));
        format!("{kind} {tool}: {text}")
    };
    suggestions.as_array().unwrap().iter().map(line).collect()
}

fn ids(suggestions: &Value) -> Value {
    json!({"ids": suggestions.as_array().unwrap().iter().map(|one| &one["id"]).collect::<Vec<_>>()})
}

async fn live_document(shop: &Shop) -> Value {
    shop.tenant.admin.get("/v1/themes/shop").await.ok()
}

#[tokio::test]
async fn accepted_suggestions_answer_with_no_llm_call() {
    let shop = Shop::with("# The shop's own comment.").await;
    let admin = &shop.tenant.admin;
    for (text, price) in [
        ("Hi, gross price of 30 euros?", 30),
        ("gross price of twelve euros", 12),
    ] {
        shop.ask(text, picks("vat.add", json!({"price": price})))
            .await
            .ok();
    }
    shop.ask("when do you close", picks("hours", json!({})))
        .await
        .ok();
    shop.ask("tell me a joke", chats("No.")).await.ok();

    let suggestions = inbox(&shop).await["suggestions"].take();
    assert_eq!(
        lines(&suggestions),
        [
            "pattern vat.add: gross price of {price} euros",
            "example vat.add: gross price of twelve euros",
            "example hours: when do you close",
            "counterexample -: tell me a joke",
        ]
    );
    assert_has(&suggestions[0], json!({"requests": 2, "llm_calls": 4}));

    let unknown = json!({"ids": [suggestions[0]["id"], "0000000000000000"]});
    admin.post(ACCEPT, unknown).await.error(404);
    admin.post(ACCEPT, json!({"ids": []})).await.error(422);
    let stale = admin.request(Method::POST, ACCEPT).header("if-match", "7");
    Reply::of(stale.json(&ids(&suggestions))).await.error(409);
    let stranger = shop.server.tenant().await.admin;
    stranger.post(ACCEPT, ids(&suggestions)).await.error(404);

    assert_eq!(
        admin.post(ACCEPT, ids(&suggestions)).await.ok()["version"],
        2
    );
    let reply = shop.ask("gross price of 250 euros", []).await.ok();
    assert_has(
        &reply,
        json!({"stage": "rule", "answer": "That makes 300.", "llm_calls": 0}),
    );
    let reply = shop.ask("When do you close?", []).await.ok();
    assert_has(
        &reply,
        json!({"stage": "example", "tool": "hours", "llm_calls": 0}),
    );
    assert_eq!(inbox(&shop).await["suggestions"], json!([]));
    let toml = admin
        .request(Method::GET, "/v1/themes/shop")
        .header("accept", "application/toml");
    assert!(
        Reply::of(toml)
            .await
            .text
            .contains("# The shop's own comment.")
    );
}

#[tokio::test]
async fn doubtful_decisions_teach_nothing() {
    let shop = Shop::with(NO_CACHE).await;
    let hours = || picks("hours", json!({}));
    shop.ask("decided in two ways", hours()).await.ok();
    shop.ask("Decided in two ways!", chats("Hm.")).await.ok();
    shop.ask(
        "its value is not in the text",
        picks("vat.add", json!({"price": 5})),
    )
    .await
    .ok();
    shop.ask("the call fails", picks("ring", json!({})))
        .await
        .error(502);
    shop.ask("a value is missing", [say("react"), say("Which item?")])
        .await
        .ok();
    shop.turn("opening hours").await;
    shop.model.script(hours());
    shop.turn("and on Sundays").await;
    let wrong = shop.ask("marked as wrong", hours()).await.ok();
    shop.tenant
        .user
        .post(&feedback_on(&wrong), json!({}))
        .await
        .ok();
    shop.tenant
        .user
        .post("/v1/themes/shop/route", json!({"text": "only routed"}))
        .await
        .ok();

    assert_eq!(inbox(&shop).await["suggestions"], json!([]));
}

#[tokio::test]
async fn a_slip_is_told_from_its_neighbours() {
    let shop = Shop::open().await;
    for text in [
        "what time do you open",
        "what time do you close",
        "what time does the shop open",
    ] {
        shop.ask(text, picks("hours", json!({}))).await.ok();
    }
    shop.backend_accepts(1);
    shop.ask("what time does the shop close", picks("ring", json!({})))
        .await
        .ok();

    let lines = lines(&inbox(&shop).await["suggestions"]);
    assert_eq!(lines.len(), 3, "{lines:?}");
    assert!(
        lines.iter().all(|line| line.starts_with("example hours")),
        "{lines:?}"
    );
}

#[tokio::test]
async fn free_text_becomes_a_slot_once_its_write_has_run() {
    let shop = Shop::open().await;
    let mut waiting = Vec::new();
    for item in ["blue mugs", "a gift for Ann"] {
        shop.model.script(picks("order", json!({"item": item})));
        let body = json!({"text": format!("get me {item} delivered"), "user": "bob"});
        waiting.push(shop.tenant.user.post(ASK, body).await.ok());
    }
    assert_eq!(inbox(&shop).await["suggestions"], json!([]));

    shop.backend_accepts(2);
    for reply in &waiting {
        confirm(&shop.tenant.user, reply).await.ok();
    }
    let inbox = inbox(&shop).await;
    assert_eq!(
        lines(&inbox["suggestions"]),
        ["pattern order: get me {item} delivered"]
    );
    assert!(!inbox.to_string().contains("Ann"));
}

#[tokio::test]
async fn a_pattern_that_would_take_other_requests_is_not_proposed() {
    let shop = Shop::open().await;
    shop.backend_accepts(2);
    for item in ["mugs", "plates"] {
        shop.model.script(picks("stock", json!({"item": item})));
        shop.ask(&format!("check {item}"), [say("Seven.")])
            .await
            .ok();
    }
    assert_eq!(
        lines(&inbox(&shop).await["suggestions"]),
        ["pattern stock: check {item}"]
    );

    shop.ask("check when you close", picks("hours", json!({})))
        .await
        .ok();
    assert_eq!(
        lines(&inbox(&shop).await["suggestions"]),
        ["example hours: check when you close"]
    );
}

#[tokio::test]
async fn frequent_unserved_requests_are_ideas_until_dismissed() {
    let shop = Shop::open().await;
    for text in [
        "is there a car park",
        "do you have a car park",
        "where is your car park",
        "sing a song",
    ] {
        shop.ask(text, chats("I do not know.")).await.ok();
    }
    let before = inbox(&shop).await;
    assert_eq!(before["ideas"].as_array().unwrap().len(), 1);
    assert_has(&before["ideas"][0], json!({"requests": 3, "llm_calls": 6}));

    let (admin, dismiss) = (&shop.tenant.admin, format!("{SUGGESTIONS}/dismiss"));
    admin
        .post(&dismiss, json!({"ids": ["no id"]}))
        .await
        .error(422);
    admin.post(&dismiss, ids(&before["ideas"])).await.ok();
    admin.post(&dismiss, ids(&before["suggestions"])).await.ok();
    assert_has(&inbox(&shop).await, json!({"ideas": [], "suggestions": []}));
}

#[tokio::test]
async fn a_wrong_answer_leaves_the_cache_and_suggests_its_remedy() {
    let shop = Shop::open().await;
    let (admin, user) = (&shop.tenant.admin, &shop.tenant.user);
    let (ann, bob) = (user.end_user("ann").await, user.end_user("bob").await);
    let ask = async |caller: &Client, text| caller.post(ASK, json!({"text": text})).await.ok();
    shop.model.script(chats("Never."));
    let wrong = feedback_on(&ask(&ann, "when can I come").await);
    assert_eq!(ask(&bob, "when can I come").await["stage"], "cache");

    bob.post(&wrong, json!({})).await.error(404);
    shop.server
        .tenant()
        .await
        .admin
        .post(&wrong, json!({}))
        .await
        .error(404);
    let elsewhere = admin
        .new_key(json!({"name": "Other", "role": "admin", "themes": ["other"]}))
        .await;
    elsewhere.post(&wrong, json!({})).await.error(404);
    ann.post(&wrong, json!({"tool": "hours"})).await.error(403);
    admin
        .post(&wrong, json!({"tool": "nothing"}))
        .await
        .error(422);
    ann.post(&wrong, json!({"comment": "You are open daily"}))
        .await
        .ok();
    shop.model.script(chats("At nine."));
    assert_eq!(ask(&bob, "when can I come").await["answer"], "At nine.");

    admin.post(&wrong, json!({"tool": "hours"})).await.ok();
    let by_rule = feedback_on(&ask(&bob, "order of the day").await);
    Reply::of(bob.request(Method::POST, &by_rule)).await.ok();
    let before = inbox(&shop).await;
    assert_eq!(
        lines(&before["feedback"]),
        ["test -: order of the day", "example hours: when can I come"]
    );
    assert_eq!(
        before["feedback"][1]["complaint"]["comment"],
        "You are open daily"
    );
    assert_eq!(
        before["stages"][0],
        json!({"stage": "classifier", "answers": 2, "marked_wrong": 1})
    );

    // The rule still takes the request, so its test blocks the publish.
    assert!(
        admin
            .post(ACCEPT, ids(&before["feedback"]))
            .await
            .error(422)
            .contains("order of the day")
    );
    admin
        .post(ACCEPT, json!({"ids": [before["feedback"][1]["id"]]}))
        .await
        .ok();
    assert_eq!(
        live_document(&shop).await["tools"][0]["examples"],
        json!(["when can I come"])
    );

    admin.delete("/v1/users/bob").await.ok();
    assert_eq!(inbox(&shop).await["feedback"], json!([]));
}

/// How often a word stands in what the surveys have stored.
async fn stored(shop: &Shop, word: &str) -> i64 {
    let pool = sqlx::PgPool::connect(shop.server.database_url())
        .await
        .unwrap();
    let count = sqlx::query_scalar("SELECT count(*) FROM findings WHERE strpos(text, $1) > 0");
    count.bind(word).fetch_one(&pool).await.unwrap()
}

#[tokio::test]
async fn a_stored_inbox_forgets_an_erased_user() {
    let shop = Shop::with(NO_CACHE).await;
    for (user, text) in [
        ("ann", "is there a car park"),
        ("ann", "do you have a car park"),
        ("ann", "do you have a car park"),
        ("bob", "do you have a car park"),
        ("bob", "is there a big car park"),
    ] {
        shop.model.script(chats("I do not know."));
        shop.tenant
            .user
            .post(ASK, json!({"text": text, "user": user}))
            .await
            .ok();
    }
    assert_eq!(inbox(&shop).await["ideas"][0]["requests"], 5);
    assert_eq!(stored(&shop, "big").await, 2);

    shop.tenant.admin.delete("/v1/users/bob").await.ok();
    assert_eq!(stored(&shop, "big").await, 0);
    let after = inbox(&shop).await;
    assert_eq!(after["ideas"][0]["requests"], 3);
    assert_eq!(
        lines(&after["suggestions"]),
        [
            "counterexample -: do you have a car park",
            "counterexample -: is there a car park"
        ]
    );
}

#[tokio::test]
async fn any_replica_accepts_the_words_that_were_listed() {
    let shop = Shop::with(NO_CACHE).await;
    shop.ask("when do you close", picks("hours", json!({})))
        .await
        .ok();
    let listed = ids(&inbox(&shop).await["suggestions"]);
    shop.ask("Hi, WHEN do you close?", picks("hours", json!({})))
        .await
        .ok();
    assert_has(
        &inbox(&shop).await["suggestions"][0],
        json!({"text": "when do you close", "requests": 2}),
    );

    let replica = shop.server.replica().await;
    let admin = shop.tenant.admin.at(&replica);
    admin.post(ACCEPT, listed.clone()).await.ok();
    let document = admin.get("/v1/themes/shop").await.ok();
    assert_eq!(
        document["tools"][0]["examples"],
        json!(["when do you close"])
    );
    admin.post(ACCEPT, listed).await.error(404);
}

#[tokio::test]
async fn wrong_answers_count_where_no_stage_decided() {
    let shop = Shop::open().await;
    let admin = &shop.tenant.admin;
    admin
        .put("/v1/themes/shop", json!({"provider": "nobody"}))
        .await
        .ok();
    let reply = shop.ask("is there a car park", []).await.ok();
    admin.post(&feedback_on(&reply), json!({})).await.ok();
    assert_eq!(
        inbox(&shop).await["stages"],
        json!([{"stage": null, "answers": 1, "marked_wrong": 1}])
    );
}

#[tokio::test]
async fn a_replay_counts_what_a_draft_changes_and_calls_nothing() {
    let shop = Shop::open().await;
    let admin = &shop.tenant.admin;
    shop.ask("when do you close", picks("hours", json!({})))
        .await
        .ok();
    for text in [
        "when do you close",
        "opening hours",
        "add vat to 10",
        "order mugs",
        "something else",
    ] {
        admin
            .post("/v1/themes/shop/route", json!({"text": text}))
            .await
            .ok();
    }
    shop.model.take_seen();
    let mut draft = live_document(&shop).await;
    assert_has(
        &admin.post(REPLAY, draft.clone()).await.ok(),
        json!({"total": 6, "gained": 0, "lost": 0, "changed": 0}),
    );

    draft["rules"][0]["patterns"] = json!(["when do you close"]);
    draft["rules"][2]["tool"] = json!("stock");
    let replay = admin.post(REPLAY, draft.clone()).await.ok();
    assert_has(
        &replay,
        json!({"total": 6, "gained": 2, "lost": 1, "changed": 1, "matched_before": 3, "matched_after": 4}),
    );
    assert_has(
        &replay["lists"]["gained"][0],
        json!({"text": "when do you close", "requests": 2, "before": null}),
    );
    assert_eq!(
        replay["lists"]["changed"][0]["after"],
        json!({"tool": "stock", "arguments": {"item": "mugs"}})
    );
    assert!(shop.model.take_seen().is_empty() && shop.backend.take_seen().is_empty());

    let streamed = events(
        &admin
            .post(&format!("{REPLAY}?stream=true"), draft.clone())
            .await
            .text,
    );
    assert_eq!(
        streamed,
        [
            ("progress".into(), json!({"done": 6, "total": 6})),
            ("done".into(), replay)
        ]
    );
    assert_has(
        &admin
            .post(&format!("{REPLAY}?limit=2"), draft.clone())
            .await
            .ok(),
        json!({"total": 2, "changed": 1}),
    );
    admin
        .post(&format!("{REPLAY}?limit=0"), draft.clone())
        .await
        .error(422);
    admin
        .post(
            REPLAY,
            json!({"rules": [{"tool": "nothing", "patterns": ["x"]}]}),
        )
        .await
        .error(422);
    shop.server
        .tenant()
        .await
        .admin
        .post(REPLAY, draft.clone())
        .await
        .error(404);

    // The comparison is with the live version, whichever version answered at the time.
    assert_eq!(
        admin.put("/v1/themes/shop", draft.clone()).await.ok()["version"],
        2
    );
    assert_has(
        &admin.post(REPLAY, draft.clone()).await.ok(),
        json!({"total": 6, "gained": 0, "lost": 0, "changed": 0}),
    );

    admin.delete("/v1/themes/shop").await.ok();
    admin.put("/v1/themes/shop", draft.clone()).await.ok();
    assert_eq!(admin.post(REPLAY, draft).await.ok()["total"], 0);
}
