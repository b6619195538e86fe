//! Tools that call other systems, and MCP in both directions.

mod http;
mod manual;
mod mcp_client;
mod mcp_server;
mod sql;

use serde_json::{Map, Value, json};

use crate::support::{Client, Reply, Server, Tenant};

/// Publishes a theme whose one tool a rule calls with these arguments, then asks for it as `ada`.
/// Unless the tool has a schema, it takes any values, and one more property: `absent`.
async fn run(admin: &Client, fields: Value, arguments: Value) -> Reply {
    let names = arguments.as_object().unwrap().keys().map(String::as_str);
    let properties: Map<_, _> = names
        .chain(["absent"])
        .map(|name| (name.into(), json!({})))
        .collect();
    let mut tool = json!({"name": "probe", "description": "A tool.", "complexity": "tool", "confirm": false,
                          "timeout_seconds": 60, "input_schema": {"type": "object", "properties": properties}});
    tool.as_object_mut()
        .unwrap()
        .extend(fields.as_object().unwrap().clone());
    let rule = json!({"tool": "probe", "patterns": ["go"], "arguments": arguments});
    admin
        .put(
            "/v1/themes/t",
            json!({"timezone": "Europe/Paris", "tools": [tool], "rules": [rule]}),
        )
        .await
        .ok();
    ask(admin, "go").await
}

async fn ask(caller: &Client, text: &str) -> Reply {
    caller
        .post("/v1/themes/t/ask", json!({"text": text, "user": "ada"}))
        .await
}

/// A new database, lent to the tenant under that name. Gives its URL.
async fn lend_database(server: &Server, tenant: &Tenant, name: &str, statements: &str) -> String {
    let url = turnout_db::testing::migrated_database().await;
    turnout_db::testing::execute(&url, statements).await;
    // The parameters are sqlx's own.
    let url = url.split('?').next().unwrap().to_owned();
    let path = format!("/v1/tenants/{}/connections/{name}", tenant.id);
    server.operator().put(&path, json!({"url": url})).await.ok();
    url
}
