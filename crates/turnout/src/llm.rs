//! The operator's settings for language models.

use std::collections::BTreeMap;

use anyhow::bail;
use clap::Args;
use secrecy::{ExposeSecret, SecretString};
use serde_json::{Map, Value};
use turnout_agent::ProviderDraft;
use turnout_ledger::Rates;

#[derive(Args)]
#[command(next_help_heading = "The default model provider")]
pub struct LlmSettings {
    /// An OpenAI-compatible server, such as https://api.mistral.ai/v1
    #[arg(long, env = "TURNOUT_LLM_BASE_URL", value_name = "URL")]
    llm_base_url: Option<String>,

    /// The model to ask there
    #[arg(long, env = "TURNOUT_LLM_MODEL", value_name = "NAME")]
    llm_model: Option<String>,

    /// Its key, if it needs one
    #[arg(
        long,
        env = "TURNOUT_LLM_API_KEY",
        value_name = "KEY",
        hide_env_values = true
    )]
    llm_api_key: Option<SecretString>,

    /// Extra headers for each call, as a JSON object
    #[arg(long, env = "TURNOUT_LLM_HEADERS", value_name = "JSON", hide_env_values = true, value_parser = json::<BTreeMap<String, String>>)]
    llm_headers: Option<BTreeMap<String, String>>,

    /// Extra body fields for each call, as a JSON object
    #[arg(long, env = "TURNOUT_LLM_BODY", value_name = "JSON", value_parser = json::<Map<String, Value>>)]
    llm_body: Option<Map<String, Value>>,

    /// Its prices and size, as a JSON object
    #[arg(long, env = "TURNOUT_LLM_RATES", value_name = "JSON", value_parser = json::<Rates>)]
    llm_rates: Option<Rates>,

    /// Memory for cached answers, from every provider
    #[arg(
        long,
        env = "TURNOUT_ANSWER_CACHE_MB",
        value_name = "MB",
        default_value_t = 64
    )]
    answer_cache_mb: u32,
}

fn json<T: serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    serde_json::from_str(text)
}

impl LlmSettings {
    pub fn provider(&self) -> anyhow::Result<Option<ProviderDraft>> {
        let given =
            |setting: &Option<String>| setting.clone().filter(|text| !text.trim().is_empty());
        match (given(&self.llm_base_url), given(&self.llm_model)) {
            (None, None) => Ok(None),
            (Some(base_url), Some(model)) => Ok(Some(ProviderDraft {
                base_url,
                model,
                api_key: self
                    .llm_api_key
                    .as_ref()
                    .map(|key| key.expose_secret().to_owned()),
                headers: self.llm_headers.clone(),
                body: self.llm_body.clone().unwrap_or_default(),
                rates: self.llm_rates.clone().unwrap_or_default(),
            })),
            _ => bail!("set both TURNOUT_LLM_BASE_URL and TURNOUT_LLM_MODEL, or neither"),
        }
    }

    pub fn answer_cache_bytes(&self) -> u64 {
        u64::from(self.answer_cache_mb) << 20
    }
}
