//! A tenant's own identity provider, and calls from its sites.

use std::sync::{Arc, Mutex};

use actix_web::{App, HttpServer, web};
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp, jwk::Jwk};
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Client, Reply, Server};

const PROVIDER: &str = "/v1/identity-provider";

struct SigningKey {
    id: &'static str,
    key: EncodingKey,
}

impl SigningKey {
    fn new(id: &'static str) -> Self {
        let pair = EcdsaKeyPair::generate(&ECDSA_P256_SHA256_FIXED_SIGNING).unwrap();
        Self {
            id,
            key: EncodingKey::from_ec_der(pair.to_pkcs8v1().unwrap().as_ref()),
        }
    }

    /// A valid token, but for `changes`, where null removes a claim.
    fn token(&self, changes: Value) -> String {
        let mut claims = json!({"iss": "https://id.example", "aud": "shop", "sub": "alice", "exp": get_current_timestamp() + 3600});
        let fields = claims.as_object_mut().unwrap();
        fields.extend(changes.as_object().unwrap().clone());
        fields.retain(|_, value| !value.is_null());
        let mut header = Header::new(Algorithm::ES256);
        header.kid = Some(self.id.into());
        jsonwebtoken::encode(&header, &claims, &self.key).unwrap()
    }
}

/// Publishes a key set, and counts its readers.
struct Issuer {
    settings: Value,
    published: Arc<Mutex<(Value, usize)>>,
}

impl Issuer {
    fn start(key: &SigningKey) -> Self {
        let published = Arc::new(Mutex::new((Value::Null, 0)));
        let data = web::Data::from(published.clone());
        let keys = async |published: web::Data<Mutex<(Value, usize)>>| {
            let (set, reads) = &mut *published.lock().unwrap();
            *reads += 1;
            web::Json(set.clone())
        };
        let server = HttpServer::new(move || {
            App::new()
                .app_data(data.clone())
                .route("/keys", web::get().to(keys))
        });
        let server = server
            .workers(1)
            .disable_signals()
            .bind("127.0.0.1:0")
            .unwrap();
        let url = format!("http://{}/keys", server.addrs()[0]);
        tokio::spawn(server.run());
        let settings = json!({"issuer": "https://id.example", "audience": "shop", "jwks_url": url});
        let issuer = Self {
            settings,
            published,
        };
        issuer.publish(key);
        issuer
    }

    fn publish(&self, key: &SigningKey) {
        let mut jwk = Jwk::from_encoding_key(&key.key, Algorithm::ES256).unwrap();
        jwk.common.key_id = Some(key.id.into());
        self.published.lock().unwrap().0 = json!({"keys": [{"kty": "of a kind to come"}, jwk]});
    }

    fn reads(&self) -> usize {
        self.published.lock().unwrap().1
    }
}

/// An end user is known, and is no admin; a stranger is not known.
async fn is_accepted(server: &Server, token: &str) -> bool {
    let status = server
        .anonymous()
        .with_key(token)
        .get("/v1/keys")
        .await
        .status;
    assert!([401, 403].contains(&status), "{status}");
    status == 403
}

#[tokio::test]
async fn a_providers_tokens_work_as_they_are_and_no_others() {
    let server = Server::start().await;
    let admin = server.tenant().await.admin;
    let key = SigningKey::new("one");
    let issuer = Issuer::start(&key);
    assert!(!is_accepted(&server, &key.token(json!({}))).await);
    admin.put(PROVIDER, issuer.settings.clone()).await.ok();

    assert!(is_accepted(&server, &key.token(json!({}))).await);
    assert!(
        is_accepted(
            &server,
            &key.token(json!({"aud": ["account", "shop"], "role": "admin"}))
        )
        .await
    );
    let now = get_current_timestamp();
    for change in [
        json!({"iss": "https://other.example"}),
        json!({"iss": "\0"}),
        json!({"aud": "other"}),
        json!({"aud": null}),
        json!({"exp": null}),
        json!({"exp": now - 600}),
        json!({"nbf": now + 600}),
        json!({"sub": null}),
        json!({"sub": ""}),
    ] {
        assert!(
            !is_accepted(&server, &key.token(change.clone())).await,
            "{change}"
        );
    }
    assert!(!is_accepted(&server, &SigningKey::new("one").token(json!({}))).await);

    admin.delete(PROVIDER).await.ok();
    assert!(!is_accepted(&server, &key.token(json!({}))).await);
}

#[tokio::test]
async fn keys_rotate_and_known_ones_cost_the_provider_nothing() {
    let server = Server::start().await;
    let (old, new) = (SigningKey::new("old"), SigningKey::new("new"));
    let issuer = Issuer::start(&old);
    server
        .tenant()
        .await
        .admin
        .put(PROVIDER, issuer.settings.clone())
        .await
        .ok();
    assert!(is_accepted(&server, &old.token(json!({}))).await);
    let reads = issuer.reads();
    assert!(is_accepted(&server, &old.token(json!({"sub": "bob"}))).await);
    assert_eq!(issuer.reads(), reads);

    issuer.publish(&new);
    assert!(is_accepted(&server, &new.token(json!({}))).await);
    assert!(!is_accepted(&server, &old.token(json!({}))).await);
}

#[tokio::test]
async fn keys_with_no_id_are_each_tried() {
    let server = Server::start().await;
    let (first, second) = (SigningKey::new("first"), SigningKey::new("second"));
    let issuer = Issuer::start(&first);
    let keys = [&first, &second].map(|key| {
        issuer.publish(key);
        let mut jwk = issuer.published.lock().unwrap().0["keys"][1].take();
        jwk.as_object_mut().unwrap().remove("kid");
        jwk
    });
    issuer.published.lock().unwrap().0 = json!({"keys": keys});
    let admin = server.tenant().await.admin;
    admin.put(PROVIDER, issuer.settings.clone()).await.ok();
    assert!(is_accepted(&server, &second.token(json!({}))).await);
    assert!(!is_accepted(&server, &SigningKey::new("third").token(json!({}))).await);
}

#[tokio::test]
async fn an_audience_belongs_to_one_tenant() {
    let server = Server::start().await;
    let (first, second) = (server.tenant().await.admin, server.tenant().await.admin);
    let key = SigningKey::new("one");
    let mut settings = Issuer::start(&key).settings;
    first.put(PROVIDER, settings.clone()).await.ok();
    second.put(PROVIDER, settings.clone()).await.error(409);
    second.get(PROVIDER).await.error(404);

    settings["audience"] = json!("account");
    second.put(PROVIDER, settings.clone()).await.error(409);

    settings["audience"] = json!("bank");
    second.put(PROVIDER, settings).await.ok();
    assert!(is_accepted(&server, &key.token(json!({"aud": "bank"}))).await);
    assert!(!is_accepted(&server, &key.token(json!({"aud": ["bank", "shop"]}))).await);
}

#[tokio::test]
async fn a_private_key_set_is_reached_only_by_the_tenant_that_is_allowed_it() {
    let server = Server::setup().env("TURNOUT_ALLOW_HOSTS", "").start().await;
    let (allowed, other) = (server.tenant().await, server.tenant().await);
    let issuer = Issuer::start(&SigningKey::new("one"));
    let grant = json!({"allowed_hosts": ["127.0.0.1"]});
    server
        .operator()
        .patch(&format!("/v1/tenants/{}", allowed.id), grant)
        .await
        .ok();

    let refusal = other
        .admin
        .put(PROVIDER, issuer.settings.clone())
        .await
        .error(422);
    assert!(refusal.contains("private address"), "{refusal}");
    assert_eq!(issuer.reads(), 0);
    allowed
        .admin
        .put(PROVIDER, issuer.settings.clone())
        .await
        .ok();
}

async fn from_site(caller: &Client, method: Method, origin: &str) -> Reply {
    let request = caller
        .request(method, "/v1/tokens")
        .header("origin", origin);
    let request = request.header("access-control-request-method", "POST");
    Reply::of(
        request
            .header("access-control-request-headers", "authorization")
            .json(&json!({"user": "alice"})),
    )
    .await
}

#[tokio::test]
async fn pages_call_from_the_sites_that_their_tenant_lists() {
    const ALLOWED: &str = "access-control-allow-origin";
    const SITE: &str = "https://app.example";
    let server = Server::start().await;
    let (nobody, tenant, other) = (
        server.anonymous(),
        server.tenant().await,
        server.tenant().await,
    );
    tenant
        .admin
        .put("/v1/origins", json!({"origins": ["*"]}))
        .await
        .error(422);
    tenant
        .admin
        .put("/v1/origins", json!({"origins": ["https://App.example/"]}))
        .await
        .ok();

    let preflight = from_site(&nobody, Method::OPTIONS, SITE).await;
    assert_eq!(
        (preflight.status, preflight.header(ALLOWED)),
        (204, Some(SITE))
    );
    assert_eq!(
        preflight.header("access-control-allow-headers"),
        Some("authorization")
    );
    for (caller, method, origin, status, allowed) in [
        (&tenant.user, Method::POST, SITE, 201, Some(SITE)),
        (
            &nobody.with_key("expired"),
            Method::POST,
            SITE,
            401,
            Some(SITE),
        ),
        (&other.user, Method::POST, SITE, 403, None),
        (
            &tenant.user,
            Method::POST,
            "https://else.example",
            403,
            None,
        ),
        (&nobody, Method::OPTIONS, "https://else.example", 403, None),
        (&other.user, Method::POST, &server.url, 201, None),
    ] {
        let reply = from_site(caller, method, origin).await;
        assert_eq!(
            (reply.status, reply.header(ALLOWED)),
            (status, allowed),
            "{origin}"
        );
    }
}
