//! Against a real Postgres.

mod limits;
mod reading;
mod savings;
mod writing;

use chrono::{TimeDelta, Utc};
use turnout_auth::ThemeScope;
use turnout_db::{TenantId, testing::TestDb};
use uuid::{NoContext, Timestamp, Uuid};

use crate::{Call, Entry, Filter, Ledger, LogSettings, Rates, Step, TenantUsage, UsageQuery};

struct Fixture {
    test: TestDb,
    tenant: TenantId,
    ledger: Ledger,
}

impl Fixture {
    async fn new() -> Self {
        Self::with(LogSettings::default()).await
    }

    async fn with(settings: LogSettings) -> Self {
        let test = TestDb::new().await;
        Self {
            tenant: test.tenant().await,
            ledger: Ledger::start(&test.db, settings),
            test,
        }
    }

    async fn record(&self, entry: Entry) -> Uuid {
        let id = entry.request_id;
        self.ledger
            .reserve()
            .await
            .unwrap()
            .record(self.tenant, entry);
        id
    }

    /// Every page of the list.
    async fn list(&self, mut filter: Filter) -> Vec<Entry> {
        let (mut entries, scope) = (Vec::new(), ThemeScope::default());
        loop {
            let page = self
                .ledger
                .requests(self.tenant, &scope, &filter)
                .await
                .unwrap();
            entries.extend(page.requests);
            filter.before = page.next;
            if page.next.is_none() {
                return entries;
            }
        }
    }

    async fn texts(&self, filter: Filter) -> Vec<String> {
        self.list(filter)
            .await
            .into_iter()
            .map(|entry| entry.text)
            .collect()
    }

    async fn usage(&self) -> TenantUsage {
        let (scope, query) = (ThemeScope::default(), UsageQuery::default());
        self.ledger
            .usage(self.tenant, &scope, &query)
            .await
            .unwrap()
    }

    async fn execute(&self, statements: &str) {
        turnout_db::testing::execute(&self.test.url, statements).await;
    }
}

/// A request that a rule answered.
fn matched(text: &str) -> Entry {
    Entry {
        request_id: Uuid::now_v7(),
        theme: "shop".into(),
        interface: "ask".into(),
        text: text.into(),
        decision: "MATCH".into(),
        stage: Some("rule".into()),
        status: "answered".into(),
        ..Entry::default()
    }
}

/// A request that made these calls: purpose, input tokens and output tokens.
fn by_model(calls: &[(&str, u32, u32)], rates: &Rates) -> Entry {
    let step = |&(purpose, input_tokens, output_tokens): &(&str, u32, u32)| Step {
        call: Call::Model {
            purpose: purpose.into(),
            provider: "default".into(),
            model: "small".into(),
            input_tokens,
            output_tokens,
            rates: rates.clone(),
        },
        started_us: 0,
        took_us: 60_000_000,
        output: Some("the model's words".into()),
        error: None,
    };
    Entry {
        decision: "NO_MATCH".into(),
        stage: Some("classifier".into()),
        llm_calls: calls.len() as i32,
        input_tokens: calls.iter().map(|call| i64::from(call.1)).sum(),
        output_tokens: calls.iter().map(|call| i64::from(call.2)).sum(),
        trail: Some(calls.iter().map(step).collect()),
        ..matched("something new")
    }
}

fn id_from(ago: TimeDelta) -> Uuid {
    let seconds = (Utc::now() - ago).timestamp().cast_unsigned();
    Uuid::new_v7(Timestamp::from_unix(NoContext, seconds, 0))
}
