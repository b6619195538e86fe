//! What describes a provider, and the model that it stands for.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use turnout_ledger::Rates;
use turnout_outbound::Outbound;
use url::Url;
use utoipa::ToSchema;

use super::ProviderError;
use crate::{cache::Key, model::Endpoint};

const MAX_SETTINGS_BYTES: usize = 32 << 10;
/// Shorter values, such as `1` or `eu`, would blank half of an error's words.
const SHORTEST_SECRET: usize = 6;
const OWN_HEADERS: [HeaderName; 5] = [
    header::HOST,
    header::CONNECTION,
    header::CONTENT_LENGTH,
    header::CONTENT_TYPE,
    header::TRANSFER_ENCODING,
];

/// An OpenAI-compatible server, and the model to ask there.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ProviderDraft {
    /// What comes before `/chat/completions`, such as `https://api.mistral.ai/v1`.
    pub base_url: String,
    pub model: String,
    /// Left out, the stored key stays, unless `base_url` changes. An empty one removes it.
    pub api_key: Option<String>,
    /// Sent with each call, and kept as secret as the key. Left out, they stay as the key does.
    pub headers: Option<BTreeMap<String, String>>,
    /// Extra fields for each call's body, such as `reasoning_effort`.
    #[serde(default)]
    #[schema(value_type = Object)]
    pub body: Map<String, Value>,
    #[serde(default)]
    pub rates: Rates,
}

/// All that can be read back of a provider.
#[derive(Debug, Serialize, ToSchema)]
pub struct Provider {
    pub name: String,
    pub base_url: String,
    pub model: String,
    pub has_api_key: bool,
    pub header_names: Vec<String>,
    #[schema(value_type = Object)]
    pub body: Map<String, Value>,
    pub rates: Rates,
    pub updated_at: DateTime<Utc>,
}

/// A provider, ready to call.
pub struct Model {
    pub provider: String,
    pub endpoint: Endpoint,
    pub rates: Rates,
    /// The operator pays for it.
    pub is_operators: bool,
    /// Differs when its answers may.
    pub fingerprint: Key,
}

fn invalid(message: impl ToString) -> ProviderError {
    ProviderError::Invalid(message.to_string())
}

impl ProviderDraft {
    /// Takes the credentials that it leaves out from `stored`, but never to another address.
    pub(super) fn inherit(&mut self, stored: Self) {
        if self.url().ok() == stored.url().ok() {
            self.api_key = self.api_key.take().or(stored.api_key);
            self.headers = self.headers.take().or(stored.headers);
        }
    }

    pub(super) fn describe(self, name: String, updated_at: DateTime<Utc>) -> Provider {
        Provider {
            name,
            has_api_key: self.key().is_some(),
            header_names: self.headers.unwrap_or_default().into_keys().collect(),
            base_url: self.base_url,
            model: self.model,
            body: self.body,
            rates: self.rates,
            updated_at,
        }
    }

    /// Checks every field. It makes no connection.
    pub(super) fn model(
        &self,
        name: &str,
        outbound: &Outbound,
        is_operators: bool,
    ) -> Result<Model, ProviderError> {
        let model = self.model.trim();
        if !(1..=200).contains(&model.len()) || model.contains(char::is_control) {
            return Err(invalid("`model` must be one line of 1 to 200 characters"));
        }
        if let Some(field) = Endpoint::OWN_FIELDS
            .iter()
            .find(|field| self.body.contains_key(**field))
        {
            return Err(invalid(format!("`body` cannot set `{field}`")));
        }
        if self.to_json().len() > MAX_SETTINGS_BYTES {
            return Err(invalid(format!(
                "a provider's settings take at most {MAX_SETTINGS_BYTES} bytes"
            )));
        }
        self.rates.check().map_err(invalid)?;
        let url = self.url()?;
        let secrets = self
            .headers
            .iter()
            .flatten()
            .map(|(_, value)| value.trim())
            .chain(self.key());
        Ok(Model {
            provider: name.to_owned(),
            rates: self.rates.clone(),
            is_operators,
            fingerprint: Key::of(&(&url, model, &self.body, &self.headers)),
            endpoint: Endpoint {
                http: outbound
                    .client(&url)
                    .map_err(|error| invalid(format!("`base_url`: {error}")))?,
                url,
                headers: self.header_map()?,
                model: model.to_owned(),
                body: self.body.clone(),
                secrets: secrets
                    .filter(|secret| secret.len() >= SHORTEST_SECRET)
                    .map(Into::into)
                    .collect(),
                api_key: self.key().unwrap_or_default().into(),
            },
        })
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// A pasted key often ends with a line break.
    fn key(&self) -> Option<&str> {
        self.api_key
            .as_deref()
            .map(str::trim)
            .filter(|key| !key.is_empty())
    }

    fn url(&self) -> Result<Url, ProviderError> {
        let mut url = Url::parse(self.base_url.trim())
            .map_err(|error| invalid(format!("`base_url` is not a URL: {error}")))?;
        if url.password().is_some() || !url.username().is_empty() {
            return Err(invalid(
                "`base_url` is shown to admins, so put credentials in `api_key` or `headers`",
            ));
        }
        let base = url
            .path()
            .trim_end_matches('/')
            .trim_end_matches("/chat/completions");
        url.set_path(&format!("{base}/chat/completions"));
        Ok(url)
    }

    fn header_map(&self) -> Result<HeaderMap, ProviderError> {
        let secret = |field: &str, text: &str| {
            let mut value = HeaderValue::from_str(text)
                .map_err(|_| invalid(format!("`{field}` must be one line of text")))?;
            value.set_sensitive(true);
            Ok::<_, ProviderError>(value)
        };
        let mut map = HeaderMap::new();
        if let Some(key) = self.key() {
            map.insert(
                header::AUTHORIZATION,
                secret("api_key", &format!("Bearer {key}"))?,
            );
        }
        for (name, value) in self.headers.iter().flatten() {
            let allowed = HeaderName::try_from(name.trim())
                .ok()
                .filter(|name| !OWN_HEADERS.contains(name));
            let allowed =
                allowed.ok_or_else(|| invalid(format!("`headers` cannot set {name:?}")))?;
            map.insert(allowed, secret(&format!("headers.{name}"), value.trim())?);
        }
        Ok(map)
    }
}
