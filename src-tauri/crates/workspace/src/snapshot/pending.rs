//! Lists the files that a snapshot would read, without storing any.

use std::path::{Path, PathBuf};

use super::touched::touched_paths;
use crate::command::{Checkout, fields};
use crate::platform::path_from_git;
use crate::worktree::is_obstructed;
use crate::{Oid, Repository, Result, Worktree};

impl Worktree {
    /// The full paths of the files that may differ from `commit`. None leads through a link.
    pub async fn pending_files(&self, commit: &Oid) -> Result<Vec<PathBuf>> {
        self.check_present()?;
        pending(&self.checkout, commit.to_string()).await
    }

    /// What `commit` has of one of those files, as text. Empty if it has none.
    pub async fn committed_text(&self, commit: &Oid, file: &Path) -> Result<String> {
        let (commit, path) = (commit.0, file.strip_prefix(self.path()).unwrap_or(file).to_owned());
        let read = self.repository.read(move |repo| {
            let entry = repo.find_commit(commit)?.tree()?.get_path(&path);
            let blob = entry.and_then(|entry| repo.find_blob(entry.id()));
            Ok(blob.map(|blob| String::from_utf8_lossy(blob.content()).into_owned()).unwrap_or_default())
        });
        read.await
    }
}

impl Repository {
    /// Like [`Worktree::pending_files`], for the user's checkout. With no commit, it compares with HEAD.
    pub async fn pending_files(&self, commit: Option<&Oid>) -> Result<Vec<PathBuf>> {
        pending(&self.checkout, commit.map_or("HEAD".into(), Oid::to_string)).await
    }
}

async fn pending(checkout: &Checkout, commit: String) -> Result<Vec<PathBuf>> {
    let root = &checkout.root;
    let mut paths = touched_paths(checkout.command("diff-index").arg(commit), root).await?;
    let untracked = checkout.command("ls-files").args(["-z", "--others", "--exclude-standard"]).run().await?;
    paths.extend(fields(&untracked).map(path_from_git));
    let reachable = paths.into_iter().filter(|path| !is_obstructed(root, path)).map(|path| root.join(path));
    Ok(reachable.filter(|path| path.symlink_metadata().is_ok_and(|found| found.is_file())).collect())
}
