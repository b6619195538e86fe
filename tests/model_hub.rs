//! Fetching an embedding model from a hub that fails.

use std::net::TcpListener;

use actix_web::HttpResponse;
use tempfile::TempDir;

use crate::support::{backend::Backend, turnout};

/// What `turnout check` says of a theme with examples.
async fn check(hub: &str, cache: &TempDir, setting: (&str, &str)) -> String {
    let theme = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/files/boutique.toml"
    );
    let mut command = tokio::process::Command::from(turnout());
    command.args(["check", theme]).env("HF_ENDPOINT", hub);
    command
        .env("HF_HUB_CACHE", cache.path())
        .env(setting.0, setting.1);
    let output = command.output().await.unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[tokio::test]
async fn an_error_page_is_not_kept_as_a_models_file_and_offline_asks_nothing() {
    let hub = Backend::start(|request| match request.method.as_str() {
        "HEAD" => HttpResponse::Ok()
            .insert_header(("x-repo-commit", request.target.split('/').nth(4).unwrap()))
            .insert_header(("etag", "\"abc\""))
            .finish(),
        _ => HttpResponse::Forbidden().body("<h1>Forbidden</h1>"),
    });
    let cache = TempDir::new().unwrap();
    for _ in 0..2 {
        let said = check(&hub.url, &cache, ("HF_HUB_OFFLINE", "0")).await;
        assert!(
            said.contains("config.json: the hub sent an error page"),
            "{said}"
        );
        assert!(hub.take().iter().any(|request| request.method == "GET"));
    }

    let said = check(&hub.url, &cache, ("HF_HUB_OFFLINE", "1")).await;
    assert!(said.contains("HF_HUB_OFFLINE is set"), "{said}");
    assert!(hub.take().is_empty());
}

#[tokio::test]
async fn a_download_that_stalls_is_given_up() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let hub = format!("http://{}", silent.local_addr().unwrap());
    let cache = TempDir::new().unwrap();
    let said = check(&hub, &cache, ("HF_HUB_DOWNLOAD_TIMEOUT", "1")).await;
    assert!(said.contains("the hub has stopped sending"), "{said}");
}
