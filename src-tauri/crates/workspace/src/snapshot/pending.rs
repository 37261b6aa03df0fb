//! Lists the files that a snapshot would read, without storing any.

use std::path::PathBuf;

use super::touched::touched_paths;
use crate::command::{Checkout, fields};
use crate::platform::path_from_git;
use crate::worktree::is_obstructed;
use crate::{Oid, Repository, Result, Worktree};

impl Worktree {
    /// The full paths of the files that may differ from `commit`. None leads through a link.
    pub async fn pending_files(&self, commit: &Oid) -> Result<Vec<PathBuf>> {
        self.check_present()?;
        pending(&self.checkout, commit).await
    }
}

impl Repository {
    /// Like [`Worktree::pending_files`], for the user's checkout.
    pub async fn pending_files(&self, commit: &Oid) -> Result<Vec<PathBuf>> {
        pending(&self.checkout, commit).await
    }
}

async fn pending(checkout: &Checkout, commit: &Oid) -> Result<Vec<PathBuf>> {
    let root = &checkout.root;
    let mut paths = touched_paths(checkout.command("diff-index").arg(commit.to_string()), root).await?;
    let untracked = checkout.command("ls-files").args(["-z", "--others", "--exclude-standard"]).run().await?;
    paths.extend(fields(&untracked).map(path_from_git));
    let reachable = paths.into_iter().filter(|path| !is_obstructed(root, path)).map(|path| root.join(path));
    Ok(reachable.filter(|path| path.symlink_metadata().is_ok_and(|found| found.is_file())).collect())
}
