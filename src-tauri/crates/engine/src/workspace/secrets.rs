//! Keeps secrets out of a snapshot.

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
    if let Some(names) = those_that(Mask::scrub_file, mask, files, worktree.path()).await? {
        transcript.note(NoteLevel::Warning, format!("A secret was written to {names}, and is masked there."));
    }
    Ok(())
}

/// The user's own files are not rewritten, so one that holds a secret rules a snapshot out.
pub async fn checkout_is_clean(repository: &Repository, start: &Oid, turn: &mut Turn<'_>) -> Result<bool> {
    let mask = &turn.surroundings.loan.mask;
    if mask.is_empty() {
        return Ok(true);
    }
    let found =
        those_that(Mask::found_in_file, mask, repository.pending_files(start).await?, repository.root())
            .await?;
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
    root: &Path,
) -> Result<Option<String>> {
    let (mask, root) = (mask.clone(), root.to_owned());
    let search = tokio::task::spawn_blocking(move || {
        let mut names = Vec::new();
        for file in files {
            let name = mask.apply(&file.strip_prefix(&root).unwrap_or(&file).to_string_lossy()).into_owned();
            let unchecked =
                |error| Error::unavailable(format!("{name} could not be checked for secrets: {error}"), None);
            if test(&mask, &file).map_err(unchecked)? {
                names.push(name);
            }
        }
        Ok((!names.is_empty()).then(|| shorten(&names.join(", "), 1_000)))
    });
    search.await.map_err(|error| Error::internal(error.to_string()))?
}
