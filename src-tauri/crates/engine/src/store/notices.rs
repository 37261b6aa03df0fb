//! The `notices` table.

use rota_api::{Event, Notice, NoticeId};
use rusqlite::Connection;

use super::Tx;
use super::columns::{Columns, Millis, all, execute};
use crate::error::Result;

/// It replaces the automation's last, so that a condition which stays true does not pile them up.
pub fn raise(tx: &Tx<'_>, notice: &Notice) -> Result<()> {
    tx.announce(Event::NoticesChanged);
    let Notice { id, automation_id, run_id, title, text, created_at } = notice;
    let sql =
        "REPLACE INTO notices (id, automation_id, run_id, title, text, created_at) VALUES (?, ?, ?, ?, ?, ?)";
    execute(tx, sql, (&id.0, &automation_id.0, &run_id.0, title, text, Millis(*created_at))).map(drop)
}

pub fn dismiss(tx: &Tx<'_>, id: &NoticeId) -> Result<()> {
    tx.announce(Event::NoticesChanged);
    execute(tx, "DELETE FROM notices WHERE id = ?", [&id.0]).map(drop)
}

pub fn list(db: &Connection) -> Result<Vec<Notice>> {
    all(db, "SELECT * FROM notices ORDER BY created_at DESC", [], |row| {
        Ok(Notice {
            id: row.word("id")?,
            automation_id: row.word("automation_id")?,
            run_id: row.word("run_id")?,
            title: row.get("title")?,
            text: row.get("text")?,
            created_at: row.instant("created_at")?,
        })
    })
}
