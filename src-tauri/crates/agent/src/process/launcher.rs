//! Builds the command line that puts a program under a supervisor.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::Permissions;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tokio::process::Command;

use super::{Tree, control, platform};

/// The complete environment of a child. Nothing is inherited from the host.
pub type Environment = BTreeMap<String, String>;

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error("The folder {} does not exist", .0.display())]
    NoFolder(PathBuf),
    #[error("The interpreter `{0}` was not found. Install it, or change the script's #! line")]
    NoInterpreter(String),
    #[error("Cannot start Rota's supervisor {}: {source}", .path.display())]
    Supervisor { path: PathBuf, source: io::Error },
    #[error("Cannot prepare the process: {0}")]
    Io(#[from] io::Error),
}

pub(crate) struct Invocation<'a> {
    pub program: &'a Path,
    pub args: Vec<OsString>,
    pub cwd: &'a Path,
    pub env: &'a Environment,
}

/// Starts programs, each under a supervisor of its own.
#[derive(Clone, Debug)]
pub struct Launcher {
    supervisor: PathBuf,
}

impl Launcher {
    /// `supervisor` is a binary that calls [`supervise_if_asked`](crate::supervise_if_asked),
    /// usually the running one.
    pub fn new(supervisor: PathBuf) -> Self {
        Self { supervisor: platform::surviving_upgrades(supervisor) }
    }

    pub(crate) fn spawn(
        &self,
        invocation: Invocation,
        [stdin, stdout, stderr]: [OwnedFd; 3],
    ) -> Result<Tree, LaunchError> {
        if !invocation.cwd.is_dir() {
            return Err(LaunchError::NoFolder(invocation.cwd.to_owned()));
        }
        let (ours, theirs) = UnixStream::pair()?;
        control::send_input(&ours, stdin.as_fd())?;
        ours.set_nonblocking(true)?;
        let ours = tokio::net::UnixStream::from_std(ours)?;
        let supervisor = Command::new(&self.supervisor)
            .arg0("rota-supervisor")
            .arg(control::SUPERVISE)
            .arg(invocation.program)
            .args(invocation.args)
            .current_dir(invocation.cwd)
            .env_clear()
            .envs(invocation.env)
            .stdin(OwnedFd::from(theirs))
            .stdout(stdout)
            .stderr(stderr)
            .spawn()
            .map_err(|source| LaunchError::Supervisor { path: self.supervisor.clone(), source })?;
        Ok(Tree::new(supervisor, ours))
    }
}

/// A temporary folder that other users cannot read.
pub(crate) fn private_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("rota-").permissions(Permissions::from_mode(0o700)).tempdir()
}
