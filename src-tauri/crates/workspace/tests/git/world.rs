//! A scratch home with repositories in it. Every path holds a space and an accent.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rota_workspace::{Git, Oid, Repository, Snapshot, SnapshotRequest, Worktree};
use tempfile::TempDir;
use walkdir::WalkDir;

const CONFIG: &str = "[user]\nname = Tester\nemail = tester@example.invalid\n\
    [init]\ndefaultBranch = main\n[protocol \"file\"]\nallow = always\n\
    [uploadpack]\nallowFilter = true\n[maintenance]\nauto = false\n";

pub struct World {
    pub git: Git,
    pub home: Folder,
    _scratch: TempDir,
}

impl World {
    pub fn new() -> Self {
        let scratch = tempfile::Builder::new().prefix("rota café ").tempdir().unwrap();
        let path = scratch.path().canonicalize().unwrap();
        let env = BTreeMap::from([
            ("HOME".to_owned(), path.display().to_string()),
            ("PATH".to_owned(), std::env::var("PATH").unwrap()),
            ("GIT_CONFIG_NOSYSTEM".to_owned(), "1".to_owned()),
        ]);
        let home = Folder { path, env: env.clone() };
        home.write(".gitconfig", CONFIG);
        Self { git: Git::new(env), home, _scratch: scratch }
    }

    /// Changes the environment of Rota's git, not of the test's own.
    pub fn with_env(mut self, variables: &[(&str, &str)]) -> Self {
        let mut env = self.home.env.clone();
        env.extend(variables.iter().map(|(name, value)| (name.to_string(), value.to_string())));
        self.git = Git::new(env);
        self
    }

    /// A repository with one commit and no remote.
    pub fn repo(&self, name: &str) -> Folder {
        self.home.git(&["init", name]);
        let repo = self.home.at(name);
        repo.write(".gitignore", ".env\nbuild/\n");
        repo.write("src/lib.txt", "library\n");
        repo.write("docs/guide.txt", "guide\n");
        repo.commit("readme.txt", "one\n");
        repo
    }

    pub fn clone(&self, origin: &Folder, flags: &[&str]) -> Folder {
        self.home.git(&[&["clone"], flags, &[&origin.url(), "project"]].concat());
        self.home.at("project")
    }

    /// A remote and its clone.
    pub fn cloned(&self) -> (Folder, Folder) {
        let origin = self.repo("origin");
        let project = self.clone(&origin, &[]);
        (origin, project)
    }

    pub async fn open(&self, project: &Folder) -> Repository {
        self.git.open(&project.path).await.unwrap().unwrap()
    }

    /// A worktree at the default base.
    pub async fn start(&self, project: &Folder) -> Run {
        let repository = self.open(project).await;
        let base = repository.base(None).await.unwrap().commit;
        let files = self.home.at("data/worktrees/w1");
        let worktree = repository.add_worktree("w1", &files.path, &base).await.unwrap();
        Run { repository, worktree, base, files, copied: Vec::new() }
    }

    /// A script that records having run, for [`Self::calls`], and then does `rest`.
    pub fn recorder(&self, path: &Path, rest: &str) -> String {
        let calls = self.home.path.join("calls");
        self.home.write(path, format!("#!/bin/sh\necho \"$0\" >> '{}'\n{rest}\n", calls.display()));
        let path = self.home.path.join(path);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        format!("'{}'", path.display())
    }

    pub fn calls(&self) -> usize {
        if self.home.has("calls") { self.home.read("calls").lines().count() } else { 0 }
    }
}

pub struct Folder {
    pub path: PathBuf,
    env: BTreeMap<String, String>,
}

impl Folder {
    pub fn at(&self, path: &str) -> Folder {
        Folder { path: self.path.join(path), env: self.env.clone() }
    }

    pub fn url(&self) -> String {
        format!("file://{}", self.path.display())
    }

    pub fn try_git(&self, args: &[&str]) -> Output {
        Command::new("git").env_clear().envs(&self.env).current_dir(&self.path).args(args).output().unwrap()
    }

    #[track_caller]
    pub fn git(&self, args: &[&str]) -> String {
        let output = self.try_git(args);
        assert!(output.status.success(), "git {args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim_end().to_owned()
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path.join(path)).unwrap()
    }

    pub fn has(&self, path: &str) -> bool {
        self.path.join(path).symlink_metadata().is_ok()
    }

    pub fn remove(&self, path: &str) {
        let path = self.path.join(path);
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
    }

    pub fn link(&self, path: &str, target: impl AsRef<Path>) {
        std::os::unix::fs::symlink(target, self.path.join(path)).unwrap();
    }

    /// Writes a file and commits everything.
    pub fn commit(&self, path: &str, content: &str) -> Oid {
        self.write(path, content);
        self.git(&["add", "--all"]);
        self.git(&["commit", "--message", path]);
        self.head()
    }

    pub fn head(&self) -> Oid {
        self.git(&["rev-parse", "HEAD"]).parse().unwrap()
    }

    pub fn show(&self, commit: &Oid, path: &str) -> String {
        self.git(&["show", &format!("{commit}:{path}")])
    }

    pub fn refs(&self, under: &str) -> String {
        self.git(&["for-each-ref", "--format=%(refname)", under])
    }

    /// Every file, those in `.git` included, but for stored objects and Rota's own records.
    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let may_change = [".git/objects", ".git/lfs", ".git/refs/rota", ".git/worktrees"];
        let walk = WalkDir::new(&self.path).into_iter();
        walk.filter_entry(|entry| !may_change.iter().any(|folder| entry.path().ends_with(folder)))
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap()))
            .collect()
    }

    #[track_caller]
    pub fn assert_untouched(&self, before: &BTreeMap<PathBuf, Vec<u8>>) {
        let now = self.contents();
        let paths = before.keys().chain(now.keys());
        let touched: Vec<_> = paths.filter(|path| before.get(*path) != now.get(*path)).collect();
        assert!(touched.is_empty(), "touched: {touched:?}");
    }
}

pub struct Run {
    pub repository: Repository,
    pub worktree: Worktree,
    pub base: Oid,
    pub files: Folder,
    pub copied: Vec<String>,
}

impl Run {
    pub fn request(&self) -> SnapshotRequest<'_> {
        let (author, message) = ("nightly[automation]", "Tidy up");
        SnapshotRequest { parent: &self.base, author, message, exclude: &self.copied, keep_as: "w1" }
    }

    pub async fn snapshot(&self) -> Snapshot {
        self.worktree.snapshot(self.request()).await.unwrap()
    }

    /// Snapshots, and lists what differs from the base.
    pub async fn changes(&self) -> Vec<String> {
        match self.snapshot().await.commit {
            Some(commit) => changes(&self.repository, &self.base, &commit).await,
            None => Vec::new(),
        }
    }

    pub async fn remove(&self) {
        self.repository.remove_worktree("w1", &self.files.path).await.unwrap();
    }
}

pub const NOTHING: [&str; 0] = [];

/// Such as `Added notes.txt`.
pub async fn changes(repository: &Repository, from: &Oid, to: &Oid) -> Vec<String> {
    let files = repository.changed_files(from, to).await.unwrap();
    files.iter().map(|file| format!("{:?} {}", file.kind, file.path)).collect()
}

#[track_caller]
pub fn assert_says(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{text:?} lacks {part:?}");
}
