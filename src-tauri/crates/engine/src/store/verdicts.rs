//! The `verdicts` table.

use rota_api::{AutomationId, ConditionKind, Event, RunId, Verdict};
use rusqlite::{Connection, Row};

use super::Tx;
use super::columns::{Columns, Json, Word, all, execute, first};
use crate::error::Result;

fn from_row(row: &Row<'_>) -> rusqlite::Result<Verdict> {
    Ok(Verdict {
        run_id: row.word("run_id")?,
        kind: row.word("kind")?,
        condition: row.get("condition")?,
        state: row.word("state")?,
        reason: row.get("reason")?,
        evidence: row.json("evidence")?,
    })
}

pub fn save(tx: &Tx<'_>, automation: &AutomationId, verdict: &Verdict) -> Result<()> {
    let Verdict { run_id, kind, condition, state, reason, evidence } = verdict;
    tx.announce(Event::RunChanged { run: run_id.clone(), automation: automation.clone() });
    let sql = "INSERT INTO verdicts (run_id, automation_id, kind, condition, state, reason, evidence)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
               ON CONFLICT (run_id, kind) DO UPDATE SET state = ?5, reason = ?6, evidence = ?7";
    execute(tx, sql, (&run_id.0, &automation.0, Word(kind), condition, Word(state), reason, Json(evidence)))
        .map(drop)
}

pub fn of_run(db: &Connection, run: &RunId) -> Result<Vec<Verdict>> {
    all(db, "SELECT * FROM verdicts WHERE run_id = ? ORDER BY seq", [&run.0], from_row)
}

pub fn latest(db: &Connection, automation: &AutomationId, kind: ConditionKind) -> Result<Option<Verdict>> {
    let sql = "SELECT * FROM verdicts WHERE automation_id = ? AND kind = ? ORDER BY seq DESC LIMIT 1";
    first(db, sql, (&automation.0, Word(kind)), from_row)
}

pub fn pending(db: &Connection) -> Result<Vec<(AutomationId, Verdict)>> {
    let sql = "SELECT * FROM verdicts WHERE state = 'pending'";
    all(db, sql, [], |row| Ok((row.word("automation_id")?, from_row(row)?)))
}
