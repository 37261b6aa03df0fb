//! The `notices` table. There is one notice at most of each kind on each subject.

use jiff::Timestamp;
use rota_api::{Event, Notice, NoticeId, NoticeKind};
use rusqlite::Connection;

use super::columns::{Columns, Millis, Word, all, execute};
use super::runs::RunRecord;
use super::{Tx, new_id};
use crate::error::Result;

pub struct News<'a> {
    pub kind: NoticeKind,
    pub subject: &'a str,
    pub run: &'a RunRecord,
    pub title: String,
    pub text: String,
}

/// Does nothing if the person has been told, even if they dismissed it, until it is withdrawn.
pub fn raise_once(tx: &Tx<'_>, news: News<'_>, now: Timestamp) -> Result<()> {
    let News { kind, subject, run, title, text } = news;
    let sql =
        "INSERT INTO notices (id, kind, subject, automation_id, run_id, title, text, created_at, dismissed)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING";
    let values = (new_id(), Word(kind), subject, &run.automation_id.0, &run.id.0, title, text, Millis(now));
    announce(tx, execute(tx, sql, values)?)
}

pub fn replace(tx: &Tx<'_>, news: News<'_>, now: Timestamp) -> Result<()> {
    withdraw(tx, news.kind, news.subject)?;
    raise_once(tx, news, now)
}

pub fn withdraw(tx: &Tx<'_>, kind: NoticeKind, subject: &str) -> Result<()> {
    announce(tx, execute(tx, "DELETE FROM notices WHERE kind = ? AND subject = ?", (Word(kind), subject))?)
}

pub fn dismiss(tx: &Tx<'_>, id: &NoticeId) -> Result<()> {
    announce(tx, execute(tx, "UPDATE notices SET dismissed = 1 WHERE id = ?", [&id.0])?)
}

fn announce(tx: &Tx<'_>, changed_rows: usize) -> Result<()> {
    if changed_rows > 0 {
        tx.announce(Event::NoticesChanged);
    }
    Ok(())
}

pub fn list(db: &Connection) -> Result<Vec<Notice>> {
    all(db, "SELECT * FROM notices WHERE NOT dismissed ORDER BY created_at DESC", [], |row| {
        Ok(Notice {
            id: row.word("id")?,
            kind: row.word("kind")?,
            automation_id: row.word("automation_id")?,
            run_id: row.word("run_id")?,
            title: row.get("title")?,
            text: row.get("text")?,
            created_at: row.instant("created_at")?,
        })
    })
}
