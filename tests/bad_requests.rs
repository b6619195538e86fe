//! Requests that are malformed, too large, too slow or too many.

use reqwest::Method;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::support::{Client, Reply, Server, eventually};

const KEY: &str = r#"{"name": "App", "role": "user"}"#;

async fn post_key(admin: &Client, content_type: Option<&str>, body: &str) -> Reply {
    let request = admin
        .request(Method::POST, "/v1/keys")
        .body(body.to_owned());
    Reply::of(content_type.into_iter().fold(request, |request, kind| {
        request.header("content-type", kind)
    }))
    .await
}

/// A request whose body has only begun.
async fn begin(server: &Server, caller: &Client, framing: &str, start: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://"))
        .await
        .unwrap();
    let key = caller.key.as_ref().unwrap();
    let request = format!(
        "POST /v1/keys HTTP/1.1\r\nhost: test\r\nauthorization: Bearer {key}\r\n{framing}\r\n\r\n{start}"
    );
    stream.write_all(request.as_bytes()).await.unwrap();
    stream
}

async fn status_of(stream: TcpStream) -> String {
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line).await.unwrap();
    line.split(' ').nth(1).unwrap().into()
}

#[tokio::test]
async fn json_is_taken_as_common_clients_label_it() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    for label in [
        None,
        Some("application/x-www-form-urlencoded"),
        Some("text/plain;charset=UTF-8"),
        Some("Application/JSON"),
    ] {
        post_key(&admin, label, KEY).await.ok();
    }
    post_key(&admin, None, &format!("\u{feff}{KEY}")).await.ok();
    post_key(&admin, Some("application/xml"), KEY)
        .await
        .error(415);
}

#[tokio::test]
async fn a_bad_body_is_told_its_fault_and_changes_nothing() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    let before = admin.get("/v1/keys").await.ok();
    let deep = format!(r#"{{"name": {}"#, "[".repeat(50_000));
    for (body, fault) in [
        ("", "missing field `name`"),
        (r#"{"name": "App", "#, "not valid JSON"),
        (
            r#"{"name": "App", "role": "root"}"#,
            "`role`: unknown variant",
        ),
        (
            r#"{"name": "App", "role": "user", "theme": []}"#,
            "unknown field `theme`",
        ),
        (
            r#"{"name": "App", "role": "user", "themes": [1]}"#,
            "`themes[0]`",
        ),
        (
            r#"{"name": "A\u0000", "role": "user"}"#,
            "`name` must be one line",
        ),
        (&deep, "`name`"),
    ] {
        let message = post_key(&admin, None, body).await.error(422);
        assert!(message.contains(fault), "{message}");
    }
    assert_eq!(admin.get("/v1/keys").await.ok(), before);
}

#[tokio::test]
async fn wrong_paths_and_methods_get_the_same_shape_of_error() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    admin.get("/v1/nothing").await.error(404);
    admin.delete("/v1/keys/not-an-id").await.error(404);
    admin.delete("/v1/secrets/a%00b").await.error(422);
    let reply = admin.put("/v1/keys", json!({})).await;
    reply.error(405);
    assert_eq!(reply.header("allow"), Some("POST, GET"));
    assert!(admin.get("/healthz").await.header("x-request-id").is_some());
}

#[tokio::test]
async fn large_and_slow_bodies_are_refused_before_their_end() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    let declared = begin(&server, &admin, "content-length: 1000000000", "{").await;
    assert_eq!(status_of(declared).await, "413");

    let chunk = format!("11000\r\n{}\r\n", " ".repeat(0x11000));
    let undeclared = begin(&server, &admin, "transfer-encoding: chunked", &chunk).await;
    assert_eq!(status_of(undeclared).await, "413");

    let stalled = begin(&server, &admin, "content-length: 100", "{").await;
    assert_eq!(status_of(stalled).await, "408");
}

#[tokio::test]
async fn a_tenant_that_fills_its_share_is_shed_alone() {
    let server = Server::setup().env("TURNOUT_MAX_REQUESTS", 4).start().await;
    let (busy, other) = (server.tenant().await.admin, server.tenant().await.admin);

    let mut held = Vec::new();
    let refusal = eventually("a refusal", async || {
        held.push(begin(&server, &busy, "content-length: 100", "{").await);
        Some(busy.get("/v1/keys").await).filter(|reply| reply.status == 503)
    })
    .await;
    assert_eq!(refusal.json["error"]["code"], "overloaded");
    assert_eq!(refusal.header("retry-after"), Some("1"));
    other.get("/v1/keys").await.ok();

    drop(held);
    eventually("the share to come back", async || {
        (busy.get("/v1/keys").await.status == 200).then_some(())
    })
    .await;
}

#[tokio::test]
async fn every_schema_that_the_document_names_is_in_it() {
    fn check(part: &Value, document: &Value) {
        if let Some(reference) = part["$ref"].as_str() {
            assert!(document.pointer(&reference[1..]).is_some(), "{reference}");
        }
        let fields = part
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.values());
        fields
            .chain(part.as_array().into_iter().flatten())
            .for_each(|part| check(part, document));
    }

    let document = Server::start()
        .await
        .anonymous()
        .get("/openapi.json")
        .await
        .ok();
    check(&document, &document);
}
