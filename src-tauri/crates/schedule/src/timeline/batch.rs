//! Slots in bulk, so that they can be counted without being listed.

use std::borrow::Cow;

/// One or more increasing instants, in Unix seconds.
pub(crate) enum Batch<'a> {
    Steps { first: i64, step: i64, count: u64 },
    Times { midnight: i64, times: Cow<'a, [u32]> },
}

impl Batch<'_> {
    pub fn count(&self) -> u64 {
        match self {
            Self::Steps { count, .. } => *count,
            Self::Times { times, .. } => times.len() as u64,
        }
    }

    pub fn nth(&self, index: u64) -> i64 {
        match self {
            Self::Steps { first, step, .. } => first + step * index as i64,
            Self::Times { midnight, times } => midnight + i64::from(times[index as usize]),
        }
    }

    pub fn last(&self) -> i64 {
        self.nth(self.count() - 1)
    }

    pub fn contains(&self, instant: i64) -> bool {
        match self {
            Self::Steps { first, step, .. } => {
                (*first..=self.last()).contains(&instant) && (instant - first) % step == 0
            }
            Self::Times { midnight, times } => {
                u32::try_from(instant - midnight).is_ok_and(|time| times.binary_search(&time).is_ok())
            }
        }
    }

    pub fn instants(self) -> impl Iterator<Item = i64> {
        (0..self.count()).map(move |index| self.nth(index))
    }
}
