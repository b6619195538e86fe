//! The operator's settings. `config/turnout.toml` shows them all.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use anyhow::Context;
use clap::{ArgAction, Args, value_parser};
use secrecy::SecretString;
use turnout_embed::{EmbedError, Embedder, Pooling, Precision};
use turnout_ledger::LimitValues;
use turnout_outbound::AllowedHost;
use turnout_tools::StdioServers;
use turnout_web::Load;

use crate::{config::read_toml, llm::LlmSettings, logs::LogSettings, storage::StorageSettings};

pub const DEFAULT_LISTEN: &str = "127.0.0.1:8080";

#[derive(Args)]
pub struct Settings {
    /// The address and port to listen on
    #[arg(
        long,
        env = "TURNOUT_LISTEN",
        value_name = "ADDR",
        default_value = DEFAULT_LISTEN
    )]
    pub listen: String,

    /// A bearer token with the operator's rights, of 16 characters or more
    #[arg(
        long,
        env = "TURNOUT_OPERATOR_TOKEN",
        value_name = "TOKEN",
        hide_env_values = true
    )]
    pub operator_token: Option<SecretString>,

    /// Private hosts, with or without a port, that every tenant may reach
    #[arg(
        long,
        env = "TURNOUT_ALLOW_HOSTS",
        value_name = "HOSTS",
        value_delimiter = ','
    )]
    pub allow_hosts: Vec<AllowedHost>,

    /// A TOML file of stdio MCP servers, which the operator can lend to tenants
    #[arg(long, env = "TURNOUT_MCP_SERVERS", value_name = "FILE")]
    mcp_servers: Option<PathBuf>,

    #[command(flatten)]
    pub storage: StorageSettings,

    #[command(flatten)]
    pub llm: LlmSettings,

    #[command(flatten)]
    pub embedding: EmbeddingSettings,

    #[command(flatten)]
    pub ledger: LedgerSettings,

    #[command(flatten)]
    pub search: SearchSettings,

    #[command(flatten)]
    pub logs: LogSettings,

    #[command(flatten)]
    pub load: LoadSettings,

    #[command(flatten)]
    pub traces: crate::telemetry::TraceSettings,
}

impl Settings {
    pub fn stdio_servers(&self) -> anyhow::Result<StdioServers> {
        let read =
            |path: &PathBuf| read_toml(path).with_context(|| format!("in {}", path.display()));
        Ok(StdioServers::new(
            self.mcp_servers
                .as_ref()
                .map(read)
                .transpose()?
                .unwrap_or_default(),
        ))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Load")]
pub struct LoadSettings {
    /// The most requests that run at once on this replica; one tenant may have half
    #[arg(long, env = "TURNOUT_MAX_REQUESTS", value_name = "N", default_value_t = 4096,
        value_parser = value_parser!(u32).range(2..))]
    max_requests: u32,

    /// Memory for the large bodies of running requests; one tenant may have half
    #[arg(long, env = "TURNOUT_MAX_BODIES_MB", value_name = "MB", default_value_t = 512,
        value_parser = value_parser!(u32).range(1..))]
    max_bodies_mb: u32,

    /// How long rules still answer from memory once the database is away
    #[arg(long, env = "TURNOUT_OUTAGE_GRACE_SECONDS", value_name = "SECONDS", default_value_t = 30,
        value_parser = value_parser!(u64).range(5..))]
    outage_grace_seconds: u64,
}

impl LoadSettings {
    pub fn load(&self) -> Load {
        let grace = Duration::from_secs(self.outage_grace_seconds);
        Load::new(
            self.max_requests as usize,
            (self.max_bodies_mb as usize) << 20,
            grace,
        )
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits and the request log")]
pub struct LedgerSettings {
    /// The limits of tenants that have none of their own, as name=value or name=none
    #[arg(long, env = "TURNOUT_DEFAULT_LIMITS", value_name = "LIMITS")]
    pub default_limits: Option<LimitValues>,

    /// Whether the request log keeps what users write and are told
    #[arg(long, env = "TURNOUT_LOG_TEXT", value_name = "BOOL", action = ArgAction::Set, default_value_t = true)]
    log_text: bool,

    /// How long the request log keeps a request; totals are kept for good
    #[arg(long, env = "TURNOUT_RETENTION_DAYS", value_name = "DAYS", value_parser = clap::value_parser!(u16).range(1..=3650),
        default_value_t = turnout_ledger::LogSettings::default().retention_days)]
    retention_days: u16,

    /// How many requests may be running, or waiting for their row to be written
    #[arg(long, env = "TURNOUT_LOG_QUEUE", value_name = "N", value_parser = clap::value_parser!(u32).range(1..),
        default_value_t = turnout_ledger::LogSettings::default().queue)]
    log_queue: u32,
}

impl LedgerSettings {
    pub fn log(&self) -> turnout_ledger::LogSettings {
        turnout_ledger::LogSettings {
            log_text: self.log_text,
            retention_days: self.retention_days,
            queue: self.log_queue,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Embeddings")]
pub struct EmbeddingSettings {
    /// The models that themes may use, each as owner/name[@revision][:pooling]
    #[arg(long, env = "TURNOUT_EMBEDDING_MODELS", value_name = "MODELS", value_delimiter = ',',
        default_values_t = turnout_embed::Settings::default().models)]
    embedding_models: Vec<String>,

    /// A folder with each model's files under owner/name; nothing is then downloaded
    #[arg(long, env = "TURNOUT_EMBEDDING_DIR", value_name = "DIR")]
    embedding_dir: Option<PathBuf>,

    /// mean or cls, for the models that name no pooling
    #[arg(
        long,
        env = "TURNOUT_EMBEDDING_POOLING",
        value_name = "POOLING",
        default_value_t
    )]
    embedding_pooling: Pooling,

    /// Whether vectors are scaled to length 1
    #[arg(long, env = "TURNOUT_EMBEDDING_NORMALIZE", value_name = "BOOL", action = ArgAction::Set, default_value_t = true)]
    embedding_normalize: bool,

    /// int8 or f32
    #[arg(
        long,
        env = "TURNOUT_EMBEDDING_PRECISION",
        value_name = "PRECISION",
        default_value_t
    )]
    embedding_precision: Precision,

    /// Memory for the vectors of recent requests
    #[arg(
        long,
        env = "TURNOUT_EMBEDDING_CACHE_MB",
        value_name = "MB",
        default_value_t = 32
    )]
    embedding_cache_mb: u32,

    /// Threads that embed requests [default: one a core]
    #[arg(long, env = "TURNOUT_EMBEDDING_THREADS", value_name = "N")]
    embedding_threads: Option<NonZeroUsize>,
}

#[derive(Args)]
#[command(next_help_heading = "Documents")]
pub struct SearchSettings {
    /// Memory for the themes' search indexes; past it, the least used are loaded again when needed
    #[arg(
        long,
        env = "TURNOUT_SEARCH_INDEX_MB",
        value_name = "MB",
        default_value_t = 2048
    )]
    search_index_mb: u32,

    /// Memory for the results of recent searches
    #[arg(
        long,
        env = "TURNOUT_SEARCH_CACHE_MB",
        value_name = "MB",
        default_value_t = 32
    )]
    search_cache_mb: u32,
}

impl SearchSettings {
    pub fn options(&self, reader: turnout_knowledge::Reader) -> turnout_knowledge::Options {
        turnout_knowledge::Options {
            reader,
            index_bytes: u64::from(self.search_index_mb) << 20,
            cache_bytes: u64::from(self.search_cache_mb) << 20,
        }
    }
}

impl EmbeddingSettings {
    pub fn embedder(&self) -> Result<Embedder, EmbedError> {
        Embedder::new(&turnout_embed::Settings {
            models: self.embedding_models.clone(),
            folder: self.embedding_dir.clone(),
            pooling: self.embedding_pooling,
            normalize: self.embedding_normalize,
            precision: self.embedding_precision,
            cache_bytes: u64::from(self.embedding_cache_mb) << 20,
            threads: self.embedding_threads,
        })
    }
}
