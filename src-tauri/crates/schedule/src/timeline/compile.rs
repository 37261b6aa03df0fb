//! Checks a rule and turns it into sources of slots.

use jiff::{Timestamp, tz::TimeZone};

use super::{
    ALL_TIME, HORIZON,
    calendar::{Calendar, DAY, Days},
    source::{Pace, Source},
    wall_clock::{ClockChange, WallClock, instant_of},
};
use crate::{
    Moment, MonthDay, Rule, ScheduleError, TimeOfDay, Weekday, Window, crontab::Crontab,
    recurrence::Recurrence, sorted::sorted,
};

pub(crate) fn compile(rule: &Rule, zone: &TimeZone, anchor: Timestamp) -> Result<Vec<Source>, ScheduleError> {
    let fixed = |days, times| Ok(wall(days, seconds(times)?, zone, ClockChange::FixedTime));
    let source: Result<Source, ScheduleError> = match rule {
        Rule::Once { at } => {
            let at = match at {
                Moment::Wall(wall) => instant_of(*wall, zone),
                Moment::Exact(instant) => instant.as_second(),
            };
            Ok(Source { pace: Pace::Elapsed(1), life: at..at + 1 })
        }
        Rule::Hourly { minute: minute @ 0..60 } => {
            let times = (0..24).map(|hour| hour * 3600 + u32::from(*minute) * 60).collect();
            Ok(wall(Days::Week(Weekday::ALL.into()), times, zone, ClockChange::RealClock))
        }
        Rule::Hourly { minute } => Err(out_of_range("minute of the hour", *minute, "0 to 59")),
        Rule::Daily { times } => fixed(Days::Week(Weekday::ALL.into()), times),
        Rule::Weekdays { times } => fixed(Days::Week(Weekday::ALL[..5].into()), times),
        Rule::Weekly { days, times } => fixed(week(days)?, times),
        Rule::Monthly { on, times } => fixed(month(*on)?, times),
        Rule::Every { count, unit, window } => {
            let step = i64::from(*count) * unit.seconds();
            if !(1..HORIZON).contains(&step) {
                return Err(ScheduleError::new("An interval must be at least 1 second and under 100 years"));
            }
            match window {
                Some(window) => return windowed(step, window, zone),
                None => {
                    Ok(Source { pace: Pace::Elapsed(step), life: anchor.as_second() + step..ALL_TIME.end })
                }
            }
        }
        Rule::Rrule { text } => Ok(text.parse::<Recurrence>()?.source(zone, anchor)),
        Rule::Cron { expression } => {
            let crontab: Crontab = expression.parse()?;
            let (times, change) = (crontab.times(), crontab.change);
            Ok(wall(Days::Crontab(crontab), times, zone, change))
        }
    };
    Ok(vec![source?])
}

fn wall(days: Days, times: Vec<u32>, zone: &TimeZone, change: ClockChange) -> Source {
    let clock = WallClock { calendar: Calendar::SameTimes { days, times }, zone: zone.clone(), change };
    Source { pace: Pace::Wall(clock), life: ALL_TIME }
}

/// A window that passes midnight gets a second source for the mornings after.
fn windowed(step: i64, window: &Window, zone: &TimeZone) -> Result<Vec<Source>, ScheduleError> {
    if step >= DAY {
        return Err(ScheduleError::new("An interval in a window must be shorter than a day"));
    }
    if window.from == window.to {
        return Err(ScheduleError::new(format!("The window opens and closes at {}", window.from))
            .with_hint("For the whole day, use 00:00 to 23:59."));
    }
    let (from, to, day) = (window.from.second_of_day(), window.to.second_of_day(), DAY as u32);
    let to = if to < from { to + day } else { to };
    let (today, tomorrow): (Vec<_>, Vec<_>) =
        (from..=to).step_by(step as usize).partition(|time| *time < day);
    let change = if step > 3600 { ClockChange::FixedTime } else { ClockChange::RealClock };
    let mut sources = vec![wall(week(&window.days)?, today, zone, change)];
    if !tomorrow.is_empty() {
        let days = window.days.iter().map(|day| Weekday::ALL[(*day as usize + 1) % 7]).collect();
        sources.push(wall(Days::Week(days), tomorrow.iter().map(|time| time - day).collect(), zone, change));
    }
    Ok(sources)
}

fn seconds(times: &[TimeOfDay]) -> Result<Vec<u32>, ScheduleError> {
    if times.is_empty() {
        return Err(ScheduleError::new("The schedule has no time of day").with_hint("Add at least one time."));
    }
    Ok(sorted(times.iter().map(|time| time.second_of_day())))
}

fn week(days: &[Weekday]) -> Result<Days, ScheduleError> {
    if days.is_empty() {
        return Err(
            ScheduleError::new("The schedule has no day of the week").with_hint("Pick at least one day.")
        );
    }
    Ok(Days::Week(sorted(days.iter().copied())))
}

fn month(on: MonthDay) -> Result<Days, ScheduleError> {
    match on {
        MonthDay::Date { day: day @ (0 | 32..) } => Err(out_of_range("day of the month", day, "1 to 31")),
        MonthDay::NthWeekday { nth: nth @ (0 | 6..), .. } => {
            Err(out_of_range("week of the month", nth, "1 to 5"))
        }
        _ => Ok(Days::Month(on)),
    }
}

fn out_of_range(what: &str, value: u8, range: &str) -> ScheduleError {
    ScheduleError::new(format!("{value} is not a {what}")).with_hint(format!("Use {range}."))
}
