//! Callers of the API, and their replies.

use reqwest::{Method, RequestBuilder, header::HeaderMap, redirect::Policy};
use serde_json::{Value, json};

use super::{PATIENCE, Server};

pub struct Tenant {
    pub id: String,
    pub admin: Client,
    pub user: Client,
}

/// One caller of one server.
#[derive(Clone)]
pub struct Client {
    pub key: Option<String>,
    url: String,
    http: reqwest::Client,
}

impl Client {
    #[expect(clippy::disallowed_methods, reason = "tests call their own server")]
    pub(super) fn new(url: &str) -> Self {
        // Connections are not kept, so that a caller outlives a restart.
        let http = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .redirect(Policy::none())
            .pool_max_idle_per_host(0)
            .timeout(PATIENCE);
        Self {
            key: None,
            url: url.into(),
            http: http.build().unwrap(),
        }
    }

    pub fn with_key(&self, key: &str) -> Self {
        Self {
            key: Some(key.into()),
            ..self.clone()
        }
    }

    /// The same caller, at another replica.
    pub fn at(&self, server: &Server) -> Self {
        Self {
            url: server.url.clone(),
            ..self.clone()
        }
    }

    /// The holder of a key that this admin makes.
    pub async fn new_key(&self, key: Value) -> Self {
        self.with_key(
            self.post("/v1/keys", key).await.ok()["key"]
                .as_str()
                .unwrap(),
        )
    }

    /// An end user, with a token that this key makes.
    pub async fn end_user(&self, user: &str) -> Self {
        let issued = self.post("/v1/tokens", json!({"user": user})).await.ok();
        self.with_key(issued["token"].as_str().unwrap())
    }

    /// For other bodies and headers. [`Reply::of`] sends it.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.url));
        match &self.key {
            Some(key) => request.bearer_auth(key),
            None => request,
        }
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::of(self.request(Method::GET, path)).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        Reply::of(self.request(Method::DELETE, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request(Method::PUT, path).json(&body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request(Method::PATCH, path).json(&body)).await
    }

    pub async fn put_as(&self, path: &str, content_type: &str, body: impl Into<Vec<u8>>) -> Reply {
        let request = self
            .request(Method::PUT, path)
            .header("content-type", content_type);
        Reply::of(request.body(body.into())).await
    }

    /// Publishes a theme written in TOML, which must be accepted.
    pub async fn publish(&self, theme: &str, toml: &str) -> Value {
        self.put_as(&format!("/v1/themes/{theme}"), "application/toml", toml)
            .await
            .ok()
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Reply {
    pub async fn of(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = response.text().await.unwrap();
        let json = serde_json::from_str(&text).unwrap_or_default();
        Self {
            status,
            headers,
            text,
            json,
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    /// The body of a success.
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(
            (200..300).contains(&self.status),
            "{}: {}",
            self.status,
            self.text
        );
        self.json
    }

    /// The message of an error that has this status and the API's shape.
    #[track_caller]
    pub fn error(&self, status: u16) -> String {
        assert_eq!(self.status, status, "{}", self.text);
        let error = &self.json["error"];
        assert!(error["code"].is_string(), "{}", self.text);
        assert_eq!(error["request_id"].as_str(), self.header("x-request-id"));
        error["message"].as_str().unwrap().into()
    }
}
