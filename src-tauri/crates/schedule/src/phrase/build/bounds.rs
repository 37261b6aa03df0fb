//! Where a schedule starts and ends, and how many runs it has.

use jiff::{SignedDuration, Timestamp, civil::Time};

use super::{Asking, Setting, ask, days, once, terms::Terms, times};
use crate::{
    Ends, Moment,
    phrase::part::{Clock, Day, DayPart, Part, Point},
};

#[derive(Default)]
pub(super) struct Bounds {
    pub start: Option<Timestamp>,
    pub ends: Option<Ends>,
    pub max_runs: Option<u32>,
}

fn set<T>(place: &mut Option<T>, value: T, what: &str) -> Asking<()> {
    place
        .replace(value)
        .map_or(Ok(()), |_| ask(format!("That names more than one {what}. Which should it be?")))
}

pub(super) fn read(parts: &[&Part], groups: &mut [Terms], setting: &mut Setting) -> Asking<Bounds> {
    let mut bounds = Bounds::default();
    let limited = parts
        .iter()
        .any(|part| matches!(part, Part::Start(_) | Part::Until(_) | Part::For(_) | Part::Count(_)));
    if limited && !groups.iter().any(Terms::repeats) {
        return ask("How often should this run?");
    }
    for part in parts {
        if let Part::Start(point) = part {
            set(&mut bounds.start, start(*point, groups, setting)?, "start")?;
        }
    }
    if let [terms] = groups {
        from_dates(terms, &mut bounds, setting)?;
    }
    let from = bounds.start.unwrap_or(setting.now).max(setting.now);
    for part in parts {
        match part {
            Part::Until(Point::At(_)) if groups.iter().any(|terms| terms.every_day || terms.weekly) => {
                return ask("Between which two times each day? For example: from 9:00 to 17:00.");
            }
            Part::Until(point) => set(&mut bounds.ends, end(*point, from, setting)?, "end")?,
            Part::For(length) => {
                // A stretch with a start of its own holds its first instant, and so not its last.
                let last = days::later(from, *length, setting)?
                    - SignedDuration::from_secs(bounds.start.is_some().into());
                set(&mut bounds.ends, Ends::At(last), "end")?;
            }
            Part::Count(0) => return ask("How many times should this run?"),
            Part::Count(count) => set(&mut bounds.max_runs, *count, "number of runs")?,
            _ => {}
        }
    }
    Ok(bounds)
}

/// A day beside a pace: "every hour tomorrow", "in 10 minutes, then hourly".
fn from_dates(terms: &mut Terms, bounds: &mut Bounds, setting: &mut Setting) -> Asking<()> {
    if terms.repeats()
        && let Some(delay) = terms.delay.take()
    {
        return set(&mut bounds.start, days::later(setting.now, delay, setting)?, "start");
    }
    if !terms.is_frequent() {
        return Ok(());
    }
    if !terms.times.is_empty() && !terms.weekly && !terms.every_day && terms.window.is_none() {
        let [Moment::Wall(first)] = once::moments(terms, setting)?[..] else {
            return ask("Should this run at an interval, or at those times?");
        };
        setting.assume("The time given is taken as that of the first run.");
        *terms = Terms { pace: terms.pace, ..Terms::default() };
        return set(&mut bounds.start, setting.instant(first), "start");
    }
    let day = match (&terms.dates[..], &terms.weekdays[..]) {
        ([day], []) => *day,
        ([], [day]) if !terms.weekly => Day::Coming(*day),
        _ => return Ok(()),
    };
    let today = setting.wall(setting.now).date();
    let mut date = days::date(day, today, setting)?;
    (terms.dates, terms.weekdays) = Default::default();
    if date != today {
        set(&mut bounds.start, setting.instant(date.into()), "start")?;
    }
    if let Some(window) = terms.window {
        let (from, to) = times::window(window, &terms.day_parts)?;
        date = if to.time() < from.time() { days::next_day(date) } else { date };
        return set(&mut bounds.ends, Ends::At(setting.instant(date.to_datetime(to.time()))), "end");
    }
    set(&mut bounds.ends, Ends::LastDay(date), "end")
}

fn placed(clock: Clock, part: Option<DayPart>, setting: &mut Setting) -> Asking<Time> {
    let terms = Terms { times: vec![clock], day_parts: part.into_iter().collect(), ..Terms::default() };
    Ok(times::of(&terms, true, setting)?[0].time())
}

fn start(point: Point, groups: &mut [Terms], setting: &mut Setting) -> Asking<Timestamp> {
    let (day, clock, part) = match point {
        Point::After(length) => return days::later(setting.now, length, setting),
        Point::At(clock) => (None, Some(clock), None),
        Point::On(day, clock, part) => (Some(day), clock, part),
    };
    let timeless = groups.iter().any(|terms| terms.times.is_empty() && terms.window.is_none());
    let time = match clock {
        Some(clock) => placed(clock, part, setting)?,
        None if timeless && part.is_some() => return ask("At what time should it start?"),
        None => Time::midnight(),
    };
    // In "daily, starting tomorrow at 9" the start gives the time of every run.
    for terms in groups.iter_mut().filter(|terms| terms.times.is_empty() && !terms.is_frequent()) {
        let hour = time.hour() as u8;
        terms
            .times
            .extend(clock.map(|clock| Clock { hour, minutes: time.minute().into(), ..clock }.as_written()));
    }
    if day.is_none() && groups.iter().any(|terms| terms.is_frequent() && (terms.weekly || terms.every_day)) {
        return ask("Between which two times each day? For example: from 9:00 to 17:00.");
    }
    let today = setting.wall(setting.now).date();
    let date = match day {
        Some(day) => days::date(day, today, setting)?,
        None => days::first_with(time, setting.now, setting),
    };
    Ok(setting.instant(date.to_datetime(time)))
}

fn end(point: Point, from: Timestamp, setting: &mut Setting) -> Asking<Ends> {
    let first_day = setting.wall(from).date();
    Ok(match point {
        Point::After(length) => Ends::At(days::later(setting.now, length, setting)?),
        Point::At(clock) => {
            let next = |clock: Clock| {
                setting.instant(days::first_with(clock.time(), from, setting).to_datetime(clock.time()))
            };
            Ends::At(clock.readings().into_iter().map(next).min().unwrap_or(from))
        }
        Point::On(_, None, Some(_)) => return ask("At what time should it end?"),
        Point::On(day, None, None) => {
            let date = days::date(day, first_day, setting)?;
            setting.assume(format!("It still runs on its last day, {}.", date.strftime("%-d %B %Y")));
            Ends::LastDay(date)
        }
        Point::On(Day::FromToday(0), Some(clock), None) if clock.is_open() => {
            end(Point::At(clock), from, setting)?
        }
        Point::On(day, Some(clock), part) => {
            let (time, date) = (placed(clock, part, setting)?, days::date(day, first_day, setting)?);
            let overnight = time == Time::midnight() || (part == Some(DayPart::Night) && time.hour() < 6);
            Ends::At(setting.instant(if overnight { days::next_day(date) } else { date }.to_datetime(time)))
        }
    })
}
