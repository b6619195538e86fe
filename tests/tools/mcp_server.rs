use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::support::{Client, Reply, Server, Tenant, model::ScriptedModel, shop::assert_has};

const OLD: &str = "2025-06-18";
const STATELESS: &str = "2026-07-28";
const THEME: &str = r#"
[[tools]]
name = "maths.double"
description = "Doubles a number."
complexity = "simple"
kind = "formula"
formula = "n * 2"
reply = "That makes {{ result }}."
input_schema = { required = ["n"], properties = { n = { type = "number", units = ["kg"] } } }
output_schema = { type = "number" }

[[tools]]
name = "sign"
description = "Signs for the user."
complexity = "tool"
kind = "reply"
effect = "write"
reply = "Signed by {{ user.id }}."

[[tools]]
name = "hidden"
description = "Runs only in circuits."
complexity = "simple"
kind = "reply"
reply = "Hidden."
internal = true

[[rules]]
tool = "maths.double"
patterns = ["double {n}"]

[[rules]]
tool = "sign"
patterns = ["sign it"]
"#;

async fn start() -> (Server, Tenant) {
    let server = Server::start().await;
    let tenant = server.tenant().await;
    tenant.admin.publish("t", THEME).await;
    (server, tenant)
}

fn message(
    caller: &Client,
    path: &str,
    revision: &str,
    method: &str,
    mut params: Value,
) -> RequestBuilder {
    let mut request = caller
        .request(Method::POST, path)
        .header("accept", "application/json, text/event-stream")
        .header("mcp-protocol-version", revision);
    if revision == STATELESS {
        params["_meta"] = json!({"io.modelcontextprotocol/protocolVersion": revision, "io.modelcontextprotocol/clientCapabilities": {}});
        request = request.header("mcp-method", method);
        if let Some(name) = params["name"].as_str() {
            request = request.header("mcp-name", name);
        }
    }
    request.json(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
}

async fn call(caller: &Client, path: &str, name: &str, arguments: Value) -> Value {
    let params = json!({"name": name, "arguments": arguments});
    Reply::of(message(caller, path, STATELESS, "tools/call", params))
        .await
        .ok()["result"]
        .take()
}

#[tokio::test]
async fn both_eras_are_served_by_any_replica_under_any_name() {
    let (server, tenant) = start().await;
    let replica = server.replica().await;
    let hello = json!({"protocolVersion": OLD, "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
    let greeted = Reply::of(message(&tenant.user, "/mcp/t", OLD, "initialize", hello)).await;
    assert_eq!(greeted.header("mcp-session-id"), None);
    assert_eq!(greeted.ok()["result"]["protocolVersion"], OLD);

    for revision in [OLD, STATELESS] {
        let send = async |method, params| {
            let request = message(
                &tenant.user.at(&replica),
                "/mcp/t",
                revision,
                method,
                params,
            );
            Reply::of(request.header("host", "assistant.example"))
                .await
                .json
        };
        let tools = send("tools/list", json!({})).await["result"]["tools"].take();
        let names: Vec<_> = tools
            .as_array()
            .unwrap()
            .iter()
            .map(|tool| &tool["name"])
            .collect();
        assert_eq!(names, ["maths.double", "sign", "ask"]);
        assert_eq!(
            tools[0]["inputSchema"],
            json!({"type": "object", "required": ["n"], "properties": {"n": {"type": "number"}}})
        );
        assert_eq!(
            [&tools[0], &tools[1]].map(|tool| tool["annotations"]["readOnlyHint"].clone()),
            [true, false]
        );
        let doubled = send(
            "tools/call",
            json!({"name": "maths.double", "arguments": {"n": 21}}),
        )
        .await;
        assert_eq!(doubled["result"]["content"][0]["text"], "That makes 42.");
        assert_eq!(
            send("tools/call", json!({"name": "hidden"})).await["error"]["code"],
            -32602
        );
    }
}

#[tokio::test]
async fn only_admins_see_the_result_behind_a_template() {
    let (_server, tenant) = start().await;
    for (caller, result) in [(&tenant.admin, json!(42)), (&tenant.user, json!(null))] {
        let listed = Reply::of(message(caller, "/mcp/t", OLD, "tools/list", json!({})))
            .await
            .ok();
        assert_eq!(
            listed["result"]["tools"][0]["outputSchema"].is_null(),
            result.is_null()
        );
        assert_eq!(
            call(caller, "/mcp/t", "maths.double", json!({"n": 21})).await["structuredContent"]["result"],
            result
        );
        let asked = call(caller, "/mcp/t", "ask", json!({"text": "double 21"})).await;
        assert_has(
            &asked["structuredContent"],
            json!({"decision": "MATCH", "llm_calls": 0, "result": result}),
        );
    }
}

#[tokio::test]
async fn a_named_write_runs_at_once_for_the_credentials_user() {
    let (_server, tenant) = start().await;
    let ada = tenant.user.end_user("ada").await;
    assert_eq!(
        call(&ada, "/mcp/t", "sign", json!({"user": "bob"})).await["content"][0]["text"],
        "Signed by ada."
    );
    assert_eq!(
        call(&tenant.user, "/mcp/t?user=bob", "sign", json!({})).await["content"][0]["text"],
        "Signed by bob."
    );
    for (name, arguments) in [
        ("sign", json!({})),
        ("maths.double", json!({"n": "two"})),
        ("ask", json!({"text": "sign it", "user": "bob"})),
    ] {
        assert_eq!(
            call(&tenant.user, "/mcp/t", name, arguments).await["isError"],
            true
        );
    }

    let say = async |text| {
        call(
            &ada,
            "/mcp/t",
            "ask",
            json!({"text": text, "conversation": "c"}),
        )
        .await["structuredContent"]
            .take()
    };
    assert_eq!(say("sign it").await["status"], "needs_confirmation");
    assert_eq!(say("yes").await["answer"], "Signed by ada.");
}

#[tokio::test]
async fn route_hands_a_no_match_back_and_spends_no_model() {
    let ((_server, tenant), model) = (start().await, ScriptedModel::start());
    tenant
        .admin
        .put("/v1/providers/default", model.provider())
        .await
        .ok();
    for (path, route) in [("/mcp/t", true), ("/mcp/t?route=true", false)] {
        let result = call(
            &tenant.user,
            path,
            "ask",
            json!({"text": "tell me a story", "route": route}),
        )
        .await;
        assert_has(
            &result["structuredContent"],
            json!({"decision": "NO_MATCH", "candidates": ["maths.double", "sign"], "llm_calls": 0}),
        );
        assert!(
            result["content"][0]["text"]
                .as_str()
                .unwrap()
                .contains("NO_MATCH")
        );
    }
    assert!(model.take_seen().is_empty());
}

#[tokio::test]
async fn strangers_other_tenants_and_other_sites_are_refused() {
    let (server, tenant) = start().await;
    let list = |caller| message(caller, "/mcp/t", OLD, "tools/list", json!({}));
    let (stranger, other) = (server.anonymous(), server.tenant().await.admin);
    Reply::of(list(&stranger)).await.error(401);
    Reply::of(list(&other)).await.error(404);
    Reply::of(
        list(&tenant.user)
            .header("host", "rebound.example")
            .header("origin", "http://rebound.example"),
    )
    .await
    .error(403);
    tenant.user.get("/mcp/t").await.error(405);
    tenant.user.post("/mcp/t", json!({})).await.error(406);
}
