//! A front door with one tool, which has a property of each kind.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use chrono::DateTime;
use serde_json::json;
use turnout_router::{
    Complexity, Decision, Language, Options, Place, Problem, Router, RouterSpec, Rule, Schema,
    ToolEntry,
};

pub const LANGUAGES: [Language; 2] = [Language::French, Language::English];

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let format = |name| json!({ "type": "string", "format": name });
    let properties = json!({
        "number": { "type": "number" },
        "integer": { "type": "integer" },
        "date": format("date"),
        "past": { "type": "string", "format": "date", "past": true },
        "time": format("time"),
        "duration": format("duration"),
        "email": format("email"),
        "enum": { "enum": ["côté", "côte d'azur", 3], "synonyms": { "côté": ["bord"] } },
        "boolean": { "type": "boolean" },
        "code": { "type": "string", "pattern": "^[a-z]+-?[0-9]$" },
        "a": { "type": "string" },
        "b": { "type": "string" },
    });
    Schema::compile(&json!({ "properties": properties }), &Place::default()).expect("it is valid")
});

/// Makes a rule of each pattern. They may name the fragment `<f>`.
pub fn compile(language: Language, fragment: &str, patterns: &[&str]) -> (Router, Vec<Problem>) {
    let rule = |pattern: &&str| Rule {
        tool: "tool".into(),
        patterns: vec![(*pattern).to_owned()],
        ..Rule::default()
    };
    Router::compile(&RouterSpec {
        language,
        timezone: chrono_tz::Europe::Paris,
        tools: &[ToolEntry {
            name: "tool",
            complexity: Complexity::Simple,
            input: &SCHEMA,
            examples: &[],
            internal: false,
            strategy: false,
            writes: false,
        }],
        fragments: &BTreeMap::from([("f".to_owned(), fragment.to_owned())]),
        rules: &patterns.iter().map(rule).collect::<Vec<_>>(),
        keywords: &[],
    })
}

pub fn options() -> Options {
    Options::at(DateTime::from_timestamp_secs(1_926_234_000).expect("it is in 2031"))
}

pub fn decide(router: &Router, text: &str, explain: bool) -> Decision {
    let ruled = router.match_rules(
        text,
        &Options {
            explain,
            ..options()
        },
    );
    ruled.unwrap_or_else(|undecided| undecided.finish(None))
}
