//! What agents use: measured by a `gauge`, summed in the ledger, and held to a `budget`.

pub mod budget;
pub mod forecast;
mod gauge;

pub use gauge::Gauge;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rota_api::RunId;

use crate::error::Result;
use crate::store::{Tx, ledger, runs};

/// `None` is unknown, which is not the same as nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Spend {
    pub tokens: Option<u64>,
    pub cost_usd: Option<f64>,
    pub is_estimate: bool,
}

impl Spend {
    /// The sum of what is known.
    pub fn plus(self, other: Self) -> Self {
        Self {
            tokens: self.tokens.into_iter().chain(other.tokens).reduce(u64::saturating_add),
            cost_usd: self.cost_usd.into_iter().chain(other.cost_usd).reduce(|sum, cost| sum + cost),
            is_estimate: self.is_estimate || other.is_estimate,
        }
    }

    /// A side call's few cents must not pass for the cost of work whose own is unknown.
    pub fn with_side_calls(self, side: Self) -> Self {
        let sum = self.plus(side);
        Self { tokens: self.tokens.and(sum.tokens), cost_usd: self.cost_usd.and(sum.cost_usd), ..sum }
    }
}

pub fn day_of(instant: Timestamp) -> Date {
    instant.to_zoned(TimeZone::system()).date()
}

/// Counts one use of an agent against the budgets of a run.
pub fn charge(tx: &Tx<'_>, run: &RunId, spend: Spend, now: Timestamp) -> Result<()> {
    ledger::add(tx, &runs::get(tx, run)?, day_of(now), 0, Some(spend))
}

/// For a side call that is made after its run has ended.
pub fn charge_afterwards(tx: &Tx<'_>, run: &RunId, spend: Spend, now: Timestamp) -> Result<()> {
    runs::update(tx, run, |run| {
        let is_script = !run.definition.task.needs_agent();
        run.spend = if is_script { run.spend.plus(spend) } else { run.spend.with_side_calls(spend) };
    })?;
    charge(tx, run, spend, now)
}
