//! What continuing a thread asks of an automation.

use rota_api::{ApiError, Definition, Mode, ThreadId};
use rusqlite::Connection;

use crate::error::Result;
use crate::store::automations::AutomationRecord;
use crate::store::threads::{self, ThreadRecord};
use crate::store::{Tx, projects};

impl AutomationRecord {
    /// The thread that its runs continue, once there is one.
    pub fn thread(&self) -> Option<ThreadId> {
        self.definition.thread.clone().map(ThreadId).or(self.own_thread.clone())
    }

    fn thread_record(&self, db: &Connection) -> Result<Option<ThreadRecord>> {
        self.thread().map(|id| threads::get(db, &id)).transpose()
    }
}

/// Refuses an automation that does not fit its thread.
pub fn check(db: &Connection, automation: &AutomationRecord) -> Result<()> {
    let Some(thread) = automation.thread_record(db)? else { return Ok(()) };
    let definition = &automation.definition;
    let refuse = |field, message, hint| Err(ApiError::invalid(message).hint(hint).field(field).into());
    if thread.project_id != automation.project_id {
        return refuse(
            "thread",
            "That thread belongs to another project.",
            "Choose one of this project's threads.",
        );
    }
    if definition.task.needs_agent() {
        thread.check_agent(definition.agent.as_ref())?;
        if definition.mode == Mode::Heartbeat && thread.choices.agent.is_none() {
            return refuse("thread", "That thread has no agent yet.", "Send it a message first.");
        }
    }
    let is_local = projects::get(db, &automation.project_id)?.checkout(definition.environment).is_some();
    if definition.mode == Mode::Dedicated && is_local != thread.checkout.is_some() {
        let hint = "Save it as standalone first. Made dedicated again, it gets a new thread.";
        return refuse("environment", "A dedicated automation stays in the workspace of its thread.", hint);
    }
    Ok(())
}

/// The definition with what it takes from its thread, which comes before any default.
pub fn inherit(db: &Connection, automation: &AutomationRecord) -> Result<Definition> {
    let mut definition = automation.definition.clone();
    let thread = automation.thread().map(|id| threads::find(db, &id)).transpose()?.flatten();
    let Some(thread) = thread.filter(|_| definition.task.needs_agent()) else { return Ok(definition) };
    definition.agent = definition.agent.or(thread.choices.agent);
    if definition.mode == Mode::Heartbeat && definition.model.is_none() {
        definition.model = thread.choices.model;
        definition.model_options =
            thread.choices.model_options.into_iter().chain(definition.model_options).collect();
    }
    Ok(definition)
}

/// A heartbeat keeps its thread's worktree, and so its thread must be where a person can delete it.
pub fn hold(tx: &Tx<'_>, automation: &AutomationRecord) -> Result<()> {
    match automation.thread_record(tx)?.filter(|_| automation.definition.mode == Mode::Heartbeat) {
        Some(thread) => threads::save(tx, &ThreadRecord { lasting: true, listed: true, ..thread }),
        None => Ok(()),
    }
}

/// False if the first run made a thread and got no further, so that nothing is fixed yet.
pub fn has_begun(db: &Connection, automation: &AutomationRecord) -> Result<bool> {
    let thread = automation.own_thread.as_ref().map(|id| threads::find(db, id)).transpose()?.flatten();
    Ok(thread.is_some_and(|thread| thread.workspace_id.is_some() || thread.context.is_some()))
}

/// Hands a dedicated automation's thread over to the person, who alone may delete its worktree.
pub fn let_go(tx: &Tx<'_>, automation: &mut AutomationRecord) -> Result<()> {
    let Some(thread) = automation.own_thread.take() else { return Ok(()) };
    threads::update(tx, &thread, |thread| thread.listed |= thread.workspace_id.is_some()).map(drop)
}
