//! Keeps the last things that an agent printed outside the protocol, to explain its failure.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::io::{AsyncRead, AsyncReadExt};

const TAIL: usize = 2000;

#[derive(Clone, Default)]
pub(super) struct Diagnostics(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    tail: VecDeque<u8>,
    fault: Option<String>,
}

impl Diagnostics {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, bytes: &[u8]) {
        let tail = &mut self.state().tail;
        tail.extend(&bytes[bytes.len().saturating_sub(TAIL)..]);
        tail.drain(..tail.len().saturating_sub(TAIL));
    }

    pub async fn follow(self, mut stderr: impl AsyncRead + Unpin) {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = stderr.read(&mut buffer).await {
            self.push(&buffer[..count]);
        }
    }

    /// Records how the agent broke the protocol, as the rest of a sentence about it.
    pub fn set_fault(&self, fault: String) {
        self.state().fault = Some(fault);
    }

    pub fn fault(&self) -> Option<String> {
        self.state().fault.clone()
    }

    /// `sentence`, followed by the agent's last output.
    pub fn explain(&self, sentence: String) -> String {
        match String::from_utf8_lossy(self.state().tail.make_contiguous()).trim() {
            "" => sentence,
            tail => format!("{sentence}. Its last output:\n{tail}"),
        }
    }
}
