//! Makes a workspace ready for a turn.

use rota_agent::Environment;
use rota_api::{NoteLevel, OutputSource, Reason, ReasonCode};
use rota_workspace::{Repository, SnapshotRequest};

use super::{Workspace, worktree_path};
use crate::clock::{self, in_words};
use crate::engine::Core;
use crate::error::{Result, sentence};
use crate::store::workspaces;
use crate::turn::{Ending, Transcript, Turn};

impl Workspace {
    pub async fn prepare(&mut self, turn: &mut Turn<'_>, environment: &Environment) -> Result<(), Ending> {
        let control = turn.control;
        if let Some(repository) = self.repository.clone().filter(|_| self.record.is_worktree) {
            control
                .unless_interrupted(self.make_worktree(turn.core, &repository, &mut turn.transcript))
                .await??;
        }
        if let Some(script) = &self.plan.setup {
            self.set_up(turn, script, environment).await?;
        }
        Ok(control.unless_interrupted(self.mark_start(&mut turn.transcript)).await??)
    }

    async fn make_worktree(
        &mut self,
        core: &Core,
        repository: &Repository,
        transcript: &mut Transcript,
    ) -> Result<()> {
        let base = repository.base(self.plan.base.as_deref()).await?;
        base.note.into_iter().for_each(|note| transcript.note(NoteLevel::Warning, note));
        (self.record.base, self.record.base_commit) = (Some(base.name), Some(base.commit.to_string()));
        core.store.write(|tx| workspaces::save(tx, &self.record))?;

        let path = worktree_path(core, &self.record.id);
        let worktree = repository.add_worktree(&self.record.id.0, &path, &base.commit).await?;
        let copied = worktree.copy_from_checkout(&self.plan.copy).await?;
        if !copied.missing.is_empty() {
            let missing = copied.missing.join(", ");
            transcript.note(NoteLevel::Warning, format!("Nothing in the checkout matches `copy`: {missing}"));
        }
        self.record.copied = copied.paths;
        (self.folder, self.worktree, self.start) =
            (path.join(repository.prefix()), Some(worktree), Some(base.commit));
        Ok(())
    }

    async fn set_up(
        &self,
        turn: &mut Turn<'_>,
        script: &str,
        environment: &Environment,
    ) -> Result<(), Ending> {
        let limit = clock::minutes(turn.settings.setup_minutes);
        let failed = |message: String| Reason::new(ReasonCode::Workspace, message);
        let reason =
            match turn.script(OutputSource::Setup, script, &self.folder, environment, limit).await.ending {
                Ending::Exited(exit) if exit.success() => return Ok(()),
                Ending::Exited(exit) => failed(format!("The set-up script ended with {exit}.")),
                Ending::TimedOut(limit) => {
                    failed(format!("The set-up script reached its time limit of {}.", in_words(limit)))
                        .hint("Raise the set-up limit in Settings.")
                }
                Ending::Fault(reason) => {
                    failed(format!("The set-up script could not start. {}", reason.message))
                }
                ending => return Err(ending),
            };
        Err(Ending::Fault(reason))
    }

    /// Commits what is there already, so that the turn's edits can be told from it.
    async fn mark_start(&mut self, transcript: &mut Transcript) -> Result<()> {
        let author = &self.plan.author;
        match (&self.worktree, &self.start, &self.repository) {
            (Some(worktree), Some(parent), _) if self.plan.setup.is_some() => {
                let (exclude, keep_as) = (&self.record.copied, &self.record.id.0);
                let request =
                    SnapshotRequest { parent, author, message: "Set up the worktree", exclude, keep_as };
                self.start = worktree.snapshot(request).await?.commit.or(self.start.take());
            }
            (None, _, Some(repository)) => {
                match repository.snapshot_checkout(None, author, "Before the run").await {
                    Ok(commit) => self.start = Some(commit),
                    // The user's own folder is theirs to keep in any state, so this does not stop the work.
                    Err(error) => {
                        transcript.note(
                            NoteLevel::Warning,
                            format!("Changed files are not listed. {}", sentence(error)),
                        );
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}
