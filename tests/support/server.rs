//! The real binary, on a port and a database of its own.

use std::{
    collections::BTreeMap,
    env, fs,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use serde_json::json;
use tempfile::TempDir;

use super::{Client, Tenant, eventually};

pub const OPERATOR_TOKEN: &str = "the operator's token, for tests";

/// The binary, with none of the settings of whoever runs the tests.
pub fn turnout() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnout"));
    for (name, _) in env::vars().filter(|(name, _)| name.starts_with("TURNOUT_")) {
        command.env_remove(name);
    }
    command
}

/// How a server is started. By default, tools and providers may reach `127.0.0.1`.
#[derive(Clone)]
pub struct Setup {
    variables: BTreeMap<String, String>,
    arguments: Vec<String>,
}

impl Setup {
    /// An empty value unsets the variable.
    pub fn env(mut self, name: &str, value: impl ToString) -> Self {
        self.variables.insert(name.into(), value.to_string());
        self
    }

    pub fn arg(mut self, argument: impl ToString) -> Self {
        self.arguments.push(argument.to_string());
        self
    }

    /// The server runs its own Postgres, and makes its own secret key.
    pub fn embedded(self) -> Self {
        self.env("TURNOUT_DATABASE_URL", "")
            .env("TURNOUT_SECRET_KEY", "")
    }

    pub async fn start(mut self) -> Server {
        if !self.variables.contains_key("TURNOUT_DATABASE_URL") {
            self = self.env(
                "TURNOUT_DATABASE_URL",
                turnout_db::testing::migrated_database().await,
            );
        }
        let folder = TempDir::new().unwrap();
        let mut server = Server {
            url: String::new(),
            process: self.spawn(folder.path()),
            setup: self,
            folder,
        };
        server.wait_until_listening().await;
        server
    }

    fn spawn(&self, folder: &Path) -> Child {
        let log = fs::File::options()
            .create(true)
            .append(true)
            .open(folder.join("log"));
        turnout()
            .arg("serve")
            .args(&self.arguments)
            .env("TURNOUT_DATA_DIR", folder.join("data"))
            .envs(&self.variables)
            .stdin(Stdio::null())
            .stdout(fs::File::create(folder.join("output")).unwrap())
            .stderr(log.unwrap())
            .spawn()
            .unwrap()
    }
}

/// Killed when dropped. A failing test prints its log.
pub struct Server {
    /// Such as `http://127.0.0.1:41234`.
    pub url: String,
    setup: Setup,
    process: Child,
    folder: TempDir,
}

impl Server {
    pub async fn start() -> Self {
        Self::setup().start().await
    }

    pub fn setup() -> Setup {
        let setup = Setup {
            variables: BTreeMap::new(),
            arguments: Vec::new(),
        };
        setup
            .env("TURNOUT_LISTEN", "127.0.0.1:0")
            .env("TURNOUT_OPERATOR_TOKEN", OPERATOR_TOKEN)
            .env("TURNOUT_SECRET_KEY", "a secret key that is for tests only")
            .env("TURNOUT_ALLOW_HOSTS", "127.0.0.1")
    }

    /// Another server on the same database. [`Client::at`] calls it.
    pub async fn replica(&self) -> Self {
        self.setup.clone().start().await
    }

    /// As the database's superuser.
    pub fn database_url(&self) -> &str {
        &self.setup.variables["TURNOUT_DATABASE_URL"]
    }

    pub fn anonymous(&self) -> Client {
        Client::new(&self.url)
    }

    pub fn operator(&self) -> Client {
        self.anonymous().with_key(OPERATOR_TOKEN)
    }

    /// A new tenant, with an admin key and a user key.
    pub async fn tenant(&self) -> Tenant {
        let created = self
            .operator()
            .post("/v1/tenants", json!({"name": "Acme"}))
            .await
            .ok();
        let admin = self
            .anonymous()
            .with_key(created["admin_key"].as_str().unwrap());
        Tenant {
            id: created["id"].as_str().unwrap().into(),
            user: admin.new_key(json!({"name": "App", "role": "user"})).await,
            admin,
        }
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Sends SIGTERM, and waits for the end.
    pub async fn stop(&mut self) -> ExitStatus {
        kill(Pid::from_raw(self.process.id() as i32), Signal::SIGTERM).unwrap();
        eventually("the server to stop", async || {
            self.process.try_wait().unwrap()
        })
        .await
    }

    /// Starts again at the same address, after `kill -9` if it still runs.
    pub async fn restart(&mut self) {
        self.kill();
        let address = self.url.trim_start_matches("http://");
        let setup = self.setup.clone().env("TURNOUT_LISTEN", address);
        self.process = setup.spawn(self.folder.path());
        self.wait_until_listening().await;
    }

    /// Standard output since the last start.
    pub fn output(&self) -> String {
        fs::read_to_string(self.folder.path().join("output")).unwrap()
    }

    /// Standard error since the first start.
    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    async fn wait_until_listening(&mut self) {
        self.url = eventually("the server to listen", async || {
            assert_eq!(self.process.try_wait().unwrap(), None, "the server ended");
            let output = self.output();
            let (_, rest) = output.split_once("listening on ")?;
            Some(rest.split_once('\n')?.0.to_owned())
        })
        .await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("The log of {}:\n{}", self.url, self.log());
        }
    }
}
