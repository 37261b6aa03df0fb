//! Finds and replaces secrets in files of any size. Links are never followed. The calls block.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::Mask;
use crate::stream::Sieve;

const CHUNK_BYTES: usize = 256 << 10;

impl Mask {
    /// False for what is missing or no regular file.
    pub fn found_in_file(&self, path: &Path) -> io::Result<bool> {
        Ok(self.open_if_found(path).map_err(naming(path))?.is_some())
    }

    /// Replaces the secrets in a file, which keeps its mode. False, and the file untouched, if it has none.
    pub fn scrub_file(&self, path: &Path) -> io::Result<bool> {
        let scrub = || {
            let Some(mut file) = self.open_if_found(path)? else { return Ok(false) };
            // A new file takes its place, so a crash leaves no half of it and a hard link is not written through.
            let mut scrubbed = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
            file.rewind()?;
            self.sift(&mut file, &mut scrubbed)?;
            scrubbed.as_file().set_permissions(file.metadata()?.permissions())?;
            scrubbed.as_file().sync_all()?;
            scrubbed.persist(path)?;
            Ok(true)
        };
        scrub().map_err(naming(path))
    }

    /// Gives the files that it changed. It leaves out `.git`, where an edit would corrupt the repository.
    pub fn scrub_folder(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut changed = Vec::new();
        if self.is_empty() || !fs::exists(folder)? {
            return Ok(changed);
        }
        let walk = WalkDir::new(folder).follow_root_links(false).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| entry.file_name() != ".git") {
            let entry = entry?;
            if entry.file_type().is_file() && self.scrub_file(entry.path())? {
                changed.push(entry.into_path());
            }
        }
        Ok(changed)
    }

    fn open_if_found(&self, path: &Path) -> io::Result<Option<File>> {
        if self.is_empty() {
            return Ok(None);
        }
        let Some(mut file) = open_regular(path)? else { return Ok(None) };
        Ok(self.sift(&mut file, &mut io::sink())?.then_some(file))
    }

    /// Copies with the secrets masked, and says whether there were any.
    fn sift(&self, from: &mut impl Read, to: &mut impl Write) -> io::Result<bool> {
        let mut sieve = Sieve::new(self.0.clone().expect("an empty mask opens no file"));
        let mut chunk = Vec::new();
        while from.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut chunk)? > 0 {
            to.write_all(&sieve.push(&chunk))?;
            chunk.clear();
        }
        to.write_all(&sieve.finish())?;
        Ok(sieve.has_found)
    }
}

fn open_regular(path: &Path) -> io::Result<Option<File>> {
    use io::ErrorKind::{NotADirectory, NotFound};
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_file() => {}
        Err(error) if !matches!(error.kind(), NotFound | NotADirectory) => return Err(error),
        _ => return Ok(None),
    }
    // It may have become a link or a pipe since.
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NOFOLLOW | libc::O_NONBLOCK);
    let file = options.read(true).open(path)?;
    Ok(file.metadata()?.is_file().then_some(file))
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
