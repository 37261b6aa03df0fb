//! The parts of a repository that a sandbox has to show, and those that it has to protect.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{Repository, platform};

/// Git's own limit.
const MAX_ALTERNATE_DEPTH: usize = 5;

impl Repository {
    /// What git reads outside a worktree: the git directory, and the object stores that it borrows from.
    pub fn visible_paths(&self) -> Vec<PathBuf> {
        let mut paths = vec![self.common_dir.clone()];
        let mut stores = vec![self.common_dir.join("objects")];
        for _ in 0..MAX_ALTERNATE_DEPTH {
            stores =
                stores.iter().flat_map(|store| alternates(store)).filter(|s| !paths.contains(s)).collect();
            paths.extend(stores.iter().cloned());
        }
        paths
    }

    /// The files and folders, existing or not, through which git in this checkout can be made to
    /// start a program. Submodules have theirs too.
    pub fn executable_settings(&self) -> Vec<PathBuf> {
        let mut git_dirs = vec![self.common_dir.clone()];
        git_dirs.extend(submodule_git_dirs(&self.checkout.git_dir.join("modules")));
        let names = ["config", "config.worktree", "commondir", "hooks"];
        let mut paths: Vec<_> = git_dirs.iter().flat_map(|dir| names.map(|name| dir.join(name))).collect();
        if self.checkout.git_dir == self.common_dir {
            paths.push(self.common_dir.join("worktrees"));
        } else {
            paths.extend(["config.worktree", "commondir"].map(|name| self.checkout.git_dir.join(name)));
        }
        paths.extend(Some(self.root().join(".git")).filter(|pointer| pointer.is_file()));
        paths.extend(self.hooks_folder());
        paths
    }

    fn hooks_folder(&self) -> Option<PathBuf> {
        let config = git2::Repository::open(&self.checkout.git_dir).ok()?.config().ok()?;
        let folder = self.root().join(config.get_path("core.hooksPath").ok()?);
        (folder.is_dir() && folder != self.root()).then_some(folder)
    }
}

/// A run in the checkout can write this list, so only what is an object store counts.
fn alternates(store: &Path) -> Vec<PathBuf> {
    let list = fs::read(store.join("info/alternates")).unwrap_or_default();
    let lines = list.split(|byte| *byte == b'\n').filter(|line| !line.is_empty());
    let others = lines.filter_map(|line| dunce::canonicalize(store.join(platform::path_from_git(line))).ok());
    others.filter(|other| other.join("pack").is_dir()).collect()
}

fn submodule_git_dirs(modules: &Path) -> impl Iterator<Item = PathBuf> {
    let is_git_dir = |folder: &Path| folder.join("HEAD").is_file() && folder.join("objects").is_dir();
    let leads_on = move |entry: &walkdir::DirEntry| {
        entry.file_type().is_dir()
            && (entry.file_name() == "modules" || !entry.path().parent().is_some_and(is_git_dir))
    };
    let folders = WalkDir::new(modules).into_iter().filter_entry(leads_on).flatten();
    folders.map(walkdir::DirEntry::into_path).filter(move |folder| is_git_dir(folder))
}
