//! Themes as their authors write them, through the same way as a publish.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use turnout_embed::{Embedder, Settings};

use crate::*;

static EMBEDDER: LazyLock<Embedder> =
    LazyLock::new(|| Embedder::new(&Settings::default()).unwrap());

const DOUBLER: &str = r#"language = "fr"

[[tools]]
name = "double"
description = "Double un nombre."
complexity = "simple"
kind = "formula"
formula = "n * 2"
input_schema = { type = "object", required = ["n"], properties = { n = { type = "number" } } }

[[rules]]
tool = "double"
patterns = ["le double de {n}"]

[[keywords]]
words = ["moyenne"]
complexity = "tool"
"#;

async fn check(
    embedder: &Embedder,
    text: impl AsRef<[u8]>,
    format: Format,
) -> Result<Report, Report> {
    match Draft::compile(embedder, Source::new(text.as_ref(), format)?).await {
        Ok(mut draft) => draft.test().await,
        Err(ThemeError::Invalid(report)) => Err(report),
        Err(error) => panic!("{error}"),
    }
}

/// Each error as `line:column place: message`.
async fn errors(text: impl AsRef<[u8]>) -> Vec<String> {
    let report = check(&EMBEDDER, text, Format::Toml)
        .await
        .err()
        .unwrap_or_default();
    let show = |finding: &Finding| match finding.position {
        Some(Position { line, column }) => format!("{line}:{column} {}", finding.problem),
        None => finding.problem.to_string(),
    };
    report.errors().map(show).collect()
}

#[track_caller]
fn assert_starts(found: &[String], expected: &[&str]) {
    let agree = found.len() == expected.len()
        && found
            .iter()
            .zip(expected)
            .all(|(found, start)| found.starts_with(start));
    assert!(agree, "expected {expected:#?}, found {found:#?}");
}

fn reply_tool(name: &str, description: &str) -> Value {
    json!({ "name": name, "description": description, "complexity": "simple", "kind": "reply", "reply": "ok" })
}

#[tokio::test]
async fn every_error_is_listed_at_once_with_no_echo() {
    let theme = r#"langage = "fr"
max_steps = "six"
timeout_seconds = 301

[[tools]]
name = "hello"
descripton = "Says hello."
complexity = "easy"
kind = "reply"
reply = "Hello"

[[tools]]
name = "other"
description = "Of no known kind."
complexity = "simple"
kind = "magic"
formula = "1"

[[rules]]
tool = "hello"
patterns = "hello"

[[rules]]
tool = "helo"
patterns = ["hi"]

[[rules]]
tool = "hello"
patterns = ["hi {nobody}"]

[[keywords]]
words = ["price"]
"#;
    let expected = [
        "1:1 langage: unknown field `langage`; did you mean `language`?",
        "2:1 max_steps: found string \"six\", expected a whole number",
        "3:1 timeout_seconds: must be from 1 to 300, not 301",
        "5:1 tools[0].description: `description` is missing",
        "7:1 tools[0].descripton: unknown field `descripton`; did you mean `description`?",
        "8:1 tools[0].complexity: unknown value `easy`",
        "16:1 tools[1].kind: unknown value `magic`",
        "21:1 rules[0].patterns: found string \"hello\", expected a list",
        "24:1 rules[1].tool: ",
        "29:17 rules[2].patterns[0]: ",
        "31:1 keywords[0].complexity: `complexity` is missing",
    ];
    assert_starts(&errors(theme).await, &expected);
    let from_windows = format!("\u{feff}{}", theme.replace('\n', "\r\n"));
    assert_starts(&errors(from_windows).await, &expected);
}

#[tokio::test]
async fn a_fault_in_a_pattern_is_found_through_quotes_and_escapes() {
    let cases = [
        (r#""déjà {x}""#, "13:19"),
        (r#""d\u00e9j\u00e0 {x}""#, "13:29"),
        ("'déjà {x}'", "13:19"),
        ("\"\"\"\ndéjà \\\n    {x}\"\"\"", "15:5"),
    ];
    for (pattern, position) in cases {
        let found = errors(DOUBLER.replace(r#""le double de {n}""#, pattern)).await;
        let start = format!("{position} rules[0].patterns[0]");
        assert!(
            found.iter().any(|error| error.starts_with(&start)),
            "{pattern}: {found:?}"
        );
    }
}

#[tokio::test]
async fn unreadable_themes_name_the_cause() {
    let cases: [(&[u8], &str); 10] = [
        (
            b"language =\xc2\xa0\"fr\"",
            "1:11 not valid TOML: this is a no-break space",
        ),
        (b" \n", "the theme is empty"),
        (b"\nfallback = \"d\xe9sol\xe9\"", "2:14 this is not UTF-8"),
        (b"a = 1\na = 2", "2:1 not valid TOML: duplicate key"),
        (b"precision = nan", "1:13 a number must be finite"),
        (
            b"language = \"French\"",
            "1:1 language: must be a language tag",
        ),
        (b"timezone = \"Paris\"", "1:1 timezone: "),
        (
            b"embedding_model = \"big\"",
            "1:1 embedding_model: the embedding model `big` is not allowed",
        ),
        (b"rules = [1]", "1:10 rules[0]: must be a table"),
        (
            b"[tools]\nname = \"a\"",
            "1:2 tools: found a table, expected a list",
        ),
    ];
    for (text, expected) in cases {
        assert_starts(&errors(text).await, &[expected]);
    }
    assert_starts(
        &errors(vec![b'#'; MAX_THEME_BYTES + 1]).await,
        &["a theme may have 4 MiB"],
    );
    let crowded = format!(
        "[[rules]]\ntool = \"a\"\npatterns = [{}]",
        "\"a\",".repeat(20_001)
    );
    assert_starts(
        &errors(crowded).await,
        &["1:3 rules: a theme may have 20000 patterns"],
    );
}

#[tokio::test]
async fn a_failing_test_says_what_was_expected_and_found() {
    let cases = [
        (
            r#"text = "le double de 4", tool = "double", arguments = { n = 4.0 }"#,
            None,
        ),
        (r#"text = "la moyenne", complexity = "tool""#, None),
        (r#"text = "autre chose", complexity = "none""#, None),
        (
            r#"text = "le double de 4", tool = "double", arguments = { n = 5 }"#,
            Some(
                r#"expected the tool `double` with {"n":5}, found the tool `double` with {"n":4}"#,
            ),
        ),
        (
            r#"text = "le double de 4""#,
            Some("expected NO_MATCH, found the tool `double`"),
        ),
        (
            r#"text = "le triple de 4", tool = "double""#,
            Some("found NO_MATCH with no keyword"),
        ),
        (
            r#"text = "la moyenne", complexity = "none""#,
            Some("found NO_MATCH with complexity `tool`"),
        ),
        (
            r#"text = "a", tool = "duble""#,
            Some("unknown tool `duble`; did you mean `double`?"),
        ),
    ];
    for (test, failure) in cases {
        let found = errors(format!("tests = [{{ {test} }}]\n{DOUBLER}")).await;
        match failure {
            None => assert_starts(&found, &[]),
            Some(words) => assert!(
                found.len() == 1 && found[0].contains(words),
                "{test}: {found:?}"
            ),
        }
    }
}

#[test]
fn both_formats_hold_the_same_document() {
    let toml = Source::new(DOUBLER.as_bytes(), Format::Toml).unwrap();
    let document = toml.read().unwrap().document;
    assert_eq!(toml.clone().into_text(Format::Toml).unwrap(), DOUBLER);
    let json = toml.into_text(Format::Json).unwrap();
    let json = Source::new(json.as_bytes(), Format::Json).unwrap();
    assert_eq!(json.read().unwrap().document, document);
    let back = json.into_text(Format::Toml).unwrap();
    let back = Source::new(back.as_bytes(), Format::Toml).unwrap();
    assert_eq!(back.read().unwrap().document, document);
}

#[tokio::test]
async fn a_missing_model_warns_and_passes_no_test_that_needs_it() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings {
        folder: Some(folder.path().into()),
        ..Settings::default()
    };
    let mut tool = reply_tool("hours", "Gives the opening hours.");
    tool["examples"] = json!(["when are you open", "what time do you close"]);
    let theme = json!({
        "tools": [tool],
        "rules": [{ "tool": "hours", "patterns": ["opening hours"] }],
        "tests": [{ "text": "opening hours", "tool": "hours" }, { "text": "are you open", "tool": "hours" }],
    });
    let report = check(
        &Embedder::new(&settings).unwrap(),
        theme.to_string(),
        Format::Json,
    )
    .await
    .unwrap();
    let warnings: Vec<_> = report.findings().iter().map(Finding::to_string).collect();
    assert_starts(
        &warnings,
        &["the embedding model `", "tests[1]: this test was not run"],
    );
}

#[tokio::test]
async fn tools_are_ranked_by_words_when_few_and_by_meaning_too_when_many() {
    let cases = [
        (3, "refunds for my orders", false),
        (500, "I want my money back", true),
    ];
    for (count, request, needs_model) in cases {
        let embedder = Embedder::new(&Settings::default()).unwrap();
        let mut tools: Vec<_> = (1..count)
            .map(|n| {
                reply_tool(
                    &format!("sensor_{n}"),
                    &format!("Reads temperature sensor {n}."),
                )
            })
            .collect();
        tools.push(reply_tool("refundOrder", "Reimburses a purchase."));
        let source = Source::new(
            json!({ "tools": tools }).to_string().as_bytes(),
            Format::Json,
        )
        .unwrap();
        let snapshot = Draft::compile(&embedder, source).await.unwrap().snapshot;
        let names: Vec<_> = snapshot
            .document
            .tools
            .iter()
            .map(|tool| tool.name.clone())
            .collect();
        assert_eq!(
            snapshot.most_relevant(request, &names, 1).await,
            ["refundOrder"]
        );
        let is_loaded = snapshot.embedding_model().state() != turnout_embed::ModelState::Unused;
        assert_eq!(is_loaded, needs_model);
    }
}

#[tokio::test]
async fn a_candidate_with_no_examples_is_ranked_among_those_that_have_some() {
    let taught = |name, description, examples: [&str; 3]| {
        let mut tool = reply_tool(name, description);
        tool["examples"] = json!(examples);
        tool
    };
    let tools = [
        taught(
            "hours",
            "Gives the opening hours.",
            [
                "when are you open",
                "what time do you close",
                "are you open on Sundays",
            ],
        ),
        taught(
            "delivery",
            "Says how long a delivery takes.",
            [
                "when will my parcel arrive",
                "how fast do you ship",
                "how long is delivery",
            ],
        ),
        reply_tool("jobs", "Lists the positions that we are hiring for."),
        reply_tool("refund", "Reimburses a purchase."),
    ];
    let source = Source::new(
        json!({ "tools": tools }).to_string().as_bytes(),
        Format::Json,
    );
    let snapshot = Draft::compile(&EMBEDDER, source.unwrap())
        .await
        .unwrap()
        .snapshot;
    let options = turnout_router::Options::at(chrono::Utc::now());
    for (request, first) in [
        ("I want my money back", "refund"),
        ("do not ship my parcel", "delivery"),
    ] {
        let decision = json!(snapshot.route(request, &options).await);
        assert_eq!(decision["candidates"][0], first, "{decision}");
        assert_eq!(decision["candidates"].as_array().unwrap().len(), 4);
    }
}

#[tokio::test]
async fn what_only_an_mcp_server_knows_is_said_to_be_unchecked() {
    let theme = r#"
        mcp_servers = [{ name = "crm", url = "https://crm.example/mcp", include = ["open ticket"] }]
        tools = [
            { name = "hello", description = "d", complexity = "simple", kind = "reply", reply = "Hi" },
            { name = "find", description = "d", complexity = "tool", kind = "mcp", server = "crm", reply = "{{ who }}" },
            { name = "both", description = "d", complexity = "tool", kind = "circuit", steps = [
                { name = "a", tool = "find", arguments = { who = "Ada" } }, { name = "b", tool = "open_ticket" }] },
        ]
        rules = [
            { tool = "hello", patterns = ["hello"] },
            { tool = "open_ticket", patterns = ["report {what}"] },
            { tool = "find", patterns = ["find {who}"] },
        ]
        tests = [
            { text = "hello", tool = "hello" },
            { text = "report a leak", tool = "open_ticket" },
            { text = "find Ada", tool = "find" },
            { text = "report nothing" },
        ]"#;
    for theme in [theme, &theme.replace("open ticket", "*")] {
        let report = check(&EMBEDDER, theme, Format::Toml).await.unwrap();
        let places: Vec<_> = report
            .findings()
            .iter()
            .map(|finding| finding.problem.place.to_string())
            .collect();
        let expected = "mcp_servers[0].include tools[2].steps[0].arguments.who tools[2].steps[1].tool \
            rules[1].tool rules[2].patterns[0] tests[1] tests[2] tests[3]";
        assert_eq!(places.join(" "), expected);
    }
    for (sound, faulty, place) in [
        (
            "tool = \"open_ticket\", patterns",
            "tool = \"open_tickets\", patterns",
            "rules[1].tool",
        ),
        ("find {who}", "find ({who}", "rules[2].patterns[0]"),
        ("text = \"hello\"", "text = \"bye\"", "tests[0]"),
    ] {
        let found = errors(theme.replace(sound, faulty)).await;
        assert!(found.len() == 1 && found[0].contains(place), "{found:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_theme_is_read_or_refused_at_a_place_in_its_text(
        at in 0..DOUBLER.len(),
        cut in 0..12_usize,
        put in r#"[\[\]{}"'\\=.,\n é0-9a-z#]{0,6}"#,
    ) {
        let text = format!("{}{put}{}", &DOUBLER[..at], &DOUBLER[(at + cut).min(DOUBLER.len())..]);
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        if let Err(report) = runtime.block_on(check(&EMBEDDER, &text, Format::Toml)) {
            prop_assert!(report.errors().next().is_some());
            for position in report.errors().filter_map(|error| error.position) {
                let line = text.split('\n').nth(position.line - 1).unwrap();
                prop_assert!(position.column <= line.chars().count() + 1);
            }
        }
    }
}
