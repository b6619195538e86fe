//! `turnout ingest`: sends a folder's files to a running server, and waits for them.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use futures_util::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use reqwest::{Client, Method, RequestBuilder, StatusCode, Url};
use secrecy::{ExposeSecret, SecretString};
use turnout_knowledge::{Document, Failure, Format, MAX_FILE_BYTES, Status};
use walkdir::{DirEntry, WalkDir};

const UPLOADS_AT_ONCE: usize = 4;
const POLL: Duration = Duration::from_millis(250);
const TIMEOUT: Duration = Duration::from_secs(600);

/// Send a folder's text, Markdown, HTML, CSV, PDF and DOCX files to a theme.
#[derive(clap::Args)]
pub struct Ingest {
    /// A folder, or one file. Each file's path in the folder becomes its id and its source
    path: PathBuf,

    /// The theme's name
    #[arg(long)]
    theme: String,

    /// The server's address
    #[arg(long, env = "TURNOUT_URL", default_value = "http://127.0.0.1:8080")]
    url: Url,

    /// An admin key
    #[arg(long, env = "TURNOUT_KEY", hide_env_values = true)]
    key: SecretString,

    /// The index to put the documents in
    #[arg(long, default_value = "default")]
    index: String,

    /// Put before each id, to keep several folders apart
    #[arg(long, default_value = "", hide_default_value = true)]
    prefix: String,
}

struct File {
    path: PathBuf,
    id: String,
    format: Format,
}

/// What is wrong with one file. The others go ahead.
type Outcome<T> = Result<T, String>;

impl Ingest {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let (files, skipped) = self.files()?;
        #[expect(
            clippy::disallowed_methods,
            reason = "the address is the user's own, not a tenant's"
        )]
        let client = Client::builder().timeout(TIMEOUT).build()?;
        let style = ProgressStyle::with_template("{prefix:8} {bar:30} {pos}/{len} {wide_msg}")?;
        let bar = ProgressBar::new(files.len() as u64)
            .with_style(style)
            .with_prefix("Sending");
        let report = |file: &File, problem: &str| {
            bar.suspend(|| eprintln!("failed: {}: {problem}", file.id))
        };

        let mut sent = Vec::new();
        let mut uploads = stream::iter(&files)
            .map(async |file| (file, self.send(&client, file).await))
            .buffered(UPLOADS_AT_ONCE);
        while let Some((file, outcome)) = uploads.next().await {
            match outcome? {
                Ok(_) => sent.push(file),
                Err(problem) => report(file, &problem),
            }
            bar.inc(1);
        }

        bar.reset();
        bar.set_length(sent.len() as u64);
        bar.set_prefix("Indexing");
        let (mut ready, mut passages) = (0, 0);
        for file in sent {
            match self.wait_for(&client, file, &bar).await? {
                Ok(document) => (ready, passages) = (ready + 1, passages + document.passages),
                Err(problem) => report(file, &problem),
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        println!(
            "{ready} of {} documents are ready, in {passages} passages.",
            files.len()
        );
        if !skipped.is_empty() {
            println!("Not sent: {}.", skipped.join(", "));
        }
        Ok(if ready == files.len() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }

    /// The files to send, and the ids of those that are skipped.
    fn files(&self) -> anyhow::Result<(Vec<File>, Vec<String>)> {
        // Word keeps a `~$` file beside each open document.
        let is_hidden = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() > 0 && (name.starts_with('.') || name.starts_with("~$"))
        };
        let (mut files, mut skipped) = (Vec::new(), Vec::new());
        for entry in WalkDir::new(&self.path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !is_hidden(entry))
        {
            let entry = entry?;
            let name = match entry.depth() {
                0 => Path::new(entry.file_name()),
                _ => entry.path().strip_prefix(&self.path)?,
            };
            let id = format!("{}{}", self.prefix, name.display());
            match Format::from_file_name(&id) {
                _ if entry.file_type().is_dir() => {}
                _ if !entry.file_type().is_file() => {
                    eprintln!("skipped: {id}: a link, or not a regular file");
                    skipped.push(id);
                }
                Some(format) => files.push(File {
                    path: entry.into_path(),
                    id,
                    format,
                }),
                None => {
                    eprintln!("skipped: {id}: not a kind of file that can be read");
                    skipped.push(id);
                }
            }
        }
        ensure!(
            !files.is_empty(),
            "{} holds no .txt, .md, .html, .csv, .pdf or .docx file",
            self.path.display()
        );
        Ok((files, skipped))
    }

    async fn send(&self, client: &Client, file: &File) -> anyhow::Result<Outcome<Document>> {
        if file
            .path
            .metadata()
            .is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES as u64)
        {
            return Ok(Err(Failure::oversized().message));
        }
        let content = match tokio::fs::read(&file.path).await {
            Ok(content) => content,
            Err(error) => return Ok(Err(error.to_string())),
        };
        let request = self.request(client, Method::PUT, file)?;
        let request = request.query(&[("source", &file.id), ("index", &self.index)]);
        self.call(
            request
                .header("content-type", file.format.media_type())
                .body(content),
        )
        .await
    }

    async fn wait_for(
        &self,
        client: &Client,
        file: &File,
        bar: &ProgressBar,
    ) -> anyhow::Result<Outcome<Document>> {
        loop {
            match self.call(self.request(client, Method::GET, file)?).await? {
                Ok(Document {
                    failure: Some(failure),
                    ..
                }) => return Ok(Err(failure.message)),
                Ok(document) if document.status != Status::Ready => {
                    let progress = document
                        .progress
                        .map(|progress| format!("{}/{} passages", progress.done, progress.total));
                    bar.set_message(format!(
                        "{} {}",
                        file.id,
                        document.waiting_for.or(progress).unwrap_or_default()
                    ));
                }
                outcome => return Ok(outcome),
            }
            tokio::time::sleep(POLL).await;
        }
    }

    fn request(
        &self,
        client: &Client,
        method: Method,
        file: &File,
    ) -> anyhow::Result<RequestBuilder> {
        let mut url = self.url.clone();
        url.path_segments_mut()
            .ok()
            .context("--url must start with http:// or https://")?
            .pop_if_empty()
            .extend(["v1", "themes", &self.theme, "documents", &file.id]);
        Ok(client
            .request(method, url)
            .bearer_auth(self.key.expose_secret()))
    }

    async fn call(&self, request: RequestBuilder) -> anyhow::Result<Outcome<Document>> {
        let response = request.send().await.map_err(reqwest::Error::without_url);
        let response = response
            .with_context(|| format!("cannot reach {} (--url sets the address)", self.url))?;
        let status = response.status();
        if status.is_success() {
            return Ok(Ok(response.json().await?));
        }
        let reply: serde_json::Value = response.json().await.unwrap_or_default();
        let message = reply["error"]["message"]
            .as_str()
            .unwrap_or("the server gave no reason");
        match status {
            StatusCode::PAYLOAD_TOO_LARGE
            | StatusCode::UNPROCESSABLE_ENTITY
            | StatusCode::TOO_MANY_REQUESTS => Ok(Err(message.to_owned())),
            _ => bail!("{status}: {message}"),
        }
    }
}
