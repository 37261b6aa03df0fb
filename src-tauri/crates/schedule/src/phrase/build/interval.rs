//! Rules that repeat after a length of time: "every 10 minutes", "every 2 hours from 9 to 5".

use jiff::{Timestamp, civil::Time};

use super::{Asking, Setting, ask, pattern::Pattern, terms::Terms, times};
use crate::{
    Rule, TimeOfDay, Unit, Weekday, Window,
    phrase::part::{DAY, Length, Pace},
    sorted::sorted,
};

const LAST_MINUTE: u32 = 1439;

pub(super) fn rules(
    terms: &Terms,
    pace: Pace,
    start: Option<Timestamp>,
    setting: &mut Setting,
) -> Asking<Vec<Rule>> {
    let Length::Seconds(step) = pace.length else {
        return ask("On which day of the month, and at what time?");
    };
    if !terms.times.is_empty() {
        return ask("Should this run at an interval, or at that time?");
    }
    if !terms.dates.is_empty()
        || !terms.month_days.is_empty()
        || !terms.months.is_empty()
        || terms.delay.is_some()
    {
        return ask("An interval can keep to hours and days of the week. When should it start and end?");
    }
    if terms.window.is_none() && !terms.day_parts.is_empty() {
        return ask("Between which two times? For example: from 9:00 to 12:00.");
    }
    let units = [Unit::Days, Unit::Hours, Unit::Minutes];
    let unit = units.into_iter().find(|unit| step % unit.seconds() == 0).unwrap_or(Unit::Seconds);
    let count = u32::try_from(step / unit.seconds()).unwrap_or(u32::MAX);
    let start = start.filter(|start| *start > setting.now);
    if terms.window.is_none() && terms.days().is_none() && terms.minutes.is_empty() {
        return Ok(vec![match start {
            Some(start) => starting(count, unit, start, setting)?,
            None => Rule::Every { count, unit, window: None },
        }]);
    }
    let days = terms.days().unwrap_or(Weekday::ALL.into());
    if days.is_empty() || !(1..DAY).contains(&step) {
        return ask("On which days, and at what time, should this run?");
    }
    let (from, to) = match terms.window {
        Some(window) => times::window(window, &terms.day_parts)
            .map(|(from, to)| (from.minute_of_day(), to.minute_of_day()))?,
        None => (0, LAST_MINUTE),
    };
    if terms.window.is_none() && step > 3600 {
        setting.assume("The interval is counted from midnight.");
    }
    let minutes = sorted(terms.minutes.iter().copied());
    if step == 3600 && (from, to, days.len(), start) == (0, LAST_MINUTE, 7, None) && !minutes.is_empty() {
        return Ok(minutes.into_iter().map(|minute| Rule::Hourly { minute }).collect());
    }
    let openings = openings(from, &minutes, step)?;
    let Some(start) = start else {
        let window = |from| Window {
            from: TimeOfDay::of_minute(from),
            to: TimeOfDay::of_minute(to),
            days: days.clone(),
        };
        return Ok(openings
            .into_iter()
            .map(|from| Rule::Every { count, unit, window: Some(window(from)) })
            .collect());
    };
    if step % 60 != 0 || (to < from && days.len() < 7) {
        return ask("Rota cannot put off the start of that interval. When should this run?");
    }
    let close = if to < from { to + 1440 } else { to };
    let times = openings.into_iter().flat_map(|from| (from..=close).step_by(step as usize / 60));
    Pattern::weekly(days, times.map(TimeOfDay::of_minute).collect()).rules(Some(start), setting)
}

/// The first run of each day, in minutes: one for each minute of the hour that was named.
fn openings(from: u32, minutes: &[u8], step: i64) -> Asking<Vec<u32>> {
    let cycle = (step / 60).min(60) as u32;
    if minutes.is_empty() {
        return Ok(vec![from]);
    }
    if step % 60 != 0 || (step % 3600 != 0 && 3600 % step != 0) {
        return ask("That interval does not come back to the same minute. When should this run?");
    }
    Ok(sorted(minutes.iter().map(|minute| from + (u32::from(*minute) + 1440 - from) % cycle)))
}

fn starting(count: u32, unit: Unit, start: Timestamp, setting: &mut Setting) -> Asking<Rule> {
    let frequency = match unit {
        Unit::Seconds => "SECONDLY",
        Unit::Minutes => "MINUTELY",
        Unit::Hours => "HOURLY",
        Unit::Days => "DAILY",
    };
    let wall = setting.wall(start);
    if wall.time() == Time::midnight() && unit == Unit::Days {
        return ask("At what time of day should this run?");
    }
    let first = wall.strftime("%Y%m%dT%H%M%S");
    Ok(Rule::Rrule { text: format!("DTSTART:{first}\nRRULE:FREQ={frequency};INTERVAL={count}") })
}
