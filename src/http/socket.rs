//! A client's connection, as hyper reads and writes it.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll, ready},
};

use axum::http::StatusCode;
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf},
    net::TcpStream,
};

use super::{
    problem::{self, Code},
    watchdog::Watchdog,
};

/// Hyper answers what it cannot parse by itself, with an empty body and no hook to change that, so
/// this holds that answer back for [`Self::close`] to replace.
pub struct Socket<'a> {
    stream: TcpStream,
    watchdog: &'a Watchdog,
    rejection: Option<StatusCode>,
}

impl<'a> Socket<'a> {
    pub const fn new(stream: TcpStream, watchdog: &'a Watchdog) -> Self {
        Self { stream, watchdog, rejection: None }
    }

    /// Ends the output, and reads until the client ends its own. Closing with input unread would
    /// reset the connection, and the client could lose the error that says why.
    pub async fn close(mut self) -> io::Result<()> {
        if let Some(status) = self.rejection {
            self.stream.write_all(explained(status).as_bytes()).await?;
        }
        self.stream.shutdown().await?;
        tokio::io::copy(&mut self.stream, &mut tokio::io::sink()).await.map(drop)
    }
}

/// The status of an error with no body, which none of this server's own is.
fn bare_rejection(output: &[u8]) -> Option<StatusCode> {
    let head =
        str::from_utf8(output.strip_prefix(b"HTTP/1.1 ").filter(|rest| rest.starts_with(b"4"))?)
            .ok()?;
    head.contains("\r\ncontent-length: 0\r\n").then(|| head.get(..3)?.parse().ok())?
}

fn explained(status: StatusCode) -> String {
    let problem = match status {
        StatusCode::BAD_REQUEST => Code::MalformedBody
            .because("The request is not valid HTTP/1.1. Check the headers, and look for spaces or a placeholder such as <id> in the URL."),
        _ => Code::TooLarge.because("The URL and the headers may hold 64 KiB, in 100 lines. Send less."),
    };
    let body = serde_json::json!(problem.body()).to_string();
    format!(
        "HTTP/1.1 {}\r\ncontent-type: {}\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{body}",
        problem.status(),
        problem::CONTENT_TYPE,
        body.len(),
    )
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        output: &[u8],
    ) -> Poll<io::Result<usize>> {
        if let Some(status) = bare_rejection(output) {
            self.rejection = Some(status);
            return Poll::Ready(Ok(output.len()));
        }
        let written = ready!(Pin::new(&mut self.stream).poll_write(context, output));
        self.watchdog.feed();
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    /// Left to [`Self::close`].
    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
