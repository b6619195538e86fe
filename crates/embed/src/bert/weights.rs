//! Reads tensors from a safetensors file, without ever holding the file in memory.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Arc;

use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use crate::EmbedError;
use crate::error::Context;

/// The format's own limit.
const MAX_HEADER_BYTES: u64 = 100_000_000;
const FLOAT: usize = size_of::<f32>();

pub(super) struct Weights {
    file: Arc<File>,
    header: Metadata,
    data_start: u64,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self, EmbedError> {
        let damaged = || Err("the file is cut short, or is not in the safetensors format");
        let file = File::open(path).context(path.display())?;
        let mut length = [0; 8];
        file.read_exact_at(&mut length, 0).context(path.display())?;
        let length = u64::from_le_bytes(length);
        if length > MAX_HEADER_BYTES {
            return damaged().context(path.display());
        }
        let mut header = vec![0; length as usize];
        file.read_exact_at(&mut header, 8).context(path.display())?;
        let header: Metadata = serde_json::from_slice(&header).context(path.display())?;
        let data_start = 8 + length;
        if file.metadata().context(path.display())?.len() < data_start + header.data_len() as u64 {
            return damaged().context(path.display());
        }
        Ok(Self {
            file: Arc::new(file),
            header,
            data_start,
        })
    }

    pub fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, EmbedError> {
        let (info, start) = self.find(name, |found| found == shape)?;
        let mut bytes = vec![0; info.data_offsets.1 - info.data_offsets.0];
        self.file.read_exact_at(&mut bytes, start).context(name)?;
        Ok(floats(&bytes))
    }

    pub fn table(&self, name: &str, width: usize) -> Result<Table, EmbedError> {
        let (info, start) = self.find(name, |found| matches!(found, &[_, w] if w == width))?;
        Ok(Table {
            file: self.file.clone(),
            start,
            rows: info.shape[0],
            row_bytes: width * FLOAT,
        })
    }

    fn find(
        &self,
        name: &str,
        fits: impl Fn(&[usize]) -> bool,
    ) -> Result<(&TensorInfo, u64), EmbedError> {
        let info = self
            .header
            .info(name)
            .ok_or("the weights lack this tensor")
            .context(name)?;
        if info.dtype != Dtype::F32 {
            return Err(format!("weights must be F32, not {:?}", info.dtype)).context(name);
        }
        if !fits(&info.shape) {
            return Err(format!(
                "the shape {:?} contradicts config.json",
                info.shape
            ))
            .context(name);
        }
        Ok((info, self.data_start + info.data_offsets.0 as u64))
    }
}

/// A look-up table that stays on disk. The multilingual model's words take 384 MB, of which one
/// language uses a small part: the operating system caches that part.
pub(super) struct Table {
    file: Arc<File>,
    start: u64,
    rows: usize,
    row_bytes: usize,
}

impl Table {
    pub fn rows(&self, ids: &[u32]) -> Result<Vec<f32>, EmbedError> {
        let mut bytes = vec![0; ids.len() * self.row_bytes];
        for (&id, row) in ids.iter().zip(bytes.chunks_exact_mut(self.row_bytes)) {
            if id as usize >= self.rows {
                return Err(EmbedError::Failed(format!(
                    "the weights have no token {id}"
                )));
            }
            let offset = self.start + u64::from(id) * self.row_bytes as u64;
            self.file
                .read_exact_at(row, offset)
                .context("reading the word table")?;
        }
        Ok(floats(&bytes))
    }
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    let (values, _) = bytes.as_chunks::<FLOAT>();
    values.iter().copied().map(f32::from_le_bytes).collect()
}
