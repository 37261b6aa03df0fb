//! Turns a folder into a git tree and back, byte for byte. Links are stored, never followed.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use git2::{FileMode, Repository, Tree};

use crate::platform::{is_executable, make_executable, path_from_git, path_to_git, symlink};
use crate::worktree::is_real_folder;
use crate::{Result, WorkspaceError};

const MOST_BYTES: u64 = 50 << 20;
const MOST_ENTRIES: usize = 10_000;
const MOST_DEPTH: usize = 32;

pub(super) enum Node {
    File(PathBuf, FileMode),
    Link(PathBuf),
    Folder(Entries),
}

type Entries = Vec<(OsString, Node)>;

/// Git keeps this name for itself.
pub(super) fn can_store(name: &OsStr) -> bool {
    !name.eq_ignore_ascii_case(".git")
}

/// Lists what is to be stored, and refuses too much before anything is read.
pub(super) fn scan(root: &Path) -> Result<Entries> {
    if !is_real_folder(root) {
        return Ok(Vec::new());
    }
    Scan { root, bytes: 0, entries: 0 }.folder(root, 0)
}

struct Scan<'a> {
    root: &'a Path,
    bytes: u64,
    entries: usize,
}

impl Scan<'_> {
    fn folder(&mut self, folder: &Path, depth: usize) -> Result<Entries> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder).map_err(WorkspaceError::io("read", folder))? {
            let entry = entry.map_err(WorkspaceError::io("read", folder))?;
            let (name, path) = (entry.file_name(), entry.path());
            let metadata = entry.metadata().map_err(WorkspaceError::io("read", &path))?;
            self.count(if metadata.is_file() { metadata.len() } else { 0 }, depth)?;
            let node = if !can_store(&name) {
                continue;
            } else if metadata.is_dir() {
                Node::Folder(self.folder(&path, depth + 1)?)
            } else if metadata.is_symlink() {
                Node::Link(fs::read_link(&path).map_err(WorkspaceError::io("read", &path))?)
            } else if metadata.is_file() {
                Node::File(
                    path,
                    if is_executable(&metadata) { FileMode::BlobExecutable } else { FileMode::Blob },
                )
            } else {
                continue;
            };
            if !matches!(&node, Node::Folder(inside) if inside.is_empty()) {
                entries.push((name, node));
            }
        }
        Ok(entries)
    }

    fn count(&mut self, bytes: u64, depth: usize) -> Result<()> {
        (self.bytes, self.entries) = (self.bytes + bytes, self.entries + 1);
        let excess = if self.bytes > MOST_BYTES {
            "is over 50 MiB"
        } else if self.entries > MOST_ENTRIES {
            "has over 10,000 files and folders"
        } else if depth > MOST_DEPTH {
            "has folders over 32 deep"
        } else {
            return Ok(());
        };
        Err(WorkspaceError::MemoryTooLarge { folder: self.root.into(), excess })
    }
}

pub(super) fn store(repository: &Repository, entries: &Entries) -> Result<git2::Oid> {
    let mut tree = repository.treebuilder(None)?;
    for (name, node) in entries {
        let (id, mode) = match node {
            Node::File(path, mode) => {
                (repository.blob(&fs::read(path).map_err(WorkspaceError::io("read", path))?)?, *mode)
            }
            Node::Link(target) => (repository.blob(&path_to_git(target))?, FileMode::Link),
            Node::Folder(entries) => (store(repository, entries)?, FileMode::Tree),
        };
        tree.insert(name, id, mode.into())?;
    }
    Ok(tree.write()?)
}

/// `folder` does not exist yet.
pub(super) fn lay_out(repository: &Repository, tree: &Tree, folder: &Path) -> Result<()> {
    fs::create_dir(folder).map_err(WorkspaceError::io("make", folder))?;
    for entry in tree {
        let path = folder.join(path_from_git(entry.name_bytes()));
        let is = |mode: FileMode| entry.filemode() == i32::from(mode);
        if is(FileMode::Tree) {
            lay_out(repository, &repository.find_tree(entry.id())?, &path)?;
            continue;
        }
        let blob = repository.find_blob(entry.id())?;
        let written = if is(FileMode::Link) {
            symlink(&path_from_git(blob.content()), &path)
        } else if is(FileMode::BlobExecutable) {
            fs::write(&path, blob.content()).and_then(|()| make_executable(&path))
        } else {
            fs::write(&path, blob.content())
        };
        written.map_err(WorkspaceError::io("write", &path))?;
    }
    Ok(())
}
