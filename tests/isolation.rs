//! Two tenants against every route, and a tenant's export.

use serde_json::{Value, json};

use crate::{
    access::Route,
    support::{Client, Reply, eventually, shop::Shop},
};

/// In everything that the first tenant wrote, and in none of the names that the second one tries.
const MARK: &str = "zanzibar";
const HIDDEN: &str = "hunter2";

/// A shop with one of everything, and the ids and names under which it keeps them.
async fn furnished() -> (Shop, Vec<String>) {
    let shop = Shop::with(&format!("fallback = '{MARK}'")).await;
    let admin = &shop.tenant.admin;
    let key = admin
        .post("/v1/keys", json!({"name": MARK, "role": "user"}))
        .await
        .ok();
    admin
        .put("/v1/secrets/own", json!({"value": HIDDEN, "host": MARK}))
        .await
        .ok();
    let provider = json!({"base_url": shop.model.base_url, "model": MARK, "api_key": HIDDEN});
    admin.put("/v1/providers/own", provider).await.ok();
    let document = "/v1/themes/shop/documents/own";
    admin
        .put(document, json!({"text": format!("We ship to {MARK}.")}))
        .await
        .ok();
    eventually("the document", async || {
        (admin.get(document).await.ok()["status"] == "ready").then_some(())
    })
    .await;
    let waiting = shop.turn(&format!("order {MARK}")).await;

    let ids = [&key["id"], &waiting["request_id"]].map(|id| id.as_str().unwrap());
    let names = ids
        .into_iter()
        .chain(["own", "ann", "1"])
        .map(String::from)
        .collect();
    (shop, names)
}

async fn export(admin: &Client) -> Vec<Value> {
    let reply = admin.get("/v1/export").await;
    assert_eq!(reply.status, 200, "{}", reply.text);
    let mut lines: Vec<_> = reply.text.lines().collect();
    lines.sort_unstable();
    lines
        .into_iter()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[tokio::test]
async fn another_tenant_sees_and_changes_nothing_through_any_route() {
    let (shop, names) = furnished().await;
    let before = export(&shop.tenant.admin).await;
    let routes = Route::all(&shop.server).await;
    let bodies = [
        json!({}),
        json!({"text": "opening hours"}),
        json!({"version": 1}),
        json!({"value": "theirs"}),
        json!({"model": "shop", "messages": [{"role": "user", "content": "opening hours"}]}),
    ];

    for route in routes
        .iter()
        .filter(|route| !route.is_public() && !route.is_for_operator())
    {
        // A new tenant each time, so that what one route makes cannot answer for the next.
        let other = shop.server.tenant().await.admin;
        let mut paths: Vec<_> = names
            .iter()
            .map(|name| route.filled(|part| if part == "theme" { "shop" } else { name }))
            .collect();
        paths.dedup();
        let is_a_name_only = route.method == "PUT"
            || route.path.ends_with("/check")
            || route.path == "/v1/users/{user}";
        for (path, body) in paths
            .iter()
            .flat_map(|path| bodies.iter().map(move |body| (path, body)))
        {
            let reply = Reply::of(other.request(route.method.clone(), path).json(body)).await;
            let said = format!(
                "{} {path} {body}: {} {}",
                route.method, reply.status, reply.text
            );
            assert!(
                reply.status < 500
                    && !reply.text.contains(MARK)
                    && !reply.text.contains("nine to six"),
                "{said}"
            );
            if route.path.contains('{') && !is_a_name_only {
                assert!([404, 422].contains(&reply.status), "{said}");
            }
        }
    }
    assert_eq!(export(&shop.tenant.admin).await, before);
    assert!(shop.model.take_seen().is_empty() && shop.backend.take_seen().is_empty());
}

#[tokio::test]
async fn an_export_has_what_the_tenant_wrote_and_no_credential() {
    let (shop, _) = furnished().await;
    let lines = export(&shop.tenant.admin).await;
    for (table, column) in [
        ("api_keys", "name"),
        ("conversation_turns", "request"),
        ("editions", "text"),
        ("requests", "text"),
        ("secrets", "host"),
        ("theme_versions", "source"),
    ] {
        let has_it =
            |line: &Value| line["table"] == table && line["row"][column].to_string().contains(MARK);
        assert!(lines.iter().any(has_it), "{table}");
    }
    let all = json!(lines).to_string();
    for secret in [HIDDEN, "\"hash\"", "\"sealed\""] {
        assert!(!all.contains(secret), "{secret}");
    }
}
