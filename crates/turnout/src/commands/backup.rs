//! `turnout backup` and `turnout restore`, for the embedded database.

use std::{
    fs::{self, DirBuilder, File},
    io,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, ensure};
use turnout_db::embedded;

use crate::storage::{KEY_FILE, StorageSettings};

const DUMP_FILE: &str = "turnout.dump";

/// Copy the embedded database and its secret key to a new folder. The server may be running.
#[derive(clap::Args)]
pub struct Backup {
    folder: PathBuf,

    #[command(flatten)]
    storage: StorageSettings,
}

/// Load a backup into a new data folder.
#[derive(clap::Args)]
pub struct Restore {
    folder: PathBuf,

    #[command(flatten)]
    storage: StorageSettings,
}

impl Backup {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let (data_dir, folder) = (self.storage.embedded_dir()?, &self.folder);
        let made = DirBuilder::new().mode(0o700).create(folder);
        made.with_context(|| format!("cannot make the folder {}", folder.display()))?;
        if let Err(error) = embedded::dump(data_dir, &folder.join(DUMP_FILE)).await {
            fs::remove_dir_all(folder)?;
            return Err(error.into());
        }
        copy_key(data_dir, folder)?;
        println!("Saved in {}", folder.display());
        Ok(ExitCode::SUCCESS)
    }
}

impl Restore {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let (data_dir, dump) = (self.storage.embedded_dir()?, self.folder.join(DUMP_FILE));
        ensure!(dump.is_file(), "{} does not exist", dump.display());
        embedded::restore(data_dir, &dump).await?;
        copy_key(&self.folder, data_dir)?;
        println!("Restored in {}", data_dir.display());
        Ok(ExitCode::SUCCESS)
    }
}

fn copy_key(from: &Path, to: &Path) -> io::Result<()> {
    if from.join(KEY_FILE).exists() {
        fs::copy(from.join(KEY_FILE), to.join(KEY_FILE))?;
        File::open(to.join(KEY_FILE))?.sync_all()?;
    } else {
        println!(
            "The secret key is not in the backup: keep TURNOUT_SECRET_KEY, which its secrets need."
        );
    }
    Ok(())
}
