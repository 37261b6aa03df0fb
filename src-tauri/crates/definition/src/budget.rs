//! Caps on what runs may use in a day and in a month.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;

const MOST_DOLLARS: f64 = 1e9;
/// JSON and SQLite both hold a whole number of this size exactly.
const MOST_UNITS: u64 = 1_000_000_000_000_000;

/// Days and months are those of the computer's zone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Budget {
    pub daily: Caps,
    pub monthly: Caps,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Caps {
    pub runs: Option<u64>,
    pub tokens: Option<u64>,
    pub cost_usd: Option<f64>,
}

impl Budget {
    pub fn validate(&self) -> Result<(), Problem> {
        let check = |caps: &Caps| {
            check_count(caps.runs)?;
            check_count(caps.tokens)?;
            check_dollars(caps.cost_usd)
        };
        [self.daily, self.monthly].iter().try_for_each(check).map_err(|problem| problem.in_field("budget"))
    }
}

pub(crate) fn check_count(cap: Option<u64>) -> Result<(), Problem> {
    if cap.is_none_or(|cap| (1..=MOST_UNITS).contains(&cap)) {
        return Ok(());
    }
    Err(Problem::new(format!("A cap must be from 1 to {MOST_UNITS}."), "Leave it out for no cap."))
}

pub(crate) fn check_dollars(cap: Option<f64>) -> Result<(), Problem> {
    if cap.is_none_or(|cap| cap > 0.0 && cap <= MOST_DOLLARS) {
        return Ok(());
    }
    let message = format!("A cap in dollars must be above 0 and at most {MOST_DOLLARS}.");
    Err(Problem::new(message, "Write an amount such as 0.50, or leave it out for no cap."))
}
