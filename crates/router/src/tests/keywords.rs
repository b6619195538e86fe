use serde_json::json;

use super::{Theme, check, decide};
use crate::Outcome;

#[track_caller]
fn check_hits(theme: &str, table: &str) {
    let router = Theme::parse(theme).router();
    check(table, |text| {
        let decision = decide(&router, text);
        match (decision.outcome, decision.matched) {
            (
                Outcome::NoMatch {
                    complexity: Some(complexity),
                    ..
                },
                Some(words),
            ) => format!("{complexity} {words}"),
            _ => "-".into(),
        }
    });
}

#[test]
fn french_keywords_are_whole_words_in_either_number() {
    check_hits(
        r#"language = "fr"
        keywords = [
          { words = ["écart", "total", "tableau de bord", "ventes", "mois"], complexity = "tool" },
          { words = ["ht", "%"], complexity = "simple" },
          { words = ["compar*", "C++"], complexity = "react" },
          { words = ["CA"], complexity = "tool", exact = true },
        ]"#,
        "les ÉCARTS de janvier => tool ÉCARTS
         l’ecart-type => tool ecart
         tous les totaux => tool totaux
         mes tableaux-de-bord => tool tableaux-de-bord
         une vente => tool vente
         250€HT => simple HT
         250HT => simple HT
         plus 5% => simple %
         compare le total => tool total
         une comparaison => react comparaison
         du c++ moderne => react c++
         le CA de mars => tool CA
         ça va => -
         écarter un yacht => -
         incomparable => -
         le tableau du bord => -
         dis-moi => -
         vitamine C => -",
    );
}

#[test]
fn english_keywords_are_whole_words_in_either_number() {
    check_hits(
        r#"language = "en"
        keywords = [{ words = ["tax", "query", "analysis", "new", "people", "cross ref*"], complexity = "tool" }]"#,
        "my taxes => tool taxes
         slow queries => tool queries
         both analyses => tool analyses
         one person => tool person
         cross-reference them => tool cross-reference
         call a taxi => -
         the syntax => -
         any news => -",
    );
}

#[test]
fn a_keyword_narrows_the_candidates_and_no_hit_leaves_all() {
    let router = Theme::parse(
        r#"tools = { greet = {}, internal = {}, query_sales = {} }
        keywords = [{ words = ["average"], complexity = "tool" }]"#,
    )
    .router();
    assert_eq!(
        json!(decide(&router, "the average")),
        json!({ "decision": "NO_MATCH", "llm_required": true, "stage": "keyword",
                "matched": "average", "complexity": "tool", "candidates": ["query_sales"] })
    );
    assert_eq!(
        json!(decide(&router, "")),
        json!({ "decision": "NO_MATCH", "llm_required": true, "candidates": ["greet", "query_sales"] })
    );
}
