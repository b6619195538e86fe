//! API keys and end users' tokens.

use serde_json::json;

use crate::support::{Server, eventually};

#[tokio::test]
async fn a_revoked_key_ends_with_its_tokens_on_every_replica() {
    let server = Server::start().await;
    let replica = server.replica().await;
    let admin = server.tenant().await.admin;
    let issued = admin
        .post("/v1/keys", json!({"name": "Site", "role": "user"}))
        .await
        .ok();
    let key = admin.with_key(issued["key"].as_str().unwrap());
    let token = key.end_user("alice").await.at(&replica);
    token.get("/v1/keys").await.error(403);

    admin
        .delete(&format!("/v1/keys/{}", issued["id"].as_str().unwrap()))
        .await
        .ok();

    key.get("/v1/keys").await.error(401);
    eventually("the replica to refuse the token", async || {
        (token.get("/v1/keys").await.status == 401).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_key_grants_no_more_than_it_has() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    let limited = admin
        .new_key(json!({"name": "Shop", "role": "admin", "themes": ["shop"]}))
        .await;

    let wider = json!({"name": "Wider", "role": "user", "themes": ["shop", "hr"]});
    limited.post("/v1/keys", wider).await.error(403);
    limited
        .post("/v1/tokens", json!({"user": "alice", "themes": ["hr"]}))
        .await
        .error(403);
    limited
        .put("/v1/secrets/A", json!({"value": "x"}))
        .await
        .error(403);
    limited
        .new_key(json!({"name": "Heir", "role": "admin"}))
        .await;
    let seen = limited.get("/v1/keys").await.ok();
    let themes: Vec<_> = seen["keys"]
        .as_array()
        .unwrap()
        .iter()
        .map(|key| &key["themes"])
        .collect();
    assert_eq!(themes, [&json!(["shop"]); 2]);

    let token = admin.end_user("alice").await;
    token
        .post("/v1/tokens", json!({"user": "bob"}))
        .await
        .error(403);
}

#[tokio::test]
async fn altered_and_expired_credentials_are_refused() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    for holder in [admin.clone(), admin.end_user("alice").await] {
        let mut altered = holder.key.unwrap();
        let at = altered.len() - 5;
        let other = if altered[at..].starts_with('A') {
            "B"
        } else {
            "A"
        };
        altered.replace_range(at..=at, other);
        admin.with_key(&altered).get("/v1/keys").await.error(401);
    }

    let brief = admin
        .post("/v1/tokens", json!({"user": "alice", "expires_in": 1}))
        .await
        .ok();
    let brief = admin.with_key(brief["token"].as_str().unwrap());
    let refusal = eventually("the token to expire", async || {
        Some(brief.get("/v1/keys").await).filter(|reply| reply.status == 401)
    });
    assert_eq!(refusal.await.error(401), "this token has expired");
}
