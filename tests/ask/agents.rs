use std::time::Duration;

use serde_json::json;

use crate::support::{
    eventually,
    model::{call, calls, raw, say},
    shop::{NO_TOOLS, Shop, assert_has},
};

#[tokio::test]
async fn the_direct_agent_answers_in_one_call_after_the_classifier() {
    let shop = Shop::open().await;
    let reply = shop
        .ask(
            "is the shop open on Saturday?",
            [say("direct"), say("Yes [1].")],
        )
        .await
        .ok();
    assert_has(
        &reply,
        json!({"stage": "classifier", "agent": "direct", "answer": "Yes [1].", "llm_calls": 2, "usage": {"input_tokens": 200, "output_tokens": 20}}),
    );
    assert_has(
        &reply["sources"][0],
        json!({"number": 1, "document": "hours"}),
    );

    let seen = shop.model.take_seen();
    assert!(
        seen[0]
            .prompt()
            .contains("Counts an item in the warehouse.")
    );
    assert!(
        seen[1].prompt().starts_with("You work for the shop.")
            && seen[1].prompt().contains("from nine to six")
    );
    assert!(seen.iter().all(|request| request.tools().is_empty()));
}

#[tokio::test]
async fn a_theme_with_no_tools_skips_the_classifier() {
    let shop = Shop::open().await;
    shop.publish(|_| NO_TOOLS.into()).await;
    assert_has(
        &shop.ask("hello", [say("Hi.")]).await.ok(),
        json!({"stage": null, "agent": "direct", "llm_calls": 1}),
    );
    assert!(
        shop.model.take_seen()[0]
            .prompt()
            .contains("No relevant document")
    );
}

#[tokio::test]
async fn the_tool_agent_pays_for_wording_only_when_there_is_no_template() {
    let shop = Shop::open().await;
    let reply = shop
        .ask(
            "what is 50 with vat",
            [call("vat_add", json!({"price": 50}))],
        )
        .await
        .ok();
    assert_has(
        &reply,
        json!({"stage": "keyword", "agent": "tool", "tool": "vat.add", "answer": "That makes 60.", "llm_calls": 1}),
    );
    assert_eq!(shop.model.take_seen()[0].tools(), ["hours", "vat_add"]);

    shop.backend_accepts(1);
    let reply = shop
        .ask(
            "any tea left?",
            [
                say("tool"),
                call("stock", json!({"item": "tea"})),
                say("Seven."),
            ],
        )
        .await
        .ok();
    assert_has(
        &reply,
        json!({"agent": "tool", "answer": "Seven.", "result": {"count": 7}, "llm_calls": 3}),
    );
    assert!(
        shop.model.take_seen()[2]
            .prompt()
            .ends_with(r#"{"count":7}"#)
    );
}

#[tokio::test]
async fn react_takes_over_when_the_lighter_ways_do_not_decide() {
    let shop = Shop::open().await;
    for (text, lines) in [
        ("vat rules abroad", vec![say("No tool fits."), say("Done.")]),
        (
            "vat for the bell",
            vec![call("ring", json!({})), say("Done.")],
        ),
        ("something odd", vec![say("I would say tool"), say("Done.")]),
        (
            "vat on fifty",
            vec![call("vat_add", json!({"price": "fifty"})), say("Done.")],
        ),
    ] {
        assert_has(
            &shop.ask(text, lines).await.ok(),
            json!({"agent": "react", "answer": "Done.", "llm_calls": 2}),
        );
        let last = shop.model.take_seen().pop().unwrap();
        assert_eq!(
            last.tools(),
            [
                "hours",
                "vat_add",
                "stock",
                "order",
                "ring",
                "restock",
                "search_documents"
            ]
        );
        assert!(last.prompt().contains("order only what is missing"));
    }
    assert!(shop.backend.take_seen().is_empty());
}

#[tokio::test]
async fn react_runs_a_steps_calls_at_once() {
    let shop = Shop::with("timeout_seconds = 300").await;
    shop.backend
        .script(vec![raw(200, "1").after(Duration::from_secs(200)); 2]);
    let step = calls(&[
        ("stock", json!({"item": "tea"})),
        ("stock", json!({"item": "rum"})),
    ]);
    tokio::select! {
        reply = shop.ask("compare tea and rum", [step]) => panic!("{}", reply.text),
        () = eventually("two open calls", async || (shop.backend.open_requests() == 2).then_some(())) => {}
    }
}

#[tokio::test]
async fn react_is_told_of_each_failed_call_and_goes_on() {
    let shop = Shop::open().await;
    shop.backend.script([raw(500, "boom")]);
    let faulty = calls(&[
        ("stock", json!({"item": "tea"})),
        ("nope", json!({})),
        ("vat_add", json!("{price:")),
        ("vat_add", json!({})),
    ]);
    let lines = [
        faulty,
        call(
            "search_documents",
            json!({"query": "opening hours on Saturday"}),
        ),
        say("Come on Saturday [1]."),
    ];
    let reply = shop.ask("compare things", lines).await.ok();
    assert_has(&reply, json!({"status": "answered", "llm_calls": 3}));
    assert_eq!(reply["sources"][0]["document"], "hours");

    let prompt = shop.model.take_seen()[2].prompt();
    for told in [
        "500",
        "no such tool",
        "not a JSON object",
        "required",
        "<passage number=\"1\"",
    ] {
        assert!(prompt.contains(told), "{told} in {prompt}");
    }
}

#[tokio::test]
async fn react_always_ends_and_never_repeats_a_write() {
    let shop = Shop::with("max_steps = 3").await;
    shop.backend_accepts(3);
    let reply = shop
        .ask(
            "compare bells",
            vec![calls(&[("ring", json!({})), ("ring", json!({}))]); 3],
        )
        .await
        .ok();
    assert_has(&reply, json!({"status": "incomplete", "llm_calls": 3}));
    assert_eq!(shop.backend.take_seen().len(), 1);
}

#[tokio::test]
async fn a_large_theme_shows_few_tools_and_react_can_find_the_rest() {
    let shop = Shop::open().await;
    let filler = |n| {
        format!(
            "[[tools]]\nname = 'report_{n}'\ndescription = 'Prints sales report {n}.'\ncomplexity = 'tool'\nkind = 'formula'\nformula = '{n}'\n"
        )
    };
    shop.publish(|theme| {
        (0..500).map(filler).collect::<String>()
            + &theme.replace("instructions = \"You work for the shop.\"", "")
    })
    .await;

    let lines = [
        say("react"),
        call("find_tools", json!({"query": "ring the bell"})),
        call("report_499", json!({})),
        say("Done."),
    ];
    assert_has(
        &shop.ask("print every sales report", lines).await.ok(),
        json!({"status": "answered", "llm_calls": 4}),
    );
    let seen = shop.model.take_seen();
    assert!(
        seen.iter()
            .all(|request| request.body.to_string().len() < 12_000)
    );
    assert!(!seen[1].tools().contains(&"ring") && seen[2].tools().contains(&"ring"));
    assert!(seen[3].prompt().ends_with("499"));
}

#[tokio::test]
async fn a_misspelled_argument_does_not_pass_for_a_default() {
    let shop = Shop::open().await;
    let price = r#"price = { type = "number" }"#;
    shop.publish(|theme| theme.replace(price, &format!("{price}, rate = {{ default = 20 }}")))
        .await;
    let lines = [
        call("vat_add", json!({"price": 10, "rates": 5})),
        say("Sorry."),
    ];
    assert_eq!(shop.ask("vat on ten", lines).await.ok()["answer"], "Sorry.");
    assert!(
        shop.model.take_seen()[1]
            .prompt()
            .contains("no `rates`; give `rate`")
    );
}
