//! The `secrets` table, which says where each value is.

use jiff::Timestamp;
use rota_api::{ApiError, Event, SecretSource};
use rusqlite::{Connection, Row};

use super::Tx;
use super::columns::{Columns, Json, Millis, all, execute, first};
use crate::error::Result;

#[derive(Debug, Clone)]
pub struct SecretRecord {
    pub name: String,
    pub source: SecretSource,
    pub outside_text: bool,
    pub updated_at: Timestamp,
}

fn from_row(row: &Row<'_>) -> rusqlite::Result<SecretRecord> {
    Ok(SecretRecord {
        name: row.get("name")?,
        source: row.json("source")?,
        outside_text: row.get("outside_text")?,
        updated_at: row.instant("updated_at")?,
    })
}

pub fn save(tx: &Tx<'_>, secret: &SecretRecord) -> Result<()> {
    tx.announce(Event::CredentialsChanged);
    let SecretRecord { name, source, outside_text, updated_at } = secret;
    let sql = "REPLACE INTO secrets (name, source, outside_text, updated_at) VALUES (?, ?, ?, ?)";
    execute(tx, sql, (name, Json(source), outside_text, Millis(*updated_at))).map(drop)
}

pub fn remove(tx: &Tx<'_>, name: &str) -> Result<()> {
    tx.announce(Event::CredentialsChanged);
    execute(tx, "DELETE FROM secrets WHERE name = ?", [name]).map(drop)
}

pub fn find(db: &Connection, name: &str) -> Result<Option<SecretRecord>> {
    first(db, "SELECT * FROM secrets WHERE name = ?", [name], from_row)
}

pub fn get(db: &Connection, name: &str) -> Result<SecretRecord> {
    find(db, name)?.ok_or_else(|| {
        let hint = format!(
            "Add it in Settings or with `rota secret set {name}`. `rota secret list` shows the others."
        );
        ApiError::not_found(format!("There is no secret named {name}.")).hint(hint).field("secrets").into()
    })
}

pub fn list(db: &Connection) -> Result<Vec<SecretRecord>> {
    all(db, "SELECT * FROM secrets ORDER BY name", [], from_row)
}
