//! The `threads` table.

use std::collections::BTreeMap;

use jiff::Timestamp;
use rota_api::{ApiError, AutomationId, Choices, Definition, Environment, Event, ProjectId, ThreadId};
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use super::columns::{Columns, Json, Millis, Word, all, first, upsert};
use super::projects::ProjectRecord;
use super::workspaces::WorkspaceId;
use super::{Tx, new_id};
use crate::error::Result;

#[derive(Debug, Clone)]
pub struct ThreadRecord {
    pub id: ThreadId,
    pub project_id: ProjectId,
    pub automation_id: Option<AutomationId>,
    pub title: String,
    /// For a person's next turn. The agent is set by the first turn that starts, and never changes.
    pub choices: Choices,
    pub layout: Layout,
    /// The user's own folder, if the thread works there.
    pub checkout: Option<String>,
    /// Its worktree. Turns in a checkout share nothing, so each has a workspace of its own.
    pub workspace_id: Option<WorkspaceId>,
    pub context: Option<Context>,
    pub question: Option<OpenQuestion>,
    /// More turns are expected, so its worktree stays between them.
    pub lasting: bool,
    pub listed: bool,
    /// A person's turn is in progress, or was when Rota ended.
    pub in_chat: bool,
    pub updated_at: Timestamp,
    pub deleted: bool,
}

/// How a thread's workspace is made.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Layout {
    pub environment: Environment,
    pub base: Option<String>,
    pub workdir: Option<String>,
    pub copy: Vec<String>,
    pub setup: Option<String>,
    pub env: BTreeMap<String, String>,
}

impl From<Definition> for Layout {
    fn from(definition: Definition) -> Self {
        let Definition { environment, base, workdir, copy, setup, env, .. } = definition;
        Self { environment, base, workdir, copy: copy.unwrap_or_default(), setup, env }
    }
}

/// The agent's own session, which holds what it remembers of the thread.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Context {
    pub session: String,
    pub tokens: u64,
    /// As the agent last reported it.
    pub cost_usd: f64,
}

/// A request for an automation that waits for the person's answer.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OpenQuestion {
    /// The request, then each answer so far.
    pub messages: Vec<String>,
}

impl ThreadRecord {
    pub fn new(project: &ProjectRecord, title: String, layout: Layout, now: Timestamp) -> Self {
        Self {
            id: ThreadId(new_id()),
            project_id: project.id.clone(),
            automation_id: None,
            title,
            choices: Choices::default(),
            checkout: project.checkout(layout.environment),
            layout,
            workspace_id: None,
            context: None,
            question: None,
            lasting: false,
            listed: false,
            in_chat: false,
            updated_at: now,
            deleted: false,
        }
    }
}

fn from_row(row: &Row<'_>) -> rusqlite::Result<ThreadRecord> {
    Ok(ThreadRecord {
        id: row.word("id")?,
        project_id: row.word("project_id")?,
        automation_id: row.word("automation_id")?,
        title: row.get("title")?,
        choices: row.json("choices")?,
        layout: row.json("layout")?,
        checkout: row.get("checkout")?,
        workspace_id: row.word("workspace_id")?,
        context: row.json("context")?,
        question: row.json("question")?,
        lasting: row.get("lasting")?,
        listed: row.get("listed")?,
        in_chat: row.get("in_chat")?,
        updated_at: row.instant("updated_at")?,
        deleted: row.get("deleted")?,
    })
}

pub fn save(tx: &Tx<'_>, thread: &ThreadRecord) -> Result<()> {
    tx.announce(Event::ThreadChanged { thread: thread.id.clone() });
    upsert(
        tx,
        "threads",
        &[
            ("id", &Word(&thread.id)),
            ("project_id", &Word(&thread.project_id)),
            ("automation_id", &Word(&thread.automation_id)),
            ("title", &thread.title),
            ("choices", &Json(&thread.choices)),
            ("layout", &Json(&thread.layout)),
            ("checkout", &thread.checkout),
            ("workspace_id", &Word(&thread.workspace_id)),
            ("context", &Json(&thread.context)),
            ("question", &Json(&thread.question)),
            ("lasting", &thread.lasting),
            ("listed", &thread.listed),
            ("in_chat", &thread.in_chat),
            ("updated_at", &Millis(thread.updated_at)),
            ("deleted", &thread.deleted),
        ],
    )
}

/// Changes a thread as it is now, so that what others wrote meanwhile stays.
pub fn update(tx: &Tx<'_>, id: &ThreadId, change: impl FnOnce(&mut ThreadRecord)) -> Result<ThreadRecord> {
    let mut thread = get(tx, id)?;
    change(&mut thread);
    save(tx, &thread)?;
    Ok(thread)
}

/// `None` if it is deleted, or never was.
pub fn find(db: &Connection, id: &ThreadId) -> Result<Option<ThreadRecord>> {
    first(db, "SELECT * FROM threads WHERE id = ? AND NOT deleted", [&id.0], from_row)
}

pub fn get(db: &Connection, id: &ThreadId) -> Result<ThreadRecord> {
    find(db, id)?.ok_or_else(|| {
        let message = format!("There is no thread with the id “{id}”. It may have been deleted.");
        ApiError::not_found(message).hint("Choose another thread.").field("thread").into()
    })
}

pub fn listed(db: &Connection) -> Result<Vec<ThreadRecord>> {
    let sql =
        "SELECT threads.* FROM threads INDEXED BY threads_listed JOIN projects ON projects.id = project_id
               WHERE listed AND NOT removed ORDER BY updated_at DESC";
    all(db, sql, [], from_row)
}

pub fn listed_for(db: &Connection, automation: &AutomationId) -> Result<Vec<ThreadRecord>> {
    all(db, "SELECT * FROM threads WHERE listed AND automation_id = ?", [&automation.0], from_row)
}

pub fn in_chat(db: &Connection) -> Result<Vec<ThreadRecord>> {
    all(db, "SELECT * FROM threads WHERE in_chat", [], from_row)
}

/// Deleted or not.
pub fn in_workspace(db: &Connection, workspace: &WorkspaceId) -> Result<Option<ThreadRecord>> {
    first(db, "SELECT * FROM threads WHERE workspace_id = ?", [&workspace.0], from_row)
}
