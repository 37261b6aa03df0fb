//! How a program ended.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// How a program ended: with a status, by a signal, or before it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(pub(super) End);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Status(ExitStatus),
    Unknown,
    SandboxFailed,
}

impl Exit {
    /// The exit status; `None` when a signal ended the program, or it never ran.
    pub fn code(&self) -> Option<i32> {
        match self.0 {
            End::Status(status) => status.code(),
            End::Unknown | End::SandboxFailed => None,
        }
    }

    pub fn success(&self) -> bool {
        self.code() == Some(0)
    }

    /// The sandbox did not start, so nothing ran. The output says why.
    pub fn sandbox_failed(&self) -> bool {
        self.0 == End::SandboxFailed
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, self.code()) {
            (_, Some(code)) => write!(f, "exit status {code}"),
            (End::Status(status), _) if let Some(signal) = status.signal() => write!(f, "signal {signal}"),
            (End::SandboxFailed, _) => f.write_str("a sandbox that did not start"),
            _ => f.write_str("an unknown status"),
        }
    }
}
