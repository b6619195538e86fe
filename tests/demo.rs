//! `serve --demo`, as a newcomer meets it.

use std::process::Command;

use chrono::{Days, Utc};
use serde_json::{Value, json};

use crate::support::{
    Client, Server, eventually,
    model::{ScriptedModel, call},
    shop::assert_has,
};

const TOWER: &str = "/v1/themes/tour";
const MANUAL: &str = "/v1/themes/helpdesk/documents";

async fn demo() -> Server {
    // Its own Postgres, as on a fresh machine.
    Server::setup()
        .embedded()
        .env("TURNOUT_ALLOW_HOSTS", "")
        .arg("--demo")
        .start()
        .await
}

fn holder(server: &Server, variable: &str) -> Client {
    let (output, start) = (server.output(), format!("export {variable}="));
    let key = output.lines().find_map(|line| line.strip_prefix(&start));
    server.anonymous().with_key(key.unwrap())
}

async fn ask(tower: &Client, text: &str) -> Value {
    let question = json!({"text": text, "conversation": "test"});
    tower.post(&format!("{TOWER}/ask"), question).await.ok()
}

#[track_caller]
fn assert_says(reply: &Value, words: &str) {
    let answer = reply["answer"]
        .as_str()
        .unwrap_or_default()
        .replace(['\u{a0}', '\u{202f}'], " ");
    assert!(answer.contains(words), "{reply}");
}

/// One server serves all the steps, since each demo embeds its examples and the manual.
#[tokio::test]
async fn the_demo_works_as_printed_and_keeps_its_edits() {
    let mut server = demo().await;
    let tower = holder(&server, "TOUR_KEY");
    let help_desk = holder(&server, "HELPDESK_KEY");
    keep_one_page_of_the_manual(&help_desk).await;
    each_command_is_answered_by_a_rule(&tower).await;
    keywords_pick_a_complexity(&tower).await;
    a_reminder_is_added_once_confirmed(&tower).await;
    the_printed_lines_work(&server).await;

    let mut theme = tower.get(TOWER).await.ok();
    theme["fallback"] = json!("Modifié.");
    tower.put(TOWER, theme).await.ok();
    server.restart().await;

    assert_eq!(holder(&server, "TOUR_KEY").key, tower.key);
    let tenants = server.operator().get("/v1/tenants").await.ok();
    assert_eq!(tenants["tenants"].as_array().unwrap().len(), 2);
    assert_eq!(
        tower.get("/v1/keys").await.ok()["keys"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(tower.get(TOWER).await.ok()["fallback"], "Modifié.");
    assert_says(&ask(&tower, "statut tour").await, "sur 5, 3 rappels");
    help_desk.get(&format!("{MANUAL}/demo.md")).await.error(404);

    a_keyword_costs_one_call(&server, &tower).await;
}

/// Embedding all of it waits for idle time, which a loaded machine may never have.
async fn keep_one_page_of_the_manual(help_desk: &Client) {
    let listed = help_desk.get(MANUAL).await.ok();
    let pages = listed["documents"].as_array().unwrap().iter();
    let pages: Vec<_> = pages.map(|page| page["id"].as_str().unwrap()).collect();
    assert!(pages.contains(&"demo.md"), "{pages:?}");
    for page in pages.into_iter().filter(|page| *page != "themes.md") {
        help_desk.delete(&format!("{MANUAL}/{page}")).await.ok();
    }
}

async fn each_command_is_answered_by_a_rule(tower: &Client) {
    let commands = [
        (
            "statut tour",
            "statut_tour",
            "3 projets en cours sur 5, 2 rappels à venir et 3 actualités",
        ),
        ("la carte", "carte", "\n- les projets"),
        (
            "liste les projets",
            "projets",
            "\n- Belvédère : en cours, 70 %, budget de 48 000,00 €",
        ),
        (
            "projets en pause",
            "projets",
            "Voici les projets :\n- Horloge",
        ),
        (
            "mes rappels",
            "rappels",
            " : valider le devis du Belvédère\n",
        ),
        (
            "les actualités",
            "actualites",
            "\n- La verrière du Belvédère est posée",
        ),
        (
            "circuit du matin",
            "circuit_du_matin",
            "Projets en cours : 3 sur 5.\n- Belvédère",
        ),
        ("prix TTC de 100 euros à 5,5 %", "prix_ttc", "105,50 € TTC"),
        ("prix HT de 120 €", "prix_ht", "100,00 € HT"),
        ("ventes de mars", "ventes_du_mois", "En mars "),
    ];
    for (text, tool, words) in commands {
        let reply = ask(tower, text).await;
        assert_has(
            &reply,
            json!({"stage": "rule", "tool": tool, "status": "answered", "llm_calls": 0}),
        );
        assert_says(&reply, words);
    }
}

async fn keywords_pick_a_complexity(tower: &Client) {
    let columns = [
        ("simple", &["TVA", "prix", "HT", "TTC"][..]),
        ("tool", &["moyenne", "écart", "tendance"]),
        ("react", &["croiser", "relier", "jointure"]),
    ];
    for (complexity, words) in columns {
        for word in words {
            let question = json!({"text": format!("calcule : {word} des ventes")});
            let decision = tower.post(&format!("{TOWER}/route"), question).await.ok();
            assert_has(
                &decision,
                json!({"stage": "keyword", "matched": word, "complexity": complexity}),
            );
        }
    }
}

async fn a_reminder_is_added_once_confirmed(tower: &Client) {
    let day = (Utc::now() + Days::new(10)).date_naive();
    let waiting = ask(
        tower,
        &format!(
            "rappelle-moi de signer le bail le {}",
            day.format("%d/%m/%Y")
        ),
    )
    .await;
    assert_has(
        &waiting,
        json!({"status": "needs_confirmation", "llm_calls": 0, "arguments": {"texte": "signer le bail", "jour": day}}),
    );
    let listed = tower
        .post(&format!("{TOWER}/ask"), json!({"text": "mes rappels"}))
        .await;
    assert!(!listed.text.contains("signer le bail"), "{}", listed.text);
    let confirmed = ask(tower, "oui").await;
    assert_has(&confirmed, json!({"status": "answered", "llm_calls": 0}));
    assert_says(&confirmed, "C'est noté");
    assert_says(&ask(tower, "mes rappels").await, " : signer le bail");
}

async fn the_printed_lines_work(server: &Server) {
    let output = server.output();
    let lines: Vec<_> = output
        .lines()
        .filter(|line| line.starts_with("curl "))
        .collect();
    let [rule, paraphrase, keyword, search] = lines[..] else {
        panic!("{output}");
    };
    let run = |line: &str| -> Value {
        let curl = Command::new("sh")
            .args(["-c", line])
            .env("no_proxy", "127.0.0.1")
            .output();
        serde_json::from_slice(&curl.unwrap().stdout).unwrap()
    };
    assert_has(
        &run(rule),
        json!({"stage": "rule", "tool": "statut_tour", "llm_calls": 0}),
    );
    assert_has(
        &run(keyword),
        json!({"decision": "NO_MATCH", "complexity": "tool"}),
    );
    assert!(paraphrase.contains("où en est la tour en ce moment ?"));
    let learned = eventually("the examples to be learned", async || {
        Some(run(paraphrase)).filter(|reply| reply["best"].is_object())
    });
    assert_has(
        &learned.await,
        json!({"stage": "example", "tool": "statut_tour", "llm_calls": 0}),
    );

    assert_has(
        &ask(&holder(server, "TOUR_KEY"), "les ventes par projet").await,
        json!({"stage": "example", "tool": "ventes_par_projet", "llm_calls": 0}),
    );

    let help_desk = holder(server, "HELPDESK_KEY");
    eventually("the manual to be read", async || {
        (help_desk.get(MANUAL).await.ok()["pending"] == 0).then_some(())
    })
    .await;
    let found = run(search);
    let mut results = found["results"].as_array().unwrap().iter();
    assert!(
        results.any(|passage| passage["source"] == "docs/themes.md"),
        "{found}"
    );
}

/// Also runs the tools that no rule reaches.
async fn a_keyword_costs_one_call(server: &Server, tower: &Client) {
    let model = ScriptedModel::start();
    let tenants = server.operator().get("/v1/tenants").await.ok();
    let tenant = format!(
        "/v1/tenants/{}",
        tenants["tenants"][0]["id"].as_str().unwrap()
    );
    server
        .operator()
        .patch(&tenant, json!({"allowed_hosts": ["127.0.0.1"]}))
        .await
        .ok();
    tower
        .put("/v1/providers/default", model.provider())
        .await
        .ok();
    let cases = [
        (
            "la TVA sur 50 euros",
            "montant_tva",
            json!({"ht": 50}),
            "est de 10,00 €",
        ),
        (
            "la moyenne sur 3 mois",
            "moyenne_ventes",
            json!({"nombre_de_mois": 3}),
            "Sur 3 mois",
        ),
        (
            "l'écart des ventes",
            "ecart_ventes",
            json!({}),
            "L'écart est de ",
        ),
        (
            "la tendance des ventes",
            "tendance_ventes",
            json!({}),
            "en hausse",
        ),
        (
            "l'écart par chantier",
            "ventes_par_projet",
            json!({}),
            "\n- Passerelle : ",
        ),
    ];
    for (text, tool, arguments, words) in cases {
        model.script([call(tool, arguments)]);
        let reply = ask(tower, text).await;
        assert_has(&reply, json!({"stage": "keyword", "llm_calls": 1}));
        assert_says(&reply, words);
    }
}
