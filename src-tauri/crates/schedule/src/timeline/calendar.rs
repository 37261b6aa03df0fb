//! Days and times on the wall clock, before any zone is applied.
//!
//! A day is a count of days since 1970-01-01, and a wall time a count of seconds since its midnight.

use std::{borrow::Cow, ops::Range};

use jiff::{
    SignedDuration,
    civil::{Date, DateTime},
};

use super::batch::Batch;
use crate::{MonthDay, Weekday, crontab::Crontab, recurrence::Expansion};

pub(crate) const DAY: i64 = 86_400;
const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

pub(crate) fn date_of(day: i64) -> Date {
    EPOCH.date().saturating_add(SignedDuration::from_secs(day * DAY))
}

pub(crate) fn wall_seconds(wall: DateTime) -> i64 {
    wall.duration_since(EPOCH).as_secs()
}

/// Days that have slots, each with its sorted seconds of the day.
pub(crate) type DueDays<'a> = Box<dyn Iterator<Item = (i64, Cow<'a, [u32]>)> + 'a>;

#[derive(Clone, Debug)]
pub(crate) enum Calendar {
    SameTimes { days: Days, times: Vec<u32> },
    Recurrence(Box<Expansion>),
}

#[derive(Clone, Debug)]
pub(crate) enum Days {
    Week(Vec<Weekday>),
    Month(MonthDay),
    Crontab(Crontab),
}

impl Days {
    fn include(&self, date: Date) -> bool {
        let (today, length) = (date.day() as u8, date.days_in_month() as u8);
        match self {
            Self::Week(days) => days.contains(&Weekday::of(date)),
            Self::Month(MonthDay::Date { day }) => today == length.min(*day),
            Self::Month(MonthDay::LastDay) => today == length,
            Self::Month(MonthDay::NthWeekday { nth, weekday }) => {
                today.div_ceil(7) == *nth && Weekday::of(date) == *weekday
            }
            Self::Month(MonthDay::LastWeekday { weekday }) => {
                today + 7 > length && Weekday::of(date) == *weekday
            }
            Self::Crontab(crontab) => crontab.includes(date),
        }
    }
}

impl Calendar {
    fn due_days(&self, range: Range<i64>) -> DueDays<'_> {
        match self {
            Self::SameTimes { days, times } => {
                Box::new(range.filter(|day| days.include(date_of(*day))).map(|day| (day, times.into())))
            }
            Self::Recurrence(expansion) => expansion.due_days(range),
        }
    }

    /// The wall times in a range, as instants of a clock that is `offset` seconds ahead of UTC.
    pub fn batches(&self, wall: Range<i64>, offset: i64) -> impl Iterator<Item = Batch<'_>> {
        let days = wall.start.div_euclid(DAY)..(wall.end - 1).div_euclid(DAY) + 1;
        self.due_days(days).filter_map(move |(day, times)| {
            let index = |edge: i64| times.partition_point(|time| day * DAY + i64::from(*time) < edge);
            let kept = index(wall.start)..index(wall.end);
            if kept.is_empty() {
                return None;
            }
            let times = match times {
                Cow::Borrowed(times) => Cow::Borrowed(&times[kept]),
                Cow::Owned(times) => Cow::Owned(times[kept].to_vec()),
            };
            Some(Batch::Times { midnight: day * DAY - offset, times })
        })
    }
}
