//! Runs the parsers in a child process, so that a file that makes one crash, loop or
//! balloon costs that process and nothing else.

use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Stdio;

use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::Signal;
use thread_priority::ThreadPriority;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use super::{Cause, Failure, Format, Outline};

/// Processor time, so that a busy machine fails no good file.
const MAX_SECONDS: u64 = 30;
const MAX_MEMORY_BYTES: u64 = 1 << 30;
/// Of 99: that of the other background work.
const PRIORITY: u8 = 22;
/// The memory limit counts what is merely reserved. Left alone, the allocator reserves all of it
/// at once, and the runtime and the PDF library each reserve a stack for every core.
const FRUGAL: [(&str, &str); 3] = [
    ("MIMALLOC_ARENA_RESERVE", "32MiB"),
    ("TOKIO_WORKER_THREADS", "1"),
    ("RAYON_NUM_THREADS", "1"),
];

/// A command that calls [`read_standard_input`] with the media type given as its last argument.
#[derive(Clone, Debug)]
pub struct Reader {
    pub program: PathBuf,
    pub arguments: Vec<String>,
}

impl Reader {
    /// The outer error is the machine's fault, and the inner one the file's.
    pub(crate) async fn read(
        &self,
        format: Format,
        content: &[u8],
    ) -> io::Result<Result<Outline, Failure>> {
        let mut child = Command::new(&self.program)
            .args(&self.arguments)
            .arg(format.media_type())
            .env_clear()
            .envs(FRUGAL)
            // Ctrl-C at the server's terminal must not look like the file's fault.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()?;
        let mut input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        // If the child stops reading, its exit status says why.
        let send = async move { input.write_all(content).await };
        let (_, output) = tokio::join!(send, child.wait_with_output());
        let output = output?;
        let too_complex = |message: String| Ok(Err(Failure::new(Cause::TooComplex, message)));
        match output.status.signal().map(Signal::try_from) {
            None if output.status.success() => Ok(serde_json::from_slice(&output.stdout)?),
            Some(Ok(Signal::SIGXCPU | Signal::SIGKILL)) => too_complex(format!(
                "The file is too complex, or corrupt: reading it was stopped at the limit of {MAX_SECONDS} seconds."
            )),
            Some(Ok(Signal::SIGABRT | Signal::SIGSEGV | Signal::SIGBUS)) => too_complex(format!(
                "The file is corrupt, nests too deeply, or unpacks to more than {} MiB.",
                MAX_MEMORY_BYTES >> 20
            )),
            _ => Err(io::Error::other(format!(
                "the file reader ended with {}",
                output.status
            ))),
        }
    }
}

/// The child's side: limits this process, reads one file, and prints the outcome.
pub fn read_standard_input(media_type: &str) -> io::Result<()> {
    let format = Format::from_media_type(media_type).ok_or(io::ErrorKind::InvalidInput)?;
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    setrlimit(Resource::RLIMIT_CPU, MAX_SECONDS, MAX_SECONDS)?;
    // Only Linux applies this limit to all of a process's allocations.
    #[cfg(target_os = "linux")]
    setrlimit(Resource::RLIMIT_DATA, MAX_MEMORY_BYTES, MAX_MEMORY_BYTES)?;
    let priority = ThreadPriority::Crossplatform(PRIORITY.try_into().map_err(io::Error::other)?);
    // Refused if the server already runs at a lower one.
    priority.set_for_current().ok();
    let mut content = Vec::new();
    io::stdin().read_to_end(&mut content)?;
    let outcome = std::panic::catch_unwind(|| super::read(format, &content)).unwrap_or_else(|_| {
        Err(Failure::corrupt(
            "of the kind that its type says",
            "its parser gave up",
        ))
    });
    io::stdout().write_all(&serde_json::to_vec(&outcome)?)
}
