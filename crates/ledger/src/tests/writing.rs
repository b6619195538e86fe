//! No row is lost, doubled, or kept longer than promised.

use serde_json::{json, to_value};

use super::*;
use crate::{LedgerError, LogPolicyChange};

#[tokio::test]
async fn an_entry_is_read_back_as_it_was_recorded() {
    let f = Fixture::new().await;
    let rates = Rates {
        parameters: Some(8.0),
        ..Rates::default()
    };
    let mut entry = Entry {
        version: 7,
        user: Some("ana".into()),
        conversation: Some("c1".into()),
        follows_up: true,
        agent: Some("tool".into()),
        tool: Some("price".into()),
        arguments: Some(json!({"z": 1.5, "a": ["é"]})),
        answer: Some("120 €".into()),
        error: Some("a warning".into()),
        routing_us: 11,
        total_us: 22,
        tokens_estimated: true,
        embedding_cache_hit: Some(true),
        answer_cache_hit: Some(false),
        ..by_model(&[("classifier", 30, 1), ("tool", 50, 9)], &rates)
    };
    let id = f.record(entry.clone()).await;
    let read = f
        .ledger
        .request(f.tenant, &ThemeScope::default(), id)
        .await
        .unwrap()
        .entry;
    entry.at = crate::period::time_of(id).unwrap();
    assert_eq!(to_value(read).unwrap(), to_value(&entry).unwrap());
    entry.trail = None;
    assert_eq!(
        to_value(f.list(Filter::default()).await).unwrap(),
        json!([entry])
    );
}

#[tokio::test]
async fn a_nul_anywhere_is_replaced() {
    let f = Fixture::new().await;
    let arguments = Some(json!({"a\0": "\0\\u0000\\\0"}));
    f.record(Entry {
        tool: Some("t\0".into()),
        arguments,
        ..matched("A\0b")
    })
    .await;
    let [entry] = &f.list(Filter::default()).await[..] else {
        panic!()
    };
    assert_eq!((&*entry.text, entry.tool.as_deref()), ("A�b", Some("t�")));
    assert_eq!(entry.arguments, Some(json!({"a�": "�\\u0000\\�"})));
}

#[tokio::test]
async fn a_refused_or_repeated_row_neither_loses_its_batch_nor_counts() {
    let f = Fixture::new().await;
    f.execute("ALTER TABLE requests ADD CHECK (text <> 'refused')")
        .await;
    let first = matched("first");
    f.record(first.clone()).await;
    f.ledger.flush().await.unwrap();
    for entry in [
        matched("second"),
        first,
        matched("refused"),
        matched("third"),
    ] {
        f.record(entry).await;
    }
    assert_eq!(
        f.texts(Filter::default()).await,
        ["third", "second", "first"]
    );
    assert_eq!(f.usage().await.usage.totals.requests, 3);
}

#[tokio::test]
async fn a_deleted_tenant_leaves_no_row_and_harms_no_other() {
    let f = Fixture::new().await;
    let gone = f.test.tenant().await;
    f.ledger
        .reserve()
        .await
        .unwrap()
        .record(gone, matched("before"));
    let tx = f.ledger.read(gone).await.unwrap();
    sea_orm::ConnectionTrait::execute_unprepared(&tx, "DELETE FROM tenants")
        .await
        .unwrap();
    f.ledger
        .reserve()
        .await
        .unwrap()
        .record(gone, matched("during"));
    f.ledger.flush().await.unwrap();
    tx.commit_change().await.unwrap();

    f.ledger
        .reserve()
        .await
        .unwrap()
        .record(gone, matched("after"));
    f.record(matched("kept")).await;
    assert_eq!(f.texts(Filter::default()).await, ["kept"]);
    let left = f
        .ledger
        .requests(gone, &ThemeScope::default(), &Filter::default())
        .await;
    assert!(left.unwrap().requests.is_empty());
}

#[tokio::test]
async fn a_full_queue_slows_callers_and_drops_nothing() {
    let f = Fixture::with(LogSettings {
        queue: 8,
        ..LogSettings::default()
    })
    .await;
    for _ in 0..20 {
        drop(f.ledger.reserve().await.unwrap());
    }
    for n in 0..100 {
        f.record(matched(&n.to_string())).await;
    }
    assert_eq!(f.list(Filter::default()).await.len(), 100);
    assert_eq!(f.ledger.backlog(), 0);
}

#[tokio::test]
async fn long_rows_fill_the_queue_sooner_and_give_their_places_back() {
    let f = Fixture::with(LogSettings {
        queue: 10,
        ..LogSettings::default()
    })
    .await;
    for _ in 0..3 {
        f.record(matched(&"long ".repeat(4_000))).await;
        assert!(f.ledger.is_full());
        f.ledger.flush().await.unwrap();
    }
    let mut running = Vec::new();
    while !f.ledger.is_full() {
        running.push(f.ledger.reserve().await.unwrap());
    }
    assert_eq!(running.len(), 10);
}

#[tokio::test]
async fn rows_wait_out_an_outage_and_a_full_queue_then_refuses() {
    let f = Fixture::with(LogSettings {
        queue: 3,
        ..LogSettings::default()
    })
    .await;
    f.execute("ALTER TABLE latency_totals RENAME TO away").await;
    for text in ["a", "b", "c"] {
        f.record(matched(text)).await;
    }
    assert!(matches!(
        f.ledger.reserve().await,
        Err(LedgerError::Unavailable)
    ));
    assert!(matches!(
        f.ledger.flush().await,
        Err(LedgerError::Unavailable)
    ));

    f.execute("ALTER TABLE away RENAME TO latency_totals").await;
    // An attempt that began during the outage may still fail.
    let _ = f.ledger.flush().await;
    assert_eq!(f.texts(Filter::default()).await, ["c", "b", "a"]);
    assert_eq!(f.usage().await.usage.totals.requests, 3);
}

#[tokio::test]
async fn with_text_off_nothing_that_was_said_is_kept() {
    let by_tenant = Fixture::new().await;
    let off = LogPolicyChange {
        log_text: Some(false),
        retention_days: None,
    };
    by_tenant
        .ledger
        .change_policy(by_tenant.tenant, off)
        .await
        .unwrap();
    let by_operator = Fixture::with(LogSettings {
        log_text: false,
        ..LogSettings::default()
    })
    .await;

    for f in [by_tenant, by_operator] {
        let words = || "my words".to_owned();
        let mut entry = by_model(&[("tool", 5, 5)], &Rates::default());
        (entry.text, entry.answer, entry.error) = (words(), Some(words()), Some(words()));
        entry.arguments = Some(json!({"note": words()}));
        for call in [
            Call::Search { text: words() },
            Call::Tool {
                tool: "t".into(),
                arguments: words(),
            },
        ] {
            let step = Step {
                call,
                error: Some(words()),
                ..entry.steps()[0].clone()
            };
            entry.trail.get_or_insert_default().push(step);
        }
        let id = f.record(entry).await;
        let read = f
            .ledger
            .request(f.tenant, &ThemeScope::default(), id)
            .await
            .unwrap();
        assert!(!json!(read).to_string().contains("words"), "{read:?}");
        assert_eq!((read.entry.steps().len(), read.entry.llm_calls), (3, 1));
        assert!(!f.ledger.policy(f.tenant).await.unwrap().log_text);
    }
}

#[tokio::test]
async fn expired_requests_go_and_their_totals_stay() {
    let f = Fixture::new().await;
    let brief = Fixture {
        tenant: f.test.tenant().await,
        ledger: f.ledger.clone(),
        test: f.test.replica().await,
    };
    let two_days = LogPolicyChange {
        log_text: None,
        retention_days: Some(2),
    };
    f.ledger
        .change_policy(brief.tenant, two_days)
        .await
        .unwrap();
    for tenant in [&f, &brief] {
        for hours in [47, 49, 239, 241] {
            let request_id = id_from(TimeDelta::hours(hours));
            tenant
                .record(Entry {
                    request_id,
                    ..matched(&hours.to_string())
                })
                .await;
        }
    }
    f.ledger.flush().await.unwrap();

    let _started = Ledger::start(
        &f.test.db,
        LogSettings {
            retention_days: 10,
            ..LogSettings::default()
        },
    );
    for _ in 0..1_000 {
        if f.list(Filter::default()).await.len() < 4 {
            break;
        }
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    }
    assert_eq!(f.texts(Filter::default()).await, ["47", "49", "239"]);
    assert_eq!(brief.texts(Filter::default()).await, ["47"]);
    assert_eq!(brief.usage().await.usage.totals.requests, 4);
}
