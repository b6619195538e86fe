//! Metrics, traces and JSON logs: what they say, and that none holds a user's text.

use serde_json::{Value, json};

use crate::support::{
    Server, eventually,
    model::{ScriptedModel, call, raw},
    shop::ASK,
};

const THEME: &str = r#"
keywords = [{ words = ["double"], complexity = "simple" }]
rules = [{ tool = "double", patterns = ["double {n}"] }]

[[tools]]
name = "double"
description = "Doubles a number."
complexity = "simple"
kind = "formula"
formula = "n * 2"
reply = "{{ result }}"
input_schema = { type = "object", required = ["n"], properties = { n = { type = "number" } } }
"#;
const PRIVATE: &str = "salary";

/// Asks a rule, then the tool agent, whose reply it returns.
async fn two_requests(server: &Server) -> Value {
    let (admin, model) = (server.tenant().await.admin, ScriptedModel::start());
    admin
        .put("/v1/providers/default", model.provider())
        .await
        .ok();
    admin.publish("shop", THEME).await;
    model.script([call("double", json!({"n": 4}))]);
    admin.post(ASK, json!({"text": "double 2"})).await.ok();
    admin
        .post(ASK, json!({"text": format!("double my {PRIVATE}")}))
        .await
        .ok()
}

#[tokio::test]
async fn metrics_count_by_stage_model_and_outcome() {
    let server = Server::start().await;
    two_requests(&server).await;
    server.anonymous().get("/metrics").await.error(401);

    let metrics = server.operator().get("/metrics").await.text;
    for line in [
        r#"turnout_requests_total{interface="ask",outcome="answered",stage="rule"} 1"#,
        r#"turnout_requests_total{interface="ask",outcome="answered",stage="keyword"} 1"#,
        r#"turnout_llm_calls_total{model="scripted",outcome="ok",purpose="tool"} 1"#,
        r#"turnout_llm_tokens_total{model="scripted",type="input"} 100"#,
        r#"turnout_http_responses_total{status="401"} 1"#,
        "turnout_running_requests 0",
    ] {
        assert!(
            metrics.lines().any(|found| found == line),
            "{line} in\n{metrics}"
        );
    }
}

#[tokio::test]
async fn a_request_is_a_trace_of_its_model_and_tool_calls() {
    let collector = ScriptedModel::start();
    collector.script(vec![raw(200, "{}"); 2]);
    let setup = Server::setup().env(
        "TURNOUT_OTLP_ENDPOINT",
        format!("{}/backend", collector.base_url),
    );
    let mut server = setup
        .env("TURNOUT_OTLP_HEADERS", "x-team=navy%20blue")
        .start()
        .await;
    let trace_id = two_requests(&server).await["request_id"]
        .as_str()
        .unwrap()
        .replace('-', "");
    server.stop().await;

    let export = collector.take_seen().pop().unwrap();
    assert_eq!(export.headers.get("x-team").unwrap(), "navy blue");
    assert!(!export.body.to_string().contains(PRIVATE));
    let spans = export.body["resourceSpans"][0]["scopeSpans"][0]["spans"]
        .as_array()
        .unwrap();
    let spans: Vec<_> = spans
        .iter()
        .filter(|span| span["traceId"] == trace_id)
        .collect();
    let names: Vec<_> = spans.iter().map(|span| &span["name"]).collect();
    assert_eq!(
        names,
        ["invoke_agent shop", "chat scripted", "execute_tool double"]
    );
    assert!(
        spans[1..]
            .iter()
            .all(|span| span["parentSpanId"] == spans[0]["spanId"])
    );
    let tokens = json!({"key": "gen_ai.usage.input_tokens", "value": {"intValue": "100"}});
    assert!(spans[1]["attributes"].as_array().unwrap().contains(&tokens));
}

#[tokio::test]
async fn a_json_log_has_one_line_for_a_request() {
    let server = Server::setup()
        .env("TURNOUT_LOG_FORMAT", "json")
        .start()
        .await;
    let reply = two_requests(&server).await;

    let line = eventually("the request's line", async || {
        let log = server.log();
        let whole = log
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'));
        whole
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .find(|line| line["request_id"] == reply["request_id"])
    })
    .await;
    assert_eq!(
        (&line["decision"], &line["llm_calls"]),
        (&json!("NO_MATCH"), &json!(1))
    );
    assert!(!server.log().contains(PRIVATE));
}
