//! Publishing themes, and their versions.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Client, Reply, Server, eventually};

const SHOP: &str = "/v1/themes/shop";
const HOURS: &str = r#"# Kept as written.
[[tools]]
name = "hours"
description = "Gives the opening hours."
complexity = "simple"
kind = "reply"
reply = "From 9 to 5."

[[rules]]
tool = "hours"
patterns = ["opening hours"]
"#;

async fn put_if(admin: &Client, header: &str, tags: &str) -> Reply {
    let request = admin.request(Method::PUT, SHOP).header(header, tags);
    Reply::of(request.json(&json!({}))).await
}

fn column<'a>(rows: &'a Value, field: &str) -> Vec<&'a Value> {
    let rows = rows.as_array().unwrap().iter();
    rows.map(|row| &row[field]).collect()
}

#[tokio::test]
async fn versions_are_kept_as_published_and_can_be_brought_back() {
    let mut server = Server::start().await;
    let admin = server.tenant().await.admin;
    assert_eq!(
        admin.publish("shop", HOURS).await,
        json!({"version": 1, "warnings": []})
    );
    let mut document = admin.get(SHOP).await.ok();
    document["fallback"] = json!("Sorry.");
    assert_eq!(admin.put(SHOP, document.clone()).await.ok()["version"], 2);

    let rollback = format!("{SHOP}/rollback");
    admin
        .post(&rollback, json!({"version": 9}))
        .await
        .error(404);
    let restored = admin.post(&rollback, json!({"version": 1})).await;
    assert_eq!(restored.ok()["version"], 3);
    server.restart().await;

    let as_toml = admin
        .request(Method::GET, SHOP)
        .header("accept", "application/toml");
    let live = Reply::of(as_toml).await;
    assert_eq!(
        (live.header("etag"), live.text.as_str()),
        (Some("\"3\""), HOURS)
    );
    assert_eq!(
        admin.get(&format!("{SHOP}/versions/2")).await.ok(),
        document
    );
    let history = admin.get(&format!("{SHOP}/versions")).await.ok();
    assert_eq!(column(&history["versions"], "version"), [3, 2, 1]);
    assert_eq!(history["versions"][0]["restores"], 1);
    let older = admin.get(&format!("{SHOP}/versions?before=2")).await.ok();
    assert_eq!(column(&older["versions"], "version"), [1]);

    admin.delete(SHOP).await.ok();
    admin.get(SHOP).await.error(404);
    assert_eq!(admin.get("/v1/themes").await.ok()["themes"], json!([]));
}

#[tokio::test]
async fn a_refused_publish_lists_its_errors_and_changes_nothing() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    admin.publish("shop", HOURS).await;

    let broken = format!("{HOURS}exct = true\n[[rules]]\ntool = \"hour\"\npatterns = [\"when\"]");
    let refusal = admin.put_as(SHOP, "application/toml", broken).await;
    refusal.error(422);
    let details = &refusal.json["error"]["details"];
    assert_eq!(column(details, "place"), ["rules[0].exct", "rules[1].tool"]);
    assert_eq!(column(details, "line"), [12, 14]);

    let failing = format!("{HOURS}[[tests]]\ntext = \"closing hours\"\ntool = \"hours\"");
    let cases = [
        ("application/toml", failing, 422, "found NO_MATCH"),
        ("application/toml", String::new(), 422, "empty"),
        ("application/toml", "# \0".into(), 422, "NUL"),
        ("application/json", HOURS.into(), 422, "application/toml"),
        ("application/json", "[]".into(), 422, "JSON object"),
        (
            "application/json",
            r#"{"language": "fr\u0000"}"#.into(),
            422,
            "language tag",
        ),
    ];
    for (media_type, body, status, words) in cases {
        let message = admin.put_as(SHOP, media_type, body).await.error(status);
        assert!(message.contains(words), "{message}");
    }
    admin.put("/v1/themes/a%20b", json!({})).await.error(422);
    assert_eq!(admin.get(SHOP).await.header("etag"), Some("\"1\""));
}

#[tokio::test]
async fn a_check_warns_and_stores_nothing() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    let check = format!("{SHOP}/check");
    let shadowed = json!({"keywords": [
        {"words": ["price"], "complexity": "simple"},
        {"words": ["price"], "complexity": "react"},
    ]});
    let checked = admin.post(&check, shadowed).await.ok();
    assert_eq!(checked["valid"], true);
    assert_eq!(
        column(&checked["findings"], "place"),
        ["keywords[1].words[0]"]
    );
    let checked = admin.post(&check, json!({"max_steps": 0})).await.ok();
    assert_eq!(checked["valid"], false);
    admin.get(SHOP).await.error(404);
}

#[tokio::test]
async fn of_editors_who_saw_the_same_version_one_publishes() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    put_if(&admin, "if-match", "*").await.error(409);
    put_if(&admin, "if-none-match", "*").await.ok();
    put_if(&admin, "if-none-match", "*").await.error(409);

    let replies = join_all((0..8).map(|_| put_if(&admin, "if-match", "\"1\""))).await;
    let mut statuses: Vec<_> = replies.iter().map(|reply| reply.status).collect();
    statuses.sort();
    assert_eq!(statuses, [200, 409, 409, 409, 409, 409, 409, 409]);

    for tags in ["2", "W/\"3\"", "\"1\", \"4\"", "*"] {
        put_if(&admin, "if-match", tags).await.ok();
    }
    put_if(&admin, "if-match", "\"latest\"").await.error(409);
    let stale = admin
        .request(Method::DELETE, SHOP)
        .header("if-match", "\"1\"");
    Reply::of(stale).await.error(409);
    assert_eq!(admin.get(SHOP).await.header("etag"), Some("\"6\""));
}

#[tokio::test]
async fn a_key_lists_only_the_themes_that_it_reaches() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    admin.publish("shop", HOURS).await;
    admin.publish("staff", HOURS).await;
    let limited = json!({"name": "Shop", "role": "admin", "themes": ["shop"]});
    let listed = admin.new_key(limited).await.get("/v1/themes").await.ok();
    assert_eq!(column(&listed["themes"], "name"), ["shop"]);
    let stranger = server.tenant().await.admin;
    assert_eq!(stranger.get("/v1/themes").await.ok()["themes"], json!([]));
}

#[tokio::test]
async fn a_publish_is_live_at_once_here_and_soon_on_every_replica() {
    let server = Server::start().await;
    let replica = server.replica().await;
    let admin = server.tenant().await.admin;
    let route = async |caller: &Client| {
        caller
            .post(&format!("{SHOP}/route"), json!({"text": "a fair price"}))
            .await
    };
    for complexity in ["simple", "react", "tool"] {
        let theme = json!({"keywords": [{"words": ["price"], "complexity": complexity}]});
        admin.put(SHOP, theme).await.ok();
        assert_eq!(route(&admin).await.ok()["complexity"], complexity);
        eventually("the replica to follow", async || {
            (route(&admin.at(&replica)).await.json["complexity"] == complexity).then_some(())
        })
        .await;
    }
    admin.delete(SHOP).await.ok();
    route(&admin).await.error(404);
    eventually("the replica to drop the theme", async || {
        (route(&admin.at(&replica)).await.status == 404).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_publish_warns_of_what_will_fail_for_this_tenant() {
    let server = Server::setup().env("TURNOUT_ALLOW_HOSTS", "").start().await;
    let admin = server.tenant().await.admin;
    let theme = r#"
        fallback_provider = "spare"
        classifier_provider = "default"
        mcp_servers = [{ name = "crm", url = "http://localhost:9/mcp" }]
        tools = [
          { name = "a", description = "A", complexity = "tool", kind = "http", url = "http://127.0.0.1:9/", headers = { Key = "{{ secrets.KEY }}" } },
          { name = "b", description = "B", complexity = "tool", kind = "sql", connection = "DB", query = "SELECT 1" },
          { name = "c", description = "C", complexity = "simple", kind = "reply", reply = "Nous sommes ouverts du mardi au samedi." },
        ]"#;
    let warned = async |theme: &str| {
        let published = admin.publish("shop", theme).await;
        let places = column(&published["warnings"], "place").into_iter();
        let mut places: Vec<_> = places
            .map(|place| place.as_str().unwrap().to_owned())
            .collect();
        places.sort();
        places
    };
    let lasting = ["mcp_servers[0].url", "tools[0].url", "tools[1].connection"];
    assert_eq!(
        warned(theme).await,
        [
            "fallback_provider",
            "language",
            lasting[0],
            "tools[0].headers",
            lasting[1],
            lasting[2]
        ]
    );

    let secret = json!({"value": "the key", "host": "127.0.0.1"});
    admin.put("/v1/secrets/KEY", secret).await.ok();
    let provider = json!({"base_url": "https://models.invalid/v1", "model": "m"});
    admin.put("/v1/providers/spare", provider).await.ok();
    assert_eq!(warned(&format!("language = 'en'\n{theme}")).await, lasting);
    assert_eq!(warned("title = 'Shop'").await, ["tools"]);
    assert!(warned("title = 'Store'").await.is_empty());
}
