use serde_json::{Value, json};
use turnout_router::Language::English;

use super::{compile, sound, taking};
use crate::Effect;

fn http(url: &str) -> Value {
    json!({"kind": "http", "url": url, "input_schema": taking(&["x"])})
}

fn sql(query: &str) -> Value {
    json!({"kind": "sql", "connection": "db", "query": query, "input_schema": taking(&["x"])})
}

fn with(mut tool: Value, field: &str, value: Value) -> Value {
    tool[field] = value;
    tool
}

#[test]
fn each_mistake_has_its_place() {
    let get = || http("https://service.test/");
    let cases = [
        (json!({"kind": "reply"}), "", "needs `reply`"),
        (
            json!({"kind": "reply", "reply": "a", "name": "a b"}),
            ".name",
            "letters",
        ),
        (
            json!({"kind": "reply", "reply": "a", "description": " "}),
            ".description",
            "needed",
        ),
        (
            json!({"kind": "reply", "reply": "a", "url": "a"}),
            ".url",
            "kind `http`",
        ),
        (
            json!({"kind": "reply", "reply": "a", "input_schema": {"type": "string"}}),
            ".input_schema",
            "`object`",
        ),
        (
            json!({"kind": "reply", "reply": "{{ a }}", "input_schema": {"type": "dict"}}),
            ".input_schema.type",
            "JSON Schema",
        ),
        (
            json!({"kind": "strategy", "instructions": "a"}),
            ".complexity",
            "`react`",
        ),
        (json!({"kind": "search", "limit": 0}), ".limit", "from 1"),
        (
            json!({"kind": "mcp", "server": "crm"}),
            ".server",
            "[[mcp_servers]]",
        ),
        (http("service.test/a"), ".url", "http://"),
        (http("https://{{ x }}.service.test/"), ".url", "written out"),
        (http("https://service.test{{ x }}"), ".url", "written out"),
        (http("https://me:pw@service.test/"), ".url", "password"),
        (
            http("https://service.test/{{ secrets.KEY | length }}"),
            ".url",
            "as it is",
        ),
        (
            with(get(), "method", json!("FETCH")),
            ".method",
            "GET, POST",
        ),
        (
            with(get(), "headers", json!({"Host": "a"})),
            ".headers.Host",
            "cannot be set",
        ),
        (
            with(get(), "timeout_seconds", json!(-1)),
            ".timeout_seconds",
            "above 0",
        ),
        (
            with(get(), "error_reply", json!("{{ secrets.KEY }}")),
            ".error_reply",
            "`url` and `headers`",
        ),
        (
            with(
                with(get(), "method", json!("PUT")),
                "body",
                json!({"a": ["{{ secrets.KEY }}"]}),
            ),
            ".body.a[0]",
            "`url` and `headers`",
        ),
        (sql("SELECT :y"), ".query", "`y` is not"),
        (sql("SELECT 1; DELETE FROM a"), ".query", "one statement"),
        (sql("SELECT $1"), ".query", "`:name`"),
        (sql("SELECT '{{ x }}'"), ".query", "`:name`"),
        (sql("SELECT {{ x }}"), ".query", "`:name`"),
        (sql("SELECT 'a"), ".query", "never closed"),
        (
            with(sql("SELECT 1"), "connection", json!("postgres://db")),
            ".connection",
            "name of a secret",
        ),
    ];
    for (tool, place, expected) in cases {
        let (_, problems) = compile(English, std::slice::from_ref(&tool));
        assert_eq!(problems.len(), 1, "{tool}: {problems:?}");
        assert_eq!(problems[0].place.to_string(), format!("tools[0]{place}"));
        assert!(
            problems[0].is_error() && problems[0].message.contains(expected),
            "{problems:?}"
        );
    }
}

#[test]
fn every_mistake_is_listed() {
    let tool = json!({"name": "a.b", "kind": "reply", "reply": "é {{ a }} {{ b }}"});
    let (_, problems) = compile(English, &[tool.clone(), tool]);
    let found: Vec<_> = problems
        .iter()
        .map(|problem| format!("{} {:?}", problem.place, problem.offset))
        .collect();
    let expected = [
        "tools[0].reply Some(5)",
        "tools[0].reply Some(13)",
        "tools[1].name None",
        "tools[1].reply Some(5)",
        "tools[1].reply Some(13)",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_default_that_breaks_its_schema_is_a_warning_and_is_not_applied() {
    let schema = json!({"properties": {"x": {"type": "boolean", "default": "false"}}});
    let (toolbox, problems) = compile(
        English,
        &[json!({"kind": "reply", "reply": "[{{ x }}]", "input_schema": schema})],
    );
    assert!(!problems[0].is_error());
    assert_eq!(
        problems[0].place.to_string(),
        "tools[0].input_schema.properties.x.default"
    );
    assert_eq!(super::run(&toolbox, json!({})).unwrap().result, "[]");
}

#[test]
fn only_writes_wait_by_default() {
    let post = || with(http("https://service.test/"), "method", json!("POST"));
    let cases = [
        (http("https://service.test/"), Effect::Read, false),
        (post(), Effect::Write, true),
        (with(post(), "effect", json!("read")), Effect::Read, false),
        (with(post(), "confirm", json!(false)), Effect::Write, false),
        (sql("DELETE FROM a"), Effect::Read, false),
        (
            with(sql("DELETE FROM a"), "effect", json!("write")),
            Effect::Write,
            true,
        ),
    ];
    for (tool, effect, waits) in cases {
        let toolbox = sound(English, &[tool]);
        assert_eq!(
            (
                toolbox.tools()[0].effect(),
                toolbox.tools()[0].needs_confirmation()
            ),
            (effect, waits)
        );
    }
}

#[test]
fn only_a_colon_outside_quotes_and_casts_makes_a_parameter() {
    let query = r#"SELECT ':a', E'\':b', "c:d", $q$ :e $q$, $$:f$$, 1::int, list[1:g], '{{1,2}}', :x::text /* /* :h */ :i */ ; -- :j"#;
    assert!(!sound(English, &[sql(query)]).tools()[0].uses_user());
    assert!(sound(English, &[sql("SELECT a=:user_id")]).tools()[0].uses_user());
}

proptest::proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn a_query_is_read_or_refused_at_a_place_inside_it(text in super::soup(&["'", "E'", "\\", "\"", "$", "$é$", ":", ":x", ":é", "/*", "*/", "--", "\n", ";", " is null", "{{", "}}"])) {
        let (_, problems) = compile(English, &[sql(&text)]);
        assert!(problems.iter().all(|problem| problem.offset.is_none_or(|offset| offset < text.chars().count())));
    }
}
