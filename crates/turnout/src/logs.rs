//! The server's own log, on standard error.

use std::{
    io::{self, BufWriter, IsTerminal, Stderr, Write},
    sync::LazyLock,
    thread,
    time::Duration,
};

use anyhow::Context;
use clap::{Args, ValueEnum};
use parking_lot::Mutex;
use tracing::{Level, Metadata};
use tracing_subscriber::{EnvFilter, fmt::MakeWriter};

/// Comes after the operator's filter, and so overrides it: these log whole replies, and URLs.
const ALWAYS: &str = "async_openai=off,rmcp=off";
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Each request has a line, and a system call for each would slow the fastest ones.
static BUFFER: LazyLock<Mutex<BufWriter<Stderr>>> =
    LazyLock::new(|| Mutex::new(BufWriter::with_capacity(64 * 1024, io::stderr())));

#[derive(Args)]
#[command(next_help_heading = "Logs")]
pub struct LogSettings {
    /// What to log, as a level or as tracing directives
    #[arg(
        long,
        env = "TURNOUT_LOG",
        value_name = "FILTER",
        default_value = "warn,turnout=info"
    )]
    log: String,

    /// How to write each line
    #[arg(
        long,
        env = "TURNOUT_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text"
    )]
    log_format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// Writes the last lines when it is dropped.
#[must_use]
pub struct Logs;

impl Drop for Logs {
    fn drop(&mut self) {
        flush();
    }
}

pub fn start(settings: &LogSettings) -> anyhow::Result<Logs> {
    let filter = EnvFilter::try_new(format!("{},{ALWAYS}", settings.log)).context("--log")?;
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(Lines { urgent: false });
    match settings.log_format {
        Format::Text => logs.with_ansi(io::stderr().is_terminal()).init(),
        Format::Json => logs.json().flatten_event(true).init(),
    }
    thread::spawn(|| {
        loop {
            thread::sleep(FLUSH_EVERY);
            flush();
        }
    });
    Ok(Logs)
}

/// A log that cannot be written has nowhere to say so.
fn flush() {
    let _ = BUFFER.lock().flush();
}

/// Warnings and errors are urgent: a crash may follow them.
#[derive(Clone, Copy)]
struct Lines {
    urgent: bool,
}

impl MakeWriter<'_> for Lines {
    type Writer = Self;

    fn make_writer(&self) -> Self {
        *self
    }

    fn make_writer_for(&self, event: &Metadata<'_>) -> Self {
        Self {
            urgent: *event.level() <= Level::WARN,
        }
    }
}

impl Write for Lines {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        BUFFER.lock().write_all(line)?;
        if self.urgent {
            self.flush()?;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        BUFFER.lock().flush()
    }
}
