//! The time of a one-shot.

use std::{fmt, str::FromStr};

use jiff::{Timestamp, civil::DateTime};
use ts_rs::TS;

use crate::{ScheduleError, error::quoted, json_string::json_string};

/// `2027-03-01T09:00` on the schedule's wall clock, or an exact RFC 3339 instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
#[ts(type = "string")]
pub enum Moment {
    Wall(DateTime),
    Exact(Timestamp),
}

json_string!(Moment);

impl FromStr for Moment {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        let text = text.trim();
        // A bare date would be read as midnight, which nobody asked for.
        let wall = || text.parse().ok().filter(|_| text.contains(['T', 't', ' '])).map(Self::Wall);
        text.parse().ok().map(Self::Exact).or_else(wall).ok_or_else(|| {
            ScheduleError::new(format!("{} is not a date and time", quoted(text)))
                .with_hint("Write it like 2027-03-31T09:00.")
        })
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall(wall) if wall.second() == 0 && wall.subsec_nanosecond() == 0 => {
                write!(f, "{}T{}", wall.date(), wall.strftime("%H:%M"))
            }
            Self::Wall(wall) => wall.fmt(f),
            Self::Exact(instant) => instant.fmt(f),
        }
    }
}
