//! The `parked_agents` table: agents that have reached a usage limit.

use std::collections::HashMap;

use jiff::Timestamp;
use rota_api::Event;
use rusqlite::Connection;

use super::Tx;
use super::columns::{Columns, Millis, all, execute, upsert};
use crate::error::Result;

#[derive(Debug, Clone, Copy)]
pub struct Parking {
    pub until: Timestamp,
    /// How often it has been parked since it last worked.
    pub strikes: u32,
}

/// By agent. One whose time is over stays here until it has worked again.
pub fn list(db: &Connection) -> Result<HashMap<String, Parking>> {
    let rows = all(db, "SELECT * FROM parked_agents", [], |row| {
        Ok((row.get("id")?, Parking { until: row.instant("until")?, strikes: row.get("strikes")? }))
    })?;
    Ok(rows.into_iter().collect())
}

pub fn until(db: &Connection, agent: &str, now: Timestamp) -> Result<Option<Timestamp>> {
    Ok(list(db)?.get(agent).map(|parking| parking.until).filter(|until| *until > now))
}

pub fn save(tx: &Tx<'_>, agent: &str, Parking { until, strikes }: Parking) -> Result<()> {
    tx.announce(Event::AgentsChanged);
    upsert(tx, "parked_agents", &[("id", &agent), ("until", &Millis(until)), ("strikes", &strikes)])
}

pub fn remove(tx: &Tx<'_>, agent: &str) -> Result<()> {
    if execute(tx, "DELETE FROM parked_agents WHERE id = ?", [agent])? > 0 {
        tx.announce(Event::AgentsChanged);
    }
    Ok(())
}
