//! Says an RRULE in words, where words can say all of it.

use jiff::civil::DateTime;
use rrule::{Frequency, NWeekday, RRule, Unvalidated};

use super::{
    moment,
    sentence::DayWords,
    wall,
    words::{counted, each_of, list, months, on_days, ordinal, place, weekday},
};
use crate::{Weekday, Zone, recurrence::Recurrence, sorted::sorted};

pub(super) fn describe(rule: &Recurrence, zone: &Zone) -> Option<String> {
    let parts = &rule.parts;
    let has_seconds = parts.get_by_second().iter().any(|second| *second != 0)
        || (parts.get_freq() == Frequency::Secondly && !parts.get_by_second().is_empty())
        || rule.start.is_some_and(|start| start.second() != 0 && parts.get_freq() <= Frequency::Daily);
    if has_seconds || !parts.get_by_year_day().is_empty() || !parts.get_by_week_no().is_empty() {
        return None;
    }
    let mut words = if parts.get_freq() > Frequency::Daily { within_days(rule)? } else { across_days(rule)? };
    let own_zone = rule.zone.as_ref().unwrap_or(zone);
    if own_zone != zone {
        words += &format!(" ({own_zone})");
    }
    match rule.start {
        Some(start) if parts.get_freq() > Frequency::Daily => words += &format!(", from {}", wall(start)),
        Some(start) => words += &format!(", from {}", super::date(start.date())),
        None => {}
    }
    match parts.get_count() {
        Some(1) => words += ", once",
        Some(count) => words += &format!(", {count} times"),
        None => {}
    }
    if let Some(until) = rule.until {
        words += &format!(", until {}", moment(until, own_zone));
    }
    Some(words)
}

fn numbers(values: &[u8]) -> Vec<u32> {
    sorted(values.iter().map(|value| u32::from(*value)))
}

/// The minutes of each hour, unless they depend on when it is saved.
fn minutes(rule: &Recurrence) -> Option<Vec<u32>> {
    match (rule.parts.get_by_minute(), rule.start) {
        ([], Some(start)) => Some(vec![start.minute() as u32]),
        ([], None) => (!rule.parts.get_by_hour().is_empty()).then(|| vec![0]),
        (listed, _) => Some(numbers(listed)),
    }
}

fn within_days(rule: &Recurrence) -> Option<String> {
    let parts = &rule.parts;
    let (interval, hours) = (u32::from(parts.get_interval()), numbers(parts.get_by_hour()));
    let days = days_of_week(parts).filter(|_| parts.get_by_set_pos().is_empty())?;
    let every = |unit| format!("Every {}", counted(interval, unit));
    let pace = match (parts.get_freq(), minutes(rule)) {
        (Frequency::Hourly, Some(minutes)) if interval == 1 => {
            return Some(days.at(&if hours.is_empty() { (0..24).collect() } else { hours }, &minutes));
        }
        _ if !hours.is_empty() => return None,
        (Frequency::Hourly, Some(minutes)) => {
            format!("{} at {}", every("hour"), list(minutes.iter().map(|minute| format!(":{minute:02}"))))
        }
        _ if !parts.get_by_minute().is_empty() => return None,
        (Frequency::Hourly, None) => every("hour"),
        (Frequency::Minutely, _) => every("minute"),
        _ => every("second"),
    };
    Some(pace + &days.closing)
}

fn across_days(rule: &Recurrence) -> Option<String> {
    let parts = &rule.parts;
    let hours = match parts.get_by_hour() {
        [] => rule.start.map(|start| vec![start.hour() as u32]),
        listed => Some(numbers(listed)),
    };
    let several_times = parts.get_by_hour().len() > 1 || parts.get_by_minute().len() > 1;
    if !parts.get_by_set_pos().is_empty() && (several_times || parts.get_freq() != Frequency::Monthly) {
        return None;
    }
    let days = match parts.get_freq() {
        Frequency::Daily | Frequency::Weekly => days_or_weeks(parts, rule.start)?,
        _ => months_or_years(parts, rule.start)?,
    };
    match (hours, minutes(rule)) {
        (Some(hours), Some(minutes)) => Some(days.at(&hours, &minutes)),
        (None, None) => Some(format!("{} at the time it was saved", days.opening)),
        _ => None,
    }
}

fn weekdays(parts: &RRule<Unvalidated>) -> Vec<(i16, Weekday)> {
    let named = |day: &chrono::Weekday| Weekday::ALL[day.num_days_from_monday() as usize];
    sorted(parts.get_by_weekday().iter().map(|day| match day {
        NWeekday::Every(day) => (0, named(day)),
        NWeekday::Nth(nth, day) => (*nth, named(day)),
    }))
}

fn unnumbered(parts: &RRule<Unvalidated>) -> Vec<Weekday> {
    weekdays(parts).into_iter().filter(|(nth, _)| *nth == 0).map(|(_, day)| day).collect()
}

fn in_months(parts: &RRule<Unvalidated>) -> String {
    match parts.get_by_month() {
        [] => String::new(),
        listed => format!(" in {}", months(&numbers(listed))),
    }
}

fn days_of_week(parts: &RRule<Unvalidated>) -> Option<DayWords> {
    let days = unnumbered(parts);
    let words = DayWords::weekly(if days.is_empty() { &Weekday::ALL } else { &days });
    parts.get_by_month_day().is_empty().then(|| words.followed_by(&in_months(parts)))
}

fn every(interval: u16, unit: &str) -> String {
    if interval == 2 { format!("other {unit}") } else { counted(interval.into(), unit) }
}

/// "Every 3 days", and "… on Mondays" after it.
fn repeating(period: &str, rest: &str) -> DayWords {
    DayWords { opening: format!("Every {period}{rest}"), closing: format!(", every {period}{rest}") }
}

fn days_or_weeks(parts: &RRule<Unvalidated>, start: Option<DateTime>) -> Option<DayWords> {
    let (interval, weekly, mut days) =
        (parts.get_interval(), parts.get_freq() == Frequency::Weekly, unnumbered(parts));
    if weekly && days.is_empty() {
        days.extend(start.map(|start| Weekday::of(start.date())));
    }
    let words = match (weekly, interval, days.is_empty()) {
        (false, 1, true) => DayWords::weekly(&Weekday::ALL),
        (_, 1, false) => DayWords::weekly(&days),
        (false, _, any) if any || days.len() == 7 => repeating(&every(interval, "day"), ""),
        (false, _, _) => repeating(&every(interval, "day"), &format!(" (only{})", on_days(&days))),
        (true, _, true) => repeating(&every(interval, "week"), ""),
        (true, _, false) if days.len() == 7 => repeating(&every(interval, "week"), " on all days"),
        (true, _, false) => repeating(&every(interval, "week"), &on_days(&days)),
    };
    parts.get_by_month_day().is_empty().then(|| words.followed_by(&in_months(parts)))
}

fn months_or_years(parts: &RRule<Unvalidated>, start: Option<DateTime>) -> Option<DayWords> {
    let (interval, yearly) = (parts.get_interval(), parts.get_freq() == Frequency::Yearly);
    let names_days = !parts.get_by_weekday().is_empty() || !parts.get_by_month_day().is_empty();
    let which = match (yearly, numbers(parts.get_by_month())) {
        (false, listed) if listed.is_empty() => format!("every {}", every(interval, "month")),
        (true, listed) if listed.is_empty() && names_days => return None,
        (true, listed) if listed.is_empty() => months(&[start?.month() as u32]),
        (false, _) if interval > 1 => return None,
        (_, listed) => months(&listed),
    };
    let days = day_of_month(parts, start)?;
    Some(match interval {
        3.. if !yearly => repeating(&every(interval, "month"), &format!(" on {days}")),
        2.. if yearly => repeating(&every(interval, "year"), &format!(" on {days} of {which}")),
        _ => DayWords::on(&format!("{days} of {which}")),
    })
}

fn day_of_month(parts: &RRule<Unvalidated>, start: Option<DateTime>) -> Option<String> {
    let (days, dates) =
        (weekdays(parts), sorted(parts.get_by_month_day().iter().map(|date| i32::from(*date))));
    let date = |date: &i32| if *date > 0 { ordinal(*date as u32) } else { format!("{} day", place(*date)) };
    let numbered = |(nth, day): &(i16, Weekday)| format!("{} {}", place((*nth).into()), weekday(*day));
    let plain = unnumbered(parts);
    Some(match (&days[..], &dates[..], parts.get_by_set_pos()) {
        ([], [], []) => format!("the {}", ordinal(start?.day() as u32)),
        ([], _, []) => format!("the {}", list(dates.iter().map(date))),
        (_, [], []) if plain.is_empty() => format!("the {}", list(days.iter().map(numbered))),
        (_, [], []) if plain.len() == days.len() => format!("each {}", each_of(&plain, "and")),
        ([_, ..], [], positions) if plain.len() == days.len() => {
            format!("the {} {}", list(positions.iter().map(|at| place(*at))), each_of(&plain, "or"))
        }
        _ => return None,
    })
}
