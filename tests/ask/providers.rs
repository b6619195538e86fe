use serde_json::json;

use crate::support::{
    Server,
    model::{ScriptedModel, raw, say},
    shop::{ASK, NO_TOOLS, Shop, assert_has},
};

const PROVIDER: &str = "/v1/providers/default";

#[tokio::test]
async fn a_key_goes_to_its_server_and_nowhere_else() {
    let shop = Shop::with("cache_seconds = 0").await;
    let admin = &shop.tenant.admin;
    let base_url = &shop.model.base_url;
    let settings = json!({"base_url": base_url, "model": "m", "api_key": "sk-very-secret\n", "headers": {"X-Team": "team-secret"}, "body": {"reasoning_effort": "none"}});
    admin.put(PROVIDER, settings).await.ok();
    admin.put(PROVIDER, json!({"base_url": format!("{base_url}/"), "model": "m2", "body": {"reasoning_effort": "none"}})).await.ok();

    let failed = shop
        .ask(
            "compare a",
            [raw(
                401,
                r#"{"error": "bad key sk-very-secret for team-secret"}"#,
            )],
        )
        .await;
    assert!(failed.error(502).contains("bad key"));
    let seen = shop.model.take_seen().remove(0);
    assert_eq!(
        seen.headers.get("authorization").unwrap(),
        "Bearer sk-very-secret"
    );
    assert_eq!(seen.headers.get("x-team").unwrap(), "team-secret");
    assert_has(
        &seen.body,
        json!({"model": "m2", "reasoning_effort": "none"}),
    );
    let logged = shop.logged(&failed.json["error"]).await.to_string();
    for text in [
        failed.text,
        logged,
        admin.get("/v1/providers").await.text,
        shop.server.log(),
    ] {
        assert!(!text.contains("-secret"), "{text}");
    }

    let elsewhere = ScriptedModel::start();
    elsewhere.script([say("ready")]);
    assert_eq!(
        admin.put(PROVIDER, elsewhere.provider()).await.ok()["has_api_key"],
        false
    );
    admin
        .post("/v1/providers/default/test", json!({}))
        .await
        .ok();
    let headers = elsewhere.take_seen().remove(0).headers;
    assert!(!headers.contains_key("authorization") && !headers.contains_key("x-team"));
}

#[tokio::test]
async fn bad_settings_are_refused_by_name() {
    let shop = Shop::open().await;
    for (field, value) in [
        ("base_url", json!("localhost")),
        ("base_url", json!("https://me:pw@example.invalid")),
        ("model", json!("")),
        ("api_key", json!("a\nb")),
        ("headers", json!({"Host": "x"})),
        ("body", json!({"messages": []})),
        ("apikey", json!("typo")),
    ] {
        let mut settings = shop.model.provider();
        settings[field] = value;
        assert!(
            shop.tenant
                .admin
                .put(PROVIDER, settings)
                .await
                .error(422)
                .contains(field)
        );
    }
    assert_eq!(
        shop.ask("compare a", [say("Unchanged.")]).await.ok()["answer"],
        "Unchanged."
    );
}

#[tokio::test]
async fn only_the_operators_provider_may_be_at_a_private_address() {
    let model = ScriptedModel::start();
    let setup = Server::setup()
        .env("TURNOUT_ALLOW_HOSTS", "")
        .env("OPENAI_API_KEY", "not ours to send");
    let server = setup
        .env("TURNOUT_LLM_BASE_URL", &model.base_url)
        .env("TURNOUT_LLM_MODEL", "shared")
        .start()
        .await;
    let tenant = server.tenant().await;
    tenant.admin.publish("shop", NO_TOOLS).await;
    assert!(
        tenant
            .admin
            .put(PROVIDER, model.provider())
            .await
            .error(422)
            .contains("private")
    );

    model.script([say("Hi.")]);
    assert_eq!(
        tenant.user.post(ASK, json!({"text": "hello"})).await.ok()["answer"],
        "Hi."
    );
    assert!(!model.take_seen()[0].headers.contains_key("authorization"));

    let by_name =
        json!({"base_url": model.base_url.replace("127.0.0.1", "localhost"), "model": "m"});
    if tenant.admin.put(PROVIDER, by_name).await.status != 422 {
        assert!(
            tenant
                .user
                .post(ASK, json!({"text": "hello"}))
                .await
                .error(502)
                .contains("private")
        );
    }
    assert!(model.take_seen().is_empty());
}
