//! Where a turn works: a worktree, the user's checkout or a plain folder.

mod finish;
mod prepare;

use std::path::{Path, PathBuf};

pub use finish::{Keep, salvage};
use rota_api::Environment;
use rota_workspace::{Oid, Repository, Worktree};

use crate::engine::Core;
use crate::error::{Error, Result};
use crate::store::new_id;
use crate::store::projects::ProjectRecord;
use crate::store::runs::RunRecord;
use crate::store::workspaces::{WorkspaceId, WorkspaceRecord};

/// What a turn asks of its workspace.
#[derive(Default)]
pub struct Plan {
    pub environment: Environment,
    pub base: Option<String>,
    pub workdir: Option<String>,
    pub copy: Vec<String>,
    pub setup: Option<String>,
    /// Of the commit that holds the turn's edits.
    pub author: String,
    pub message: String,
}

impl Plan {
    pub fn for_run(run: &RunRecord) -> Self {
        let definition = run.definition.clone();
        Self {
            environment: definition.environment,
            base: definition.base,
            workdir: definition.workdir,
            copy: definition.copy.unwrap_or_default(),
            setup: definition.setup,
            author: format!("{}[automation]", definition.name),
            message: format!("{}\n\nRota-Run: {}", definition.name, run.id),
        }
    }
}

pub struct Workspace {
    record: WorkspaceRecord,
    plan: Plan,
    /// The project's folder, or its twin in the worktree.
    folder: PathBuf,
    /// `None` for a plain folder, where changes are not tracked.
    repository: Option<Repository>,
    worktree: Option<Worktree>,
    /// The files as they were when the turn began.
    start: Option<Oid>,
}

impl Workspace {
    /// Decides where the turn works, and makes nothing yet.
    pub async fn new(core: &Core, project: &ProjectRecord, plan: Plan) -> Result<Self> {
        let found = repository(core, project).await;
        // A worktree that cannot be made never falls back to the checkout. A folder that has become a
        // repository since it was added gets one too.
        let is_worktree = project.checkout(plan.environment).is_none()
            || (plan.environment == Environment::Auto && found.is_ok());
        let repository = if is_worktree { Some(found?) } else { found.ok() };
        let record = WorkspaceRecord {
            id: WorkspaceId(new_id()),
            project_id: project.id.clone(),
            is_worktree,
            base: None,
            base_commit: None,
            head: None,
            copied: Vec::new(),
            in_use: is_worktree,
        };
        Ok(Self {
            record,
            plan,
            folder: project.path.clone().into(),
            repository,
            worktree: None,
            start: None,
        })
    }

    /// The record to save as the turn begins. Only from then on has it a `head`, and anything to salvage.
    pub fn at_start(&self) -> WorkspaceRecord {
        WorkspaceRecord { head: self.start.as_ref().map(Oid::to_string), ..self.record.clone() }
    }

    pub fn working_folder(&self) -> Result<PathBuf> {
        let wanted = self.folder.join(self.plan.workdir.as_deref().unwrap_or_default());
        let shown = self.plan.workdir.clone().unwrap_or_else(|| self.folder.display().to_string());
        let Some(folder) = dunce::canonicalize(wanted).ok().filter(|folder| folder.is_dir()) else {
            let hint =
                self.worktree.as_ref().map(|_| "A worktree has only what is committed on its base.".into());
            return Err(Error::unavailable(format!("The folder {shown} does not exist"), hint));
        };
        if let Some(worktree) = &self.worktree
            && !folder.starts_with(dunce::canonicalize(worktree.path())?)
        {
            return Err(Error::unavailable(
                format!("The folder {shown} is a link that leaves the worktree"),
                None,
            ));
        }
        Ok(folder)
    }
}

fn worktree_path(core: &Core, id: &WorkspaceId) -> PathBuf {
    core.data_folder.join("worktrees").join(&id.0)
}

/// Where the workspace is, if it still exists.
pub fn folder(core: &Core, record: &WorkspaceRecord, project: &ProjectRecord) -> PathBuf {
    if record.is_worktree { worktree_path(core, &record.id) } else { project.path.clone().into() }
}

pub async fn repository(core: &Core, project: &ProjectRecord) -> Result<Repository> {
    core.tools().await.git.open(Path::new(&project.path)).await?.ok_or_else(|| {
        let hint = "Restore the repository, or add the folder again to use it without git.";
        Error::unavailable(format!("The folder {} is not a git repository", project.path), Some(hint.into()))
    })
}
