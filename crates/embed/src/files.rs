//! Where a model's files are: the operator's folder, or the Hugging Face cache.

use std::path::PathBuf;
use std::sync::Arc;

use hf_hub::progress::{DownloadEvent, ProgressEvent, ProgressHandler};
use hf_hub::{HFClient, split_id};
use indicatif::{ProgressBar, ProgressStyle};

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
            tracing::info!(model = spec.name, file, "downloading");
            report(0, 0);
            let progress = Download::new(format!("{name}/{file}"), report.clone());
            runtime
                .block_on(request().progress(progress).send())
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
