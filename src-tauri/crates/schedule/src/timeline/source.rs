//! The slots of one rule.

use std::ops::Range;

use super::{HORIZON, batch::Batch, wall_clock::WallClock};

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub pace: Pace,
    /// The instants outside which it has no slot.
    pub life: Range<i64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Pace {
    /// Every so many seconds from the start of its life.
    Elapsed(i64),
    Wall(WallClock),
}

impl Source {
    pub fn batches(&self, range: Range<i64>) -> Box<dyn Iterator<Item = Batch<'_>> + '_> {
        let (start, end) = (range.start.max(self.life.start), range.end.min(self.life.end));
        match &self.pace {
            Pace::Wall(clock) => Box::new(clock.batches(start..end)),
            &Pace::Elapsed(step) => {
                let first = start + (self.life.start - start).rem_euclid(step);
                let batch = || Batch::Steps { first, step, count: ((end - 1 - first) / step + 1) as u64 };
                Box::new((first < end).then(batch).into_iter())
            }
        }
    }

    pub fn first_in(&self, range: Range<i64>) -> Option<i64> {
        let end = range.end.min(range.start.max(self.life.start) + HORIZON);
        self.batches(range.start..end).next().map(|batch| batch.nth(0))
    }
}
