//! macOS and other Unix systems: with no subreaper, the tree is the child's process group.

use std::io;
use std::path::PathBuf;

use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};

pub fn surviving_upgrades(binary: PathBuf) -> PathBuf {
    binary
}

/// The Seatbelt profile needs no addition.
pub fn seal() -> io::Result<()> {
    Ok(())
}

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

/// Whether descendants live on that are not below the supervisor.
pub fn has_strays(child: Pid) -> bool {
    test_kill_process_group(child).is_ok()
}

pub fn signal_tree(child: Pid, signal: Signal) {
    let _ = kill_process_group(child, signal);
}
