//! Lists, ordinals and names in English.

use crate::{Weekday, sorted::sorted};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

pub(super) fn joined(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    joined(items, "and")
}

/// A list of sorted values in which three or more in a row become "first to last".
pub(super) fn ranges(values: &[u32], name: impl Fn(u32) -> String) -> String {
    list(values.chunk_by(|one, next| one + 1 == *next).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{} to {}", name(*first), name(*last))],
        _ => run.iter().map(|value| name(*value)).collect(),
    }))
}

pub(super) fn ordinal(number: u32) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// "second" for 2, "last" for -1, "second to last" for -2.
pub(super) fn place(place: i32) -> String {
    match place {
        -1 => "last".into(),
        ..-1 => format!("{} to last", self::place(place.saturating_neg())),
        1..=5 => ["first", "second", "third", "fourth", "fifth"][place as usize - 1].into(),
        _ => ordinal(place as u32),
    }
}

/// "hour" or "2 hours", to follow "every".
pub(super) fn counted(count: u32, unit: &str) -> String {
    if count == 1 { unit.into() } else { format!("{count} {unit}s") }
}

pub(super) fn months(months: &[u32]) -> String {
    ranges(months, |month| MONTHS[month as usize - 1].into())
}

pub(super) fn weekday(day: Weekday) -> String {
    format!("{day:?}")
}

/// "day", "weekday" or "Monday and Friday", to follow "every".
pub(super) fn each_of(days: &[Weekday], conjunction: &str) -> String {
    match sorted(days.iter().copied()) {
        days if days == Weekday::ALL => "day".into(),
        days if days == Weekday::ALL[..5] => "weekday".into(),
        days => joined(days.into_iter().map(weekday), conjunction),
    }
}

/// " on weekdays" or " on Mondays and Fridays"; nothing for all days.
pub(super) fn on_days(days: &[Weekday]) -> String {
    match sorted(days.iter().copied()) {
        days if days == Weekday::ALL => String::new(),
        days if days == Weekday::ALL[..5] => " on weekdays".into(),
        days => format!(" on {}", list(days.into_iter().map(|day| weekday(day) + "s"))),
    }
}

pub(super) fn clock(second_of_day: u32) -> String {
    let minutes = format!("{:02}:{:02}", second_of_day / 3600, second_of_day / 60 % 60);
    match second_of_day % 60 {
        0 => minutes,
        second => format!("{minutes}:{second:02}"),
    }
}
