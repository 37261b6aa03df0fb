//! The `automations` table.

use jiff::Timestamp;
use rota_api::{ApiError, AutomationId, Definition, Event, ProjectId, StopReason, ThreadId};
use rusqlite::{Connection, Row};

use super::Tx;
use super::columns::{Columns, Json, Millis, Word, all, first, upsert};
use crate::error::Result;

#[derive(Debug, Clone)]
pub struct AutomationRecord {
    pub id: AutomationId,
    pub project_id: ProjectId,
    pub definition: Definition,
    /// `None` while it is active.
    pub stop_reason: Option<StopReason>,
    /// When its schedule was saved, which gives intervals their phase.
    pub anchor: Timestamp,
    /// No slot up to this instant is ever recorded again, whatever the clock does.
    pub accounted_until: Timestamp,
    /// A run by hand has taken the place of the one slot that was left.
    pub last_slot_replaced: bool,
    /// Grows whenever a slot on record may recur: after a wrong clock, or a replaced slot.
    pub epoch: u32,
    pub next_run_at: Option<Timestamp>,
    pub failure_streak: u32,
    pub blocked_streak: u32,
    pub runs_counted: u32,
    /// By an agent, and not yet accepted.
    pub proposed: bool,
    /// The thread that a dedicated automation's first run made.
    pub own_thread: Option<ThreadId>,
    pub created_at: Timestamp,
    pub deleted: bool,
}

fn from_row(row: &Row<'_>) -> rusqlite::Result<AutomationRecord> {
    Ok(AutomationRecord {
        id: row.word("id")?,
        project_id: row.word("project_id")?,
        definition: row.json("definition")?,
        stop_reason: row.json("stop_reason")?,
        anchor: row.instant("anchor")?,
        accounted_until: row.instant("accounted_until")?,
        last_slot_replaced: row.get("last_slot_replaced")?,
        epoch: row.get("epoch")?,
        next_run_at: row.instant_or_null("next_run_at")?,
        failure_streak: row.get("failure_streak")?,
        blocked_streak: row.get("blocked_streak")?,
        runs_counted: row.get("runs_counted")?,
        proposed: row.get("proposed")?,
        own_thread: row.word("thread_id")?,
        created_at: row.instant("created_at")?,
        deleted: row.get("deleted")?,
    })
}

pub fn save(tx: &Tx<'_>, automation: &AutomationRecord) -> Result<()> {
    tx.announce(Event::AutomationChanged { automation: automation.id.clone() });
    upsert(
        tx,
        "automations",
        &[
            ("id", &Word(&automation.id)),
            ("project_id", &Word(&automation.project_id)),
            ("name", &automation.definition.name),
            ("definition", &Json(&automation.definition)),
            ("stop_reason", &Json(&automation.stop_reason)),
            ("anchor", &Millis(automation.anchor)),
            ("accounted_until", &Millis(automation.accounted_until)),
            ("last_slot_replaced", &automation.last_slot_replaced),
            ("epoch", &automation.epoch),
            ("next_run_at", &automation.next_run_at.map(Millis)),
            ("failure_streak", &automation.failure_streak),
            ("blocked_streak", &automation.blocked_streak),
            ("runs_counted", &automation.runs_counted),
            ("proposed", &automation.proposed),
            ("thread_id", &Word(&automation.own_thread)),
            ("created_at", &Millis(automation.created_at)),
            ("deleted", &automation.deleted),
        ],
    )
}

pub fn get(db: &Connection, id: &AutomationId) -> Result<AutomationRecord> {
    find(db, &id.0)
}

/// By id or name. A deleted automation answers to its name only while no other has it.
pub fn find(db: &Connection, name_or_id: &str) -> Result<AutomationRecord> {
    if let Some(found) = first(db, "SELECT * FROM automations WHERE id = ?", [name_or_id], from_row)? {
        return Ok(found);
    }
    let mut named = named(db, name_or_id)?;
    if named.len() > 1 {
        let ids = named.iter().map(|automation| automation.id.0.as_str()).collect::<Vec<_>>().join(", ");
        let message = format!("{} projects have an automation named “{name_or_id}”.", named.len());
        return Err(ApiError::invalid(message).hint(format!("Use one of their ids: {ids}.")).into());
    }
    let deleted = "SELECT * FROM automations WHERE name = ? ORDER BY rowid DESC LIMIT 1";
    named
        .pop()
        .map_or_else(|| first(db, deleted, [name_or_id], from_row), |found| Ok(Some(found)))?
        .ok_or_else(|| {
            let message = format!("There is no automation named “{name_or_id}”.");
            ApiError::not_found(message).hint("`rota list` shows their names and ids.").into()
        })
}

/// Like [`find`], for a request that a deleted automation must refuse.
pub fn find_live(db: &Connection, name_or_id: &str) -> Result<AutomationRecord> {
    let automation = find(db, name_or_id)?;
    if automation.deleted {
        return Err(ApiError::not_found(format!("“{}” has been deleted.", automation.definition.name)).into());
    }
    Ok(automation)
}

pub fn named(db: &Connection, name: &str) -> Result<Vec<AutomationRecord>> {
    all(db, "SELECT * FROM automations WHERE name = ? AND NOT deleted", [name], from_row)
}

pub fn list(db: &Connection) -> Result<Vec<AutomationRecord>> {
    all(db, "SELECT * FROM automations WHERE NOT deleted ORDER BY name", [], from_row)
}

/// The longest overdue first.
pub fn due(db: &Connection, now: Timestamp, limit: u32) -> Result<Vec<AutomationRecord>> {
    let sql = "SELECT * FROM automations WHERE next_run_at <= ? ORDER BY next_run_at LIMIT ?";
    all(db, sql, (Millis(now), limit), from_row)
}

pub fn next_due_time(db: &Connection) -> Result<Option<Timestamp>> {
    let sql =
        "SELECT next_run_at FROM automations WHERE next_run_at IS NOT NULL ORDER BY next_run_at LIMIT 1";
    first(db, sql, [], |row| row.instant("next_run_at"))
}
