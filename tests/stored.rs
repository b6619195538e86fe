//! The database and theme file that each release left in `stored/` still open and answer.
//! `benchmarks/save_release.py` writes a release's folder.

use std::{fs, path::Path};

use serde_json::{Value, json};
use turnout_db::testing::{execute, migrated_database};

use crate::support::{Server, eventually, shop::ASK};

#[tokio::test]
async fn every_releases_data_still_opens() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored");
    let releases: Vec<_> = fs::read_dir(stored).unwrap().collect();
    assert!(!releases.is_empty());
    for release in releases {
        opens(&release.unwrap().path()).await;
    }
}

async fn opens(release: &Path) {
    let read = |name| fs::read_to_string(release.join(name)).unwrap();
    let keys: Value = serde_json::from_str(&read("keys.json")).unwrap();
    let database = migrated_database().await;
    execute(
        &database,
        "DROP SCHEMA public CASCADE; CREATE SCHEMA public",
    )
    .await;
    execute(&database, &read("database.sql")).await;
    let setup = Server::setup().env("TURNOUT_DATABASE_URL", database);
    let server = setup
        .env("TURNOUT_SECRET_KEY", keys["secret_key"].as_str().unwrap())
        .start()
        .await;
    let admin = server
        .anonymous()
        .with_key(keys["admin_key"].as_str().unwrap());

    let by_rule = admin
        .post(
            ASK,
            json!({"text": "add vat to 100", "conversation": "first"}),
        )
        .await
        .ok();
    assert_eq!(by_rule["answer"], "That makes 120.");
    let best = eventually("the trained examples", async || {
        let decision = admin
            .post(
                "/v1/themes/shop/route",
                json!({"text": "where should my car go"}),
            )
            .await
            .ok();
        decision.get("best").cloned()
    });
    assert_eq!(best.await["tool"], "parking");
    let found = admin
        .post("/v1/themes/shop/search", json!({"text": "returns"}))
        .await
        .ok();
    assert_eq!(found["results"][0]["document"], "returns");
    assert!(
        admin
            .get("/v1/providers")
            .await
            .text
            .contains("a sealed model name")
    );
    assert_eq!(
        admin.publish("shop", &read("theme.toml")).await["version"],
        2
    );
}
