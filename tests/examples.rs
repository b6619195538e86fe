//! The example stage with the real embedding models, and `turnout eval`.

use std::fs;

use serde_json::{Value, json};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;
use turnout_embed::{Embedder, Settings};

use crate::support::{Client, Server, turnout};

const MANUAL: &str = include_str!("../docs/examples.md");
const BOUTIQUE: &str = include_str!("files/boutique.toml");
const PARAPHRASE: &str = "j'aimerais annuler ma commande";

/// The manual's first block that opens so.
fn block(opening: &str) -> &'static str {
    let (_, rest) = MANUAL.split_once(opening).unwrap();
    rest.split_once("```").unwrap().0
}

/// A server whose first publish does not find the model still downloading.
async fn server_with_model() -> Server {
    let embedder = Embedder::new(&Settings::default()).unwrap();
    embedder.default_for("fr").ready().await.unwrap();
    Server::start().await
}

async fn route(client: &Client, text: &str) -> Value {
    client
        .post("/v1/themes/boutique/route", json!({ "text": text }))
        .await
        .ok()
}

/// The rows of a table, and the last transaction that wrote one.
async fn writes(server: &Server, table: &str) -> (i64, i64) {
    let mut db = PgConnection::connect(server.database_url()).await.unwrap();
    let query = format!("SELECT count(*), max(xmin::text::bigint) FROM {table}");
    sqlx::query_as(sqlx::AssertSqlSafe(query))
        .fetch_one(&mut db)
        .await
        .unwrap()
}

/// Whether it succeeded, and what it printed.
fn eval(cases: &str, options: &[&str]) -> (bool, String) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("shop.toml"), block("```toml\n")).unwrap();
    fs::write(folder.path().join("cases.csv"), cases).unwrap();
    let mut command = turnout();
    command
        .current_dir(&folder)
        .args(["eval", "--theme", "shop.toml", "cases.csv"]);
    let output = command.args(options).output().unwrap();
    let printed = [output.stdout, output.stderr].concat();
    (output.status.success(), String::from_utf8(printed).unwrap())
}

#[tokio::test]
async fn paraphrases_match_with_their_arguments_and_doubts_abstain() {
    let server = server_with_model().await;
    let tenant = server.tenant().await;
    tenant.admin.publish("boutique", BOUTIQUE).await;
    let matches = [
        (PARAPHRASE, "annuler_commande", json!({})),
        (
            "combien font 99 euros hors taxes avec la TVA ?",
            "prix_ttc",
            json!({"ht": 99, "taux": 20}),
        ),
        (
            "80 euros hors taxes à 5,5 %, ça fait combien",
            "prix_ttc",
            json!({"ht": 80, "taux": 5.5}),
        ),
    ];
    for (text, tool, arguments) in matches {
        let decision = route(&tenant.user, text).await;
        let found = ["stage", "tool", "arguments"].map(|field| &decision[field]);
        assert_eq!(
            json!(found),
            json!(["example", tool, arguments]),
            "{decision}"
        );
        assert_eq!(decision["best"]["tool"], tool);
    }
    let long = format!("{PARAPHRASE} ").repeat(40);
    let doubts = [
        "n'annule pas ma commande",
        "annule ma commande et aussi mon abonnement",
        "annule ma commande 4512",
        "combien ça fait hors taxes avec la TVA",
        "où en est ma commande",
        "quel temps fait-il",
        "raconte-moi une blague",
        "I want to cancel my order",
        "ich möchte meine Bestellung stornieren",
        "quiero anular mi pedido",
        "🛒❌",
        &long,
    ];
    for text in doubts {
        let decision = route(&tenant.user, text).await;
        assert_eq!(decision["decision"], "NO_MATCH", "{text}: {decision}");
    }
}

#[tokio::test]
async fn an_edit_embeds_only_what_is_new_and_a_replica_or_rollback_trains_nothing() {
    let server = server_with_model().await;
    let tenant = server.tenant().await;
    tenant.admin.publish("boutique", BOUTIQUE).await;
    let first = route(&tenant.user, PARAPHRASE).await;
    let (vectors, _) = writes(&server, "theme_vectors").await;

    let edited = BOUTIQUE.replace("une blague\"", &format!("une blague\", \"{PARAPHRASE}\""));
    tenant.admin.publish("boutique", &edited).await;
    assert_eq!(
        route(&tenant.user, PARAPHRASE).await["decision"],
        "NO_MATCH"
    );
    assert_eq!(writes(&server, "theme_vectors").await.0, vectors + 1);
    let trainings = writes(&server, "theme_trainings").await;

    let rollback = tenant
        .admin
        .post("/v1/themes/boutique/rollback", json!({"version": 1}));
    rollback.await.ok();
    let replica = server.replica().await;
    let again = route(&tenant.user.at(&replica), PARAPHRASE).await;
    assert_eq!(
        (&again["stage"], &again["best"]),
        (&json!("example"), &first["best"])
    );
    assert_eq!(writes(&server, "theme_trainings").await, trainings);
}

#[tokio::test]
async fn with_no_model_rules_work_and_the_publish_says_so() {
    let empty = TempDir::new().unwrap();
    let setup = Server::setup().env("TURNOUT_EMBEDDING_DIR", empty.path().display());
    let server = setup.start().await;
    let tenant = server.tenant().await;
    let published = tenant.admin.publish("boutique", BOUTIQUE).await;
    let warning = published["warnings"][0]["message"].as_str().unwrap();
    assert!(warning.contains("is missing"), "{warning}");
    assert_eq!(route(&tenant.user, "ttc 10").await["stage"], "rule");
    let decision = route(&tenant.user, PARAPHRASE).await;
    assert_eq!(
        (&decision["decision"], &decision["best"]),
        (&json!("NO_MATCH"), &Value::Null)
    );
}

#[test]
fn eval_scores_the_manuals_cases() {
    let (succeeded, printed) = eval(block("```csv\n"), &[]);
    assert!(succeeded, "{printed}");
    // Confidences vary a little with the processor, and the curve shows them.
    let shown = block("$ turnout eval --theme shop.toml cases.csv\n");
    assert_eq!(printed.split("\n\n").next(), shown.split("\n\n").next());
}

#[test]
fn eval_counts_confusions_and_names_a_bad_row() {
    let cases = "\u{feff}Support cases;\r\n\r\nQuestion;Tool\r\nwhen are you open;opening_hours\r\n;\r\n\
                 how fast do you ship;opening_hours\r\nwhat time do you close;\r\nsing a song;\r\n";
    let (_, printed) = eval(cases, &["--json"]);
    let result: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(
        (&result["coverage"], &result["precision"]),
        (&json!(0.5), &json!(1.0 / 3.0))
    );
    assert_eq!(
        result["confusions"],
        json!([
            {"label": null, "tool": "opening_hours", "count": 1, "line": 7, "text": "what time do you close"},
            {"label": "opening_hours", "tool": "delivery_time", "count": 1, "line": 6, "text": "how fast do you ship"},
        ])
    );
    let (succeeded, printed) = eval(&format!("{cases}hello;opening_hour"), &[]);
    assert!(!succeeded);
    assert!(
        printed.contains("cases.csv: line 9: the theme has no tool"),
        "{printed}"
    );
}
