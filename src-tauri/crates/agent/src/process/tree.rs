//! The host's handle on one supervised process tree.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::AsyncReadExt;
use tokio::net::UnixStream;
use tokio::process::Child;

use super::Exit;
use super::control::CANNOT_START;
use super::exit::End;
use crate::sandbox::Enclosure;

/// Dropping it closes the control socket, which ends the tree.
#[derive(Debug)]
pub(crate) struct Tree {
    supervisor: Child,
    control: UnixStream,
    /// Kept until the tree is gone.
    enclosure: Option<Enclosure>,
    report: Vec<u8>,
    exit: Option<Exit>,
}

impl Tree {
    pub(super) fn new(supervisor: Child, control: UnixStream, enclosure: Option<Enclosure>) -> Self {
        Self { supervisor, control, enclosure, report: Vec::new(), exit: None }
    }

    /// Waits until the whole tree is gone. Cancel-safe.
    pub async fn wait(&mut self) -> Exit {
        if let Some(exit) = self.exit {
            return exit;
        }
        while self.control.read_buf(&mut self.report).await.is_ok_and(|count| count > 0) {}
        let own_status = self.supervisor.wait().await.ok();
        let enclosure = self.enclosure.take();
        let report = String::from_utf8_lossy(&self.report);
        let mut numbers = report.lines().map(|line| line.parse().ok());
        let (child, status) = (numbers.next().flatten(), numbers.next().flatten());
        let group =
            child.and_then(Pid::from_raw).filter(|_| !enclosure.as_ref().is_some_and(|e| e.has_own_pids));
        if let (Some(group), None) = (group, status) {
            // The supervisor was killed. The child's group is all that can still be found.
            let _ = kill_process_group(group, Signal::KILL);
        }
        let was_supervised = child.is_some() || own_status.and_then(|own| own.code()) == Some(CANNOT_START);
        let end = if enclosure.is_some() && !was_supervised {
            End::SandboxFailed
        } else {
            // A supervisor that exits 0 without a report ran nothing, which is no success.
            let status = status.map(ExitStatus::from_raw).or(own_status.filter(|own| !own.success()));
            status.map_or(End::Unknown, End::Status)
        };
        *self.exit.insert(Exit(end))
    }

    /// Ends the tree and waits until it is gone. Cancel-safe.
    pub async fn stop(&mut self) -> Exit {
        self.ask_to_end();
        self.wait().await
    }

    fn ask_to_end(&self) {
        // This fails only when the supervisor has already gone.
        let _ = rustix::net::shutdown(&self.control, rustix::net::Shutdown::Write);
    }
}

impl Drop for Tree {
    /// The tree takes a few seconds to end, and its sandbox must hold until then.
    fn drop(&mut self) {
        let Some(enclosure) = self.enclosure.take() else { return };
        self.ask_to_end();
        let Ok(control) = self.control.as_fd().try_clone_to_owned() else { return };
        let mut control = std::os::unix::net::UnixStream::from(control);
        let _ = std::thread::Builder::new().spawn(move || {
            let _ = control.set_nonblocking(false).and_then(|()| io::copy(&mut control, &mut io::sink()));
            drop(enclosure);
        });
    }
}
