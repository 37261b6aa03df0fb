//! A layout as the arguments of bubblewrap.

use std::ffi::OsString;
use std::path::Path;

use super::layout::{Layout, Rule};

/// The supervisor is the first process inside, so it sees real exit statuses, and the kernel ends
/// whatever outlives it. Root would keep the capabilities that undo mounts.
const PROCESSES: [&str; 5] = ["--unshare-pid", "--as-pid-1", "--unshare-ipc", "--cap-drop", "ALL"];

/// Every hidden path in `layout` is a folder.
pub(super) fn arguments(layout: &Layout, cwd: &Path) -> Vec<OsString> {
    let mut arguments = Vec::from(PROCESSES.map(OsString::from));
    if rustix::process::geteuid().is_root() {
        // Without this one, root cannot nest a sandbox, as Codex does for each command.
        arguments.extend(["--cap-add", "CAP_SETFCAP"].map(OsString::from));
    }
    let mut add = |option: &str, paths: &[&Path]| {
        arguments.push(option.into());
        arguments.extend(paths.iter().map(Into::into));
    };
    let root = Path::new("/");
    add(if layout.is_writable(root) { "--bind" } else { "--ro-bind" }, &[root, root]);
    add("--dev", &["/dev".as_ref()]);
    add("--proc", &["/proc".as_ref()]);
    let rules = layout.rules.iter().filter(|(path, _)| *path != root && !path.starts_with("/proc"));
    let (empty, others): (Vec<_>, Vec<_>) = rules.partition(|(path, rule)| is_seen_empty(layout, path, rule));
    for (path, rule) in &others {
        match rule {
            Rule::Readable => add("--ro-bind", &[path, path]),
            Rule::Writable => add("--bind", &[path, path]),
            Rule::Hidden | Rule::Scratch => add("--tmpfs", &[path]),
            Rule::Replaced(other) => add("--ro-bind", &[other, path]),
        }
    }
    for (link, target) in layout.lost_links() {
        add("--symlink", &[target, link]);
    }
    // For each bind and remount, bubblewrap reads the whole mount table. Permissions cost a fifth of
    // that, and a program that changes them writes only to its own view of the folder.
    for (path, _) in empty {
        add("--perms", &["0555".as_ref()]);
        add("--tmpfs", &[path]);
    }
    // Last, because the mounts and links inside them had to be made first.
    for (path, _) in others.iter().filter(|(_, rule)| **rule == Rule::Hidden) {
        add("--remount-ro", &[path]);
    }
    add("--chdir", &[cwd]);
    add("--", &[]);
    arguments
}

/// A hidden folder with nothing granted inside, or a protected one that holds nothing yet.
fn is_seen_empty(layout: &Layout, path: &Path, rule: &Rule) -> bool {
    let is_protected =
        *rule == Rule::Readable && path.parent().is_some_and(|above| layout.is_writable(above));
    let is_empty = || path.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    (*rule == Rule::Hidden || (is_protected && is_empty())) && layout.is_leaf(path)
}
