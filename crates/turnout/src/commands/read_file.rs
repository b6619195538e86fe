//! `turnout read-file`: the process in which the server parses one file.

use std::process::ExitCode;

use turnout_knowledge::Reader;

/// Read the file on standard input, under limits of time and memory.
#[derive(clap::Args)]
pub struct ReadFile {
    media_type: String,
}

impl ReadFile {
    /// How the server starts this command.
    pub fn reader() -> std::io::Result<Reader> {
        Ok(Reader {
            program: std::env::current_exe()?,
            arguments: vec!["read-file".to_owned()],
        })
    }

    pub fn run(self) -> anyhow::Result<ExitCode> {
        turnout_knowledge::read_standard_input(&self.media_type)?;
        Ok(ExitCode::SUCCESS)
    }
}
