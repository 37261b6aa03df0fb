//! Keeps secrets out of a snapshot.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rota_api::NoteLevel;
use rota_secrets::Mask;
use rota_workspace::{Oid, Repository, Worktree};

use crate::error::{Error, Result};
use crate::text::shorten;
use crate::turn::{Transcript, Turn};

/// Masks them in the files that have changed. Copied files are no part of a change, and stay as they are.
pub async fn scrub_worktree(
    worktree: &Worktree,
    start: &Oid,
    copied: &[String],
    mask: &Mask,
    transcript: &mut Transcript,
) -> Result<()> {
    if mask.is_empty() {
        return Ok(());
    }
    let mut files = worktree.pending_files(start).await?;
    files.retain(|file| !copied.iter().any(|path| file.starts_with(worktree.path().join(path))));
    let mut newly_written = Vec::new();
    for file in those_that(Mask::found_in_file, mask, files).await? {
        // A password such as "postgres" may be a word that the file has held all along.
        let before = worktree.committed_text(start, &file).await?;
        let known: HashSet<_> = before.lines().filter(|line| mask.apply(line) != *line).collect();
        let is_new = |line: &str| !known.contains(line) && mask.apply(line) != line;
        if known.is_empty()
            || tokio::fs::read_to_string(&file).await.map_or(true, |text| text.lines().any(is_new))
        {
            newly_written.push(file);
        }
    }
    if let Some(names) =
        named(&those_that(Mask::scrub_file, mask, newly_written).await?, worktree.path(), mask)
    {
        transcript.note(NoteLevel::Warning, format!("A secret was written to {names}, and is masked there."));
    }
    Ok(())
}

/// The user's own files are not rewritten, so one that holds a secret rules a snapshot out.
pub async fn checkout_is_clean(
    repository: &Repository,
    start: Option<&Oid>,
    turn: &mut Turn<'_>,
) -> Result<bool> {
    let mask = &turn.surroundings.loan.mask;
    if mask.is_empty() {
        return Ok(true);
    }
    let found = those_that(Mask::found_in_file, mask, repository.pending_files(start).await?).await?;
    let found = named(&found, repository.root(), mask);
    if let Some(names) = &found {
        turn.transcript.note(
            NoteLevel::Warning,
            format!("Changed files are not listed, because a secret is in {names}."),
        );
    }
    Ok(found.is_none())
}

async fn those_that(
    test: fn(&Mask, &Path) -> std::io::Result<bool>,
    mask: &Mask,
    files: Vec<PathBuf>,
) -> Result<Vec<PathBuf>> {
    let mask = mask.clone();
    let search = tokio::task::spawn_blocking(move || {
        let mut found = Vec::new();
        for file in files {
            let unchecked = |error| {
                let message = format!("{} could not be checked for secrets: {error}", file.display());
                Error::unavailable(mask.apply(&message), None)
            };
            if test(&mask, &file).map_err(unchecked)? {
                found.push(file);
            }
        }
        Ok(found)
    });
    search.await.map_err(|error| Error::internal(error.to_string()))?
}

fn named(files: &[PathBuf], root: &Path, mask: &Mask) -> Option<String> {
    let names: Vec<_> =
        files.iter().map(|file| file.strip_prefix(root).unwrap_or(file).to_string_lossy()).collect();
    (!names.is_empty()).then(|| shorten(&mask.apply(&names.join(", ")), 1_000))
}
