//! Gives dates to days such as "tomorrow" and "next Tuesday", and instants to lengths of time.

use jiff::{
    SignedDuration, Span, Timestamp, ToSpan,
    civil::{Date, Time},
};

use super::{Asking, Setting, ask};
use crate::{
    Weekday,
    phrase::part::{DAY, Day, Length, Period},
    timeline::HORIZON,
};

fn plus(date: Date, days: i64) -> Date {
    date.saturating_add(SignedDuration::from_secs(days * DAY))
}

pub(super) fn next_day(date: Date) -> Date {
    plus(date, 1)
}

/// The first day of the period that is `ahead` periods after the one holding `today`.
fn start_of(period: Period, today: Date, ahead: i64) -> Date {
    match period.times(1) {
        Length::Seconds(_) if period == Period::Week => plus(today, 7 * ahead - Weekday::of(today) as i64),
        Length::Seconds(_) => plus(today, ahead),
        Length::Months(months) => {
            let into = (i64::from(today.month()) - 1) % months;
            today.first_of_month().saturating_add((months * ahead - into).months())
        }
    }
}

/// The date of a day. One that comes round is the first on or after `from`.
pub(super) fn date(day: Day, from: Date, setting: &mut Setting) -> Asking<Date> {
    let today = setting.wall(setting.now).date();
    let coming = |day: Weekday, from: Date| plus(from, (day as i64 - Weekday::of(from) as i64).rem_euclid(7));
    let next_week = |day: Weekday| plus(start_of(Period::Week, today, 1), day as i64);
    let years = || (0..=8).map(|ahead| from.year().saturating_add(ahead));
    let found = match day {
        Day::FromToday(days) => Some(plus(today, days.into())),
        Day::Coming(day) => Some(coming(day, from)),
        Day::OfNextWeek(day) => Some(next_week(day)),
        Day::Next(day) => {
            let (near, far) = (coming(day, next_day(today)), next_week(day));
            let name = |date: Date| date.strftime("%A %-d %B").to_string();
            if near != far {
                return ask(format!("Is that {} or {}?", name(near), name(far)));
            }
            Some(near)
        }
        Day::Date { year: Some(year), month, day } => Date::new(year, month, day).ok(),
        Day::Date { year: None, month, day } => {
            years().filter_map(|year| Date::new(year, month, day).ok()).find(|date| *date >= from)
        }
        Day::OfMonth(day) => (0..=12)
            .filter_map(|ahead| start_of(Period::Month, from, ahead).with().day(day).build().ok())
            .find(|date| *date >= from),
        Day::EndOfMonth(month) => years()
            .filter_map(|year| Some(Date::new(year, month, 1).ok()?.last_of_month()))
            .find(|date| *date >= from),
        Day::StartOfNext(period) => Some(start_of(period, today, 1)),
        Day::EndOfThis(period) => Some(plus(start_of(period, today, 1), -1)),
        Day::EndOfNext(period) => Some(plus(start_of(period, today, 2), -1)),
    };
    if matches!(day, Day::EndOfThis(Period::Week) | Day::EndOfNext(Period::Week)) {
        setting.assume("The week is taken to end on Sunday.");
    }
    found.map_or_else(|| ask("That date does not exist. Which day should it be?"), Ok)
}

/// The first date on which that time is still to come after `from`.
pub(super) fn first_with(time: Time, from: Timestamp, setting: &Setting) -> Date {
    let wall = setting.wall(from);
    if time > wall.time() { wall.date() } else { next_day(wall.date()) }
}

pub(super) fn later(from: Timestamp, length: Length, setting: &Setting) -> Asking<Timestamp> {
    let later = match length {
        Length::Seconds(seconds @ 1..HORIZON) => Timestamp::from_second(from.as_second() + seconds).ok(),
        Length::Months(months @ 1..1200) => {
            Some(setting.instant(setting.wall(from).saturating_add(Span::new().months(months))))
        }
        _ => None,
    };
    later.map_or_else(|| ask("A length of time must be at least 1 second and under 100 years. How long?"), Ok)
}
