//! `turnout check`: what a publish would say of a theme, with no server.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use crate::{files, settings::EmbeddingSettings, theme_file};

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
        let (mut out, name) = (io::stdout(), self.theme.display());
        let written = theme_file::write_report(&mut out, &self.theme, &report)
            .and_then(|()| writeln!(out, "{name}: {verdict}{warnings} ({contents})"));
        files::printed(written)?;
        Ok(ExitCode::from(u8::from(errors > 0)))
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
