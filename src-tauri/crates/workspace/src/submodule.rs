//! Fills a worktree's submodules from the user's checkout, and sees what an agent left in them.
//!
//! `git submodule` is not used: it writes to the user's configuration and goes to the network first.
//! Only git2 looks into a submodule that an agent has had, because git would run the filters that
//! its configuration names.

use std::fs;
use std::path::{Path, PathBuf};

use git2::{Repository, StatusOptions};

use crate::blocking::blocking;
use crate::command::Checkout;
use crate::index::index_entries;
use crate::removal::remove;
use crate::worktree::{is_obstructed, is_real_folder};
use crate::{Oid, Result};

pub(crate) enum State {
    /// The folder is gone, or something else is in its place.
    Removed,
    Empty,
    /// At this commit, which is the recorded one or came from a remote.
    Clean(Oid),
    /// Edits, new files or commits that exist nowhere else; or unreadable.
    HoldsWork,
}

pub(crate) fn state(root: &Path, path: &Path, recorded: &Oid) -> State {
    let folder = root.join(path);
    if is_obstructed(root, path) || !is_real_folder(&folder) {
        State::Removed
    } else if fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
        State::Empty
    } else {
        clean_head(&folder, recorded).ok().flatten().map_or(State::HoldsWork, State::Clean)
    }
}

fn clean_head(folder: &Path, recorded: &Oid) -> Result<Option<Oid>> {
    let repo = Repository::open(folder)?;
    let mut unshared = repo.revwalk()?;
    unshared.push_head()?;
    unshared.push_glob("refs/heads/*")?;
    unshared.hide_glob("refs/remotes/*")?;
    if repo.find_commit(recorded.0).is_ok() {
        unshared.hide(recorded.0)?;
    }
    let clean = unshared.next().is_none()
        && repo.find_reference("refs/stash").is_err()
        && repo.statuses(Some(StatusOptions::new().include_untracked(true)))?.is_empty();
    Ok(clean.then_some(Oid(repo.refname_to_id("HEAD")?)))
}

/// Brings each submodule that is initialised under `source_root` to its recorded commit.
pub(crate) async fn fill(checkout: &Checkout, source_root: &Path) -> Result<()> {
    let mut pending = vec![(checkout.clone(), source_root.to_owned())];
    while let Some((parent, source_root)) = pending.pop() {
        for entry in index_entries(parent.command("ls-files")).await? {
            let Some(commit) = entry.gitlink.filter(|_| !entry.skip_worktree) else { continue };
            let (root, source_folder) = (parent.root.join(&entry.path), source_root.join(&entry.path));
            let (top, folder, wanted) = (parent.root.clone(), source_folder.clone(), commit.clone());
            let Some(source) = blocking(move || make_room(&top, &entry.path, &folder, &wanted)).await? else {
                continue;
            };
            let module = Checkout { git: parent.git.clone(), git_dir: root.join(".git"), root };
            clone(&source, &module, &commit).await?;
            pending.push((module, source_folder));
        }
    }
    Ok(())
}

/// The user's copy of a submodule.
struct Source {
    git_dir: PathBuf,
    /// The settings that say where its missing commits and files come from.
    remote: Vec<(&'static str, String)>,
}

/// `None` if the submodule is to be left as it is.
fn make_room(root: &Path, path: &Path, source: &Path, commit: &Oid) -> Result<Option<Source>> {
    let stale = match state(root, path, commit) {
        State::Empty => false,
        State::Clean(head) if head != *commit => true,
        _ => return Ok(None),
    };
    if stale {
        // Left as it is, the old commit would show in the next change as the agent's doing.
        let folder = root.join(path);
        remove(&folder)?;
        fs::create_dir(&folder).map_err(crate::WorkspaceError::io("create", &folder))?;
    }
    let Ok(repo) = Repository::open(source) else { return Ok(None) };
    let config = repo.config()?;
    let keys = ["remote.origin.url", "remote.origin.promisor", "remote.origin.partialCloneFilter"];
    let remote = keys.into_iter().filter_map(|key| Some((key, config.get_string(key).ok()?))).collect();
    Ok(Some(Source { git_dir: repo.commondir().to_owned(), remote }))
}

async fn clone(source: &Source, module: &Checkout, commit: &Oid) -> Result<()> {
    let commit = commit.to_string();
    let mut lfs_storage = std::ffi::OsString::from("lfs.storage=");
    lfs_storage.push(source.git_dir.join("lfs"));
    let clone = module.git.command("clone").args(["--quiet", "--no-checkout", "--origin=origin", "--config"]);
    clone.arg(lfs_storage).arg("--").arg(&source.git_dir).arg(&module.root).run().await?;
    for (key, value) in &source.remote {
        module.command("config").args(["--", key, value]).run().await?;
    }
    if module.command("cat-file").args(["-e", &commit]).run().await.is_err() {
        module.command("fetch").args(["--quiet", "--no-recurse-submodules", "origin", &commit]).run().await?;
    }
    module.command("checkout").args(["--quiet", "--force", "--detach", &commit]).run().await?;
    // git2 rereads files as new as the index, without filters, and would take LFS files for edits.
    module.command("update-index").args(["-q", "--refresh"]).run().await?;
    Ok(())
}
