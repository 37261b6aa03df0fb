//! Finds the tracked files that may differ from an index.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use git2::ObjectType;

use crate::Result;
use crate::blocking::blocking;
use crate::command::{Command, fields};
use crate::platform::path_from_git;

pub(super) async fn touched_paths(diff_files: Command, root: &Path) -> Result<BTreeSet<PathBuf>> {
    let output = diff_files.args(["-z", "--raw", "--no-renames", "--ignore-submodules=all"]).run().await?;
    let root = root.to_owned();
    blocking(move || {
        let fields: Vec<_> = fields(&output).collect();
        let rows = fields.chunks_exact(2).map(|row| (String::from_utf8_lossy(row[0]), path_from_git(row[1])));
        Ok(rows
            .filter(|(status, path)| !is_as_stored(status, &root.join(path)))
            .map(|(_, path)| path)
            .collect())
    })
    .await
}

/// A file that was committed before its line-ending or LFS rule looks modified to git from the
/// moment it is checked out. If it has the stored bytes, nobody edited it.
fn is_as_stored(status: &str, file: &Path) -> bool {
    let words: Vec<_> = status.trim_start_matches(':').split(' ').collect();
    let [stored_mode, mode @ ("100644" | "100755"), stored_id, _, "M"] = words[..] else { return false };
    stored_mode == mode
        && file.is_file()
        && git2::Oid::hash_file(ObjectType::Blob, file).is_ok_and(|id| id.to_string() == stored_id)
}
