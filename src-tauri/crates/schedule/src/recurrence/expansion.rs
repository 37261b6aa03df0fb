//! The wall times of an RRULE on any day, found without walking from its start.

use std::{borrow::Cow, collections::HashMap, ops::Range};

use jiff::civil::{Date, DateTime};
use rrule::{Frequency, RRule, Unvalidated};

use super::days::DayFilter;
use crate::{
    sorted::sorted,
    timeline::calendar::{DAY, DueDays, date_of, wall_seconds},
};

#[derive(Clone, Debug)]
pub(crate) struct Expansion {
    frequency: Frequency,
    interval: i64,
    start: i64,
    filter: DayFilter,
    positions: Vec<i32>,
    /// Times of day by phase. Steps shorter than a day meet each midnight at another phase; the rest use 0.
    times: HashMap<i64, Vec<u32>>,
}

/// The length of one period in seconds, if it is shorter than a day.
fn short_period(frequency: Frequency) -> Option<u32> {
    match frequency {
        Frequency::Hourly => Some(3600),
        Frequency::Minutely => Some(60),
        Frequency::Secondly => Some(1),
        _ => None,
    }
}

/// The indexes that BYSETPOS picks from a set of this size.
fn picked(positions: &[i32], size: usize) -> Vec<usize> {
    let indexes =
        positions.iter().map(|at| if *at > 0 { i64::from(*at) - 1 } else { size as i64 + i64::from(*at) });
    sorted(indexes.filter_map(|index| usize::try_from(index).ok()).filter(|index| *index < size))
}

fn times_of_day(parts: &RRule<Unvalidated>, start: DateTime) -> Vec<u32> {
    let values = |listed: &[u8], own: Frequency, count: u32, at_start: i8| match listed {
        [] if parts.get_freq() >= own => (0..count).collect(),
        [] => vec![at_start as u32],
        _ => sorted(listed.iter().map(|value| u32::from(*value))),
    };
    let minutes = values(parts.get_by_minute(), Frequency::Minutely, 60, start.minute());
    let seconds = values(parts.get_by_second(), Frequency::Secondly, 60, start.second());
    let mut times = Vec::new();
    for hour in values(parts.get_by_hour(), Frequency::Hourly, 24, start.hour()) {
        for minute in &minutes {
            times.extend(seconds.iter().map(|second| hour * 3600 + minute * 60 + second));
        }
    }
    times
}

impl Expansion {
    pub(super) fn new(parts: &RRule<Unvalidated>, start: DateTime) -> Self {
        let (frequency, interval) = (parts.get_freq(), i64::from(parts.get_interval()));
        let positions = sorted(parts.get_by_set_pos().iter().copied());
        let all = times_of_day(parts, start);
        let mut times = HashMap::<_, Vec<_>>::new();
        if let Some(length) = short_period(frequency) {
            let periods = || all.chunk_by(|one, other| one / length == other / length);
            let size = periods().next().map_or(0, <[u32]>::len);
            let kept = if positions.is_empty() { (0..size).collect() } else { picked(&positions, size) };
            for period in periods() {
                let phase = i64::from(period[0] / length) % interval;
                times.entry(phase).or_default().extend(kept.iter().map(|index| period[*index]));
            }
        } else {
            times.insert(0, all);
        }
        let filter = DayFilter::new(parts, start.date());
        Self { frequency, interval, start: wall_seconds(start), filter, positions, times }
    }

    pub fn due_days(&self, range: Range<i64>) -> DueDays<'_> {
        let included = |day: &i64| self.filter.includes(date_of(*day));
        if let Some(length) = short_period(self.frequency).map(i64::from) {
            return Box::new(range.filter(included).filter_map(move |day| {
                let phase = (self.start.div_euclid(length) - day * DAY / length).rem_euclid(self.interval);
                Some((day, self.times.get(&phase)?.into()))
            }));
        }
        let (origin, first) = (self.period_of(self.start.div_euclid(DAY)), self.period_of(range.start));
        let first = first + (origin - first).rem_euclid(self.interval);
        let periods = (first..=self.period_of(range.end - 1)).step_by(self.interval as usize);
        let periods = periods.map(|period| self.first_day(period)..self.first_day(period + 1));
        if self.positions.is_empty() {
            let days = periods.flat_map(move |days| days.start.max(range.start)..days.end.min(range.end));
            return Box::new(days.filter(included).map(|day| (day, Cow::from(&self.times[&0]))));
        }
        Box::new(periods.flat_map(move |days| self.pick(&days.filter(included).collect::<Vec<_>>())))
    }

    /// Applies BYSETPOS to one period's days.
    fn pick(&self, days: &[i64]) -> Vec<(i64, Cow<'_, [u32]>)> {
        if days.is_empty() {
            return Vec::new();
        }
        let times = &self.times[&0];
        let each = times.len();
        picked(&self.positions, days.len() * each)
            .chunk_by(|one, other| one / each == other / each)
            .map(|indexes| {
                (days[indexes[0] / each], indexes.iter().map(|index| times[index % each]).collect())
            })
            .collect()
    }

    /// Numbers the years, months, weeks or days in a row.
    fn period_of(&self, day: i64) -> i64 {
        let date = date_of(day);
        match self.frequency {
            Frequency::Yearly => date.year().into(),
            Frequency::Monthly => i64::from(date.year()) * 12 + i64::from(date.month()) - 1,
            // Day 0 is a Thursday.
            Frequency::Weekly => (day + 3 - self.filter.week_start).div_euclid(7),
            _ => day,
        }
    }

    fn first_day(&self, period: i64) -> i64 {
        let first_of = |year: i64, month: i64| {
            wall_seconds(Date::new(year as i16, month as i8, 1).unwrap_or(Date::MAX).into()) / DAY
        };
        match self.frequency {
            Frequency::Yearly => first_of(period, 1),
            Frequency::Monthly => first_of(period / 12, period % 12 + 1),
            Frequency::Weekly => period * 7 - 3 + self.filter.week_start,
            _ => period,
        }
    }
}
