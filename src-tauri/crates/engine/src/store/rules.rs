//! The `rules` table.

use rota_api::{AutomationId, Event, ProjectId, RuleId, SavedRule, Scope};
use rusqlite::{Connection, Row};

use super::Tx;
use super::columns::{Columns, Json, Word, all, first, upsert};
use crate::error::Result;

fn from_row(row: &Row<'_>) -> rusqlite::Result<SavedRule> {
    let scope = match (row.word("project_id")?, row.word("automation_id")?) {
        (_, Some(automation)) => Scope::Automation { automation },
        (Some(project), None) => Scope::Project { project },
        (None, None) => Scope::Everything,
    };
    Ok(SavedRule { id: row.word("id")?, scope, rule: row.json("rule")? })
}

/// The project and the automation that a scope names.
pub(super) fn ids(scope: &Scope) -> (Word<Option<&ProjectId>>, Word<Option<&AutomationId>>) {
    match scope {
        Scope::Everything => (Word(None), Word(None)),
        Scope::Project { project } => (Word(Some(project)), Word(None)),
        Scope::Automation { automation } => (Word(None), Word(Some(automation))),
    }
}

pub fn save(tx: &Tx<'_>, saved: &SavedRule) -> Result<()> {
    tx.announce(Event::RulesChanged);
    let (project, automation) = ids(&saved.scope);
    let (id, rule) = (Word(&saved.id), Json(&saved.rule));
    upsert(
        tx,
        "rules",
        &[("id", &id), ("project_id", &project), ("automation_id", &automation), ("rule", &rule)],
    )
}

pub fn remove(tx: &Tx<'_>, id: &RuleId) -> Result<Option<SavedRule>> {
    tx.announce(Event::RulesChanged);
    first(tx, "DELETE FROM rules WHERE id = ? RETURNING *", [&id.0], from_row)
}

/// Oldest first, without those of deleted automations.
pub fn list(db: &Connection) -> Result<Vec<SavedRule>> {
    let sql = "SELECT rules.* FROM rules LEFT JOIN automations ON automations.id = automation_id
               WHERE deleted IS NOT 1 ORDER BY rules.rowid";
    all(db, sql, [], from_row)
}

pub fn covering(
    db: &Connection,
    project: &ProjectId,
    automation: Option<&AutomationId>,
) -> Result<Vec<SavedRule>> {
    let sql = "SELECT * FROM rules
               WHERE coalesce(project_id, ?1) = ?1 AND (automation_id IS NULL OR automation_id = ?2) ORDER BY rowid";
    all(db, sql, (&project.0, Word(automation)), from_row)
}
