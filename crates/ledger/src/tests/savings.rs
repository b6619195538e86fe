//! Savings are net, rest on the theme's own calls, and never pass unknown off as zero.

use super::*;
use crate::Footprint;

/// A token costs 1, so sums can be checked by eye.
fn priced() -> Rates {
    Rates {
        input_price: Some(1e6),
        output_price: Some(1e6),
        parameters: Some(8.0),
        ..Rates::default()
    }
}

#[tokio::test]
async fn each_request_is_compared_with_the_mean_classifier_call_and_agent_run() {
    let f = Fixture::new().await;
    f.record(by_model(
        &[
            ("classifier", 9, 1),
            ("react", 100, 300),
            ("react", 100, 300),
        ],
        &priced(),
    ))
    .await;
    f.record(by_model(&[("tool", 100, 300)], &priced())).await;
    let free = f.record(matched("known")).await;
    // Neither of these would have called a model.
    f.record(Entry {
        interface: "route".into(),
        status: "routed".into(),
        ..matched("a")
    })
    .await;
    f.record(Entry {
        stage: Some("confirmation".into()),
        ..matched("yes")
    })
    .await;

    let savings = f.usage().await.usage.totals.savings;
    assert_eq!(
        (savings.compared_requests, savings.uncompared_requests),
        (3, 0)
    );
    assert_eq!(
        (savings.used.llm_calls, savings.used.cost),
        (Some(4.0), Some(1210.0))
    );
    assert_eq!(
        (savings.baseline.llm_calls, savings.baseline.cost),
        (Some(7.5), Some(1830.0))
    );
    assert_eq!(
        (savings.saved.llm_calls, savings.saved.tokens()),
        (Some(3.5), Some(620.0))
    );
    assert!((savings.saved.energy_wh.unwrap() - 1.5 * 0.02675).abs() < 1e-3);

    let one = f
        .ledger
        .request(f.tenant, &ThemeScope::default(), free)
        .await
        .unwrap()
        .savings;
    assert_eq!((one.used, one.saved.cost), (Footprint::ZERO, Some(610.0)));
}

#[tokio::test]
async fn a_failed_request_spends_and_saves_nothing() {
    let f = Fixture::new().await;
    f.record(by_model(&[("tool", 10, 0)], &priced())).await;
    f.record(Entry {
        status: "error".into(),
        ..by_model(&[("tool", 10, 0)], &priced())
    })
    .await;
    assert_eq!(f.usage().await.usage.totals.savings.saved.cost, Some(-10.0));
}

#[tokio::test]
async fn what_cannot_be_known_is_null() {
    let f = Fixture::new().await;
    f.record(Entry {
        theme: "rules-only".into(),
        ..matched("known")
    })
    .await;
    let savings = f.usage().await.usage.totals.savings;
    assert_eq!(
        (savings.used, savings.saved),
        (Footprint::ZERO, Footprint::default())
    );

    f.record(by_model(&[("tool", 10, 0)], &priced())).await;
    f.record(by_model(&[("tool", 10, 0)], &Rates::default()))
        .await;
    f.record(matched("known")).await;
    let usage = f.usage().await;
    let savings = usage.usage.totals.savings;
    assert_eq!(
        (savings.compared_requests, savings.uncompared_requests),
        (3, 1)
    );
    assert_eq!(savings.saved.llm_calls, Some(1.0));
    assert_eq!(
        (
            savings.used.cost,
            savings.saved.cost,
            savings.saved.carbon_g
        ),
        (None, None, None)
    );
    assert_eq!(
        usage.by_theme["rules-only"].savings.baseline.llm_calls,
        None
    );
}
