//! Expands one entry of `copy` to paths inside the project.

use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use walkdir::WalkDir;

use crate::worktree::is_obstructed;

/// The matches, relative to `root`; or why the entry is refused. Links are not followed.
pub(super) fn expand(root: &Path, prefix: &Path, text: &str) -> Result<Vec<PathBuf>, String> {
    let mut parts = Vec::new();
    for component in Path::new(text.trim()).components() {
        match component {
            Component::CurDir => {}
            Component::Normal(part) if part == ".git" => {
                return Err("git's own files are not copied".to_owned());
            }
            Component::Normal(part) => parts.push(part.to_string_lossy()),
            _ => return Err("it leads outside the project".to_owned()),
        }
    }
    if parts.is_empty() {
        return Err("it names no file".to_owned());
    }
    let text = parts.join("/");
    let project = root.join(prefix);
    // A real name wins, so that `app/[id]/.env` needs no escaping.
    let is_real = project.join(&text).symlink_metadata().is_ok();
    let literal = parts.iter().take_while(|part| is_real || !part.contains(['*', '?', '['])).count();
    let start = parts[..literal].join("/");
    if is_obstructed(&project, Path::new(&text)) {
        return Err("it leads through a symbolic link or a file".to_owned());
    }
    if is_real {
        return Ok(vec![prefix.join(text)]);
    }

    let pattern = Pattern::new(&text).map_err(|error| error.msg.to_owned())?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let depth = if text.contains("**") { usize::MAX } else { parts.len() - literal };
    let walk = WalkDir::new(project.join(start)).max_depth(depth).into_iter();
    let found = walk.filter_entry(|entry| entry.file_name() != ".git").flatten().filter_map(|entry| {
        let path = entry.path().strip_prefix(&project).ok()?;
        (entry.depth() > 0 && pattern.matches_path_with(path, options)).then(|| prefix.join(path))
    });
    Ok(found.collect())
}
