//! Keeps a path in a writable folder as it is, also where there is nothing to mount read-only.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A placeholder carries this date, until somebody edits it.
const UNTOUCHED: SystemTime = SystemTime::UNIX_EPOCH;
/// Even empty, these would change what programs outside the sandbox do.
const NO_PLACEHOLDER: [&str; 3] = [".config.json", ".env", "commondir"];
const LOCK_ATTEMPTS: usize = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(1);

/// Drop it only when the confined processes are gone.
#[derive(Debug)]
pub(super) enum Guard {
    /// The path exists, if only as a placeholder. Removing that would lift the protection in every
    /// sandbox, so each holds a shared lock on the folder, and the last one out removes it.
    Present { path: PathBuf, folder: File },
    /// A link to `target`, or nothing. What is found there instead at the end is set aside.
    Watched { path: PathBuf, target: Option<PathBuf> },
}

impl Guard {
    pub fn link(path: PathBuf, target: PathBuf) -> Self {
        Self::Watched { path, target: Some(target) }
    }

    /// `path` holds no link. If it is missing, `as_folder` or else its name says what stands in.
    pub fn hold(path: &Path, as_folder: bool) -> io::Result<Self> {
        if !path.exists() && NO_PLACEHOLDER.iter().any(|name| path.ends_with(name)) {
            return Ok(Self::Watched { path: path.to_owned(), target: None });
        }
        let parent = path.parent().unwrap_or(path);
        fs::create_dir_all(parent)?;
        let folder = File::open(parent)?;
        lock_shared(&folder);
        match place(path, as_folder || !is_named_like_a_file(path)) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
            _ => Ok(Self::Present { path: path.to_owned(), folder }),
        }
    }

    fn release(&self) -> io::Result<()> {
        match self {
            Self::Present { path, folder } => {
                folder.unlock()?;
                let is_placeholder =
                    || path.symlink_metadata().and_then(|found| found.modified()).ok() == Some(UNTOUCHED);
                if is_placeholder() && folder.try_lock().is_ok() {
                    let removed = remove_if_blank(path);
                    folder.unlock()?;
                    return removed;
                }
                Ok(())
            }
            Self::Watched { path, target } => restore(path, target.as_deref()),
        }
    }
}

/// The guards of one sandbox.
#[derive(Debug, Default)]
pub(super) struct Guards(pub Vec<Guard>);

impl Drop for Guards {
    fn drop(&mut self) {
        // Its own locks must not pass for another sandbox's.
        for guard in &self.0 {
            if let Guard::Present { folder, .. } = guard {
                let _ = folder.unlock();
            }
        }
        for guard in &self.0 {
            if let Err(error) = guard.release() {
                tracing::warn!(%error, ?guard, "a protected path could not be put back as it was");
            }
        }
    }
}

/// What a program reads as "no settings".
pub(super) fn blank(path: &Path) -> &'static str {
    if path.extension().is_some_and(|kind| kind == "json") { "{}\n" } else { "" }
}

/// The lock is exclusive only for the moment of a removal. On a file system without locks, nothing
/// is ever removed.
fn lock_shared(folder: &File) {
    for _ in 0..LOCK_ATTEMPTS {
        match folder.try_lock_shared() {
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            _ => return,
        }
    }
}

fn is_named_like_a_file(path: &Path) -> bool {
    path.extension().is_some() || path.ends_with("config") || path.ends_with(".gitignore")
}

fn place(path: &Path, as_folder: bool) -> io::Result<()> {
    if as_folder {
        fs::create_dir(path)?;
        return File::open(path)?.set_modified(UNTOUCHED);
    }
    let mut file = File::create_new(path)?;
    file.write_all(blank(path).as_bytes())?;
    file.set_modified(UNTOUCHED)
}

/// Package stores such as Nix's also date their files to the epoch.
fn remove_if_blank(path: &Path) -> io::Result<()> {
    match fs::read_dir(path) {
        Ok(mut entries) => entries.next().map_or_else(|| fs::remove_dir(path), |_| Ok(())),
        Err(_) if fs::read(path)? == blank(path).as_bytes() => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

fn restore(path: &Path, target: Option<&Path>) -> io::Result<()> {
    let found = path.symlink_metadata().is_ok();
    if target.map_or(!found, |target| fs::read_link(path).is_ok_and(|now| now == target)) {
        return Ok(());
    }
    if found {
        let aside =
            path.with_added_extension(format!("set-aside-{}", jiff::Timestamp::now().as_nanosecond()));
        tracing::warn!(?path, ?aside, "a protected path changed during a run, and was put back");
        fs::rename(path, aside)?;
    }
    target.map_or(Ok(()), |target| symlink(target, path))
}
