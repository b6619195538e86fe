use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use tokio::net::{TcpListener, UnixStream};

use super::{ask, lend_database, run};
use crate::support::{Client, Server, shop::assert_has};

const TABLES: &str = "
    CREATE TYPE mood AS ENUM ('calm', 'busy');
    CREATE TABLE notes (id serial, owner text, body text UNIQUE, mood mood DEFAULT 'calm');
    INSERT INTO notes (owner, body) VALUES ('ada', 'first'), ('bob', 'second');";

async fn start() -> (Server, Client, String) {
    let server = Server::start().await;
    let tenant = server.tenant().await;
    let url = lend_database(&server, &tenant, "db", TABLES).await;
    (server, tenant.admin, url)
}

fn sql(query: &str) -> Value {
    json!({"kind": "sql", "connection": "db", "query": query})
}

fn with(mut tool: Value, field: &str, value: impl Into<Value>) -> Value {
    tool[field] = value.into();
    tool
}

async fn rows(admin: &Client, query: &str, arguments: Value) -> Value {
    run(admin, sql(query), arguments).await.ok()["result"].take()
}

#[tokio::test]
async fn columns_come_back_as_natural_json() {
    let (_server, admin, _) = start().await;
    let cases = [
        ("true", json!(true)),
        ("NULL::int", json!(null)),
        ("-2::int2", json!(-2)),
        ("9007199254740993", json!(9007199254740993_i64)),
        ("0.1::float4", json!(0.1)),
        ("-10000.50", json!(-10000.5)),
        ("0.00001", json!(0.00001)),
        ("0::numeric", json!(0)),
        ("1e8::numeric", json!(100000000)),
        ("123456789012345678.91", json!("123456789012345678.91")),
        ("'NaN'::numeric", json!(null)),
        ("'é'::char(3)", json!("é")),
        ("'busy'::mood", json!("busy")),
        ("'{\"a\": [1]}'::jsonb", json!({"a": [1]})),
        (
            "'00000000-0000-0000-0000-00000000002a'::uuid",
            json!("00000000-0000-0000-0000-00000000002a"),
        ),
        ("date '2031-03-03'", json!("2031-03-03")),
        ("date 'infinity'", json!("infinity")),
        ("time '18:30'", json!("18:30:00")),
        ("timestamp '2031-03-03 18:30'", json!("2031-03-03T18:30:00")),
        (
            "timestamptz '2031-03-03 18:30'",
            json!("2031-03-03T18:30:00+01:00"),
        ),
        (
            "interval '14 months 65 minutes 1.5 seconds'",
            json!("P1Y2MT1H5M1.5S"),
        ),
        ("ARRAY[[1, NULL], [3, 4]]", json!([[1, null], [3, 4]])),
        ("'{}'::text[]", json!([])),
        ("time '24:00'", json!("24:00:00")),
        ("inet '10.1.2.3/24'", json!("10.1.2.3/24")),
        ("inet '10.1.2.3'", json!("10.1.2.3")),
        ("'ab'::bytea", json!("YWI=")),
    ];
    let columns: Vec<_> = cases
        .iter()
        .map(|(expression, _)| format!("{expression} AS c"))
        .collect();
    let found = rows(&admin, &format!("SELECT {}", columns.join(", ")), json!({})).await;
    let found: Vec<_> = found[0].as_object().unwrap().values().cloned().collect();
    assert_eq!(found, cases.map(|(_, expected)| expected));
    let found = rows(&admin, "SELECT 1 AS id, 2 AS id, 3 AS id_2", json!({})).await;
    assert_eq!(found, json!([{"id": 1, "id_3": 2, "id_2": 3}]));
    let message = run(&admin, sql("SELECT point(1, 2) AS spot"), json!({}))
        .await
        .error(502);
    assert!(
        message.contains("`spot`") && message.contains("::text"),
        "{message}"
    );
}

#[tokio::test]
async fn arguments_are_bound_as_the_query_needs_them() {
    let (_server, admin, _) = start().await;
    let text = "'; drop table notes; -- \"\\";
    let arguments =
        json!({"text": text, "list": [text, "first"], "mood": "calm", "n": 7, "table": {"a": 1}});
    let query = "SELECT :text AS text, concat(:mood::text, '!') AS cast, :n / 2 AS half, :list::text[] AS list, :table::jsonb AS table
                 FROM notes WHERE owner = :user_id AND body = ANY(:list) AND (:absent IS NULL OR id = :absent)";
    let expected = json!([{"text": text, "cast": "calm!", "half": 3.5, "list": [text, "first"], "table": {"a": 1}}]);
    assert_eq!(rows(&admin, query, arguments).await, expected);
    let query = "SELECT concat(:a, :b) AS ab FROM notes WHERE mood = :mood LIMIT 1";
    assert_eq!(
        rows(&admin, query, json!({"a": "1", "b": "2", "mood": "calm"})).await,
        json!([{"ab": "12"}])
    );

    let schema = json!({"properties": {"day": {"type": "string", "format": "date"}, "n": {"type": "integer"}, "user_id": {}}});
    let tool = with(
        sql("SELECT :day + :n AS day, :user_id AS who LIMIT :n"),
        "input_schema",
        schema,
    );
    let reply = run(
        &admin,
        tool,
        json!({"day": "2031-03-03", "n": 2, "user_id": "bob"}),
    )
    .await
    .ok();
    assert_eq!(
        reply["result"],
        json!([{"day": "2031-03-05", "who": "ada"}])
    );
}

#[tokio::test]
async fn only_a_tool_that_says_so_writes() {
    let (_server, admin, _) = start().await;
    for query in [
        "DELETE FROM notes",
        "WITH gone AS (DELETE FROM notes RETURNING 1) SELECT * FROM gone",
        "DROP TABLE notes",
    ] {
        assert!(
            run(&admin, sql(query), json!({}))
                .await
                .error(502)
                .contains("read-only")
        );
    }
    let write = |query| with(sql(query), "effect", "write");
    let add = write("INSERT INTO notes (body) VALUES (:body)");
    assert_eq!(
        run(&admin, add, json!({"body": "private words"}))
            .await
            .ok()["answer"],
        "Done."
    );
    let again = ask(&admin, "go").await;
    assert_eq!(again.header("x-should-retry"), Some("false"));
    let again = again.error(502);
    assert!(
        again.contains("unique") && !again.contains("private words"),
        "{again}"
    );
    assert_eq!(
        run(&admin, write("DELETE FROM notes WHERE false"), json!({}))
            .await
            .ok()["answer"],
        "Nothing was changed."
    );

    let unreadable = write("INSERT INTO notes (id) VALUES (99) RETURNING point(1, 2)");
    run(&admin, unreadable, json!({})).await.error(502);

    let many = write("INSERT INTO notes (id) SELECT generate_series(1, 50) RETURNING id");
    assert_eq!(
        run(&admin, with(many, "max_rows", 1), json!({})).await.ok()["result"],
        json!([{"id": 1}])
    );
    assert_eq!(
        rows(&admin, "SELECT count(*) FROM notes", json!({})).await,
        json!([{"count": 53}])
    );
}

#[tokio::test]
async fn rows_bytes_time_and_connections_are_capped() {
    let (_server, admin, _) = start().await;
    let endless = with(
        sql("SELECT generate_series(1, 10000000000) AS n"),
        "max_rows",
        2,
    );
    let answer = "- n: 1\n- n: 2\n\nOnly the first 2 rows were read: there are more.";
    assert_eq!(run(&admin, endless, json!({})).await.ok()["answer"], answer);
    assert!(
        run(&admin, sql("SELECT repeat('a', 5000000)"), json!({}))
            .await
            .error(502)
            .contains("limit")
    );
    run(
        &admin,
        with(sql("SELECT pg_sleep(600)"), "timeout_seconds", 0.3),
        json!({}),
    )
    .await
    .error(504);

    run(
        &admin,
        sql("SELECT pg_backend_pid() AS pid, pg_sleep(0.02)"),
        json!({}),
    )
    .await
    .ok();
    let replies = futures_util::future::join_all((0..30).map(|_| ask(&admin, "go"))).await;
    let backends: std::collections::HashSet<_> = replies
        .into_iter()
        .map(|reply| reply.ok()["result"][0]["pid"].take())
        .collect();
    assert!(backends.len() <= 8, "{backends:?}");
}

#[tokio::test]
async fn an_empty_result_is_a_sentence_and_a_wrong_column_an_error() {
    let (_server, admin, _) = start().await;
    for reply in [
        json!(null),
        json!("{{ result[0].body }}"),
        json!("{% for row in result %}{{ row.body }}{% endfor %}"),
    ] {
        let tool = with(sql("SELECT body FROM notes WHERE false"), "reply", reply);
        assert_has(
            &run(&admin, tool, json!({})).await.ok(),
            json!({"answer": "Nothing was found.", "result": []}),
        );
    }
    let tool = with(
        sql("SELECT body FROM notes"),
        "reply",
        "{{ result[0].title }}",
    );
    let message = run(&admin, tool, json!({})).await.error(502);
    assert_eq!(
        message,
        "tool `probe`: the template uses `result[0].title`, which is missing"
    );
    assert!(
        run(&admin, sql("SELECT title FROM notes"), json!({}))
            .await
            .error(502)
            .contains("\"title\" does not exist")
    );
}

/// Puts the test's Postgres, which has only a Unix socket, on a loopback port.
async fn over_tcp(url: &str) -> String {
    let url = reqwest::Url::parse(url).unwrap();
    let folder = percent_decode_str(url.host_str().unwrap()).decode_utf8_lossy();
    let socket = format!("{folder}/.s.PGSQL.{}", url.port().unwrap_or(5432));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let mut postgres = UnixStream::connect(&socket).await.unwrap();
            tokio::spawn(
                async move { tokio::io::copy_bidirectional(&mut client, &mut postgres).await },
            );
        }
    });
    format!(
        "postgres://{}:hunter22@{address}{}",
        url.username(),
        url.path()
    )
}

#[tokio::test]
async fn a_tenants_own_connection_passes_the_guard_and_stays_secret() {
    let (server, _, lent) = start().await;
    let (admin, own) = (server.tenant().await.admin, over_tcp(&lent).await);
    let missing = run(&admin, sql("SELECT count(*) FROM notes"), json!({}))
        .await
        .error(502);
    assert!(missing.contains("named `db`"), "{missing}");
    let cases = [
        (json!({"value": lent}), "private"),
        (
            json!({"value": "password=hunter22"}),
            "not a valid Postgres URL",
        ),
        (json!({"value": format!("{own}hunter22")}), "does not exist"),
        (
            json!({"value": own, "host": "service.test"}),
            "another host",
        ),
    ];
    for (secret, expected) in cases {
        admin.put("/v1/secrets/db", secret).await.ok();
        let message = ask(&admin, "go").await.error(502);
        assert!(
            message.contains(expected) && !message.contains("hunter22"),
            "{message}"
        );
    }
    admin
        .put("/v1/secrets/db", json!({"value": own}))
        .await
        .ok();
    assert_eq!(
        ask(&admin, "go").await.ok()["result"],
        json!([{"count": 2}])
    );
}
