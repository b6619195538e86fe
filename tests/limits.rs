//! Rates, budgets and quotas.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{
    Server, eventually,
    model::{ScriptedModel, say},
    shop::{ASK, Shop, assert_has},
};

fn path(tenant: &str) -> String {
    format!("/v1/tenants/{tenant}/limits")
}

async fn limit(shop: &Shop, limits: Value) -> Value {
    shop.server
        .operator()
        .patch(&path(&shop.tenant.id), limits)
        .await
        .ok()
}

#[tokio::test]
async fn absent_is_unchanged_null_is_no_limit_and_delete_lifts_all() {
    let server = Server::setup()
        .env(
            "TURNOUT_DEFAULT_LIMITS",
            "requests_per_minute=600, themes=none",
        )
        .start()
        .await;
    let (operator, tenant) = (server.operator(), server.tenant().await);
    let limits = path(&tenant.id);
    let fresh = operator.get(&limits).await.ok();
    assert_has(
        &fresh,
        json!({"requests_per_minute": 600, "llm_calls_per_day": 10_000, "themes": null}),
    );

    operator
        .patch(
            &limits,
            json!({"llm_calls_per_day": 5, "cost_per_month": 9.5}),
        )
        .await
        .ok();
    let changed = operator
        .patch(&limits, json!({"requests_per_minute": null}))
        .await
        .ok();
    assert_has(
        &changed,
        json!({"requests_per_minute": null, "llm_calls_per_day": 5, "cost_per_month": 9.5}),
    );
    for bad in [
        json!({"themes": 1, "llm_calls_per_day": -1}),
        json!({"themes": 1.5}),
        json!({"themes": "2"}),
        json!({"theme": 1}),
        json!([]),
    ] {
        operator.patch(&limits, bad).await.error(422);
    }
    assert_eq!(tenant.admin.get("/v1/limits").await.ok(), changed);

    let lifted = operator.delete(&limits).await.ok();
    assert_has(
        &lifted,
        json!({"llm_calls_per_day": null, "tokens_per_month": null, "documents": null, "usage": {}}),
    );
    let nobody = path("00000000-0000-4000-8000-000000000000");
    operator
        .patch(&nobody, json!({"themes": 1}))
        .await
        .error(404);
    operator.delete(&nobody).await.error(404);
}

#[tokio::test]
async fn a_budget_of_ten_lets_ten_of_two_hundred_through_two_replicas() {
    let shop = Shop::open().await;
    limit(&shop, json!({"llm_calls_per_day": 10})).await;
    let replica = shop.server.replica().await;
    let callers = [shop.tenant.user.clone(), shop.tenant.user.at(&replica)];
    shop.model.script(vec![say("They differ."); 200]);

    let asks =
        (0..200).map(|n| callers[n % 2].post(ASK, json!({"text": format!("compare item {n}")})));
    let (answered, refused): (Vec<_>, Vec<_>) = join_all(asks)
        .await
        .into_iter()
        .partition(|reply| reply.status == 200);
    assert_eq!((shop.model.take_seen().len(), answered.len()), (10, 10));
    for reply in refused {
        assert!(reply.error(429).contains("llm_calls_per_day"));
        assert!(reply.header("retry-after").is_some());
    }

    assert_eq!(
        shop.ask("opening hours", []).await.ok()["status"],
        "answered"
    );
    let standing = shop.tenant.admin.get("/v1/limits").await.ok();
    assert_has(
        &standing["usage"]["llm_calls_per_day"],
        json!({"used": 10.0, "left": 0.0}),
    );
    limit(&shop, json!({"llm_calls_per_day": 11})).await;
    shop.ask("compare once more", []).await.ok();
}

#[tokio::test]
async fn a_token_budget_stops_the_next_call_and_spares_the_cache() {
    let shop = Shop::open().await;
    limit(
        &shop,
        json!({"tokens_per_month": ScriptedModel::INPUT_TOKENS}),
    )
    .await;
    shop.ask("compare these", [say("They differ.")]).await.ok();
    assert!(
        shop.ask("compare those", [])
            .await
            .error(429)
            .contains("tokens_per_month")
    );
    assert_eq!(shop.ask("compare these", []).await.ok()["stage"], "cache");
}

#[tokio::test]
async fn the_operators_provider_comes_with_a_budget_and_a_tenants_own_does_not() {
    let model = ScriptedModel::start();
    let setup = Server::setup()
        .env("TURNOUT_LLM_BASE_URL", &model.base_url)
        .env("TURNOUT_LLM_MODEL", "scripted");
    let server = setup
        .env("TURNOUT_DEFAULT_LIMITS", "llm_calls_per_day=1")
        .start()
        .await;
    let tenant = server.tenant().await;
    let hours = "[[tools]]\nname = 'hours'\ndescription = 'Hours.'\ncomplexity = 'simple'\nkind = 'reply'\nreply = 'Nine.'";
    tenant
        .admin
        .publish(
            "shop",
            &format!("{hours}\n[[keywords]]\nwords = ['compare']\ncomplexity = 'react'"),
        )
        .await;
    model.script(vec![say("They differ."); 2]);

    tenant
        .user
        .post(ASK, json!({"text": "compare a"}))
        .await
        .ok();
    tenant
        .user
        .post(ASK, json!({"text": "compare b"}))
        .await
        .error(429);
    tenant
        .admin
        .put("/v1/providers/default", model.provider())
        .await
        .ok();
    tenant
        .user
        .post(ASK, json!({"text": "compare b"}))
        .await
        .ok();
}

#[tokio::test]
async fn a_rate_says_when_to_come_back_and_a_change_reaches_other_replicas() {
    let shop = Shop::open().await;
    let replica = shop.server.replica().await;
    let there = shop.tenant.user.at(&replica);
    let hours = json!({"text": "opening hours"});
    there.post(ASK, hours.clone()).await.ok();

    limit(&shop, json!({"requests_per_minute": 1})).await;
    shop.ask("opening hours", []).await.ok();
    let refused = shop
        .tenant
        .user
        .post("/v1/themes/shop/route", hours.clone())
        .await;
    assert!(refused.error(429).contains("requests_per_minute"));
    assert!(
        (1..=60).contains(
            &refused
                .header("retry-after")
                .unwrap()
                .parse::<u8>()
                .unwrap()
        )
    );
    shop.tenant.admin.get("/v1/usage").await.ok();
    eventually("the other replica to refuse", async || {
        (there.post(ASK, hours.clone()).await.status == 429).then_some(())
    })
    .await;

    shop.server
        .operator()
        .delete(&path(&shop.tenant.id))
        .await
        .ok();
    shop.ask("opening hours", []).await.ok();
}

#[tokio::test]
async fn themes_made_at_once_stay_within_the_quota() {
    let shop = Shop::open().await;
    limit(&shop, json!({"themes": 3})).await;
    let paths: Vec<_> = (0..8).map(|n| format!("/v1/themes/new-{n}")).collect();
    let replies = join_all(
        paths
            .iter()
            .map(|path| shop.tenant.admin.put(path, json!({}))),
    )
    .await;
    assert_eq!(
        replies.iter().filter(|reply| reply.status == 429).count(),
        6
    );

    let standing = limit(&shop, json!({"themes": 1})).await;
    assert_has(
        &standing["usage"]["themes"],
        json!({"used": 3.0, "left": 0.0}),
    );
    shop.publish(|theme| theme.replace("nine", "ten")).await;
}
