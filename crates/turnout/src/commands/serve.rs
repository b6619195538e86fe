//! `turnout serve`: wires the services together, and runs the server.

use std::{process::ExitCode, sync::Arc};

use anyhow::Context;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::signal::unix::{SignalKind, signal};
use turnout_agent::{Assistant, Providers, Resources, Services};
use turnout_auth::{Auth, OperatorSecrets};
use turnout_knowledge::Knowledge;
use turnout_learn::Learner;
use turnout_ledger::{Ledger, Limits};
use turnout_outbound::Outbound;
use turnout_telemetry::Metrics;
use turnout_theme::Themes;
use turnout_web::{Server, Setting, State};

use super::read_file::ReadFile;
use crate::{demo, logs, settings::Settings, storage::Storage, telemetry};

/// Run the server.
#[derive(clap::Args)]
pub struct Serve {
    /// Set up two sample tenants, and print how to try them
    #[arg(long, env = "TURNOUT_DEMO")]
    demo: bool,

    #[command(flatten)]
    settings: Settings,
}

impl Serve {
    pub async fn run(self, in_force: Vec<Setting>) -> anyhow::Result<ExitCode> {
        let settings = &self.settings;
        let _logs = logs::start(&settings.logs)?;
        allow_many_connections();
        let server = Server::bind(&settings.listen).with_context(|| {
            format!(
                "cannot listen on {} (--listen sets the address)",
                settings.listen
            )
        })?;
        let url = format!("http://{}", server.address()?);
        let storage = Storage::open(&settings.storage).await?;
        let state = wire(settings, in_force, &storage).await?;
        let traces = telemetry::start(&settings.traces, &state)?;
        let guide = if self.demo {
            demo::set_up(&state, &url).await?
        } else {
            String::new()
        };

        if let Some(token) = state.auth.members.setup_link().await? {
            println!("Create the first operator's account at {url}/operator/setup/{token}");
        }

        let stop = stop_signal()?;
        println!("{guide}Turnout is listening on {url}");
        let ledger = state.ledger.clone();
        server.run(state, stop).await?;
        if let Some(traces) = traces {
            traces.flush().await;
        }
        let lost = || format!("{} requests could not be logged", ledger.backlog());
        ledger.flush().await.with_context(lost)?;
        Ok(ExitCode::SUCCESS)
    }
}

async fn wire(
    settings: &Settings,
    in_force: Vec<Setting>,
    storage: &Storage,
) -> anyhow::Result<State> {
    let db = storage.db.clone();
    let ledger = Ledger::start(&db, settings.ledger.log());
    let limits = Limits::new(
        &db,
        &settings.ledger.default_limits.clone().unwrap_or_default(),
    );
    let outbound = Outbound::new(settings.allow_hosts.iter().cloned());
    let secrets = OperatorSecrets {
        secret_key: &storage.secret_key,
        previous_secret_key: settings.storage.previous_secret_key.as_ref(),
        token: settings.operator_token.as_ref(),
    };
    let auth = Auth::open(&db, &outbound, secrets).await?;
    settings.storage.replace_stored_key(&storage.secret_key)?;
    let embedder = settings.embedding.embedder()?;
    let search = settings.search.options(ReadFile::reader()?);
    let knowledge = Knowledge::new(db.clone(), embedder.clone(), search);
    tokio::spawn(knowledge.clone().run());
    let resources = Resources::new(auth.clone(), outbound.clone(), settings.stdio_servers()?);
    let reached = resources.clone();
    let providers = Providers::new(&db, &auth, &outbound, settings.llm.provider()?)
        .context("the TURNOUT_LLM_* settings are not valid")?;
    let themes = Themes::new(db.clone(), embedder.clone(), limits.clone())
        .reaching(Arc::new(move |tenant| Box::new(reached.of(tenant))))
        .naming_providers(providers.names());
    let services = Services {
        providers,
        db: db.clone(),
        auth: auth.clone(),
        themes: themes.clone(),
        knowledge: knowledge.clone(),
        ledger: ledger.clone(),
        limits: limits.clone(),
        resources,
    };
    let assistant = Assistant::new(services, settings.llm.answer_cache_bytes());
    let learner = Learner::new(&db, &ledger, &themes, &assistant, embedder.workers());
    Ok(State {
        assistant,
        learner,
        knowledge,
        themes,
        db,
        auth,
        ledger,
        limits,
        outbound,
        embedder,
        metrics: Metrics::new()?.into(),
        load: settings.load.load(),
        settings: in_force,
    })
}

/// Shells start us with room for 1,024 open files, and each connection takes one.
fn allow_many_connections() {
    let files = Resource::RLIMIT_NOFILE;
    if let Err(error) = getrlimit(files).and_then(|(_, most)| setrlimit(files, most, most)) {
        tracing::debug!(%error, "the limit on open files stays as it is");
    }
}

fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        tracing::info!("stopping once the running requests have finished");
    })
}
