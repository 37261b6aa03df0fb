//! The kinds of recurrence, one for each preset of the form.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Moment, TimeOfDay};

/// One source of slots.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Rule {
    Once {
        at: Moment,
    },
    /// Every hour of the real clock, at this minute.
    Hourly {
        minute: u8,
    },
    Daily {
        times: Vec<TimeOfDay>,
    },
    /// Monday to Friday.
    Weekdays {
        times: Vec<TimeOfDay>,
    },
    Weekly {
        days: Vec<Weekday>,
        times: Vec<TimeOfDay>,
    },
    Monthly {
        on: MonthDay,
        times: Vec<TimeOfDay>,
    },
    /// Elapsed time from when it was saved; with a window, the wall clock from the window's start.
    Every {
        count: u32,
        unit: Unit,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        window: Option<Window>,
    },
    /// An RFC 5545 rule, with an optional DTSTART line.
    Rrule {
        text: String,
    },
    /// Five fields with crontab's meaning, or an @name.
    Cron {
        expression: String,
    },
}

/// Which day of each month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MonthDay {
    /// 1 to 31. A month that is too short uses its last day.
    Date {
        day: u8,
    },
    LastDay,
    /// The first (1) to the fifth (5) such weekday. A month with no fifth has no slot.
    NthWeekday {
        nth: u8,
        weekday: Weekday,
    },
    /// The last such weekday, as in "the last Friday".
    LastWeekday {
        weekday: Weekday,
    },
}

/// The hours and days to which an interval keeps. Both ends count; `to` before `from` is the next day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "IntervalWindow")]
pub struct Window {
    pub from: TimeOfDay,
    pub to: TimeOfDay,
    /// The days on which the window opens.
    pub days: Vec<Weekday>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Seconds,
    Minutes,
    Hours,
    Days,
}

impl Unit {
    pub(crate) fn seconds(self) -> i64 {
        match self {
            Self::Seconds => 1,
            Self::Minutes => 60,
            Self::Hours => 3600,
            Self::Days => 86_400,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Weekday {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Weekday {
    pub const ALL: [Self; 7] = [
        Self::Monday,
        Self::Tuesday,
        Self::Wednesday,
        Self::Thursday,
        Self::Friday,
        Self::Saturday,
        Self::Sunday,
    ];

    pub(crate) fn of(date: jiff::civil::Date) -> Self {
        Self::ALL[date.weekday().to_monday_zero_offset() as usize]
    }
}
