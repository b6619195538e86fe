//! Ranking by words, and an index's life through changes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Query;

fn entry(id: &str, text: &str) -> Entry {
    let passage = Content {
        heading: String::new(),
        text: text.into(),
        vector: Vector::from_bytes(text.as_bytes()),
    };
    Entry {
        id: id.into(),
        details: Details::default(),
        passages: vec![passage],
    }
}

#[test]
fn the_better_wording_comes_first() {
    for (language, query, worse, better) in [
        (
            "fr",
            "CONGES PAYES",
            "Le congé est long.",
            "Le congé est payé.",
        ),
        (
            "fr",
            "peintre",
            "Le salon est jaune.",
            "La peinture est jaune.",
        ),
        (
            "en",
            "credit card",
            "A card gives credit.",
            "Use a credit card, please.",
        ),
        ("zh", "年假", "每年发工资", "员工有年假"),
    ] {
        let mut index = Index::new(language);
        index.put(entry("a", worse));
        index.put(entry("b", better));
        assert_eq!(
            rank(&[&index], &Query::new(query, 1), None)[0].text,
            better,
            "{query}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn a_changed_index_ranks_like_a_new_one(
        changes in prop::collection::vec(("[a-f]", prop::option::weighted(0.7, "((red|green|orange) ){1,6}")), 1..30),
    ) {
        let (mut changed, mut last) = (Index::new("xx"), std::collections::BTreeMap::new());
        for (id, text) in changes {
            match &text {
                Some(text) => changed.put(entry(&id, text)),
                None => changed.remove(&id),
            }
            last.insert(id, text);
        }
        let mut new = Index::new("xx");
        for (id, text) in last {
            text.into_iter().for_each(|text| new.put(entry(&id, &text)));
        }
        let query = Query::new("red orange", 10);
        let vector = Vector::from_bytes(b"any direction");
        prop_assert_eq!(rank(&[&changed], &query, Some(&vector)), rank(&[&new], &query, Some(&vector)));
    }
}
