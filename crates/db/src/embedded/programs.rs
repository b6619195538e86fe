//! Finds the folder that holds `postgres` and `initdb`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::{EmbeddedError, default_data_dir, pinned};

const OLDEST_MAJOR: u32 = 14;
/// Where packages put each version's own folder, off the `PATH`: Debian, Red Hat, Homebrew.
const PACKAGE_ROOTS: &[&str] = &[
    "/usr/lib/postgresql",
    "/usr",
    "/opt/homebrew/opt",
    "/usr/local/opt",
];

/// The programs of that major version, or with none asked for, the newest. Failing any,
/// the pinned build, which all data folders share.
pub(super) async fn find(major: Option<u32>) -> Result<PathBuf, EmbeddedError> {
    let suits = |found: u32| major.map_or(found >= OLDEST_MAJOR, |major| found == major);
    let installed = candidates()
        .filter_map(|folder| Some((major_version(&folder)?, folder)))
        .filter(|(found, _)| suits(*found))
        .max();
    match installed {
        Some((_, folder)) => Ok(folder),
        None if pinned::RUNS_HERE && suits(pinned::MAJOR) => {
            let installed = pinned::install(&default_data_dir().join("programs")).await;
            installed.map_err(|cause| {
                EmbeddedError::NotInstalled(format!(
                    "{} (a download failed: {cause})",
                    advice(major)
                ))
            })
        }
        None => Err(EmbeddedError::NotInstalled(advice(major))),
    }
}

fn candidates() -> impl Iterator<Item = PathBuf> {
    let path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let packages = PACKAGE_ROOTS
        .iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    path.into_iter()
        .chain(packages.map(|package| package.path().join("bin")))
        .filter_map(|folder| Some(folder.join("initdb").canonicalize().ok()?.parent()?.into()))
}

/// Reads "postgres (PostgreSQL) 15.18 (Debian 15.18-0)".
pub(super) fn major_version(folder: &Path) -> Option<u32> {
    let output = Command::new(folder.join("postgres"))
        .arg("--version")
        .output()
        .ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    let version = text.split_whitespace().nth(2)?;
    version
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

fn advice(major: Option<u32>) -> String {
    let (wanted, suffix) = match major {
        Some(major) => (
            format!("Postgres {major}, which made this data,"),
            major.to_string(),
        ),
        None => (format!("Postgres {OLDEST_MAJOR} or later"), String::new()),
    };
    let (installer, separator) = if cfg!(target_os = "macos") {
        ("brew", '@')
    } else {
        ("sudo apt", '-')
    };
    let package = format!("postgresql{separator}{suffix}");
    let package = package.trim_end_matches(separator);
    format!(
        "{wanted} is not installed: run `{installer} install {package}`, or give --database-url"
    )
}
