use actix_web::{HttpResponse, http::StatusCode};
use serde_json::{Value, json};

use super::{ask, run};
use crate::support::{Server, backend::Backend, shop::assert_has};

const SECRET: &str = "s3cret/+\"key";

fn accepting() -> Backend {
    Backend::start(|_| HttpResponse::Ok().json(json!({"ok": true})))
}

/// Answers with the status that ends its path.
fn obeying() -> Backend {
    Backend::start(|request| {
        let status = StatusCode::from_bytes(&request.target.as_bytes()[1..]).unwrap();
        HttpResponse::build(status)
            .insert_header(("location", "/200"))
            .json(json!({"why": "sold out"}))
    })
}

fn get(url: String) -> Value {
    json!({"kind": "http", "url": url})
}

#[tokio::test]
async fn a_value_stays_a_value_in_a_url_and_a_header() {
    let (server, backend) = (Server::start().await, accepting());
    let admin = server.tenant().await.admin;
    let tool = json!({"kind": "http", "url": format!("{}/items/{{{{ x }}}}/a?q={{{{ x }}}}", backend.url),
                      "headers": {"X-For": "{{ user.id }} {{ x }}"}});
    assert_eq!(
        run(&admin, tool.clone(), json!({"x": "../admin?x=#&y %2e"}))
            .await
            .ok()["result"],
        json!({"ok": true})
    );
    let request = backend.take_one();
    let encoded = "..%2Fadmin%3Fx%3D%23%26y%20%252e";
    assert_eq!(request.target, format!("/items/{encoded}/a?q={encoded}"));
    assert_eq!(request.header("x-for"), Some("ada ../admin?x=#&y %2e"));
    assert_eq!(request.header("authorization"), None);

    for x in ["..", ".", "", "a\r\nX-Role: admin"] {
        run(&admin, tool.clone(), json!({"x": x})).await.error(422);
    }
    admin
        .post("/v1/themes/t/ask", json!({"text": "go"}))
        .await
        .error(422);
    assert!(backend.take().is_empty());
}

#[tokio::test]
async fn a_value_stays_a_value_in_every_kind_of_body() {
    let (server, backend) = (Server::start().await, accepting());
    let admin = server.tenant().await.admin;
    let cases = [
        (json!(null), "json", r#"{"x":"\"a\"&<b>\n","n":[1.5]}"#),
        (
            json!({"x": "{{ x }}", "n": "{{ n }}", "t": "n={{ n[0] }}", "gone": "{{ absent }}"}),
            "json",
            r#"{"x":"\"a\"&<b>\n","n":[1.5],"t":"n=1.5"}"#,
        ),
        (
            json!(r#"{"in": "\"{{ x }}", "out": {{ x }}, "n": {{ n }} }"#),
            "json",
            r#"{"in": "\"\"a\"&<b>\n", "out": "\"a\"&<b>\n", "n": [1.5] }"#,
        ),
        (json!("x={{ x }}"), "urlencoded", "x=%22a%22%26%3Cb%3E%0A"),
        (
            json!("<x>{{ x }}</x>"),
            "xml",
            "<x>&quot;a&quot;&amp;&lt;b&gt;\n</x>",
        ),
        (json!("Say {{ x }}"), "plain", "Say \"a\"&<b>\n"),
    ];
    for (body, media_type, expected) in cases {
        let tool = json!({"kind": "http", "method": "POST", "url": backend.url, "body": body});
        run(&admin, tool, json!({"x": "\"a\"&<b>\n", "n": [1.5]}))
            .await
            .ok();
        let request = backend.take_one();
        assert_eq!(
            (request.method.as_str(), request.body.as_str()),
            ("POST", expected)
        );
        assert!(request.header("content-type").unwrap().contains(media_type));
    }
}

#[tokio::test]
async fn a_secret_goes_to_its_host_alone_and_never_comes_back() {
    let server = Server::start().await;
    let echo = Backend::start(|request| {
        HttpResponse::Ok().json(json!({"target": request.target, "key": request.header("x-key")}))
    });
    let admin = server.tenant().await.admin;
    let tool = json!({"kind": "http", "url": format!("{}/?k={{{{ secrets.KEY }}}}", echo.url), "headers": {"X-Key": "{{ secrets.KEY }}"}});
    assert!(
        run(&admin, tool, json!({}))
            .await
            .error(502)
            .contains("no secret named `KEY`")
    );
    for host in [json!(null), json!("service.test"), json!("127.0.0.1:1")] {
        admin
            .put("/v1/secrets/KEY", json!({"value": SECRET, "host": host}))
            .await
            .ok();
        assert!(
            ask(&admin, "go")
                .await
                .error(502)
                .contains("its own `host`")
        );
    }
    assert!(echo.take().is_empty());

    admin
        .put(
            "/v1/secrets/KEY",
            json!({"value": SECRET, "host": "127.0.0.1"}),
        )
        .await
        .ok();
    assert_eq!(
        ask(&admin, "go").await.ok()["result"],
        json!({"target": "/?k=[secret]", "key": "[secret]"})
    );
    assert_eq!(echo.take_one().header("x-key"), Some(SECRET));
    assert!(!server.log().contains("s3cret"));
}

#[tokio::test]
async fn an_everyday_refusal_is_no_outage() {
    let (server, backend) = (Server::start().await, obeying());
    let tenant = server.tenant().await;
    let mut tool = json!({"kind": "http", "url": format!("{}/{{{{ code }}}}", backend.url), "error_reply": "No."});
    for code in [401, 403, 429, 302, 500] {
        let message = run(&tenant.admin, tool.clone(), json!({"code": code}))
            .await
            .error(502);
        assert!(
            message.contains("probe") && message.contains(&code.to_string()),
            "{message}"
        );
        backend.take_one();
    }
    for (error_reply, answer) in [
        ("{{ status }}: {{ result.why }}.", "409: sold out."),
        ("No luck. {{ result.error.detail }}", "No luck. "),
        ("{{ result.message }}", "The request was refused."),
        ("{{ result.why | money }}", "The request was refused."),
    ] {
        tool["error_reply"] = json!(error_reply);
        run(&tenant.admin, tool.clone(), json!({"code": 409}))
            .await
            .ok();
        assert_has(
            &ask(&tenant.user, "go").await.ok(),
            json!({"status": "declined", "answer": answer, "result": null}),
        );
    }
    run(
        &tenant.admin,
        get(format!("{}/404", backend.url)),
        json!({}),
    )
    .await
    .error(502);
}

#[tokio::test]
async fn a_reply_is_read_by_its_type_and_within_limits() {
    let server = Server::start().await;
    let backend = Backend::start(|request| {
        let mut reply = HttpResponse::Ok();
        match request.target.as_str() {
            "/latin" => reply
                .content_type("text/plain; charset=ISO-8859-1")
                .body(&b"caf\xe9"[..]),
            "/bom" => reply.content_type("text/html").body("\u{feff}[1]"),
            "/broken" => reply.content_type("application/json").body("{\"a\":"),
            "/large" => reply.body("a".repeat(2 << 20)),
            _ => reply.streaming(futures_util::stream::pending::<std::io::Result<_>>()),
        }
    });
    let admin = server.tenant().await.admin;
    let fetch =
        async |path: &str| run(&admin, get(format!("{}{path}", backend.url)), json!({})).await;
    assert_eq!(fetch("/latin").await.ok()["answer"], "café");
    assert_eq!(fetch("/bom").await.ok()["result"], json!([1]));
    assert!(fetch("/broken").await.error(502).contains("JSON"));
    assert!(fetch("/large").await.error(502).contains("limit"));
    run(
        &admin,
        json!({"kind": "http", "url": backend.url, "timeout_seconds": 0.2}),
        json!({}),
    )
    .await
    .error(504);
}

#[tokio::test]
async fn a_private_host_is_reached_only_once_the_operator_allows_it() {
    let (server, backend) = (
        Server::setup().env("TURNOUT_ALLOW_HOSTS", "").start().await,
        accepting(),
    );
    let (tenant, other) = (server.tenant().await, server.tenant().await);
    let change = json!({"allowed_hosts": [backend.url.trim_start_matches("http://")]});
    server
        .operator()
        .patch(&format!("/v1/tenants/{}", tenant.id), change)
        .await
        .ok();
    for url in [
        backend.url.clone(),
        backend.url.replace("127.0.0.1", "127.1"),
    ] {
        assert!(
            run(&other.admin, get(url), json!({}))
                .await
                .error(502)
                .contains("private")
        );
    }
    assert!(backend.take().is_empty());
    run(&tenant.admin, get(backend.url.clone()), json!({}))
        .await
        .ok();
}

#[tokio::test]
async fn a_circuit_stops_at_a_refusal_and_says_what_was_done() {
    let (server, backend) = (Server::start().await, obeying());
    let admin = server.tenant().await.admin;
    let theme = |code: u16| {
        let step =
            |name, code: u16| json!({"name": name, "tool": "send", "arguments": {"code": code}});
        json!({"rules": [{"tool": "order", "patterns": ["go"]}], "tools": [
            {"name": "order", "description": "Orders.", "complexity": "tool", "kind": "circuit", "confirm": false,
             "steps": [step("reserve", 200), step("pay", code), step("ship", 200)]},
            {"name": "send", "description": "Sends.", "complexity": "tool", "kind": "http", "method": "POST", "internal": true,
             "url": format!("{}/{{{{ code }}}}", backend.url), "error_reply": "Refused.", "input_schema": {"properties": {"code": {}}}},
        ]})
    };
    admin.put("/v1/themes/t", theme(402)).await.ok();
    assert_has(
        &ask(&admin, "go").await.ok(),
        json!({"status": "declined", "answer": "Refused.\n\nSteps already done: reserve."}),
    );
    admin.put("/v1/themes/t", theme(500)).await.ok();
    let failed = ask(&admin, "go").await;
    assert!(failed.error(502).ends_with("steps that had run: reserve"));
    assert_eq!(failed.header("x-should-retry"), Some("false"));
    assert_eq!(backend.take().len(), 4);
}
