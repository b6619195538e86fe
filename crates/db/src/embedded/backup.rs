//! Dumps of the embedded database, in the format of `pg_dump`.

use std::{path::Path, process::Stdio};

use sqlx::Executor;
use tokio::process::Command;

use super::{Cluster, EmbeddedError, NAME, Postgres};

/// Writes a consistent dump, whether or not a server is using the data.
pub async fn dump(data_dir: &Path, file: &Path) -> Result<(), EmbeddedError> {
    if !Cluster::exists(data_dir) {
        return Err(EmbeddedError::NoData(data_dir.into()));
    }
    let _ours = match Postgres::start(data_dir).await {
        Err(EmbeddedError::Locked(_)) => None,
        started => Some(started?),
    };
    run(data_dir, "pg_dump", &["--format=custom", "--file"], file).await
}

/// Loads a dump, whole or not at all, into a data folder that no server has used.
pub async fn restore(data_dir: &Path, file: &Path) -> Result<(), EmbeddedError> {
    let postgres = Postgres::start(data_dir).await?;
    let pool = sqlx::PgPool::connect(&postgres.url()).await?;
    let table = pool
        .fetch_optional("SELECT FROM pg_tables WHERE schemaname = 'public'")
        .await?;
    pool.close().await;
    if table.is_some() {
        return Err(EmbeddedError::HasData(data_dir.into()));
    }
    // Rights are granted again at each start.
    let options = [
        "--single-transaction",
        "--no-owner",
        "--no-privileges",
        "--",
    ];
    run(data_dir, "pg_restore", &options, file).await
}

async fn run(
    data_dir: &Path,
    program: &'static str,
    options: &[&str],
    file: &Path,
) -> Result<(), EmbeddedError> {
    let cluster = Cluster::open(&data_dir.canonicalize()?, &[]).await?;
    let output = Command::new(cluster.program(program))
        .env_clear()
        .env("PGHOST", cluster.socket_folder())
        .args(["--username", NAME, "--dbname", NAME])
        .args(options)
        .arg(file)
        .stdin(Stdio::null())
        .output()
        .await?;
    if !output.status.success() {
        let log = String::from_utf8_lossy(&output.stderr).into();
        return Err(EmbeddedError::Program { program, log });
    }
    Ok(())
}
