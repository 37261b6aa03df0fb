//! Which dates an RRULE's BY parts let through.

use jiff::{ToSpan, civil::Date};
use rrule::{Frequency, NWeekday, RRule, Unvalidated};

use crate::{Weekday, sorted::sorted};

#[derive(Clone, Debug)]
pub(super) struct DayFilter {
    months: Vec<i16>,
    dates: Vec<i16>,
    year_days: Vec<i16>,
    weeks: Vec<i16>,
    /// Each with its place in the month or year; 0 is any.
    weekdays: Vec<(Weekday, i16)>,
    places_in_month: bool,
    /// Days from Monday.
    pub week_start: i64,
}

impl DayFilter {
    pub fn new(parts: &RRule<Unvalidated>, start: Date) -> Self {
        let named = |day: &chrono::Weekday| Weekday::ALL[day.num_days_from_monday() as usize];
        let mut filter = Self {
            months: sorted(parts.get_by_month().iter().map(|month| i16::from(*month))),
            dates: sorted(parts.get_by_month_day().iter().map(|date| i16::from(*date))),
            year_days: sorted(parts.get_by_year_day().iter().copied()),
            weeks: sorted(parts.get_by_week_no().iter().map(|week| i16::from(*week))),
            weekdays: sorted(parts.get_by_weekday().iter().map(|day| match day {
                NWeekday::Every(day) => (named(day), 0),
                NWeekday::Nth(nth, day) => (named(day), *nth),
            })),
            places_in_month: parts.get_freq() == Frequency::Monthly || !parts.get_by_month().is_empty(),
            week_start: parts.get_week_start().num_days_from_monday().into(),
        };
        // A rule that names no days takes them from its start.
        if filter.weekdays.len() + filter.dates.len() + filter.year_days.len() + filter.weeks.len() == 0 {
            match parts.get_freq() {
                Frequency::Weekly => filter.weekdays.push((Weekday::of(start), 0)),
                Frequency::Monthly | Frequency::Yearly => filter.dates.push(start.day().into()),
                _ => {}
            }
            if parts.get_freq() == Frequency::Yearly && filter.months.is_empty() {
                filter.months.push(start.month().into());
            }
        }
        filter
    }

    pub fn includes(&self, date: Date) -> bool {
        let in_month = || places(date.day().into(), date.days_in_month().into(), 1);
        let in_year = || places(date.day_of_year(), date.days_in_year(), 1);
        allows(&self.months, || [date.month().into(); 2])
            && allows(&self.dates, in_month)
            && allows(&self.year_days, in_year)
            && self.allows_weekday(date)
            && allows(&self.weeks, || self.week_numbers(date))
    }

    fn allows_weekday(&self, date: Date) -> bool {
        let listed = |place: i16| self.weekdays.binary_search(&(Weekday::of(date), place)).is_ok();
        let own_places = || match self.places_in_month {
            true => places(date.day().into(), date.days_in_month().into(), 7),
            false => places(date.day_of_year(), date.days_in_year(), 7),
        };
        self.weekdays.is_empty() || listed(0) || own_places().into_iter().any(listed)
    }

    /// A week belongs to the year that holds its fourth day.
    fn week_numbers(&self, date: Date) -> [i16; 2] {
        let into_week = (Weekday::of(date) as i64 - self.week_start).rem_euclid(7);
        let fourth = date.saturating_add((3 - into_week).days());
        places(fourth.day_of_year(), fourth.days_in_year(), 7)
    }
}

/// A day's place among strides of days, from the front (1 is first) and from the back (-1 is last).
fn places(day: i16, length: i16, stride: i16) -> [i16; 2] {
    [(day - 1) / stride + 1, -((length - day) / stride + 1)]
}

fn allows(listed: &[i16], places: impl FnOnce() -> [i16; 2]) -> bool {
    listed.is_empty() || places().iter().any(|place| listed.binary_search(place).is_ok())
}
