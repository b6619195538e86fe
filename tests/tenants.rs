//! The operator's routes, and secrets.

use serde_json::json;

use crate::support::Server;

#[tokio::test]
async fn the_operator_grants_hosts_and_connections_then_deletes_the_tenant() {
    let server = Server::start().await;
    let (operator, tenant) = (server.operator(), server.tenant().await);
    let path = format!("/v1/tenants/{}", tenant.id);
    let stock = format!("{path}/connections/stock");

    operator
        .patch(&path, json!({"allowed_hosts": ["CRM.internal:8080"]}))
        .await
        .ok();
    let mistake = json!({"name": "Lost", "allowed_hosts": ["https://crm.internal/"]});
    assert!(
        operator
            .patch(&path, mistake)
            .await
            .error(422)
            .contains("allowed_hosts[0]")
    );
    operator
        .put(&stock, json!({"url": "mysql://db.internal"}))
        .await
        .error(422);
    operator
        .put(
            &stock,
            json!({"url": "postgres://app:hunter2@db.internal/stock"}),
        )
        .await
        .ok();

    let shown = operator.get(&path).await.ok();
    assert_eq!(shown["name"], "Acme");
    assert_eq!(shown["allowed_hosts"], json!(["crm.internal:8080"]));
    assert_eq!(shown["connections"], json!(["stock"]));
    assert!(!shown.to_string().contains("hunter2"));

    operator.delete(&stock).await.ok();
    operator.delete(&stock).await.error(404);
    operator.delete(&path).await.ok();
    tenant.admin.get("/v1/keys").await.error(401);
    operator.patch(&path, json!({})).await.error(404);
    assert_eq!(operator.get("/v1/tenants").await.ok()["tenants"], json!([]));
}

#[tokio::test]
async fn a_secret_is_never_shown_again() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    let stored = admin
        .put(
            "/v1/secrets/CRM",
            json!({"value": "hunter2", "host": "crm.example"}),
        )
        .await
        .ok();
    let listed = admin.get("/v1/secrets").await.ok();

    assert_eq!(listed["secrets"], json!([stored]));
    assert_eq!(stored["host"], "crm.example");
    assert!(!format!("{stored}{}", server.log()).contains("hunter2"));
    admin.get("/v1/secrets/CRM").await.error(405);
    admin
        .put(
            "/v1/secrets/CRM",
            json!({"value": "x", "host": "*.example"}),
        )
        .await
        .error(422);
    admin.delete("/v1/secrets/CRM").await.ok();
    admin.delete("/v1/secrets/CRM").await.error(404);
}
