//! `turnout eval`: the front door's score on labelled requests, with no server.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, ensure};
use turnout_theme::{Confusion, Evaluation, read_cases};

use crate::{files, settings::EmbeddingSettings, theme_file};

const MAX_CASES_BYTES: usize = 64 << 20;
const PRECISIONS_SHOWN: [f64; 6] = [1.0, 0.99, 0.98, 0.95, 0.9, 0.8];
const CONFUSIONS_SHOWN: usize = 20;

/// Score the front door on labelled requests. Runs no tool and no LLM.
#[derive(clap::Args)]
pub struct Eval {
    /// The theme: TOML, or JSON if its name ends in .json
    #[arg(long, value_name = "THEME.toml")]
    theme: PathBuf,

    /// Print one JSON object, with the whole curve and every confusion
    #[arg(long)]
    json: bool,

    /// Lines of {"text", "label"}, or a CSV with those columns. No label: no tool should take it
    cases: PathBuf,

    #[command(flatten)]
    embedding: EmbeddingSettings,
}

impl Eval {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let bytes = files::read(&self.cases, MAX_CASES_BYTES)?;
        ensure!(
            bytes.len() <= MAX_CASES_BYTES,
            "a file of cases may have {} MiB at most",
            MAX_CASES_BYTES >> 20
        );
        let theme = theme_file::load(&self.theme, &self.embedding.embedder()?)
            .await?
            .snapshot;
        let cases = read_cases(&bytes, &theme.document)
            .with_context(|| self.cases.display().to_string())?;
        let evaluation = Evaluation::of(&theme, &cases).await;
        let mut out = io::stdout();
        let written = if self.json {
            writeln!(out, "{}", serde_json::to_string(&evaluation)?)
        } else {
            write_text(&mut out, &evaluation)
        };
        files::printed(written)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn write_text(out: &mut impl Write, evaluation: &Evaluation) -> io::Result<()> {
    let Evaluation {
        cases,
        in_scope,
        matched,
        right,
        ..
    } = evaluation;
    let (coverage, precision) = (percent(evaluation.coverage), percent(evaluation.precision));
    writeln!(
        out,
        "cases      {cases:>6}  {} for no tool",
        cases - in_scope
    )?;
    writeln!(
        out,
        "coverage   {coverage:>6}  {right} of the {in_scope} for a tool went to it"
    )?;
    writeln!(
        out,
        "precision  {precision:>6}  {right} of the {matched} matches are right"
    )?;
    if let Some(threshold) = evaluation.threshold {
        writeln!(out, "threshold  {threshold:>6.2}")?;
    }
    writeln!(out, "\ncurve, if confidence alone decided")?;
    writeln!(out, "  precision  coverage  threshold")?;
    for precision in PRECISIONS_SHOWN {
        let point = evaluation.at_precision(precision);
        let coverage = percent(point.map(|point| point.coverage));
        let threshold = point.map_or("-".into(), |point| format!("{:.2}", point.threshold));
        writeln!(
            out,
            "  {:>9}  {coverage:>8}  {threshold:>9}",
            percent(Some(precision))
        )?;
    }
    write_confusions(out, &evaluation.confusions)
}

fn write_confusions(out: &mut impl Write, confusions: &[Confusion]) -> io::Result<()> {
    if confusions.is_empty() {
        return writeln!(out, "\nconfusions: none");
    }
    writeln!(out, "\nconfusions")?;
    for Confusion {
        label,
        tool,
        count,
        line,
        text,
    } in confusions.iter().take(CONFUSIONS_SHOWN)
    {
        let label = label.as_deref().unwrap_or("(no tool)");
        writeln!(
            out,
            "  {count:>4}  {label} -> {tool}, as on line {line}: {text:?}"
        )?;
    }
    match confusions.len().saturating_sub(CONFUSIONS_SHOWN) {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more, which --json lists"),
    }
}

fn percent(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
}
