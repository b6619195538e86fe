//! `turnout check`: what a publish would say of a theme, with no server.

use std::{io, path::PathBuf, process::ExitCode};

use crate::{settings::EmbeddingSettings, theme_file};

/// Print a theme's errors and warnings, and run its tests.
#[derive(clap::Args)]
pub struct Check {
    /// The theme: TOML, or JSON if its name ends in .json
    #[arg(value_name = "THEME.toml")]
    theme: PathBuf,

    #[command(flatten)]
    embedding: EmbeddingSettings,
}

impl Check {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let (report, contents) =
            match theme_file::compile(&self.theme, &self.embedding.embedder()?).await? {
                Ok(mut draft) => {
                    let (Ok(report) | Err(report)) = draft.test().await;
                    let theme = &draft.snapshot.document;
                    let contents = [
                        counted(theme.tools.len(), "tool"),
                        counted(theme.rules.len(), "rule"),
                        counted(theme.tests.len(), "test"),
                    ];
                    (report, contents.join(", "))
                }
                Err(report) => (report, "tests not run".into()),
            };
        theme_file::write_report(&mut io::stdout(), &self.theme, &report)?;
        let errors = report.errors().count();
        let verdict = if errors == 0 {
            "ok".into()
        } else {
            counted(errors, "error")
        };
        let warnings = match report.findings().len() - errors {
            0 => String::new(),
            warnings => format!(", {}", counted(warnings, "warning")),
        };
        println!("{}: {verdict}{warnings} ({contents})", self.theme.display());
        Ok(ExitCode::from(u8::from(errors > 0)))
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
