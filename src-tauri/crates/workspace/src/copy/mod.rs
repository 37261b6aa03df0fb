//! Brings files that git does not track from the user's checkout into a worktree.

mod pattern;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::blocking::blocking;
use crate::index::{Entry, index_entries};
use crate::removal::remove;
use crate::worktree::{is_obstructed, is_real_folder};
use crate::{Result, WorkspaceError, Worktree, platform};

const MAX_FILES: usize = 500_000;
const MAX_BYTES: u64 = 10 << 30;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Copied {
    /// Relative to the worktree's top. A folder with no tracked file stands for all that it holds.
    pub paths: Vec<String>,
    /// The patterns that matched nothing.
    pub missing: Vec<String>,
}

impl Worktree {
    /// Copies files, folders and globs, given relative to the project folder.
    pub async fn copy_from_checkout(&self, patterns: &[String]) -> Result<Copied> {
        if patterns.is_empty() {
            return Ok(Copied::default());
        }
        self.check_present()?;
        let tracked = index_entries(self.checkout.command("ls-files")).await?;
        let (worktree, patterns) = (self.clone(), patterns.to_vec());
        blocking(move || copy(&worktree, &tracked, patterns)).await
    }
}

fn copy(worktree: &Worktree, entries: &[Entry], patterns: Vec<String>) -> Result<Copied> {
    let source = worktree.repository.root();
    let target =
        &dunce::canonicalize(worktree.path()).map_err(WorkspaceError::io("open", worktree.path()))?;
    let tracked: HashSet<&Path> = entries.iter().flat_map(|entry| entry.path.ancestors()).collect();
    let submodules: Vec<_> = entries.iter().filter(|entry| entry.gitlink.is_some()).collect();
    let is_taken = |path: &Path| {
        let in_submodule = submodules.iter().any(|module| path.starts_with(&module.path));
        tracked.contains(path)
            || is_obstructed(target, path)
            || is_real_folder(&target.join(path))
            || (in_submodule && target.join(path).symlink_metadata().is_ok())
    };

    // Everything is counted before anything is copied, so that a refusal is quick and leaves nothing.
    let (mut files, mut bytes) = (BTreeMap::new(), 0);
    let (mut paths, mut missing) = (BTreeSet::new(), Vec::new());
    for pattern in patterns {
        let refuse = |cause| WorkspaceError::Copy { pattern: pattern.clone(), cause };
        let matches = pattern::expand(source, worktree.repository.prefix(), &pattern).map_err(refuse)?;
        for matched in &matches {
            let walk = WalkDir::new(source.join(matched)).follow_root_links(false).into_iter();
            for entry in walk.filter_entry(|entry| entry.file_name() != ".git" && entry.path() != target) {
                let entry = entry.map_err(|error| refuse(error.to_string()))?;
                let (kind, Ok(path)) = (entry.file_type(), entry.path().strip_prefix(source)) else {
                    continue;
                };
                if !(kind.is_file() || kind.is_symlink()) || is_taken(path) {
                    continue;
                }
                let within_match = path.ancestors().take_while(|folder| folder.starts_with(matched));
                paths.extend(
                    within_match.take_while(|folder| !tracked.contains(folder)).last().map(Path::to_owned),
                );
                if files.insert(path.to_owned(), kind.is_symlink()).is_none() {
                    bytes += entry.metadata().map_err(|error| refuse(error.to_string()))?.len();
                }
                if files.len() > MAX_FILES || bytes > MAX_BYTES {
                    return Err(refuse(format!(
                        "the limit is {MAX_FILES} files and {} GiB",
                        MAX_BYTES >> 30
                    )));
                }
            }
        }
        if matches.is_empty() {
            missing.push(pattern);
        }
    }
    for (path, is_link) in files {
        let (from, to) = (source.join(&path), target.join(&path));
        remove(&to)?;
        let copied = to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| match is_link {
            true => platform::symlink(&link_target(&from, source, target)?, &to),
            false => fs::copy(&from, &to).map(drop),
        });
        copied.map_err(WorkspaceError::io("copy", &from))?;
    }
    let paths = paths.iter().map(|path| String::from_utf8_lossy(&platform::path_to_git(path)).into_owned());
    Ok(Copied { paths: paths.collect(), missing })
}

/// A link into the checkout leads into the worktree instead, so that a write cannot reach the user's files.
fn link_target(link: &Path, source: &Path, target: &Path) -> std::io::Result<PathBuf> {
    let written = fs::read_link(link)?;
    let resolved = dunce::canonicalize(link).unwrap_or_else(|_| written.clone());
    Ok(resolved.strip_prefix(source).map_or_else(|_| resolved.clone(), |inside| target.join(inside)))
}
