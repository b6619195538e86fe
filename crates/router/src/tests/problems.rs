use serde_json::json;

use super::{Theme, check};
use crate::{Place, Schema};

fn problems(theme: &Theme) -> Vec<String> {
    theme.compile().1.iter().map(ToString::to_string).collect()
}

#[test]
fn a_bad_pattern_is_reported_at_its_character() {
    let properties = json!({ "city": { "type": "string" }, "tags": { "type": "array" } });
    check(
        r"go (a|b => 3: this `(` is never closed by a `)`
          go [a) => 3: this `[` is never closed by a `]`
          go a] => 4: this `]` closes nothing; write `\]` for the character itself
          go [] => 3: these brackets are empty
          go {} => 3: a name is missing between `{` and `}`
          go {citty} => 3: unknown slot `citty`: `t` has no such property; did you mean `city`?
          go {tags} => 3: the slot `tags` is a list or an object, which cannot be read from a text
          go <there> => 3: unknown fragment `there`
          go \ => 3: nothing follows this `\`",
        |pattern| {
            let (_, problems) = Theme::of("en", pattern, properties.clone()).compile();
            let lines = problems
                .iter()
                .map(|problem| format!("{}: {}", problem.offset.unwrap(), problem.message));
            lines.collect()
        },
    );
}

#[test]
fn a_keyword_that_would_be_ignored_gets_a_warning() {
    check(
        r#"{"requierd": true} => properties.p.requierd: unknown keyword `requierd`, which is ignored; did you mean `required`?
           {"unit": ["kg"]} => properties.p.unit: unknown keyword `unit`, which is ignored; did you mean `units`?
           {"items": {"anyOf": [{"maximun": 3}]}} => properties.p.items.anyOf[0].maximun: unknown keyword `maximun`, which is ignored; did you mean `maximum`?
           {"format": "date", "formatMinimum": "2031-01-01"} => properties.p.formatMinimum: unknown keyword `formatMinimum`, which is ignored
           {"format": "datetime"} => properties.p.format: unknown format `datetime`, which is ignored; did you mean `date-time`?
           {"type": "integer", "format": "int32", "units": ["kg"], "x-order": {"unit": 1}, "$comment": "", "nullable": true} => -
           {"properties": {"unit": {"title": "Unit"}}, "default": {"unit": 1}, "additionalProperties": false} => -"#,
        |property| {
            let property: serde_json::Value = serde_json::from_str(property).unwrap();
            let source = json!({ "properties": { "p": property } });
            match Schema::compile(&source, &Place::default())
                .unwrap()
                .warnings()
            {
                [] => "-".into(),
                [warning] if !warning.is_error() => warning.to_string(),
                others => format!("{others:?}"),
            }
        },
    );
}

#[test]
fn every_fault_is_listed_with_its_place() {
    let theme = Theme::parse(
        r#"tools = { weather = { city = { type = "string", required = true } }, internal = {}, strategy = {} }
        fragments = { a = "x <b>", b = "y <a>" }
        keywords = [{ words = ["a*b", " "], complexity = "tool" }]
        rules = [
          { tool = "wether", patterns = ["sky"] },
          { tool = "weather", patterns = ["rain"] },
          { tool = "weather", patterns = [], arguments = { city = 3 } },
          { tool = "internal", patterns = ["hidden"] },
          { tool = "strategy", patterns = ["plan"] },
        ]"#,
    );
    assert_eq!(
        problems(&theme),
        [
            "fragments.b: a fragment cannot use itself: <a> uses <b> uses <a>",
            "rules[0].tool: unknown tool `wether`; did you mean `weather`?",
            "rules[1].patterns[0]: `weather` requires `city`: add the slot {city}, or a value in the rule's `arguments`",
            "rules[2].patterns: a rule needs at least one pattern",
            "rules[2].arguments.city: city: 3 is not of type \"string\"",
            "rules[3].tool: `internal` is internal, so only a circuit can run it",
            "rules[4].tool: `strategy` is a strategy, which needs an LLM, so no rule can run it",
            "keywords[0].words[0]: a `*` can only close a keyword",
            "keywords[0].words[1]: the keyword is empty",
        ]
    );
}

#[test]
fn only_what_can_never_win_is_called_shadowed() {
    let theme = Theme::parse(
        r#"language = "en"
        tools = { play = { what = { type = "string" } }, radio = {} }
        rules = [
          { tool = "radio", patterns = ["play the news", "Stop"], exact = true },
          { tool = "play", patterns = ["play {what}"] },
          { tool = "radio", patterns = ["play [the] radio", "(play|start) fm", "stop"] },
        ]
        keywords = [
          { words = ["sale", "comp*", "net price"], complexity = "tool" },
          { words = ["sales report", "compare", "price", "sal*"], complexity = "react" },
        ]"#,
    );
    let (_, problems) = theme.compile();
    assert!(
        problems
            .iter()
            .all(|problem| !problem.is_error() && problem.message.contains("shadowed"))
    );
    let places: Vec<_> = problems
        .iter()
        .map(|problem| problem.place.to_string())
        .collect();
    assert_eq!(
        places,
        [
            "rules[2].patterns[0]",
            "keywords[1].words[0]",
            "keywords[1].words[1]"
        ]
    );
}
