//! What differs between systems in preparing the data folder.

use std::io;
use std::path::{Path, PathBuf};

#[cfg(unix)]
pub fn make_private(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    const OTHERS: u32 = 0o077;
    const STICKY: u32 = 0o1000;
    let mode = folder.metadata()?.permissions().mode();
    // A folder such as /tmp, or one of another user's, is not Rota's to close.
    if mode & OTHERS == 0 || mode & STICKY != 0 {
        return Ok(());
    }
    match std::fs::set_permissions(folder, std::fs::Permissions::from_mode(mode & !OTHERS)) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        result => result,
    }
}

/// A folder in the user's profile is private already.
#[cfg(not(unix))]
pub fn make_private(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Windows' canonical paths start with `\\?\`, which git refuses.
pub fn resolve(folder: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) { std::path::absolute(folder) } else { folder.canonicalize() }
}
