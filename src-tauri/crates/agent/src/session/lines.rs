//! Cuts an agent's output into protocol messages, setting aside whatever else it prints.

use futures::StreamExt;
use serde_json::Value;
use tokio::io::AsyncRead;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};

use super::diagnostics::Diagnostics;

const MAX_MESSAGE: usize = 32 << 20;
const MAX_STRAY_LINES: usize = 200;

pub(super) struct MessageLines<R> {
    lines: FramedRead<R, AnyDelimiterCodec>,
    diagnostics: Diagnostics,
}

impl<R: AsyncRead + Unpin> MessageLines<R> {
    pub fn new(output: R, diagnostics: Diagnostics) -> Self {
        let codec = AnyDelimiterCodec::new_with_max_length(vec![b'\n'], Vec::new(), MAX_MESSAGE);
        Self { lines: FramedRead::new(output, codec), diagnostics }
    }

    /// `None` when the output has ended or cannot be trusted any more.
    pub async fn next(&mut self) -> Option<String> {
        for _ in 0..=MAX_STRAY_LINES {
            let bytes = match self.lines.next().await? {
                Ok(bytes) => bytes,
                Err(AnyDelimiterCodecError::MaxChunkLengthExceeded) => {
                    return self.give_up(format!("sent a message of over {} MiB", MAX_MESSAGE >> 20));
                }
                Err(AnyDelimiterCodecError::Io(_)) => return None,
            };
            let line = String::from_utf8_lossy(&bytes);
            if serde_json::from_str::<Value>(&line).is_ok_and(|message| message["jsonrpc"] == "2.0") {
                return Some(line.into_owned());
            }
            self.diagnostics.push(format!("{line}\n").as_bytes());
            // A banner or a log line does no harm, but a lost message may be the awaited answer.
            if line.contains("\"jsonrpc\"") {
                return self.give_up("sent a broken protocol message".into());
            }
        }
        self.give_up("prints text that is not the Agent Client Protocol".into())
    }

    fn give_up(&self, fault: String) -> Option<String> {
        self.diagnostics.set_fault(fault);
        None
    }
}
