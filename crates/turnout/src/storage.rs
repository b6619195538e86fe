//! Where the data lives: the operator's Postgres or our own, and the key to its secrets.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use secrecy::{ExposeSecret, SecretString};
use turnout_db::{
    Db,
    embedded::{Postgres, default_data_dir},
};

pub const KEY_FILE: &str = "secret-key";

#[derive(Args)]
#[command(next_help_heading = "Storage")]
pub struct StorageSettings {
    /// Your own Postgres; with none, Turnout runs one under the data folder
    #[arg(
        long,
        env = "TURNOUT_DATABASE_URL",
        value_name = "URL",
        hide_env_values = true
    )]
    database_url: Option<SecretString>,

    /// The most connections that this replica opens to the database
    #[arg(long, env = "TURNOUT_DATABASE_CONNECTIONS", value_name = "N", default_value_t = 16,
        value_parser = value_parser!(u32).range(3..))]
    database_connections: u32,

    /// The folder of the embedded Postgres and of its secret key
    #[arg(long, env = "TURNOUT_DATA_DIR", value_name = "DIR", default_value_os_t = default_data_dir())]
    data_dir: PathBuf,

    /// Protects stored secrets and tokens: 32 characters or more, the same on every replica
    #[arg(
        long,
        env = "TURNOUT_SECRET_KEY",
        value_name = "KEY",
        hide_env_values = true
    )]
    secret_key: Option<SecretString>,

    /// The secret key that the new one replaces; needed for one start only
    #[arg(
        long,
        env = "TURNOUT_PREVIOUS_SECRET_KEY",
        value_name = "KEY",
        hide_env_values = true
    )]
    pub previous_secret_key: Option<SecretString>,
}

impl StorageSettings {
    pub fn embedded_dir(&self) -> anyhow::Result<&Path> {
        ensure!(
            self.database_url.is_none(),
            "this is for the embedded database; for your own, use pg_dump and pg_restore"
        );
        Ok(&self.data_dir)
    }

    /// Once `key` has opened the database: a generated key that it replaces must not stay in the
    /// data folder, from where backups would copy it.
    pub fn replace_stored_key(&self, key: &SecretString) -> anyhow::Result<()> {
        let (folder, key) = (&self.data_dir, key.expose_secret());
        let has_one = self.database_url.is_none() && folder.join(KEY_FILE).exists();
        if has_one && stored_key(folder)?.expose_secret() != key {
            store_key(folder, key)?;
        }
        Ok(())
    }
}

/// Dropping it stops the embedded Postgres.
pub struct Storage {
    pub db: Db,
    pub secret_key: SecretString,
    _embedded: Option<Postgres>,
}

impl Storage {
    /// As [`Storage::open`], but shares the embedded Postgres of a server that is running.
    pub async fn join(mut settings: StorageSettings) -> anyhow::Result<Self> {
        if settings.database_url.is_none() {
            let folder = &settings.data_dir;
            ensure!(
                folder.is_dir(),
                "{} holds no data: give the server's --data-dir or --database-url",
                folder.display()
            );
            if let Some(url) = Postgres::running_url(folder)? {
                settings.secret_key =
                    Some(settings.secret_key.map_or_else(|| stored_key(folder), Ok)?);
                settings.database_url = Some(url.into());
            }
        }
        Self::open(&settings).await
    }

    pub async fn open(settings: &StorageSettings) -> anyhow::Result<Self> {
        let data_dir = &settings.data_dir;
        let (url, embedded) = match &settings.database_url {
            Some(url) => {
                ensure!(
                    settings.secret_key.is_some(),
                    "with your own database, set TURNOUT_SECRET_KEY to 32 characters or more \
                     (`openssl rand -hex 32` makes one), and keep it: stored secrets need it"
                );
                (url.expose_secret().to_owned(), None)
            }
            None => {
                let postgres = Postgres::start(data_dir)
                    .await
                    .with_context(|| format!("cannot run Postgres in {}", data_dir.display()))?;
                (postgres.url(), Some(postgres))
            }
        };
        let secret_key = match &settings.secret_key {
            Some(key) => key.clone(),
            None => stored_key(data_dir)
                .with_context(|| data_dir.join(KEY_FILE).display().to_string())?,
        };
        Ok(Self {
            db: Db::connect(&url, settings.database_connections).await?,
            secret_key,
            _embedded: embedded,
        })
    }
}

/// The key in the data folder, made at the first start.
fn stored_key(data_dir: &Path) -> anyhow::Result<SecretString> {
    match fs::read_to_string(data_dir.join(KEY_FILE)) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let key = turnout_auth::generate_secret()?;
            store_key(data_dir, &key)?;
            Ok(key.into())
        }
        read => Ok(read?.trim().into()),
    }
}

/// Readable by its owner alone, and whole or absent after a crash.
fn store_key(data_dir: &Path, key: &str) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(data_dir)?;
    file.write_all(key.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(data_dir.join(KEY_FILE))?;
    fs::File::open(data_dir)?.sync_all()
}
