//! Rates, turns and budgets.

use std::time::Duration;

use tokio::{task::JoinSet, time::timeout};
use turnout_auth::{Principal, Role};

use super::*;
use crate::{Limit, LimitValues, Limits, Refusal};

impl Fixture {
    fn limits(&self, defaults: &str) -> Limits {
        Limits::new(&self.test.db, &defaults.parse().unwrap())
    }

    async fn set(&self, limits: &Limits, values: &str) {
        limits
            .set(&self.ledger, self.tenant, &values.parse().unwrap())
            .await
            .unwrap();
    }

    fn key(&self) -> Principal {
        Principal {
            tenant: self.tenant,
            role: Role::User,
            key: Uuid::new_v4(),
            user: None,
            themes: ThemeScope::default(),
        }
    }
}

fn refused<T>(outcome: Result<T, Refusal>) -> Option<Limit> {
    match outcome.err()? {
        Refusal::Rate { limit, .. } | Refusal::Budget { limit, .. } => Some(limit),
        Refusal::Db(error) => panic!("{error}"),
    }
}

#[tokio::test]
async fn a_budget_is_exact_across_replicas() {
    let f = Fixture::new().await;
    let first = f.limits("");
    f.set(&first, "llm_calls_per_day=10").await;
    let replicas = [
        first,
        Limits::new(&f.test.replica().await.db, &LimitValues::default()),
    ];
    let mut calls = JoinSet::new();
    for limits in replicas.into_iter().cycle().take(200) {
        calls.spawn(async move { refused(limits.model_call(f.tenant, false).await) });
    }
    let outcomes = calls.join_all().await;
    assert_eq!(
        outcomes.iter().filter(|outcome| outcome.is_none()).count(),
        10
    );
}

#[tokio::test]
async fn a_default_budget_counts_only_the_operators_provider() {
    let f = Fixture::new().await;
    let limits = f.limits("llm_calls_per_day=1");
    assert_eq!(refused(limits.model_call(f.tenant, false).await), None);
    limits
        .model_call(f.tenant, true)
        .await
        .unwrap()
        .refund()
        .await;
    assert_eq!(refused(limits.model_call(f.tenant, true).await), None);
    let spent = limits.model_call(f.tenant, true).await.err().unwrap();
    assert!((1..=86_400).contains(&spent.retry_after().unwrap()));
    assert_eq!(refused(limits.model_call(f.tenant, false).await), None);

    f.set(&limits, "llm_calls_per_day=none").await;
    assert_eq!(refused(limits.model_call(f.tenant, true).await), None);
}

#[tokio::test]
async fn tokens_and_money_stop_the_call_after_the_one_that_spent_them() {
    let rates = Rates {
        input_price: Some(1e3),
        output_price: Some(1e4),
        ..Rates::default()
    };
    for (budget, limit) in [
        ("tokens_per_month=200", Limit::TokensPerMonth),
        ("cost_per_month=0.3", Limit::CostPerMonth),
    ] {
        let f = Fixture::new().await;
        let limits = f.limits("");
        f.set(&limits, budget).await;
        for _ in 0..2 {
            limits
                .model_call(f.tenant, false)
                .await
                .unwrap()
                .settle(100, 10, &rates)
                .await;
        }
        assert_eq!(
            refused(limits.model_call(f.tenant, false).await),
            Some(limit)
        );
        assert_eq!(
            limits.standing(f.tenant).await.unwrap().usage[&limit].left,
            0.0
        );
    }
}

#[tokio::test]
async fn a_new_budget_counts_the_calls_already_made() {
    let f = Fixture::new().await;
    let limits = f.limits("");
    f.record(by_model(
        &[("classifier", 1, 1), ("tool", 1, 1)],
        &Rates::default(),
    ))
    .await;
    f.set(&limits, "llm_calls_per_day=3").await;
    assert_eq!(refused(limits.model_call(f.tenant, false).await), None);
    assert_eq!(
        refused(limits.model_call(f.tenant, false).await),
        Some(Limit::LlmCallsPerDay)
    );

    f.execute("UPDATE spending SET day = day - 1").await;
    assert_eq!(refused(limits.model_call(f.tenant, false).await), None);
}

#[tokio::test]
async fn a_refused_user_or_key_takes_nothing_from_the_others() {
    let f = Fixture::new().await;
    let limits = f.limits(
        "requests_per_minute=3, requests_per_minute_per_key=2, requests_per_minute_per_user=1",
    );
    let (first, second) = (f.key(), f.key());
    for (key, user, expected) in [
        (&first, Some("ana"), None),
        (&first, Some("ana"), Some(Limit::RequestsPerMinutePerUser)),
        (&first, Some("bob"), None),
        (&first, None, Some(Limit::RequestsPerMinutePerKey)),
        (&second, None, None),
        (&second, None, Some(Limit::RequestsPerMinute)),
    ] {
        assert_eq!(refused(limits.admit(key, user).await), expected);
    }
    let neighbour = Principal {
        tenant: f.test.tenant().await,
        ..f.key()
    };
    assert_eq!(refused(limits.admit(&neighbour, Some("ana")).await), None);
}

#[tokio::test]
async fn a_model_call_waits_for_its_turn() {
    let f = Fixture::new().await;
    let limits = f.limits("concurrent_llm_calls=1");
    let running = limits.model_call(f.tenant, false).await.unwrap();
    let mut next = Box::pin(limits.model_call(f.tenant, false));
    assert!(timeout(Duration::from_millis(50), &mut next).await.is_err());
    drop(running);
    assert_eq!(refused(next.await), None);
}
