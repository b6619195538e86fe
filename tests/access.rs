//! Every route of the OpenAPI document, against callers who must not get through. A new route is
//! for admins unless it is listed here.

use reqwest::Method;
use serde_json::json;

use crate::support::{Client, Reply, Server};

const PUBLIC: &[&str] = &["/healthz", "/readyz", "/openapi.json"];
const FOR_USERS: &[&str] = &[
    "/mcp/{theme}",
    "/v1/chat/completions",
    "/v1/embeddings",
    "/v1/models",
    "/v1/models/{theme}",
    "/v1/requests/{id}/confirm",
    "/v1/requests/{id}/feedback",
    "/v1/themes/{theme}/ask",
    "/v1/themes/{theme}/profile",
    "/v1/themes/{theme}/route",
    "/v1/themes/{theme}/search",
    "/v1/tokens",
];

pub struct Route {
    pub method: Method,
    pub path: String,
}

impl Route {
    pub async fn all(server: &Server) -> Vec<Self> {
        let document = server.anonymous().get("/openapi.json").await.ok();
        let mut routes = Vec::new();
        for (path, methods) in document["paths"].as_object().unwrap() {
            routes.extend(methods.as_object().unwrap().keys().map(|method| Self {
                method: method.to_uppercase().parse().unwrap(),
                path: path.clone(),
            }));
        }
        assert!(routes.len() > PUBLIC.len());
        routes
    }

    pub fn is_public(&self) -> bool {
        PUBLIC.contains(&self.path.as_str())
    }

    pub fn is_for_operator(&self) -> bool {
        self.path.starts_with("/v1/tenants")
            || ["/metrics", "/v1/usage/tenants"].contains(&self.path.as_str())
    }

    /// The path, with a value for each of its parameters.
    pub fn filled<'a>(&self, value: impl Fn(&str) -> &'a str) -> String {
        let parts = self
            .path
            .split('/')
            .map(|part| match part.strip_prefix('{') {
                Some(name) => value(name.trim_end_matches('}')),
                None => part,
            });
        parts.collect::<Vec<_>>().join("/")
    }

    /// The path's values and the body are wrong too: the refusal must come first.
    async fn refuses(&self, caller: &Client, status: u16) {
        let request = caller.request(self.method.clone(), &self.filled(|_| "other"));
        let reply = Reply::of(request.json(&json!([]))).await;
        assert_eq!(
            reply.status, status,
            "{} {}: {}",
            self.method, self.path, reply.text
        );
        reply.error(status);
    }
}

#[tokio::test]
async fn only_the_public_routes_answer_strangers() {
    let server = Server::start().await;
    let nobody = server.anonymous();
    for route in Route::all(&server).await {
        if route.is_public() {
            nobody.get(&route.path).await.ok();
            continue;
        }
        route.refuses(&nobody, 401).await;
        route.refuses(&nobody.with_key("a guess"), 401).await;
        route
            .refuses(&nobody.with_key(&format!("tk_{}", "A".repeat(64))), 401)
            .await;
    }
}

#[tokio::test]
async fn every_route_refuses_the_wrong_role() {
    let server = Server::start().await;
    let tenant = server.tenant().await;
    let token = tenant.admin.end_user("alice").await;
    let limited = json!({"name": "Shop", "role": "admin", "themes": ["shop"]});
    let limited = tenant.admin.new_key(limited).await;
    for route in Route::all(&server)
        .await
        .iter()
        .filter(|route| !route.is_public())
    {
        let other_side = if route.is_for_operator() {
            &tenant.admin
        } else {
            &server.operator()
        };
        route.refuses(other_side, 403).await;
        if !FOR_USERS.contains(&route.path.as_str()) {
            route.refuses(&tenant.user, 403).await;
            route.refuses(&token, 403).await;
        }
        if route.path.contains("{theme}") {
            route.refuses(&limited, 403).await;
        }
    }
}

#[tokio::test]
async fn a_suspended_tenant_gets_through_nowhere_until_it_is_let_back() {
    let server = Server::start().await;
    let (tenant, other) = (server.tenant().await, server.tenant().await);
    let path = format!("/v1/tenants/{}", tenant.id);

    server
        .operator()
        .patch(&path, json!({"suspended": true}))
        .await
        .ok();
    for route in Route::all(&server)
        .await
        .iter()
        .filter(|route| !route.is_public())
    {
        route.refuses(&tenant.admin, 403).await;
    }
    other.admin.get("/v1/keys").await.ok();

    server
        .operator()
        .patch(&path, json!({"suspended": false}))
        .await
        .ok();
    tenant.admin.get("/v1/keys").await.ok();
}

#[tokio::test]
async fn with_no_operator_token_set_none_exists() {
    let server = Server::setup()
        .env("TURNOUT_OPERATOR_TOKEN", "")
        .start()
        .await;
    for caller in [server.operator(), server.anonymous().with_key("")] {
        caller.get("/v1/tenants").await.error(401);
    }
}
