//! RFC 5545 recurrence rules.
//!
//! The `rrule` crate reads and checks them. Its iterator walks from DTSTART one slot at a time, with no
//! bound on a rule that never fires, so days are worked out here and tested against it.

mod days;
mod expansion;
mod parse;

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use rrule::{Frequency, RRule, Unvalidated};

pub(crate) use self::expansion::Expansion;
use crate::{
    Moment, Zone,
    timeline::{
        ALL_TIME, HORIZON,
        calendar::Calendar,
        source::{Pace, Source},
        wall_clock::{ClockChange, WallClock, instant_of},
    },
};

pub(crate) struct Recurrence {
    /// Everything but UNTIL.
    pub parts: RRule<Unvalidated>,
    pub start: Option<DateTime>,
    /// The zone that DTSTART names, which the rule then follows.
    pub zone: Option<Zone>,
    pub until: Option<Moment>,
}

impl Recurrence {
    pub fn source(&self, schedule_zone: &TimeZone, anchor: Timestamp) -> Source {
        let zone = self.zone.as_ref().map_or_else(|| schedule_zone.clone(), Zone::time_zone);
        let begins = self.start.map_or(anchor.as_second() + 1, |start| instant_of(start, &zone));
        let ends = match self.until {
            Some(Moment::Exact(instant)) => instant.as_second() + 1,
            Some(Moment::Wall(wall)) => instant_of(wall, &zone) + 1,
            None => ALL_TIME.end,
        };
        let start = self.start.unwrap_or_else(|| self.default_start(zone.to_datetime(anchor)));
        let calendar = Calendar::Recurrence(Box::new(Expansion::new(&self.parts, start)));
        let clock = WallClock { calendar, zone, change: self.clock_change() };
        let mut source = Source { pace: Pace::Wall(clock), life: begins..ends };
        let counted = begins..ALL_TIME.end.min(begins.max(anchor.as_second()) + HORIZON);
        if let Some(last) = self.parts.get_count().and_then(|count| nth_slot(&source, counted, count)) {
            source.life.end = last + 1;
        }
        source
    }

    /// When it was saved, rounded so that `BYHOUR=9` means 09:00:00.
    fn default_start(&self, saved: DateTime) -> DateTime {
        let frequency = self.parts.get_freq();
        let on_the_hour = frequency <= Frequency::Hourly && !self.parts.get_by_hour().is_empty();
        let minute = if on_the_hour { 0 } else { saved.minute() };
        let second = if frequency == Frequency::Secondly { saved.second() } else { 0 };
        saved.date().at(saved.hour(), minute, second, 0)
    }

    fn clock_change(&self) -> ClockChange {
        let every_hour = self.parts.get_interval() == 1 && self.parts.get_by_hour().is_empty();
        match self.parts.get_freq() {
            Frequency::Secondly | Frequency::Minutely => ClockChange::RealClock,
            Frequency::Hourly if every_hour => ClockChange::RealClock,
            _ => ClockChange::FixedTime,
        }
    }
}

/// Counts from 1.
fn nth_slot(source: &Source, range: std::ops::Range<i64>, nth: u32) -> Option<i64> {
    let mut left = u64::from(nth);
    for batch in source.batches(range) {
        if left <= batch.count() {
            return Some(batch.nth(left - 1));
        }
        left -= batch.count();
    }
    None
}
