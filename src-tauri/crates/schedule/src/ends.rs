//! The end of a schedule.

use std::{fmt, str::FromStr};

use jiff::{Timestamp, civil::Date};
use ts_rs::TS;

use crate::{ScheduleError, error::quoted, json_string::json_string};

/// A last day in the schedule's zone (`2027-03-31`) or an RFC 3339 instant. Both are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
#[ts(type = "string")]
pub enum Ends {
    LastDay(Date),
    At(Timestamp),
}

json_string!(Ends);

impl FromStr for Ends {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        let text = text.trim();
        let last_day = || Date::strptime("%Y-%m-%d", text).ok().map(Self::LastDay);
        text.parse().ok().map(Self::At).or_else(last_day).ok_or_else(|| {
            ScheduleError::new(format!("{} is not a day or an instant", quoted(text)))
                .with_hint("Write a last day like 2027-03-31, or an instant like 2027-03-31T17:00:00+02:00.")
        })
    }
}

impl fmt::Display for Ends {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LastDay(day) => day.fmt(f),
            Self::At(instant) => instant.fmt(f),
        }
    }
}
