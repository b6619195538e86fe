//! The command line, settings and wiring. What a command does belongs to the other crates.

mod commands;
mod config;
mod demo;
mod files;
mod llm;
mod logs;
mod settings;
mod storage;
mod telemetry;
mod theme_file;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    let run = async {
        let (command, settings) = config::parse::<commands::Command>()?;
        command.run(settings).await
    };
    run.await.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
