//! The `spending` table.

use jiff::civil::Date;
use rota_api::{Scope, Used};
use rusqlite::Connection;

use super::columns::{execute, first};
use super::runs::RunRecord;
use super::{Tx, rules};
use crate::error::Result;
use crate::spending::Spend;

/// `runs` is negative for a start that is taken back.
pub fn add(tx: &Tx<'_>, run: &RunRecord, day: Date, runs: i64, spend: Option<Spend>) -> Result<()> {
    let sql = "INSERT INTO spending (automation_id, day, project_id, runs, tokens, cost_usd, unpriced)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
               SET runs = runs + ?4, tokens = tokens + ?5, cost_usd = cost_usd + ?6, unpriced = unpriced + ?7";
    let unpriced = spend.is_some_and(|spend| spend.cost_usd.is_none());
    let Spend { tokens, cost_usd, .. } = spend.unwrap_or_default();
    let (tokens, cost) = (tokens.unwrap_or_default().cast_signed(), cost_usd.unwrap_or_default());
    let values = (&run.automation_id.0, day.to_string(), &run.project_id.0, runs, tokens, cost, unpriced);
    execute(tx, sql, values).map(drop)
}

/// From the first day to the last, both included.
pub fn used(db: &Connection, scope: &Scope, (from, to): (Date, Date)) -> Result<Used> {
    let sql = "SELECT total(runs), total(tokens), total(cost_usd), total(unpriced) FROM spending
               WHERE day BETWEEN ?1 AND ?2 AND project_id = coalesce(?3, project_id)
                 AND automation_id = coalesce(?4, automation_id)";
    let (project, automation) = rules::ids(scope);
    let used = first(db, sql, (from.to_string(), to.to_string(), project, automation), |row| {
        let count = |column: usize| row.get::<_, f64>(column).map(|sum| sum as u64);
        Ok(Used { runs: count(0)?, tokens: count(1)?, cost_usd: row.get(2)?, unpriced: count(3)? })
    })?;
    Ok(used.unwrap_or_default())
}
