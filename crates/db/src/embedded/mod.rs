//! A private Postgres under the data folder, for those who bring no database of their own.
//!
//! It listens on a Unix socket only, in a folder that other users cannot enter. It starts again if
//! it crashes, and stops when this process ends, however that happens.

mod backup;
mod cluster;
mod pinned;
mod programs;

use std::{
    env,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    process::Child,
    sync::mpsc::{self, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

use nix::unistd::Uid;
use sqlx::{ConnectOptions, Connection, Executor, postgres::PgConnectOptions};

pub use backup::{dump, restore};
use cluster::Cluster;

/// The name of the superuser, and of the main database.
const NAME: &str = "turnout";
const URL_FILE: &str = "url";
const CHECK_EVERY: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub enum EmbeddedError {
    #[error("another Turnout server is using {0}: stop it, or choose another --data-dir")]
    Locked(PathBuf),
    #[error("{0}")]
    NotInstalled(String),
    #[error("there is no database in {0}")]
    NoData(PathBuf),
    #[error("{0} already holds a database: choose another --data-dir")]
    HasData(PathBuf),
    #[error("{program} failed:\n{log}")]
    Program { program: &'static str, log: String },
    #[error("Postgres refuses to run as root, and there is no `postgres` or `nobody` user")]
    NoPlainUser,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sql(#[from] sqlx::Error),
}

/// `/var/lib/turnout` for root, whose home is closed to the user that Postgres runs as; for
/// others, `turnout` in their own data folder.
pub fn default_data_dir() -> PathBuf {
    let base = if Uid::effective().is_root() {
        PathBuf::from("/var/lib")
    } else if let Some(base) = env::var_os("XDG_DATA_HOME").filter(|base| !base.is_empty()) {
        base.into()
    } else {
        env::home_dir().unwrap_or_default().join(".local/share")
    };
    base.join(NAME)
}

/// A running Postgres. Dropping it shuts it down cleanly, and waits for that.
pub struct Postgres {
    options: PgConnectOptions,
    keeper: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
    _lock: File,
}

impl Postgres {
    pub async fn start(data_dir: &Path) -> Result<Self, EmbeddedError> {
        Self::start_with(data_dir, &[]).await
    }

    pub(crate) async fn start_with(
        data_dir: &Path,
        settings: &'static [&'static str],
    ) -> Result<Self, EmbeddedError> {
        fs::create_dir_all(data_dir)?;
        let data_dir = data_dir.canonicalize()?;
        let lock = File::create(data_dir.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => EmbeddedError::Locked(data_dir.clone()),
            TryLockError::Error(error) => error.into(),
        })?;

        let cluster = Cluster::open(&data_dir, settings).await?;
        cluster.clear_log()?;
        let options = cluster.connect_options();
        let (cluster, server) = tokio::task::spawn_blocking(|| {
            cluster.initialise()?;
            cluster.start().map(|server| (cluster, server))
        })
        .await
        .map_err(io::Error::other)??;

        let (stop, stopped) = mpsc::channel();
        let keeper = thread::spawn(move || keep_running(&cluster, server, &stopped));
        let postgres = Self {
            options,
            keeper: Some((stop, keeper)),
            _lock: lock,
        };
        postgres.create_main_database().await?;
        fs::write(data_dir.join(URL_FILE), postgres.url())?;
        Ok(postgres)
    }

    /// The URL of the main database, if another process is running it.
    pub fn running_url(data_dir: &Path) -> io::Result<Option<String>> {
        match File::create(data_dir.join("lock"))?.try_lock() {
            Ok(()) => Ok(None),
            Err(TryLockError::WouldBlock) => fs::read_to_string(data_dir.join(URL_FILE)).map(Some),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// The URL of the main database.
    pub fn url(&self) -> String {
        self.url_of(NAME)
    }

    pub(crate) fn url_of(&self, database: &str) -> String {
        self.options
            .clone()
            .database(database)
            .to_url_lossy()
            .into()
    }

    async fn create_main_database(&self) -> Result<(), sqlx::Error> {
        let mut admin = self.options.connect().await?;
        let found = "SELECT FROM pg_database WHERE datname = 'turnout'";
        if admin.fetch_optional(found).await?.is_none() {
            admin.execute("CREATE DATABASE turnout").await?;
        }
        // The roles of side databases may enter their own and no other.
        let close = "REVOKE ALL ON DATABASE turnout, postgres, template1 FROM PUBLIC";
        admin.execute(close).await?;
        admin.close().await
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        if let Some((stop, keeper)) = self.keeper.take() {
            drop(stop);
            let _ = keeper.join();
        }
    }
}

fn keep_running(cluster: &Cluster, mut server: Child, stopped: &mpsc::Receiver<()>) {
    while stopped.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
        if let Ok(Some(status)) = server.try_wait() {
            tracing::error!(%status, "the embedded Postgres ended; starting it again");
            match cluster.start() {
                Ok(restarted) => server = restarted,
                Err(error) => tracing::error!(%error, "cannot start the embedded Postgres"),
            }
        }
    }
    // Waiting closes the server's standard input first, which is its signal to stop.
    let _ = server.wait();
}
