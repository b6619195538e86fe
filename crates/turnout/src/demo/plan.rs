//! What the demo sets up, as `config/demo/demo.toml` says it.

use anyhow::Context;
use serde::Deserialize;
use turnout_db::TenantId;

/// Each file's path from the repository's root, and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/demo_files.rs"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub tenants: Vec<DemoTenant>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DemoTenant {
    /// Fixed, so that a later start finds the tenant even if it was renamed.
    pub id: TenantId,
    pub name: String,
    pub key_variable: String,
    pub theme: String,
    pub theme_file: String,
    pub database: Option<Database>,
    /// Its Markdown files become the theme's documents.
    pub documents_folder: Option<String>,
    pub requests: Vec<Request>,
}

/// A database of the tenant's own, lent to it by name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Database {
    pub connection: String,
    pub sql_file: String,
}

/// A request to print as a `curl` line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub about: String,
    pub call: String,
    pub text: String,
}

impl Plan {
    pub fn read() -> anyhow::Result<Self> {
        Ok(toml::from_str(file("config/demo/demo.toml")?)?)
    }
}

pub fn file(path: &str) -> anyhow::Result<&'static str> {
    let found = FILES.iter().find(|(known, _)| *known == path);
    let (_, text) = found.with_context(|| format!("{path} is not among the demo's files"))?;
    Ok(text)
}

/// The name and the text of each file in a folder.
pub fn files_in(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().filter_map(move |(path, text)| {
        Some((path.strip_prefix(folder)?.strip_prefix('/')?, *text))
    })
}
