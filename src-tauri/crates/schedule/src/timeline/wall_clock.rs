//! Turns wall-clock time into instants, with the rules of Debian's cron.

use std::ops::Range;

use jiff::{
    Timestamp,
    civil::DateTime,
    tz::{AmbiguousOffset, TimeZone},
};

use super::{
    batch::Batch,
    calendar::{Calendar, wall_seconds},
    timestamp,
};

/// What a rule does when the clocks change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ClockChange {
    /// Once at the end of a gap, and on the first pass of a repeated hour.
    FixedTime,
    /// Not in a gap, and on both passes.
    RealClock,
}

#[derive(Clone, Debug)]
pub(crate) struct WallClock {
    pub calendar: Calendar,
    pub zone: TimeZone,
    pub change: ClockChange,
}

/// The instant of one fixed time.
pub(crate) fn instant_of(wall: DateTime, zone: &TimeZone) -> i64 {
    let seconds = wall_seconds(wall);
    match zone.to_ambiguous_timestamp(wall).offset() {
        AmbiguousOffset::Unambiguous { offset } | AmbiguousOffset::Fold { before: offset, .. } => {
            seconds - i64::from(offset.seconds())
        }
        AmbiguousOffset::Gap { after, .. } => {
            let before_gap = seconds - i64::from(after.seconds());
            next_change(zone, before_gap).unwrap_or(before_gap)
        }
    }
}

fn next_change(zone: &TimeZone, after: i64) -> Option<i64> {
    zone.following(timestamp(after)).next().map(|change| change.timestamp().as_second())
}

impl WallClock {
    pub fn batches(&self, range: Range<i64>) -> impl Iterator<Item = Batch<'_>> {
        let until_change = move |start: i64| {
            let end = || next_change(&self.zone, start).map_or(range.end, |change| change.min(range.end));
            (start < range.end).then(|| start..end())
        };
        std::iter::successors(until_change(range.start), move |stretch| until_change(stretch.end))
            .flat_map(|stretch| self.batches_at_one_offset(stretch))
    }

    fn batches_at_one_offset(&self, stretch: Range<i64>) -> impl Iterator<Item = Batch<'_>> {
        let offset = self.offset_at(stretch.start);
        let mut wall = stretch.start + offset..stretch.end + offset;
        let mut gap_end = None;
        if self.change == ClockChange::FixedTime
            && let Some(changed) = self.last_change(stretch.start)
        {
            let clock_stopped_at = changed + self.offset_at(changed - 1);
            if changed == stretch.start && clock_stopped_at < wall.start {
                // The gap's end belongs to the gap here, so that a slot due then does not run twice.
                wall.start += 1;
                let missed = self.calendar.batches(clock_stopped_at..wall.start, offset).next();
                gap_end = missed.map(|_| Batch::Steps { first: changed, step: 1, count: 1 });
            }
            wall.start = wall.start.max(clock_stopped_at);
        }
        gap_end.into_iter().chain(self.calendar.batches(wall, offset))
    }

    fn offset_at(&self, instant: i64) -> i64 {
        self.zone.to_offset(timestamp(instant)).seconds().into()
    }

    /// The latest change at or before the instant.
    fn last_change(&self, instant: i64) -> Option<i64> {
        let change = self.zone.preceding(timestamp(instant + 1)).next();
        change.map(|change| change.timestamp()).map(Timestamp::as_second)
    }
}
