//! `turnout route`: the front door's decisions, with no server.

use std::{
    io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write},
    path::PathBuf,
    process::ExitCode,
};

use chrono::Utc;
use turnout_router::{MAX_TEXT_CHARS, Options};
use turnout_theme::Snapshot;

use crate::{files, settings::EmbeddingSettings, theme_file};

/// Enough of a line to tell that it is past the limit, whatever its characters' widths.
const MOST_LINE_BYTES: u64 = 4 * (MAX_TEXT_CHARS as u64 + 2);

/// Print the front door's decision as a line of JSON. Runs no tool and no LLM.
#[derive(clap::Args)]
pub struct Route {
    /// The theme: TOML, or JSON if its name ends in .json
    #[arg(long, value_name = "THEME.toml")]
    theme: PathBuf,

    /// Also say which rules came near, and why they lost
    #[arg(long)]
    explain: bool,

    /// The request; with none, each line of standard input is one
    #[arg(allow_negative_numbers = true)]
    text: Option<String>,

    #[command(flatten)]
    embedding: EmbeddingSettings,
}

impl Route {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let draft = theme_file::load(&self.theme, &self.embedding.embedder()?).await?;
        files::printed(self.decide_all(&draft.snapshot).await)?;
        Ok(ExitCode::SUCCESS)
    }

    async fn decide_all(&self, theme: &Snapshot) -> io::Result<()> {
        let mut output = BufWriter::new(io::stdout());
        if let Some(text) = &self.text {
            self.decide(theme, text, &mut output).await?;
            return output.flush();
        }
        let mut input = BufReader::new(io::stdin());
        while let Some(line) = next_line(&mut input)? {
            self.decide(theme, &line, &mut output).await?;
            // A program that sends one line and waits must get its answer.
            if !input.buffer().contains(&b'\n') {
                output.flush()?;
            }
        }
        output.flush()
    }

    async fn decide(
        &self,
        theme: &Snapshot,
        text: &str,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let options = Options {
            explain: self.explain,
            ..Options::at(Utc::now())
        };
        serde_json::to_writer(&mut *output, &theme.route(text, &options).await)?;
        output.write_all(b"\n")
    }
}

fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(MOST_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MOST_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let text = str::from_utf8(&line);
    if text.is_err_and(|error| error.error_len().is_some()) {
        let message = "standard input is not UTF-8 text: save it as UTF-8";
        return Err(io::Error::new(ErrorKind::InvalidData, message));
    }
    let text = String::from_utf8_lossy(&line);
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\r', '\n']);
    Ok((length > 0).then(|| text.to_owned()))
}
