//! Where a model's files are: the operator's folder, or the Hugging Face cache.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io};

use hf_hub::progress::{DownloadEvent, ProgressEvent, ProgressHandler};
use hf_hub::{HFClient, split_id};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value};

use crate::EmbedError;
use crate::error::Context;
use crate::settings::ModelSpec;

/// The files of a sentence-transformers model that the encoder reads.
pub(crate) struct ModelFiles {
    pub config: PathBuf,
    pub sentence_config: PathBuf,
    pub tokenizer: PathBuf,
    pub weights: PathBuf,
}

impl ModelFiles {
    /// Blocks. `report` hears the bytes done and expected, and only if something is downloaded.
    pub fn fetch(
        spec: &ModelSpec,
        report: impl Fn(u64, u64) + Send + Sync + 'static,
    ) -> Result<Self, EmbedError> {
        if let Some(folder) = &spec.folder {
            return Self::gather(|file| Ok(folder.join(file)));
        }
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime
            .enable_all()
            .build()
            .context("starting the download")?;
        let (owner, name) = split_id(&spec.name);
        let repository = HFClient::new()
            .context("starting the download")?
            .model(owner, name);
        let report: Arc<dyn Fn(u64, u64) + Send + Sync> = Arc::new(report);
        Self::gather(|file| {
            let request = || {
                repository
                    .download_file()
                    .filename(file)
                    .revision(&spec.revision)
            };
            if let Ok(path) = runtime.block_on(request().local_files_only(true).send()) {
                return Ok(path);
            }
            if is_offline() {
                let cause = format!("{file} is not in the cache, and HF_HUB_OFFLINE is set");
                return Err(EmbedError::Failed(cause));
            }
            tracing::info!(model = spec.name, file, "downloading");
            report(0, 0);
            let progress = Download::new(format!("{name}/{file}"), report.clone());
            let stalled = progress.stalled();
            let downloaded = runtime.block_on(async {
                tokio::select! {
                    path = request().progress(progress).send() => path.map_err(|error| error.to_string()),
                    () = stalled => Err("the hub has stopped sending".into()),
                }
            });
            downloaded
                .and_then(unless_an_error_page)
                .context(format_args!("downloading {file}"))
        })
    }

    fn gather(find: impl Fn(&str) -> Result<PathBuf, EmbedError>) -> Result<Self, EmbedError> {
        Ok(Self {
            config: find("config.json")?,
            sentence_config: find("sentence_bert_config.json")?,
            tokenizer: find("tokenizer.json")?,
            weights: find("model.safetensors")?,
        })
    }
}

/// The variables are those of the hub's own client, and are read as it reads them.
fn is_offline() -> bool {
    let value = env::var("HF_HUB_OFFLINE").unwrap_or_default();
    ["1", "ON", "YES", "TRUE"].contains(&value.to_uppercase().as_str())
}

fn patience() -> Duration {
    let seconds = env::var("HF_HUB_DOWNLOAD_TIMEOUT").ok();
    Duration::from_secs(seconds.and_then(|text| text.parse().ok()).unwrap_or(60))
}

/// hf-hub 1.0 keeps the body of a refused download as if it were the file, for good.
fn unless_an_error_page(link: PathBuf) -> Result<PathBuf, String> {
    const LARGEST_PAGE: u64 = 100_000;
    let check = || -> io::Result<bool> {
        if fs::metadata(&link)?.len() > LARGEST_PAGE {
            return Ok(true);
        }
        let fields = serde_json::from_slice::<Map<String, Value>>(&fs::read(&link)?);
        if fields.is_ok_and(|fields| !fields.contains_key("error")) {
            return Ok(true);
        }
        fs::remove_file(fs::canonicalize(&link)?)?;
        fs::remove_file(&link).map(|()| false)
    };
    match check() {
        Ok(true) => Ok(link),
        Ok(false) => Err("the hub sent an error page".into()),
        Err(error) => Err(error.to_string()),
    }
}

/// Shows one file's progress on a terminal, if there is one, and passes it on.
struct Download {
    bar: ProgressBar,
    report: Arc<dyn Fn(u64, u64) + Send + Sync>,
}

impl Download {
    fn new(label: String, report: Arc<dyn Fn(u64, u64) + Send + Sync>) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}");
        let style = style.expect("the template is valid");
        let bar = ProgressBar::no_length()
            .with_style(style)
            .with_message(label);
        Self { bar, report }
    }

    /// Ends once nothing has come for a while. hf-hub itself would wait for ever.
    fn stalled(&self) -> impl Future<Output = ()> + use<> {
        let bar = self.bar.clone();
        async move {
            let mut done = None;
            while done.replace(bar.position()) != Some(bar.position()) {
                tokio::time::sleep(patience()).await;
            }
        }
    }

    fn show(&self, done: u64, total: u64) {
        self.bar.set_length(total);
        self.bar.set_position(done);
        (self.report)(done, total);
    }
}

impl ProgressHandler for Download {
    fn on_progress(&self, event: &ProgressEvent) {
        match event {
            ProgressEvent::Download(DownloadEvent::Progress { files }) => {
                for file in files {
                    self.show(file.bytes_completed, file.total_bytes);
                }
            }
            ProgressEvent::Download(DownloadEvent::AggregateProgress {
                bytes_completed,
                total_bytes,
                ..
            }) => self.show(*bytes_completed, *total_bytes),
            _ => {}
        }
    }
}
