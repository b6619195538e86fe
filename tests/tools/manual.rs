//! Runs the examples of docs/tools.md: its TOML is one theme, and its `> ` lines are requests.

use actix_web::HttpResponse;
use serde_json::json;

use super::{ask, lend_database};
use crate::support::{
    Server,
    backend::Backend,
    eventually,
    model::{ScriptedModel, call, say},
    shop::confirm,
};

const PAGE: &str = include_str!("../../docs/tools.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[tokio::test]
async fn the_manuals_examples_answer_as_printed() {
    let carrier = Backend::start(|request| {
        match (request.target.as_str(), request.header("authorization")) {
            ("/parcels/PX-42", Some("Bearer the key")) => {
                HttpResponse::Ok().json(json!({"city": "Lyon", "due": "2031-03-03"}))
            }
            _ => HttpResponse::NotFound().finish(),
        }
    });
    let (server, model) = (Server::start().await, ScriptedModel::start());
    let tenant = server.tenant().await;
    let admin = &tenant.admin;
    lend_database(&server, &tenant, "shop", &blocks("sql").collect::<String>()).await;
    admin
        .put(
            "/v1/secrets/CARRIER_KEY",
            json!({"value": "the key", "host": "127.0.0.1"}),
        )
        .await
        .ok();
    admin
        .put("/v1/providers/default", model.provider())
        .await
        .ok();
    let theme = blocks("toml")
        .collect::<String>()
        .replace("https://api.carrier.example", &carrier.url);
    assert_eq!(admin.publish("t", &theme).await["warnings"], json!([]));

    let document = "/v1/themes/t/documents/returns";
    admin
        .put(
            document,
            json!({"title": "Returns", "text": "Refunds are made within 14 days."}),
        )
        .await
        .ok();
    eventually("the document", async || {
        (admin.get(document).await.ok()["status"] == "ready").then_some(())
    })
    .await;
    // Only the strategy's example reaches a model.
    model.script([
        call("explain_spending", json!({})),
        call("my_orders", json!({})),
        say("Most of it went on the desk."),
    ]);

    let mut last = json!(null);
    let exchanges: Vec<_> = blocks("text")
        .flat_map(|block| block.split("> ").skip(1))
        .collect();
    assert!(exchanges.len() >= 8);
    for exchange in exchanges {
        let (request, answer) = exchange.split_once('\n').unwrap();
        last = match request {
            "yes" => confirm(&tenant.user, &last).await.ok(),
            _ => ask(&tenant.user, request).await.ok(),
        };
        assert_eq!(
            last["answer"].as_str().unwrap().trim(),
            answer.trim(),
            "{request}"
        );
    }
    let prompt = model.take_seen().pop().unwrap().prompt();
    assert!(
        prompt.contains("largest") && prompt.contains("Desk"),
        "{prompt}"
    );
}
