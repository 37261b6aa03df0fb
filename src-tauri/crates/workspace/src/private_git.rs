//! A git directory for a sandboxed program, so that it can commit and stash without writing to the
//! user's repository. Once that program has had it, it is never given to git outside a sandbox.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::command::{Checkout, Command};
use crate::snapshot::EMAIL;
use crate::{Oid, Result, WorkspaceError, Worktree, platform};

const SHARED_REFS: [&str; 4] = ["refs/heads/", "refs/notes/", "refs/remotes/", "refs/tags/"];
/// They follow the user's settings, and so beat them.
const OWN_SETTINGS: &str = "[core]\nbare = false\nfsmonitor = false\nlogAllRefUpdates = true\n\
    [gc]\nauto = 0\n[maintenance]\nauto = false\n[lfs]\nstorage = lfs\n";

#[derive(Clone, Debug)]
pub struct PrivateGit {
    /// A `.git` file that names `git_dir`.
    pub pointer: PathBuf,
    pub git_dir: PathBuf,
    /// The real one.
    checkout: Checkout,
}

impl Worktree {
    /// Makes one in `folder`, which is absolute, and missing or empty. It is detached at `head`,
    /// borrows the user's objects, and starts with the user's branches, tags, remotes and settings.
    pub async fn private_git(&self, folder: &Path, head: &Oid) -> Result<PrivateGit> {
        self.check_present()?;
        let vacant = fs::read_dir(folder).map_or_else(|_| !folder.exists(), |mut all| all.next().is_none());
        if !folder.is_absolute() || !vacant {
            let (what, value) = ("place for a git directory", folder.display().to_string());
            return Err(WorkspaceError::Invalid { what, value });
        }
        let (pointer, git_dir) = (folder.join("pointer"), folder.join("git"));
        let private = PrivateGit { pointer, git_dir, checkout: self.checkout.clone() };
        let (name, email) =
            tokio::join!(self.setting("user.name", "Rota"), self.setting("user.email", EMAIL));
        let (files, common_dir, commit) = (private.clone(), self.repository.common_dir.clone(), head.clone());
        let fill = move |repo: &git2::Repository| {
            files.write("HEAD", format!("{commit}\n"))?;
            files.write_settings(&common_dir, &name, &email)?;
            files.borrow_from(&common_dir)?;
            files.copy_refs(repo)
        };
        self.repository.read(fill).await?;
        // From the worktree's own index, so that unchanged files need not be read again.
        private.on_index("read-tree").args(["--reset", &head.to_string()]).run().await?;
        let text = [b"gitdir: ", platform::path_to_git(&private.git_dir).as_slice(), b"\n"].concat();
        fs::write(&private.pointer, text).map_err(WorkspaceError::io("write", &private.pointer))?;
        Ok(private)
    }

    /// Asked in the worktree, because a setting can depend on where the repository is.
    async fn setting(&self, key: &str, default: &str) -> String {
        let value = self.checkout.command("config").args(["--get", key]).text().await.ok();
        value.filter(|value| !value.is_empty()).unwrap_or_else(|| default.into())
    }
}

impl PrivateGit {
    /// Makes git take the tracked files at or below `paths` as unchanged, for those that a sandbox
    /// masks. Call it before the sandbox starts.
    pub async fn overlook(&self, paths: &[PathBuf]) -> Result<()> {
        let inside: Vec<_> =
            paths.iter().filter_map(|path| path.strip_prefix(&self.checkout.root).ok()).collect();
        if inside.is_empty() {
            return Ok(());
        }
        let list =
            self.on_index("ls-files").env("GIT_LITERAL_PATHSPECS", "1").args(["-z", "--"]).args(inside);
        let mark = self.on_index("update-index").args(["--skip-worktree", "-z", "--stdin"]);
        mark.input(list.run().await?).run().await.map(drop)
    }

    fn on_index(&self, verb: &'static str) -> Command {
        self.checkout.command(verb).env("GIT_INDEX_FILE", self.git_dir.join("index"))
    }

    fn write_settings(&self, common_dir: &Path, name: &str, email: &str) -> Result<()> {
        let include = |file: PathBuf| entry("include", "path", &platform::path_to_git(&file));
        let parts = [
            entry("core", "repositoryformatversion", b"0"),
            include(common_dir.join("config")),
            include(self.checkout.git_dir.join("config.worktree")),
            OWN_SETTINGS.into(),
            entry("user", "name", name.as_bytes()),
            entry("user", "email", email.as_bytes()),
        ];
        self.write("config", parts.concat())
    }

    fn borrow_from(&self, common_dir: &Path) -> Result<()> {
        let objects = platform::path_to_git(&common_dir.join("objects"));
        self.write("objects/info/alternates", [objects.as_slice(), b"\n"].concat())?;
        ["shallow", "info/exclude", "info/attributes"]
            .iter()
            .try_for_each(|name| self.copy(common_dir, name))?;
        ["index", "info/sparse-checkout"].iter().try_for_each(|name| self.copy(&self.checkout.git_dir, name))
    }

    fn copy_refs(&self, repo: &git2::Repository) -> Result<()> {
        let refs = self.git_dir.join("refs");
        fs::create_dir_all(&refs).map_err(WorkspaceError::io("create", &refs))?;
        let mut packed = String::new();
        for reference in repo.references()?.flatten() {
            let Ok(name) = std::str::from_utf8(reference.name_bytes()) else { continue };
            if !SHARED_REFS.iter().any(|prefix| name.starts_with(prefix)) {
                continue;
            }
            if let Some(target) = reference.symbolic_target_bytes() {
                self.write(name, [b"ref: ", target, b"\n"].concat())?;
            } else if let Some(id) = reference.target() {
                packed += &format!("{id} {name}\n");
            }
        }
        self.write("packed-refs", packed)
    }

    /// Keeps the date, by which git tells whether an index can be trusted.
    fn copy(&self, from: &Path, name: &str) -> Result<()> {
        let (source, copy) = (from.join(name), self.git_dir.join(name));
        let date = match fs::metadata(&source).and_then(|found| found.modified()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            date => date.map_err(WorkspaceError::io("read", &source))?,
        };
        self.write(name, fs::read(&source).map_err(WorkspaceError::io("read", &source))?)?;
        let dated = fs::File::options().write(true).open(&copy).and_then(|file| file.set_modified(date));
        dated.map_err(WorkspaceError::io("write", &copy))
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let file = self.git_dir.join(name);
        let written =
            file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, content));
        written.map_err(WorkspaceError::io("write", &file))
    }
}

fn entry(section: &str, key: &str, value: &[u8]) -> Vec<u8> {
    let mut text = format!("[{section}]\n{key} = \"").into_bytes();
    for &byte in value {
        match byte {
            b'\n' => text.extend(b"\\n"),
            b'"' | b'\\' => text.extend([b'\\', byte]),
            _ => text.push(byte),
        }
    }
    text.extend(b"\"\n");
    text
}
