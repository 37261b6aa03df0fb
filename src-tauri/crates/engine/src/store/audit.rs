//! The `audit` table. Rows are only ever added.

use jiff::Timestamp;
use rota_api::{Actor, AuditEntry, AutomationId, Event};
use rusqlite::{Connection, Row};

use super::Tx;
use super::columns::{Columns, Json, Millis, Word, all, execute};
use crate::error::Result;

fn from_row(row: &Row<'_>) -> rusqlite::Result<AuditEntry> {
    Ok(AuditEntry {
        id: row.get("id")?,
        at: row.instant("at")?,
        actor: row.json("actor")?,
        what: row.get("what")?,
        automation_id: row.word("automation_id")?,
    })
}

pub fn append(
    tx: &Tx<'_>,
    at: Timestamp,
    actor: &Actor,
    what: &str,
    automation: Option<&AutomationId>,
) -> Result<()> {
    tx.announce(Event::AuditChanged);
    let sql = "INSERT INTO audit (at, actor, what, automation_id) VALUES (?, ?, ?, ?)";
    execute(tx, sql, (Millis(at), Json(actor), what, Word(automation))).map(drop)
}

/// Newest first.
pub fn list(
    db: &Connection,
    automation: Option<&AutomationId>,
    before: Option<i64>,
    limit: u32,
) -> Result<Vec<AuditEntry>> {
    let sql = match automation {
        Some(_) => "SELECT * FROM audit WHERE automation_id = ?1 AND id < ?2 ORDER BY id DESC LIMIT ?3",
        None => "SELECT * FROM audit WHERE id < ?2 ORDER BY id DESC LIMIT ?3",
    };
    all(db, sql, (Word(automation), before.unwrap_or(i64::MAX), limit), from_row)
}
