//! The `projects` table.

use rota_api::{ApiError, Budget, Defaults, Environment, Event, Project, ProjectId};
use rusqlite::{Connection, Row};

use super::Tx;
use super::columns::{Columns, Json, Word, all, first, upsert};
use crate::error::Result;

#[derive(Debug, Clone)]
pub struct ProjectRecord {
    pub id: ProjectId,
    pub name: String,
    pub path: String,
    /// The top of the repository that holds the folder, when last seen.
    pub git_root: Option<String>,
    pub defaults: Defaults,
    pub budget: Budget,
    pub removed: bool,
}

impl ProjectRecord {
    /// The folder that work in `environment` shares with the user, unless it gets a worktree.
    pub fn checkout(&self, environment: Environment) -> Option<String> {
        match (environment, &self.git_root) {
            (Environment::Worktree, _) | (Environment::Auto, Some(_)) => None,
            (_, root) => Some(root.as_ref().unwrap_or(&self.path).clone()),
        }
    }
}

impl From<ProjectRecord> for Project {
    fn from(record: ProjectRecord) -> Self {
        let ProjectRecord { id, name, path, git_root, defaults, budget, .. } = record;
        Self { id, name, path, is_git: git_root.is_some(), defaults, budget }
    }
}

fn from_row(row: &Row<'_>) -> rusqlite::Result<ProjectRecord> {
    Ok(ProjectRecord {
        id: row.word("id")?,
        name: row.get("name")?,
        path: row.get("path")?,
        git_root: row.get("git_root")?,
        defaults: row.json("defaults")?,
        budget: row.json("budget")?,
        removed: row.get("removed")?,
    })
}

pub fn save(tx: &Tx<'_>, project: &ProjectRecord) -> Result<()> {
    tx.announce(Event::ProjectsChanged);
    upsert(
        tx,
        "projects",
        &[
            ("id", &Word(&project.id)),
            ("name", &project.name),
            ("path", &project.path),
            ("git_root", &project.git_root),
            ("defaults", &Json(&project.defaults)),
            ("budget", &Json(&project.budget)),
            ("removed", &project.removed),
        ],
    )
}

pub fn get(db: &Connection, id: &ProjectId) -> Result<ProjectRecord> {
    first(db, "SELECT * FROM projects WHERE id = ?", [&id.0], from_row)?.ok_or_else(|| {
        ApiError::not_found(format!("There is no project with the id {id}.")).field("project").into()
    })
}

pub fn at_path(db: &Connection, path: &str) -> Result<Option<ProjectRecord>> {
    first(db, "SELECT * FROM projects WHERE path = ?", [path], from_row)
}

pub fn list(db: &Connection) -> Result<Vec<ProjectRecord>> {
    all(db, "SELECT * FROM projects WHERE NOT removed ORDER BY name COLLATE NOCASE", [], from_row)
}
