//! Writes a million requests over 30 days, then times pages of the log and a usage report.
//!
//! `cargo bench -p turnout-ledger --bench log` starts its own Postgres. Given a database URL and a
//! tenant's id after `--`, it fills that tenant's log instead, for a look at the console.

use std::{fs, time::Instant};

use chrono::{TimeDelta, Utc};
use serde_json::{from_value, json};
use turnout_auth::ThemeScope;
use turnout_db::{Db, TenantId, testing::TestDb};
use turnout_ledger::{Call, Entry, Filter, Ledger, LogSettings, Rates, Step, UsageQuery};
use uuid::{NoContext, Timestamp, Uuid};

const REQUESTS: u64 = 1_000_000;
const TOOLS: u64 = 150;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let (url, tenant) = match &arguments[..] {
        [url, tenant] => (url.clone(), tenant.parse()?),
        _ => {
            let test = TestDb::new().await;
            (test.url.clone(), test.tenant().await)
        }
    };
    let db = Db::connect(&url, 4).await?;
    let ledger = Ledger::start(&db, LogSettings::default());
    write(&ledger, tenant, &url).await?;
    read(&ledger, tenant).await
}

async fn write(ledger: &Ledger, tenant: TenantId, url: &str) -> anyhow::Result<()> {
    let (began, own_before, postgres_before) = (
        Instant::now(),
        cpu_seconds("self"),
        postgres_cpu(url).await?,
    );
    let (now, step) = (Utc::now(), TimeDelta::days(29) / REQUESTS as i32);
    for n in 0..REQUESTS {
        let at = now - step * (REQUESTS - n) as i32;
        let at = Timestamp::from_unix(
            NoContext,
            at.timestamp().cast_unsigned(),
            at.timestamp_subsec_nanos(),
        );
        ledger
            .reserve()
            .await?
            .record(tenant, request(n, Uuid::new_v7(at)));
    }
    ledger.flush().await?;
    let each = |seconds: f64| seconds * 1e6 / REQUESTS as f64;
    println!(
        "{REQUESTS} rows in {:.1} s; CPU for each: {:.1} µs here, making it included, and {:.1} µs in Postgres",
        began.elapsed().as_secs_f64(),
        each(cpu_seconds("self") - own_before),
        each(postgres_cpu(url).await? - postgres_before),
    );
    Ok(())
}

async fn read(ledger: &Ledger, tenant: TenantId) -> anyhow::Result<()> {
    let (scope, weeks_ago) = (
        ThemeScope::default(),
        (Utc::now() - TimeDelta::weeks(3)).date_naive(),
    );
    for filter in [
        json!({}),
        json!({"stage": "classifier"}),
        json!({"status": "error"}),
        json!({"theme": "retired"}),
        json!({"tool": "tool_77", "stage": "keyword"}),
        json!({"stage": "rule", "to": weeks_ago}),
        json!({"user": "user-4240", "status": "error"}),
        json!({"conversation": "none such"}),
        json!({"q": "COMMANDE"}),
        json!({"q": "found nowhere"}),
    ] {
        let parsed: Filter = from_value(filter.clone())?;
        time(&filter.to_string(), async || {
            Ok(ledger
                .requests(tenant, &scope, &parsed)
                .await?
                .requests
                .len())
        })
        .await?;
    }
    let month = UsageQuery::default();
    time("usage", async || {
        Ok(ledger
            .usage(tenant, &scope, &month)
            .await?
            .usage
            .series
            .len())
    })
    .await
}

async fn time(name: &str, read: impl AsyncFn() -> anyhow::Result<usize>) -> anyhow::Result<()> {
    let (mut times, mut rows) = (Vec::new(), 0);
    for _ in 0..5 {
        let began = Instant::now();
        rows = read().await?;
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    println!(
        "{:7.1} ms median, {:7.1} ms at worst, {rows:2} rows: {name}",
        times[2], times[4]
    );
    Ok(())
}

/// Mostly rules, a tenth by a model, a few errors, and a theme that is long out of use.
fn request(n: u64, request_id: Uuid) -> Entry {
    let dice = |sides: u64, throw: u64| {
        (n.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(17)
            .wrapping_mul(2 * throw + 1)
            >> 32)
            % sides
    };
    let (stage, purposes): (_, &[_]) = match dice(100, 1) {
        ..65 => ("rule", &[]),
        65..85 => ("example", &[]),
        85..90 => ("cache", &[]),
        90..94 => ("keyword", &["tool"]),
        _ => ("classifier", &["classifier", "tool"]),
    };
    let matched = matches!(stage, "rule" | "example");
    let calls = purposes.len() as i64;
    Entry {
        request_id,
        theme: if n < 20_000 { "retired" } else { "shop" }.into(),
        version: 1,
        interface: "ask".into(),
        user: (dice(4, 2) == 0).then(|| format!("user-{}", dice(5_000, 3))),
        text: format!("Où en est ma commande numéro {n} ?"),
        decision: if matched { "MATCH" } else { "NO_MATCH" }.into(),
        llm_required: !matched,
        stage: Some(stage.into()),
        agent: (!matched).then(|| "tool".into()),
        tool: Some(format!("tool_{}", dice(TOOLS, 4))),
        arguments: Some(json!({"order": n})),
        status: if dice(2_000, 5) == 0 {
            "error"
        } else {
            "answered"
        }
        .into(),
        answer: Some("Elle arrive demain.".into()),
        llm_calls: calls as i32,
        input_tokens: 400 * calls,
        output_tokens: 30 * calls,
        total_us: (40 + dice(400, 6).cast_signed()) * (1 + 2_000 * calls),
        trail: (calls > 0).then(|| purposes.iter().copied().map(model_call).collect()),
        ..Entry::default()
    }
}

fn model_call(purpose: &str) -> Step {
    let rates = Rates {
        input_price: Some(0.4),
        output_price: Some(1.6),
        parameters: Some(24.0),
        ..Rates::default()
    };
    Step {
        call: Call::Model {
            purpose: purpose.into(),
            provider: "default".into(),
            model: "small".into(),
            input_tokens: 400,
            output_tokens: 30,
            rates,
        },
        started_us: 0,
        took_us: 400_000,
        output: None,
        error: None,
    }
}

/// The CPU time of Postgres' processes, which must run on this machine.
async fn postgres_cpu(url: &str) -> anyhow::Result<f64> {
    let pool = sqlx::PgPool::connect(url).await?;
    let processes: Vec<i32> = sqlx::query_scalar("SELECT pid FROM pg_stat_activity")
        .fetch_all(&pool)
        .await?;
    Ok(processes
        .iter()
        .map(|pid| cpu_seconds(&pid.to_string()))
        .sum())
}

/// User and system time, which Linux counts in hundredths of a second.
fn cpu_seconds(process: &str) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    fields
        .skip(11)
        .take(2)
        .filter_map(|ticks| ticks.parse::<f64>().ok())
        .sum::<f64>()
        / 100.0
}
