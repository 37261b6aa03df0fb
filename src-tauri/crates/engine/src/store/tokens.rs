//! The `tokens` table.

use rota_api::{Event, TokenInfo};
use rusqlite::{Connection, Row};

use super::Tx;
use super::columns::{Columns, Millis, Word, all, execute, first};
use crate::error::Result;

fn from_row(row: &Row<'_>) -> rusqlite::Result<TokenInfo> {
    Ok(TokenInfo { name: row.get("name")?, role: row.word("role")?, created_at: row.instant("created_at")? })
}

/// False if the name is taken.
pub fn add(tx: &Tx<'_>, token: &TokenInfo, hash: &str) -> Result<bool> {
    tx.announce(Event::TokensChanged);
    let sql = "INSERT OR IGNORE INTO tokens (hash, name, role, created_at) VALUES (?, ?, ?, ?)";
    Ok(execute(tx, sql, (hash, &token.name, Word(token.role), Millis(token.created_at)))? > 0)
}

/// False if there is none of that name.
pub fn remove(tx: &Tx<'_>, name: &str) -> Result<bool> {
    tx.announce(Event::TokensChanged);
    Ok(execute(tx, "DELETE FROM tokens WHERE name = ?", [name])? > 0)
}

pub fn with_hash(db: &Connection, hash: &str) -> Result<Option<TokenInfo>> {
    first(db, "SELECT * FROM tokens WHERE hash = ?", [hash], from_row)
}

pub fn list(db: &Connection) -> Result<Vec<TokenInfo>> {
    all(db, "SELECT * FROM tokens ORDER BY name", [], from_row)
}
