//! The `connections` table, and the built-in connections that it may override.

use std::collections::BTreeMap;

use rota_api::{ApiError, ConnectionSpec, Event, Login};
use rusqlite::Connection;

use super::Tx;
use super::columns::{Columns, Json, all, execute};
use crate::error::Result;

pub const GITHUB: &str = "github";
pub const AWS: &str = "aws";

/// As it is before anyone changes it.
pub fn built_in(name: &str) -> Option<ConnectionSpec> {
    let login = match name {
        GITHUB => Login::Github,
        AWS => Login::Aws { profile: None },
        _ => return None,
    };
    Some(ConnectionSpec { name: name.into(), login: Some(login), ..ConnectionSpec::default() })
}

pub fn save(tx: &Tx<'_>, spec: &ConnectionSpec) -> Result<()> {
    tx.announce(Event::CredentialsChanged);
    execute(tx, "REPLACE INTO connections (name, spec) VALUES (?, ?)", (&spec.name, Json(spec))).map(drop)
}

/// False if nothing was saved under that name.
pub fn remove(tx: &Tx<'_>, name: &str) -> Result<bool> {
    tx.announce(Event::CredentialsChanged);
    Ok(execute(tx, "DELETE FROM connections WHERE name = ?", [name])? > 0)
}

pub fn get(db: &Connection, name: &str) -> Result<ConnectionSpec> {
    list(db)?.into_iter().find(|spec| spec.name == name).ok_or_else(|| {
        ApiError::not_found(format!("There is no connection named {name}."))
            .hint(
                "Add it in Settings or with `rota connection set`. `rota connection list` shows the others.",
            )
            .field("connections")
            .into()
    })
}

pub fn list(db: &Connection) -> Result<Vec<ConnectionSpec>> {
    let saved: Vec<ConnectionSpec> = all(db, "SELECT spec FROM connections", [], |row| row.json("spec"))?;
    let specs = [GITHUB, AWS].into_iter().filter_map(built_in).chain(saved);
    let mut by_name = BTreeMap::new();
    by_name.extend(specs.map(|spec| (spec.name.clone(), spec)));
    Ok(by_name.into_values().collect())
}
