//! What a search finds.

use super::*;

#[tokio::test]
async fn a_search_goes_by_meaning_and_says_when_nothing_is_relevant() {
    let replica = Replica::new().await;
    replica.run();
    replica.add("leave", LEAVE).await;
    replica.add("parking", PARKING).await;

    let found = replica.search("vacation allowance for staff").await;
    let ranked: Vec<_> = found
        .passages
        .iter()
        .map(|passage| (&*passage.document, passage.relevant))
        .collect();
    assert_eq!(ranked, [("leave", true), ("parking", false)]);
    assert_eq!((found.cached, found.embedding_cached), (false, Some(false)));
    assert!(replica.search("vacation allowance for staff").await.cached);
    assert!(replica.search("where do I put my bike").await.passages[0].relevant);
    assert!(
        replica
            .search("Who composed the Magic Flute?")
            .await
            .passages
            .iter()
            .all(|passage| !passage.relevant)
    );
}

#[tokio::test]
async fn filters_come_before_the_ranking() {
    let replica = Replica::new().await;
    replica.run();
    for (id, details) in [
        (
            "a",
            json!({"author": "HR", "date": "2029-05-01", "metadata": {"sites": ["Lyon", "Paris"], "floor": 9}}),
        ),
        (
            "b",
            json!({"date": "2031-01-15", "index": "archive", "metadata": {"sites": "Paris", "floor": "10"}}),
        ),
    ] {
        replica
            .put(
                id,
                Upload {
                    details: serde_json::from_value(details).unwrap(),
                    ..upload(LEAVE)
                },
            )
            .await;
        replica.settled(id).await;
    }
    for (filters, expected) in [
        (json!({}), "ab"),
        (json!({"author": "HR"}), "a"),
        (json!({"index": "archive"}), "b"),
        (json!({"sites": "Paris"}), "ab"),
        (json!({"sites": ["Lyon", "Nice"]}), "a"),
        (json!({"date": {"gte": "2030"}}), "b"),
        (json!({"date": {"lte": "2029-05"}}), "a"),
        (json!({"author": {"gte": "2030"}}), ""),
        (json!({"floor": {"gt": 9}}), "b"),
        (json!({"sites": "Lyon", "floor": 10}), ""),
        (json!({"unknown": 1}), ""),
    ] {
        let query = Query {
            filters: filters.as_object().unwrap().clone(),
            ..Query::new("holiday", 5)
        };
        let found = replica
            .knowledge
            .search(&replica.library(), &query, None)
            .await
            .unwrap();
        assert_eq!(
            found
                .passages
                .iter()
                .map(|passage| &*passage.document)
                .collect::<String>(),
            expected,
            "{filters}"
        );
    }
}

#[tokio::test]
async fn an_faq_is_ranked_with_the_documents() {
    let replica = Replica::new().await;
    replica.run();
    let faq = Texts::new(vec![Text {
        id: "garage".into(),
        title: "Where to park".into(),
        text: PARKING.into(),
    }]);
    let best = async |text| {
        let found = replica
            .knowledge
            .search(&replica.library(), &Query::new(text, 1), Some(&faq))
            .await
            .unwrap();
        found.passages[0].document.clone()
    };
    assert_eq!(best("my bike").await, "garage");
    replica.add("leave", LEAVE).await;
    assert_eq!(
        [best("my bike").await, best("vacation").await],
        ["garage", "leave"]
    );
}
