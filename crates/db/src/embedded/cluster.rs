//! The files of the embedded Postgres, and the commands that run on them.

use std::{
    fs::{self, DirBuilder, File},
    io,
    os::{
        fd::AsRawFd,
        unix::{
            fs::{DirBuilderExt, MetadataExt, chown},
            process::CommandExt,
        },
    },
    path::{Path, PathBuf},
    process::{self, Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use nix::unistd::{Uid, User};
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::{EmbeddedError, NAME, programs};

/// Runs its arguments, and interrupts them when standard input closes, as it does when the parent
/// ends even by `kill -9`. Standard output comes in as the open folder, and moves to descriptor 4.
const WATCHDOG: &str = r#"exec 3<&0 4<&1 1>&2 </dev/null
{ read -r _ <&3; kill -INT 0; } &
exec "$@" 3<&-"#;

const PORT: u16 = 5432;
/// A socket's path holds 103 bytes on every system, and its name takes 14.
const LONGEST_SOCKET_FOLDER: usize = 89;
/// How long the Postgres of a server that was just killed may take to stop.
const PREDECESSOR_WAIT: Duration = Duration::from_secs(30);
const SETTINGS: &[&str] = &[
    "listen_addresses=",
    "log_checkpoints=off",
    // Statements may hold what users wrote.
    "log_min_error_statement=panic",
    "log_error_verbosity=terse",
];

pub(super) struct Cluster {
    /// Holds the socket and `data`. Only its owner may enter.
    folder: PathBuf,
    open_folder: File,
    log: PathBuf,
    programs: PathBuf,
    settings: &'static [&'static str],
}

impl Cluster {
    pub async fn open(
        data_dir: &Path,
        settings: &'static [&'static str],
    ) -> Result<Self, EmbeddedError> {
        let folder = data_dir.join("postgres");
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&folder)?;
        if Uid::effective().is_root() && folder.metadata()?.uid() == 0 {
            let user = ["postgres", "nobody"]
                .into_iter()
                .find_map(|name| User::from_name(name).ok()?)
                .ok_or(EmbeddedError::NoPlainUser)?;
            chown(&folder, Some(user.uid.as_raw()), Some(user.gid.as_raw()))?;
        }
        // Only the major version that made the data can read it.
        let made_by = fs::read_to_string(folder.join("data/PG_VERSION")).ok();
        let major = made_by.and_then(|version| version.trim().parse().ok());
        Ok(Self {
            programs: programs::find(major).await?,
            open_folder: File::open(&folder)?,
            folder,
            log: data_dir.join("postgres.log"),
            settings,
        })
    }

    pub fn exists(data_dir: &Path) -> bool {
        data_dir.join("postgres/data").exists()
    }

    pub fn clear_log(&self) -> io::Result<()> {
        File::create(&self.log).map(drop)
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.programs.join(name)
    }

    pub fn socket_folder(&self) -> PathBuf {
        if self.folder.as_os_str().len() <= LONGEST_SOCKET_FOLDER {
            self.folder.clone()
        } else {
            format!(
                "/proc/{}/fd/{}",
                process::id(),
                self.open_folder.as_raw_fd()
            )
            .into()
        }
    }

    pub fn connect_options(&self) -> PgConnectOptions {
        PgConnectOptions::new_without_pgpass()
            .socket(self.socket_folder())
            .port(PORT)
            .ssl_mode(PgSslMode::Disable)
            .username(NAME)
            .database("postgres")
    }

    /// Makes the data if there is none. A first run that is cut short leaves no half of it.
    pub fn initialise(&self) -> Result<(), EmbeddedError> {
        let (data, draft) = (self.folder.join("data"), self.folder.join("draft"));
        if data.exists() {
            return Ok(());
        }
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        let mut initdb = self
            .command("initdb", "draft")?
            .args([
                "--username",
                NAME,
                "--auth-local=trust",
                "--auth-host=reject",
            ])
            .args(["--encoding=UTF8", "--locale=C"])
            .args(self.settings.contains(&"fsync=off").then_some("--no-sync"))
            .spawn()?;
        let _keep_alive = initdb.stdin.take();
        if !initdb.wait()?.success() {
            return Err(self.failure("initdb"));
        }
        fs::rename(draft, data)?;
        Ok(self.open_folder.sync_all()?)
    }

    /// Returns once the server accepts connections. It runs until its standard input closes.
    pub fn start(&self) -> Result<Child, EmbeddedError> {
        let pid_file = self.folder.join("data/postmaster.pid");
        let began = Instant::now();
        loop {
            let had_predecessor = pid_file.exists();
            let settings = SETTINGS.iter().chain(self.settings);
            let mut server = self
                .command("postgres", "data")?
                .args(["-p", &PORT.to_string(), "-k"])
                .arg(self.folder_for_postgres())
                .args(settings.flat_map(|setting| ["-c", setting]))
                .spawn()?;
            while server.try_wait()?.is_none() {
                if says_ready(&pid_file, server.id()) {
                    return Ok(server);
                }
                sleep(Duration::from_millis(10));
            }
            if !had_predecessor || began.elapsed() > PREDECESSOR_WAIT {
                return Err(self.failure("postgres"));
            }
            sleep(Duration::from_millis(200));
        }
    }

    fn command(&self, program: &str, data: &str) -> io::Result<Command> {
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", WATCHDOG, "turnout-postgres"])
            .arg(self.program(program))
            .arg("-D")
            .arg(self.folder_for_postgres().join(data))
            .env_clear()
            .current_dir("/")
            // Ctrl-C must not reach Postgres before the last rows are written.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(self.open_folder.try_clone()?)
            .stderr(File::options().append(true).open(&self.log)?);
        if Uid::effective().is_root() {
            let owner = self.open_folder.metadata()?;
            command.uid(owner.uid()).gid(owner.gid());
        }
        Ok(command)
    }

    /// On Linux, Postgres is handed its folder already open. It then needs no right on the folders
    /// above, which root may keep closed, and the path is short enough for a socket.
    fn folder_for_postgres(&self) -> &Path {
        if cfg!(target_os = "linux") {
            Path::new("/proc/self/fd/4")
        } else {
            &self.folder
        }
    }

    fn failure(&self, program: &'static str) -> EmbeddedError {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        let log = lines[lines.len().saturating_sub(10)..].join("\n");
        EmbeddedError::Program { program, log }
    }
}

/// The file's first line is the server's process id, and its eighth the state, as `pg_ctl` reads.
fn says_ready(pid_file: &Path, pid: u32) -> bool {
    let text = fs::read_to_string(pid_file).unwrap_or_default();
    let mut lines = text.lines().map(str::trim);
    lines.next() == Some(&pid.to_string()) && lines.nth(6) == Some("ready")
}
