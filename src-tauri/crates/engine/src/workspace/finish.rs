//! Snapshots a workspace after its turn, and removes a worktree once its work is safe in a commit.

use std::sync::Arc;

use rota_api::{ChangeKind, ChangedFile, NoteLevel};
use rota_workspace::{Oid, Repository, SnapshotRequest};

use super::{Plan, Workspace, repository, worktree_path};
use crate::engine::Core;
use crate::error::{Error, Result};
use crate::store::entries::Owner;
use crate::store::projects;
use crate::store::runs::{self, RunRecord};
use crate::store::workspaces::{self, WorkspaceRecord};
use crate::turn::Transcript;

/// Whether a worktree stays although its work is in a commit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    No,
    /// Work that was cut short may be wanted as it lay, with its ignored files.
    IfChanged,
}

/// What one turn changed.
#[derive(Default)]
pub struct Edits {
    pub commit: Option<Oid>,
    pub files: Vec<ChangedFile>,
}

impl Edits {
    pub fn record_in(&self, run: &mut RunRecord) {
        (run.to_commit, run.files) = (self.commit.as_ref().map(Oid::to_string), self.files.clone());
    }
}

impl Workspace {
    /// On an error the worktree stays, since it may hold the only copy of the work.
    pub async fn finish(mut self, core: &Core, keep: Keep, transcript: &mut Transcript) -> Result<Edits> {
        let (Some(repository), Some(start)) = (self.repository.clone(), self.start.clone()) else {
            return Ok(Edits::default());
        };
        let Some(worktree) = &self.worktree else {
            return self.finish_in_checkout(&repository, &start).await;
        };
        let path = worktree.path().display().to_string();
        let Plan { author, message, .. } = &self.plan;
        let (exclude, keep_as) = (&self.record.copied, &self.record.id.0);
        let snapshot =
            worktree.snapshot(SnapshotRequest { parent: &start, author, message, exclude, keep_as }).await;
        let snapshot = snapshot.map_err(|error| {
            Error::unavailable(
                format!("The work could not be saved: {error}"),
                Some(format!("Look in {path}.")),
            )
        })?;
        let edits = edits(&repository, &start, snapshot.commit).await?;
        self.record.head = edits.commit.as_ref().map(Oid::to_string);

        let why_kept = if !snapshot.left_out.is_empty() {
            Some(format!(
                "The work in {} is in another repository, so it is not part of the change.",
                snapshot.left_out.join(", ")
            ))
        } else if snapshot.stores_lfs {
            Some("The change adds LFS files, which git could prune.".into())
        } else {
            (keep == Keep::IfChanged && edits.commit.is_some()).then(|| "The work was cut short.".into())
        };
        match why_kept {
            Some(why) => {
                transcript.note(NoteLevel::Warning, format!("{why} Its worktree is kept at {path}"));
                self.release(core)?;
            }
            None => self.abandon(core).await,
        }
        Ok(edits)
    }

    async fn finish_in_checkout(&self, repository: &Repository, start: &Oid) -> Result<Edits> {
        let end = repository.snapshot_checkout(Some(start), &self.plan.author, &self.plan.message).await?;
        let edits = edits(repository, start, Some(end)).await?;
        if let Some(commit) = &edits.commit {
            repository.keep(&self.record.id.0, commit).await?;
        }
        Ok(edits)
    }

    /// Removes the worktree, and its ref unless that holds a change. What fails is tried at the next start.
    pub async fn abandon(self, core: &Core) {
        let Some(repository) = self.repository.as_ref().filter(|_| self.record.base_commit.is_some()) else {
            return;
        };
        let removal = async {
            repository.remove_worktree(&self.record.id.0, &worktree_path(core, &self.record.id)).await?;
            if self.record.head.is_none() {
                repository.forget(&self.record.id.0).await?;
            }
            self.release(core)
        };
        if let Err(error) = removal.await {
            tracing::warn!(%error, "a worktree could not be removed");
        }
    }

    fn release(&self, core: &Core) -> Result<()> {
        core.store.write(|tx| workspaces::save(tx, &WorkspaceRecord { in_use: false, ..self.record.clone() }))
    }
}

async fn edits(repository: &Repository, start: &Oid, end: Option<Oid>) -> Result<Edits> {
    let Some(end) = end.filter(|end| end != start) else { return Ok(Edits::default()) };
    let files: Vec<_> = repository.changed_files(start, &end).await?.into_iter().map(shown).collect();
    Ok(Edits { commit: (!files.is_empty()).then_some(end), files })
}

fn shown(file: rota_workspace::ChangedFile) -> ChangedFile {
    let rota_workspace::ChangedFile { path, old_path, kind, added, removed, binary } = file;
    let kind = match kind {
        rota_workspace::ChangeKind::Added => ChangeKind::Added,
        rota_workspace::ChangeKind::Modified => ChangeKind::Modified,
        rota_workspace::ChangeKind::Deleted => ChangeKind::Deleted,
        rota_workspace::ChangeKind::Renamed => ChangeKind::Renamed,
    };
    ChangedFile { path, old_path, kind, added, removed, binary }
}

/// Finishes a worktree that a crash left in use.
pub async fn salvage(core: &Arc<Core>, record: WorkspaceRecord) -> Result<()> {
    let project = core.store.read(|db| projects::get(db, &record.project_id))?;
    let run = core.store.read(|db| runs::last_in_workspace(db, &record.id))?;
    let repository = repository(core, &project).await?;
    let workspace = Workspace {
        plan: run.as_ref().map(Plan::for_run).unwrap_or_default(),
        folder: project.path.into(),
        worktree: repository.worktree(&record.id.0, &worktree_path(core, &record.id)),
        repository: Some(repository),
        start: record.head.as_deref().map(str::parse).transpose()?,
        record,
    };
    let Some(run) = run.filter(|_| workspace.worktree.is_some() && workspace.start.is_some()) else {
        workspace.abandon(core).await;
        return Ok(());
    };
    let mut transcript = Transcript::new(core.clone(), Owner { run: Some(run.id.clone()), thread: None });
    let edits = workspace.finish(core, Keep::IfChanged, &mut transcript).await?;
    transcript.flush();
    core.store.write(|tx| runs::update(tx, &run.id, |run| edits.record_in(run))).map(drop)
}
