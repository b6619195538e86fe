//! Filters and pages give what a plain reading of every row would.

use serde_json::json;

use super::*;
use crate::Traffic;

fn some(text: &str) -> Option<String> {
    Some(text.into())
}

#[tokio::test]
async fn every_mix_of_filters_pages_through_the_right_rows() {
    let f = Fixture::new().await;
    let mut entries = Vec::new();
    for n in 0..400 {
        let entry = Entry {
            request_id: id_from(TimeDelta::minutes(n)),
            theme: if n % 3 == 0 { "desk" } else { "shop" }.into(),
            status: if n % 37 == 0 { "error" } else { "answered" }.into(),
            stage: (n % 5 != 0).then(|| "rule".into()),
            tool: Some(format!("tool{}", n % 7)),
            user: (n % 4 != 1).then(|| format!("user{}", n % 4)),
            conversation: (n % 11 < 3).then(|| format!("c{}", n % 11)),
            ..matched(if n % 2 == 0 { "Été chaud" } else { "hiver" })
        };
        f.record(entry.clone()).await;
        entries.push(entry);
    }
    let at = |n: usize| {
        crate::period::time_of(entries[n].request_id)
            .unwrap()
            .to_rfc3339()
    };
    let period = entries[300].request_id..entries[20].request_id;
    type Case<'a> = (&'a dyn Fn(&mut Filter), &'a dyn Fn(&Entry) -> bool);
    let cases: [Case; 9] = [
        (&|f| f.theme = some("desk"), &|e| e.theme == "desk"),
        (&|f| f.status = some("error"), &|e| e.status == "error"),
        (&|f| f.stage = some("none"), &|e| e.stage.is_none()),
        (&|f| f.tool = some("tool3"), &|e| e.tool == some("tool3")),
        (&|f| f.without_llm = Some(true), &Entry::without_llm),
        (&|f| f.user = some("user2"), &|e| e.user == some("user2")),
        (&|f| f.conversation = some("c1"), &|e| {
            e.conversation == some("c1")
        }),
        (&|f| f.q = some("CHAUD ete"), &|e| e.text != "hiver"),
        (&|f| (f.from, f.to) = (Some(at(300)), Some(at(20))), &|e| {
            period.contains(&e.request_id)
        }),
    ];
    for (position, first) in cases.iter().enumerate() {
        for second in &cases[position..] {
            let wanted = entries
                .iter()
                .filter(|entry| first.1(entry) && second.1(entry));
            let wanted: Vec<_> = wanted.map(|entry| entry.request_id).collect();
            let mut filter = Filter {
                limit: Some(wanted.len() as u32 / 4),
                ..Filter::default()
            };
            first.0(&mut filter);
            second.0(&mut filter);
            let found = f.list(filter.clone()).await;
            assert_eq!(
                Vec::from_iter(found.iter().map(|entry| entry.request_id)),
                wanted,
                "{filter:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_theme_s_newest_requests_are_found_across_kinds_and_hours() {
    let f = Fixture::new().await;
    let mut left = Vec::new();
    for n in 0..120 {
        let mut entry = match n % 2 {
            0 => matched("known"),
            _ => by_model(&[("tool", 1, 1)], &Rates::default()),
        };
        entry.request_id = id_from(TimeDelta::minutes(10 * n));
        entry.tool = Some(format!("tool{}", n % 7));
        if n % 5 == 0 {
            entry.theme = "desk".into();
        } else if n % 2 == 1 {
            left.push(entry.request_id);
        }
        f.record(entry).await;
    }
    let newest = async |traffic, minutes, count| {
        let since = Utc::now() - TimeDelta::minutes(minutes);
        let ids = f.ledger.newest_ids(f.tenant, "shop", traffic, since, count);
        ids.await.unwrap()
    };
    assert_eq!(newest(Traffic::LeftToModel, 9_000, 17).await, left[..17]);
    assert_eq!(newest(Traffic::LeftToModel, 9_000, 999).await, left);
    assert_eq!(newest(Traffic::LeftToModel, 45, 17).await, left[..2]);
    assert_eq!(newest(Traffic::Routed, 9_000, 999).await.len(), 96);
}

#[tokio::test]
async fn a_search_takes_signs_literally() {
    let f = Fixture::new().await;
    for text in ["100 %", "a_b", "axb", r"c:\temp", "L’œuf"] {
        f.record(matched(text)).await;
    }
    for (q, found) in [
        ("%", "100 %"),
        ("a_b", "a_b"),
        (r"\", r"c:\temp"),
        ("l'OEUF", "L’œuf"),
    ] {
        assert_eq!(
            f.texts(Filter {
                q: some(q),
                ..Filter::default()
            })
            .await,
            [found]
        );
    }
}

#[tokio::test]
async fn a_reader_sees_only_its_tenant_and_its_themes() {
    let f = Fixture::new().await;
    let hidden = f.record(matched("in the shop")).await;
    f.record(Entry {
        theme: "desk".into(),
        ..matched("at the desk")
    })
    .await;
    let desk = ThemeScope::from(Some(vec!["desk".to_owned()]));
    let stranger = f.test.tenant().await;

    for (tenant, scope, visible) in [(f.tenant, desk, 1), (stranger, ThemeScope::default(), 0)] {
        for (theme, count) in [(None, visible), (some("shop"), 0)] {
            let filter = Filter {
                theme: theme.clone(),
                ..Filter::default()
            };
            assert_eq!(
                f.ledger
                    .requests(tenant, &scope, &filter)
                    .await
                    .unwrap()
                    .requests
                    .len(),
                count
            );
            let query = UsageQuery {
                theme,
                ..UsageQuery::default()
            };
            assert_eq!(
                f.ledger
                    .usage(tenant, &scope, &query)
                    .await
                    .unwrap()
                    .by_theme
                    .len(),
                count
            );
        }
        assert!(f.ledger.request(tenant, &scope, hidden).await.is_err());
        assert_eq!(
            f.ledger
                .seen(tenant, &scope, None)
                .await
                .unwrap()
                .themes
                .len(),
            visible
        );
    }
}

#[tokio::test]
async fn usage_adds_up_across_batches_and_days() {
    let f = Fixture::new().await;
    for hit in [true, true, true, false] {
        f.record(Entry {
            embedding_cache_hit: Some(hit),
            total_us: 1_024,
            ..matched("a")
        })
        .await;
        f.ledger.flush().await.unwrap();
    }
    f.record(Entry {
        decision: "NO_MATCH".into(),
        stage: None,
        status: "unanswered".into(),
        ..matched("b")
    })
    .await;
    let old = by_model(&[("classifier", 30, 1), ("tool", 50, 9)], &Rates::default());
    f.record(Entry {
        request_id: id_from(TimeDelta::days(3)),
        status: "error".into(),
        ..old
    })
    .await;

    let usage = json!(f.usage().await);
    for (field, value) in [
        ("/requests", json!(6)),
        ("/without_llm", json!(4)),
        ("/errors", json!(1)),
        ("/llm_calls", json!(2)),
        ("/input_tokens", json!(80)),
        ("/by_stage", json!({"classifier": 1, "none": 1, "rule": 4})),
        ("/caches/embedding/hit_rate", json!(0.75)),
        ("/caches/answer/hit_rate", json!(null)),
        ("/latency/p50_ms", json!(1.024)),
        ("/models/0/output_tokens", json!(10.0)),
        ("/by_theme/shop/requests", json!(6)),
    ] {
        assert_eq!(usage.pointer(field), Some(&value), "{field}");
    }
    let series = f.usage().await.usage.series;
    assert_eq!(series.len(), 30);
    assert_eq!(
        series
            .iter()
            .map(|point| point.totals.requests)
            .sum::<i64>(),
        6
    );
    assert_eq!(
        series[..28]
            .iter()
            .map(|point| point.totals.llm_calls)
            .sum::<i64>(),
        2
    );

    let overall = f
        .ledger
        .overall_usage(&UsageQuery::default())
        .await
        .unwrap();
    assert_eq!(overall.by_tenant[&f.tenant].requests, 6);
}
