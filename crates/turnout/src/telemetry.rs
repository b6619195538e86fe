//! Settings for traces, and the wiring that feeds them and the metrics from the request log.

use std::sync::Arc;

use secrecy::SecretString;
use turnout_telemetry::{Collector, Traces};
use turnout_web::State;
use url::Url;

#[derive(clap::Args)]
#[command(next_help_heading = "Traces")]
pub struct TraceSettings {
    /// An OpenTelemetry collector's HTTP address, such as http://localhost:4318
    #[arg(long, env = "TURNOUT_OTLP_ENDPOINT", value_name = "URL")]
    otlp_endpoint: Option<Url>,

    /// Headers for the collector, each as name=value
    #[arg(
        long,
        env = "TURNOUT_OTLP_HEADERS",
        value_name = "HEADERS",
        value_delimiter = ',',
        hide_env_values = true
    )]
    otlp_headers: Vec<SecretString>,

    /// The share of requests that are traced
    #[arg(
        long,
        env = "TURNOUT_TRACE_RATIO",
        value_name = "SHARE",
        default_value_t = 1.0
    )]
    trace_ratio: f64,
}

/// Returns the traces, if any are sent, so that the last ones can be flushed.
pub fn start(settings: &TraceSettings, state: &State) -> anyhow::Result<Option<Arc<Traces>>> {
    let metrics = state.metrics.clone();
    state
        .ledger
        .watch(move |_, entry| metrics.count_request(entry));

    let Some(endpoint) = &settings.otlp_endpoint else {
        return Ok(None);
    };
    let collector = Collector {
        endpoint,
        headers: &settings.otlp_headers,
        ratio: settings.trace_ratio,
    };
    let traces = Traces::start(&collector, &state.outbound)?;
    let watcher = traces.clone();
    state
        .ledger
        .watch(move |tenant, entry| watcher.record(tenant, entry));
    Ok(Some(traces))
}
