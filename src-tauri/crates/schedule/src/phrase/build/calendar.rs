//! Rules that repeat by the calendar: "weekdays at 9", "the last Friday of every quarter".

use jiff::Timestamp;

use super::{
    Asking, Setting, ask,
    pattern::{Days, Pattern},
    terms::Terms,
    times,
};
use crate::{
    Rule, Weekday,
    phrase::part::{Clock, ClockForm, DAY, Day, DayPart, Length, MonthPick, Pace, Period},
};

pub(super) fn rules(terms: &Terms, start: Option<Timestamp>, setting: &mut Setting) -> Asking<Vec<Rule>> {
    if terms.window.is_some() || !terms.minutes.is_empty() {
        return ask("At what time, or how often within those hours, should this run?");
    }
    let pace = terms.pace.unwrap_or(Pace::each(Period::Week));
    let mut patterns = match pace.length {
        // "Every Monday in March" names its months as a yearly rule does.
        Length::Months(12) if terms.weekly => vec![by_week(terms, 7 * DAY, start, setting)?],
        Length::Months(months) => by_month(terms, months, pace.period, start, setting)?,
        Length::Seconds(seconds) => vec![by_week(terms, seconds, start, setting)?],
    };
    let office = terms.days().is_some_and(|days| days.iter().all(|day| *day < Weekday::Saturday));
    let clocks = times::of(terms, office, setting)?;
    let mut rules = Vec::new();
    for pattern in &mut patterns {
        settle_night(pattern, terms, &clocks, setting)?;
        pattern.times = clocks.iter().map(|clock| clock.time_of_day()).collect();
        rules.extend(pattern.rules(start, setting)?);
    }
    Ok(rules)
}

/// "Sunday night at midnight" is on Monday by the calendar.
fn settle_night(pattern: &mut Pattern, terms: &Terms, clocks: &[Clock], setting: &mut Setting) -> Asking<()> {
    let Days::Week(days) = &mut pattern.days else { return Ok(()) };
    let midnight = |clock: &Clock| clock.minute_of_day() == 0;
    if days.len() == 7 {
        return Ok(());
    }
    if !terms.day_parts.contains(&DayPart::Night) {
        if clocks.iter().any(|clock| midnight(clock) && clock.form == ClockForm::Certain) {
            setting.assume("Midnight is taken as the start of the day.");
        }
    } else if clocks.iter().all(midnight) {
        days.iter_mut().for_each(|day| *day = Weekday::ALL[(*day as usize + 1) % 7]);
    } else if clocks.iter().any(|clock| clock.hour < 6) {
        return ask("That time is after midnight. On which day of the week does it fall?");
    }
    Ok(())
}

fn by_week(terms: &Terms, seconds: i64, start: Option<Timestamp>, setting: &Setting) -> Asking<Pattern> {
    if seconds % DAY != 0 {
        return ask("Should this run at an interval, or at a time of day?");
    }
    if !terms.dates.is_empty() || !terms.month_days.is_empty() || terms.delay.is_some() {
        return ask("Should this repeat, or run on that date? For a first day, say \"starting\" before it.");
    }
    let count = seconds / DAY;
    let first = start.map(|start| vec![Weekday::of(setting.wall(start).date())]);
    let (days, every) = match terms.days() {
        Some(days) if days.is_empty() => return ask("That leaves no day. On which days should this run?"),
        Some(days) if count == 1 => (Days::Week(days), 1),
        Some(days) if count % 7 == 0 && !terms.weekdays.is_empty() => (Days::Week(days), count / 7),
        Some(_) => return ask("On which days of the week should this run?"),
        None if count == 1 => (Days::Week(Weekday::ALL.into()), 1),
        None if terms.pace.is_some_and(|pace| pace.period < Period::Week) => (Days::Counted, count),
        None => (
            Days::Week(first.map_or_else(|| ask("On which day of the week, and at what time?"), Ok)?),
            count / 7,
        ),
    };
    Ok(Pattern { days, every, months: terms.months.clone(), times: Vec::new() })
}

fn by_month(
    terms: &Terms,
    every: i64,
    period: Period,
    start: Option<Timestamp>,
    setting: &mut Setting,
) -> Asking<Vec<Pattern>> {
    if terms.days().is_some() {
        return ask("Which day of the month is that? For example: the first Monday, or the last weekday.");
    }
    let mut picks: Vec<_> = terms.month_days.iter().map(|pick| (*pick, terms.months.clone())).collect();
    for day in &terms.dates {
        match day {
            Day::Date { year: None, month, day } if every == 12 => {
                picks.push((MonthPick::Date(*day), vec![*month]))
            }
            _ => {
                return ask(
                    "Should this repeat, or run on that date? For a first day, say \"starting\" before it.",
                );
            }
        }
    }
    if picks.is_empty() {
        let Some(first) = start.map(|start| setting.wall(start)) else {
            return ask("On which day, and at what time?");
        };
        let pattern = Pattern {
            days: Days::Month(MonthPick::Date(first.day())),
            every,
            months: terms.months.clone(),
            times: Vec::new(),
        };
        return Ok(vec![pattern]);
    }
    let pattern = |(pick, months): (MonthPick, Vec<i8>)| {
        let (MonthPick::Date(place) | MonthPick::Weekday(place, _) | MonthPick::Workday(place)) = pick;
        let (every, months) = match (period, every) {
            (_, 1 | 3 | 12) if !months.is_empty() => (1, months),
            (Period::Quarter, 3) => (1, if place > 0 { vec![1, 4, 7, 10] } else { vec![3, 6, 9, 12] }),
            (Period::Year, 12) if place.abs() == 1 => (1, vec![if place > 0 { 1 } else { 12 }]),
            (Period::Year, 12) => return ask("In which month should this run?"),
            _ => (every, months),
        };
        Ok(Pattern { days: Days::Month(pick), every, months, times: Vec::new() })
    };
    picks.into_iter().map(pattern).collect()
}
