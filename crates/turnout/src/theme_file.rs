//! Themes read from disk, for the commands that need no server.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::bail;
use turnout_embed::Embedder;
use turnout_router::Severity;
use turnout_theme::{Draft, Format, MAX_THEME_BYTES, Position, Report, Source, ThemeError};

use crate::files;

/// The compiled theme, or all that is wrong with it.
pub async fn compile(path: &Path, embedder: &Embedder) -> anyhow::Result<Result<Draft, Report>> {
    let bytes = files::read(path, MAX_THEME_BYTES)?;
    let compiled =
        async { Draft::compile(embedder, Source::new(&bytes, Format::of_file(path))?).await };
    match compiled.await {
        Ok(draft) => Ok(Ok(draft)),
        Err(ThemeError::Invalid(report)) => Ok(Err(report)),
        Err(error) => Err(error.into()),
    }
}

/// The compiled theme. Its errors and warnings go to standard error, and its tests do not run.
pub async fn load(path: &Path, embedder: &Embedder) -> anyhow::Result<Draft> {
    match compile(path, embedder).await? {
        Ok(draft) => {
            write_report(&mut io::stderr(), path, &draft.report().await)?;
            Ok(draft)
        }
        Err(report) => {
            write_report(&mut io::stderr(), path, &report)?;
            bail!("{} is not a valid theme", path.display())
        }
    }
}

/// A line for each finding, in the form that editors and CI systems link to its place.
pub fn write_report(out: &mut impl Write, path: &Path, report: &Report) -> io::Result<()> {
    for finding in report.findings() {
        write!(out, "{}", path.display())?;
        if let Some(Position { line, column }) = finding.position {
            write!(out, ":{line}:{column}")?;
        }
        let severity = match finding.problem.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        writeln!(out, ": {severity}: {}", finding.problem)?;
    }
    Ok(())
}
