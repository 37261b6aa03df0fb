//! Linux: orphans are adopted by the supervisor, and `/proc` shows the whole tree.

use std::collections::HashMap;
use std::path::PathBuf;
use std::{env, fs, io};

use landlock::{Ruleset, RulesetAttr, Scope};
use rustix::process::{
    DumpableBehavior, Pid, Signal, getpid, kill_process, set_child_subreaper, set_dumpable_behavior,
};

/// `/proc/self/exe` still starts the running binary after its file was replaced or removed.
pub fn surviving_upgrades(binary: PathBuf) -> PathBuf {
    let running = env::current_exe().is_ok_and(|own| own == binary);
    if running { PathBuf::from("/proc/self/exe") } else { binary }
}

/// Adds what mounts cannot: no child traces the supervisor or takes its descriptors, and none reaches
/// an abstract socket outside. Before Linux 6.12, Landlock cannot do the latter and does nothing.
pub fn seal() -> io::Result<()> {
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    let restrict = || Ruleset::default().scope(Scope::AbstractUnixSocket)?.create()?.restrict_self();
    restrict().map(drop).map_err(io::Error::other)
}

pub fn adopt_orphans() -> io::Result<()> {
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// Whether descendants live on that are not below the supervisor. Adoption rules that out.
pub fn has_strays(_child: Pid) -> bool {
    false
}

pub fn signal_tree(_child: Pid, signal: Signal) {
    let mut children: HashMap<Pid, Vec<Pid>> = HashMap::new();
    for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
        if let Some((pid, parent)) = with_parent(&entry) {
            children.entry(parent).or_default().push(pid);
        }
    }
    let mut pending = children.remove(&getpid()).unwrap_or_default();
    while let Some(pid) = pending.pop() {
        // It may have exited since the listing.
        let _ = kill_process(pid, signal);
        pending.extend(children.remove(&pid).unwrap_or_default());
    }
}

fn with_parent(entry: &fs::DirEntry) -> Option<(Pid, Pid)> {
    let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
    let stat = fs::read(entry.path().join("stat")).ok()?;
    // "PID (NAME) STATE PARENT ...", where the name may hold any bytes, brackets included.
    let stat = String::from_utf8_lossy(&stat);
    let parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?;
    Some((pid, Pid::from_raw(parent.parse().ok()?)?))
}
