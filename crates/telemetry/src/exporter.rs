//! Sends traces to the operator's collector, over OTLP/HTTP. One that is slow or down loses traces,
//! and never holds up a request.

use std::{mem, sync::Arc, time::Duration};

use parking_lot::Mutex;
use percent_encoding::percent_decode_str;
use reqwest::{
    Client,
    header::{HeaderMap, HeaderName, HeaderValue},
};
use secrecy::{ExposeSecret, SecretString};
use turnout_db::TenantId;
use turnout_ledger::Entry;
use turnout_outbound::{Outbound, OutboundError};
use url::Url;

use crate::spans;

const EVERY: Duration = Duration::from_secs(1);
const MOST_WAITING: usize = 2_048;
const BATCH: usize = 256;
const TIMEOUT: Duration = Duration::from_secs(5);

pub struct Collector<'a> {
    /// With or without `/v1/traces`.
    pub endpoint: &'a Url,
    /// Each as `name=value`, with the value percent-encoded.
    pub headers: &'a [SecretString],
    /// The share of requests that are traced, from 0 to 1.
    pub ratio: f64,
}

#[derive(Debug, thiserror::Error)]
pub enum CollectorError {
    #[error("the collector's endpoint: {0}")]
    Endpoint(#[from] OutboundError),
    #[error("each of the collector's headers must look like name=value")]
    Header,
    #[error("the share of traced requests must be from 0 to 1")]
    Ratio,
}

pub struct Traces {
    client: Client,
    url: String,
    headers: HeaderMap,
    ratio: f64,
    waiting: Mutex<Vec<(TenantId, Entry)>>,
    sending: tokio::sync::Mutex<()>,
}

impl Traces {
    /// Sends every second, for as long as the result is kept.
    pub fn start(
        collector: &Collector<'_>,
        outbound: &Outbound,
    ) -> Result<Arc<Self>, CollectorError> {
        if !(0.0..=1.0).contains(&collector.ratio) {
            return Err(CollectorError::Ratio);
        }
        let headers: Option<_> = collector.headers.iter().map(header).collect();
        let traces = Arc::new(Self {
            client: outbound.trusted().client(collector.endpoint)?,
            url: format!(
                "{}/v1/traces",
                collector
                    .endpoint
                    .as_str()
                    .trim_end_matches('/')
                    .trim_end_matches("/v1/traces")
            ),
            headers: headers.ok_or(CollectorError::Header)?,
            ratio: collector.ratio,
            waiting: Mutex::default(),
            sending: Default::default(),
        });
        let kept = Arc::downgrade(&traces);
        tokio::spawn(async move {
            while let Some(traces) = kept.upgrade() {
                traces.flush().await;
                tokio::time::sleep(EVERY).await;
            }
        });
        Ok(traces)
    }

    pub fn record(&self, tenant: TenantId, entry: &Entry) {
        // The last bits of a request's id are random.
        let draw = f64::from(entry.request_id.as_u128() as u16) / 65_536.0;
        if draw < self.ratio {
            let mut waiting = self.waiting.lock();
            if waiting.len() < MOST_WAITING {
                waiting.push((tenant, entry.clone()));
            }
        }
    }

    pub async fn flush(&self) {
        let _turn = self.sending.lock().await;
        let requests = mem::take(&mut *self.waiting.lock());
        for batch in requests.chunks(BATCH) {
            let request = self
                .client
                .post(&self.url)
                .headers(self.headers.clone())
                .timeout(TIMEOUT);
            let sent = request.json(&spans::export(batch)).send().await;
            if let Err(error) = sent.and_then(|reply| reply.error_for_status()) {
                tracing::warn!(error = %OutboundError::from(error), "the collector did not take our traces");
                return;
            }
        }
    }
}

fn header(text: &SecretString) -> Option<(HeaderName, HeaderValue)> {
    let (name, value) = text.expose_secret().split_once('=')?;
    let value: Vec<u8> = percent_decode_str(value.trim()).collect();
    Some((name.trim().parse().ok()?, value.try_into().ok()?))
}
