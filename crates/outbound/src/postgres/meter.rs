//! A socket that fails once too much was read from it.
//!
//! The driver holds each message whole, and one row may weigh a gigabyte: only the socket can
//! refuse it in time.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::Notify;

const HANDSHAKE_BYTES: usize = 256 << 10;

/// How many more bytes a [`Metered`] socket may read.
pub(super) struct Allowance {
    left: Arc<AtomicUsize>,
    withdrawn: Arc<Notify>,
}

impl Allowance {
    pub fn set(&self, bytes: usize) {
        self.left.store(bytes, Relaxed);
    }

    pub fn is_spent(&self) -> bool {
        self.left.load(Relaxed) == 0
    }

    /// Ends when the allowance is dropped. The driver alone would wait for a silent server for ever.
    pub fn withdrawn(&self) -> impl Future<Output = ()> + use<> {
        let withdrawn = self.withdrawn.clone();
        async move { withdrawn.notified().await }
    }
}

impl Drop for Allowance {
    fn drop(&mut self) {
        self.withdrawn.notify_one();
    }
}

pub(super) struct Metered<S> {
    socket: S,
    left: Arc<AtomicUsize>,
}

impl<S> Metered<S> {
    pub fn new(socket: S) -> (Self, Allowance) {
        let left = Arc::new(AtomicUsize::new(HANDSHAKE_BYTES));
        let allowance = Allowance {
            left: left.clone(),
            withdrawn: Arc::default(),
        };
        (Self { socket, left }, allowance)
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Metered<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.socket).poll_read(context, buffer))?;
        let read = buffer.filled().len() - before;
        let had = self
            .left
            .update(Relaxed, Relaxed, |left| left.saturating_sub(read));
        if read < had {
            return Poll::Ready(Ok(()));
        }
        buffer.set_filled(before);
        Poll::Ready(Err(io::Error::other("the server sent too much")))
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Metered<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}
