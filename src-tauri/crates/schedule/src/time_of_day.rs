//! A reading of the wall clock, with no date.

use std::{fmt, str::FromStr};

use ts_rs::TS;

use crate::{ScheduleError, error::quoted, json_string::json_string};

/// `HH:MM` on the 24-hour clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct TimeOfDay {
    hour: u8,
    minute: u8,
}

json_string!(TimeOfDay);

impl TimeOfDay {
    pub fn new(hour: u8, minute: u8) -> Option<Self> {
        (hour < 24 && minute < 60).then_some(Self { hour, minute })
    }

    /// Counts from midnight, and wraps at the next.
    pub(crate) fn of_minute(minute: u32) -> Self {
        Self { hour: (minute / 60 % 24) as u8, minute: (minute % 60) as u8 }
    }

    pub(crate) fn second_of_day(self) -> u32 {
        u32::from(self.hour) * 3600 + u32::from(self.minute) * 60
    }
}

impl FromStr for TimeOfDay {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        let time = match text.trim().split(':').collect::<Vec<_>>()[..] {
            [hour, minute] | [hour, minute, "00"] if minute.len() == 2 => {
                hour.parse().ok().zip(minute.parse().ok())
            }
            _ => None,
        };
        time.and_then(|(hour, minute)| Self::new(hour, minute)).ok_or_else(|| {
            ScheduleError::new(format!("{} is not a time of day", quoted(text)))
                .with_hint("Use the 24-hour clock, from 00:00 to 23:59.")
        })
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.hour, self.minute)
    }
}
