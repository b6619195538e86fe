//! Settings, the embedded database, backups and the secret key.

use std::{fs, path::Path};

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Server, turnout};

/// What a command that must fail says.
fn refusal(arguments: &[&str], variables: &[(&str, &str)]) -> String {
    let mut command = turnout();
    command
        .env("TURNOUT_LISTEN", "127.0.0.1:0")
        .envs(variables.iter().copied());
    let output = command.args(arguments).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[tokio::test]
async fn a_flag_wins_over_a_variable_and_a_variable_over_the_file() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("turnout.toml");
    fs::write(
        &file,
        "operator_token = 'the token in the file'\nallow_hosts = ['a', 'b']\nmax_requests = 9",
    )
    .unwrap();
    let from_file = Server::setup()
        .arg("--config")
        .arg(text(&file))
        .env("TURNOUT_OPERATOR_TOKEN", "");
    let from_variable = from_file
        .clone()
        .env("TURNOUT_OPERATOR_TOKEN", "the token in the variable");
    let from_flag = from_variable
        .clone()
        .arg("--operator-token=the token in the flag");

    for (setup, source) in [
        (from_file, "file"),
        (from_variable, "variable"),
        (from_flag, "flag"),
    ] {
        let server = setup.start().await;
        server
            .anonymous()
            .with_key(&format!("the token in the {source}"))
            .get("/v1/tenants")
            .await
            .ok();
    }
}

#[test]
fn a_wrong_setting_stops_the_start_and_is_named() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("turnout.toml");
    for (content, fault) in [
        ("lisen = '127.0.0.1:0'", "`lisen` is not a setting"),
        ("max_requests = 'many'", "--max-requests"),
        ("allow_hosts = ['https://crm/']", "is not a host"),
        ("\nsecret_key = hunter2", "line 2"),
        (
            "database_url = 'postgres://127.0.0.1/none'",
            "set TURNOUT_SECRET_KEY",
        ),
    ] {
        fs::write(&file, content).unwrap();
        let said = refusal(&["serve", "--config", text(&file)], &[]);
        assert!(said.contains(fault) && !said.contains("hunter2"), "{said}");
    }
}

#[test]
fn the_example_file_shows_every_setting() {
    let example = include_str!("../config/turnout.toml");
    let help =
        String::from_utf8(turnout().args(["serve", "--help"]).output().unwrap().stdout).unwrap();
    let names: Vec<_> = help
        .split("[env: TURNOUT_")
        .skip(1)
        .map(|rest| rest.split(['=', ']']).next().unwrap().to_lowercase())
        .collect();
    assert!(names.contains(&"listen".into()));
    for name in names.iter().filter(|name| *name != "config") {
        assert!(example.contains(&format!("# {name} = ")), "{name}");
    }
}

#[tokio::test]
async fn the_embedded_database_outlives_a_kill_and_restores_from_a_backup() {
    let folder = TempDir::new().unwrap();
    let [data, backup, restored] =
        ["data", "backup", "restored"].map(|name| folder.path().join(name));
    let on = |data: &Path| {
        Server::setup()
            .embedded()
            .env("TURNOUT_DATA_DIR", text(data))
    };
    let mut server = on(&data).start().await;
    let admin = server.tenant().await.admin;
    let token = admin.end_user("alice").await;
    admin
        .put("/v1/secrets/A", json!({"value": "hunter2"}))
        .await
        .ok();
    let secrets = admin.get("/v1/secrets").await.ok();

    server.restart().await;
    assert_eq!(admin.get("/v1/secrets").await.ok(), secrets);
    assert!(refusal(&["serve", "--data-dir", text(&data)], &[]).contains("another Turnout server"));

    let restore = ["restore", text(&backup), "--data-dir", text(&restored)];
    for arguments in [
        ["backup", text(&backup), "--data-dir", text(&data)],
        restore,
    ] {
        let output = turnout().args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert!(refusal(&restore, &[]).contains("already holds a database"));
    assert!(server.stop().await.success());

    let mut copy = on(&restored).start().await;
    assert_eq!(admin.at(&copy).get("/v1/secrets").await.ok(), secrets);
    token.at(&copy).get("/v1/secrets").await.error(403);
    assert!(copy.stop().await.success());

    // A changed key takes the generated one's place, so that a later backup holds the right one.
    let (key_file, new_key) = (restored.join("secret-key"), "n".repeat(32));
    let changing = on(&restored)
        .env(
            "TURNOUT_PREVIOUS_SECRET_KEY",
            fs::read_to_string(&key_file).unwrap(),
        )
        .env("TURNOUT_SECRET_KEY", &new_key);
    assert!(changing.start().await.stop().await.success());
    assert_eq!(fs::read_to_string(&key_file).unwrap(), new_key);
}

#[tokio::test]
async fn the_secret_key_changes_only_when_the_previous_one_is_given() {
    const OLD: &str = "the first secret key, of good length";
    const NEW: &str = "the second secret key, of good length";
    let old = Server::setup().env("TURNOUT_SECRET_KEY", OLD).start().await;
    let admin = old.tenant().await.admin;
    let token = admin.end_user("alice").await;
    let database = ("TURNOUT_DATABASE_URL", old.database_url());
    let is_refused =
        |key| refusal(&["serve"], &[database, ("TURNOUT_SECRET_KEY", key)]).contains("not the one");
    assert!(is_refused(NEW));

    let setup = Server::setup()
        .env(database.0, database.1)
        .env("TURNOUT_SECRET_KEY", NEW);
    drop(
        setup
            .clone()
            .env("TURNOUT_PREVIOUS_SECRET_KEY", OLD)
            .start()
            .await,
    );

    assert!(is_refused(OLD));
    let new = setup.start().await;
    admin.at(&new).get("/v1/keys").await.ok();
    token.at(&new).get("/v1/keys").await.error(401);
}
