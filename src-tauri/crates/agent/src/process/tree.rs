//! The host's handle on one supervised process tree.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::AsyncReadExt;
use tokio::net::UnixStream;
use tokio::process::Child;

use super::Exit;

/// Dropping it closes the control socket, which ends the tree.
#[derive(Debug)]
pub(crate) struct Tree {
    supervisor: Child,
    control: UnixStream,
    report: Vec<u8>,
    exit: Option<Exit>,
}

impl Tree {
    pub(super) fn new(supervisor: Child, control: UnixStream) -> Self {
        Self { supervisor, control, report: Vec::new(), exit: None }
    }

    /// Waits until the whole tree is gone. Cancel-safe.
    pub async fn wait(&mut self) -> Exit {
        if let Some(exit) = self.exit {
            return exit;
        }
        while self.control.read_buf(&mut self.report).await.is_ok_and(|count| count > 0) {}
        let own_status = self.supervisor.wait().await.ok();
        let report = String::from_utf8_lossy(&self.report);
        let mut numbers = report.lines().map(|line| line.parse().ok());
        let (child, status) = (numbers.next().flatten(), numbers.next().flatten());
        if let (Some(group), None) = (child.and_then(Pid::from_raw), status) {
            // The supervisor was killed. The child's group is all that can still be found.
            let _ = kill_process_group(group, Signal::KILL);
        }
        // A supervisor that exits 0 without a report ran nothing, which is no success.
        let status = status.map(ExitStatus::from_raw).or(own_status.filter(|own| !own.success()));
        *self.exit.insert(Exit(status))
    }

    /// Ends the tree and waits until it is gone. Cancel-safe.
    pub async fn stop(&mut self) -> Exit {
        // This fails only when the supervisor has already gone.
        let _ = rustix::net::shutdown(&self.control, rustix::net::Shutdown::Write);
        self.wait().await
    }
}
