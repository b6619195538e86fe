//! Installs conda-forge's build of Postgres, for a Linux x86-64 machine that has none.
//!
//! `pinned.sha256` lists the packages, as `micromamba create --dry-run --json postgresql=17`
//! solved them, so no solver or index is needed here.

use std::{
    error::Error,
    fs::{self, File},
    path::{Path, PathBuf},
};

use futures_util::future::try_join_all;
use rattler::install::{InstallDriver, InstallOptions, link_package};
use rattler_conda_types::{Channel, ChannelConfig, prefix::Prefix};
use rattler_package_streaming::reqwest::tokio::extract;

pub(super) const MAJOR: u32 = 17;
pub(super) const RUNS_HERE: bool = cfg!(all(
    target_os = "linux",
    target_arch = "x86_64",
    target_env = "gnu"
));
const FOLDER: &str = "postgresql-17.10";
const PACKAGES: &str = include_str!("pinned.sha256");

type Failure = Box<dyn Error + Send + Sync>;

/// The folder of the programs, installed under `root` unless they are there already. They hold
/// their own path, so they cannot be moved.
pub(super) async fn install(root: &Path) -> Result<PathBuf, Failure> {
    let prefix = root.join(FOLDER);
    let complete = prefix.join("complete");
    fs::create_dir_all(root)?;
    let lock = File::create(root.join("lock"))?;
    let _turn = tokio::task::spawn_blocking(|| lock.lock().map(|()| lock)).await??;
    if !complete.exists() {
        tracing::info!(
            "no Postgres is installed: downloading one (42 MB) to {}",
            prefix.display()
        );
        if prefix.exists() {
            fs::remove_dir_all(&prefix)?;
        }
        let downloads = tempfile::tempdir_in(root)?;
        let packages = PACKAGES.lines().filter_map(|line| line.split_once("  "));
        let packages = packages.map(|(sha256, file)| download(file, sha256, downloads.path()));
        let (target, driver) = (Prefix::create(&prefix)?, InstallDriver::default());
        for package in try_join_all(packages).await? {
            link_package(&package, &target, &driver, InstallOptions::default()).await?;
        }
        File::create(complete)?;
    }
    Ok(prefix.join("bin"))
}

async fn download(file: &str, sha256: &str, downloads: &Path) -> Result<PathBuf, Failure> {
    let config = ChannelConfig::default_with_root_dir(downloads.into());
    let url = Channel::from_name("conda-forge", &config)
        .base_url
        .url()
        .join(file)?;
    let folder = downloads.join(sha256);
    let archive = extract(Default::default(), url, &folder, None, None).await?;
    let found: String = archive
        .sha256
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    if found != sha256 {
        return Err(format!("{file} does not have its pinned SHA-256 sum").into());
    }
    Ok(folder)
}

#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_pinned_build_installs_over_a_broken_one_and_runs() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join(FOLDER).join("bin/postgres")).unwrap();
        let programs = install(root.path()).await.unwrap();
        assert_eq!(
            crate::embedded::programs::major_version(&programs),
            Some(MAJOR)
        );
    }

    #[tokio::test]
    async fn a_package_with_another_sum_is_refused() {
        let (_, file) = PACKAGES.lines().next().unwrap().split_once("  ").unwrap();
        let downloads = tempfile::tempdir().unwrap();
        let refusal = download(file, &"0".repeat(64), downloads.path())
            .await
            .unwrap_err();
        assert!(refusal.to_string().contains("SHA-256"), "{refusal}");
    }
}
