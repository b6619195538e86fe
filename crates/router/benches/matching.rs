//! The time to match one request, as the number of patterns grows.
//!
//! Run with `cargo bench -p turnout-router --bench matching`. Each time is the best of many short
//! rounds, taken in turn for every size, so that other work on the machine counts little.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use serde_json::json;
use turnout_router::{
    Complexity, Language, Options, Place, Router, RouterSpec, Rule, Schema, ToolEntry,
};

const SIZES: [usize; 3] = [10, 1_000, 10_000];
const REQUESTS: usize = 1_000;
const ROUNDS: usize = 200;

/// Patterns, each with a request that it takes. `@` and `#` stand for two words that vary, and that
/// each recur in many other patterns.
const SHAPES: [(&str, &str); 5] = [
    (
        "[<donne>] [le|l'] (statut|état) [de la] @ #",
        "Bonjour, donne-moi l'état de la @ # s'il te plaît",
    ),
    (
        "(règle|mets) [le|la] @ [du] # à {nombre} [%]",
        "règle la @ du # à 42,5 %",
    ),
    (
        "réserve @ # [le] {jour} à {heure}",
        "réserve @ # le 3 mars à 18h30",
    ),
    (
        "ajoute {texte} (à|dans) [la] liste @ #",
        "ajoute du café moulu à la liste @ #",
    ),
    (
        "allum(e|er|ez) [les] @[s] (du|de la) #",
        "allume les @ du #",
    ),
];

/// A different made-up word for each number.
fn word(number: usize) -> String {
    const SYLLABLES: [&str; 10] = ["ba", "cho", "di", "fu", "ga", "li", "mo", "pre", "ru", "to"];
    [number / 100, number / 10, number]
        .map(|digit| SYLLABLES[digit % 10])
        .concat()
}

fn filled(template: &str, number: usize) -> String {
    template
        .replace('@', &word(number / 5 % 50))
        .replace('#', &word(100 + number / 250))
}

fn compile(patterns: usize) -> Router {
    let source = json!({ "type": "object", "properties": {
        "nombre": { "type": "number" },
        "jour": { "type": "string", "format": "date" },
        "heure": { "type": "string", "format": "time" },
        "texte": { "type": "string" },
    } });
    let input = Schema::compile(&source, &Place::default()).expect("the schema is valid");
    let rules = (0..patterns).map(|number| Rule {
        tool: "outil".into(),
        patterns: vec![filled(SHAPES[number % SHAPES.len()].0, number)],
        ..Rule::default()
    });
    let (router, problems) = Router::compile(&RouterSpec {
        language: Language::French,
        timezone: chrono_tz::Europe::Paris,
        tools: &[ToolEntry {
            name: "outil",
            complexity: Complexity::Simple,
            input: &input,
            examples: &[],
            internal: false,
            strategy: false,
            writes: false,
        }],
        fragments: &BTreeMap::from([("donne".into(), "(donne moi|quel est|affiche)".into())]),
        rules: &rules.collect::<Vec<_>>(),
        keywords: &[],
    });
    assert!(problems.is_empty(), "{problems:?}");
    router
}

/// Requests spread over all the patterns, with `ending` added to each.
fn requests(patterns: usize, ending: &str) -> Vec<String> {
    let numbers = (0..REQUESTS).map(|request| request * 7_919 % patterns);
    numbers
        .map(|number| filled(SHAPES[number % SHAPES.len()].1, number) + ending)
        .collect()
}

fn round(router: &Router, requests: &[String], matches: bool) -> Duration {
    let options = Options::at(chrono::Utc::now());
    let start = Instant::now();
    for text in requests {
        let decision = router
            .match_rules(text, &options)
            .unwrap_or_else(|undecided| undecided.finish(None));
        assert_eq!(black_box(decision).is_match(), matches, "{text}");
    }
    start.elapsed() / REQUESTS as u32
}

fn main() {
    let mut themes = SIZES.map(|patterns| {
        let start = Instant::now();
        let router = compile(patterns);
        let compiling = start.elapsed();
        // A near miss is the costly kind: the index finds its pattern, which fails at the last word.
        let loads = [(true, ""), (false, " hier")]
            .map(|(matches, ending)| (matches, requests(patterns, ending), Duration::MAX));
        (patterns, router, compiling, loads)
    });
    for _ in 0..ROUNDS {
        for (_, router, _, loads) in &mut themes {
            for (matches, requests, best) in loads {
                *best = round(router, requests, *matches).min(*best);
            }
        }
    }
    println!("| Patterns | Match | Near miss | Compile |\n|---|---|---|---|");
    for (patterns, _, compiling, [(.., hit), (.., miss)]) in themes {
        println!("| {patterns} | {hit:.1?} | {miss:.1?} | {compiling:.0?} |");
    }
}
