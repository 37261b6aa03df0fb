//! What a confined program may see and change.

use std::path::PathBuf;

/// Whatever is not named here is readable, but for the temp folder, the system's sockets and
/// [`credential_paths`](crate::credential_paths). Of two nested paths, the deeper one decides.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    /// Each must exist.
    pub writable: Vec<PathBuf>,
    /// Visible even inside a hidden folder or the temp folder. What is writable stays so.
    pub readable: Vec<PathBuf>,
    /// Unlike the built-in ones, these stay hidden when the same path is also granted.
    pub hidden: Vec<PathBuf>,
    /// Where package managers keep their downloads. It is created if it is missing.
    pub caches: Option<PathBuf>,
    /// A file, and the `.git` of a worktree that it stands in for. The git directory that the file
    /// names is writable.
    pub git_pointer: Option<(PathBuf, PathBuf)>,
    /// Read-only inside a writable folder, whether they exist or not.
    pub protected: Vec<PathBuf>,
}

/// What one program needs on top of its launcher's confinement.
#[derive(Debug, Default)]
pub(crate) struct Needs {
    pub state: State,
    /// Files that Rota wrote for it.
    pub files: Vec<PathBuf>,
    /// Programs that it will start.
    pub programs: Vec<PathBuf>,
    /// Files and folders that it must find empty.
    pub masked: Vec<PathBuf>,
}

impl Needs {
    /// Any absolute path in a command may be the script that an interpreter is to run.
    pub fn add_command(&mut self, words: &[String]) {
        self.programs.extend(words.iter().map(PathBuf::from).filter(|word| word.is_absolute()));
    }
}

/// Where an agent keeps its login, history and settings.
#[derive(Debug, Default)]
pub(crate) struct State {
    /// Writable as a whole, because a login is refreshed by renaming a new file over the old.
    pub folders: Vec<PathBuf>,
    /// Read-only: what the agent obeys or runs the next time, perhaps outside any sandbox.
    pub settings: Vec<PathBuf>,
    /// Private to the session: the agent writes code there that its other sessions would run.
    pub scratch: Vec<PathBuf>,
}

impl State {
    /// One folder, with `settings` and `scratch` inside it.
    pub fn within(folder: PathBuf, settings: &[&str], scratch: &[&str]) -> Self {
        let inside = |names: &[&str]| names.iter().map(|name| folder.join(name)).collect();
        Self { settings: inside(settings), scratch: inside(scratch), folders: vec![folder] }
    }
}
