//! Reads from a provider's words when a usage limit ends.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use regex::{Captures, Regex};

/// No provider's limit spans more than a month, so a later time was misread.
const LONGEST: SignedDuration = SignedDuration::from_hours(35 * 24);
/// A time of day that passed this recently means today, not tomorrow.
const JUST_PASSED: SignedDuration = SignedDuration::from_mins(15);
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?ix){text}")).expect("a fixed pattern")
}

/// What introduces the time.
static CUE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(try\ again | retry([\ _-]?delay)? | resets? | regain\ access | available\ again | limit\ reached\|)
        ([\s_-]+ (in|after|at|on))? (_seconds)? [\s:"~]* ((about|approximately)\s+)?"#,
    )
});
static AMOUNT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[\s,]* (?:and\s+)? ([0-9]+(?:\.[0-9]+)?) \s* ([a-z]+)"));
static EPOCH: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[0-9]{10}\b"));
static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?: (?<iso>[0-9]{4}-[0-9]{2}-[0-9]{2})
             | (?<month>[a-z]{3})[a-z]*\ (?<day>[0-9]{1,2})(?:st|nd|rd|th)? (?:,\ (?<year>[0-9]{4}))? )?
        [,\sT]* (?:at\ )? (?<hour>[0-9]{1,2}) (?::(?<minute>[0-9]{2}) (?::(?<second>[0-9]{2}))?)? \s* (?<half>am|pm)?
        (?: \s* \(? (?<zone>UTC | GMT | [a-z_]+(?:/[a-z0-9_+-]+)+) )?",
    )
});

/// When the limit that `message` reports ends; `None` if it names no time after `now`. A time
/// without a zone is local, as the agent that printed it is.
pub fn quota_reset(message: &str, now: Timestamp) -> Option<Timestamp> {
    reset_in_zone(message, now, &TimeZone::system())
}

fn reset_in_zone(message: &str, now: Timestamp, local: &TimeZone) -> Option<Timestamp> {
    let times = CUE.find_iter(message).filter_map(|cue| {
        let rest = &message[cue.end()..];
        instant(rest)
            .or_else(|| now.checked_add(delay(rest)?).ok())
            .or_else(|| on_the_clock(rest, now, local))
    });
    times.filter(|time| *time > now && time.duration_since(now) <= LONGEST).max()
}

fn instant(text: &str) -> Option<Timestamp> {
    if let Some(seconds) = EPOCH.find(text) {
        return Timestamp::from_second(seconds.as_str().parse().ok()?).ok();
    }
    text.split([' ', '"', ',', '\n']).next()?.trim_end_matches('.').parse().ok()
}

/// Such as `2 days 3 hours` or `1m30.5s`.
fn delay(mut text: &str) -> Option<SignedDuration> {
    let mut seconds = None;
    while let Some(part) = AMOUNT.captures(text) {
        let unit = match part[2].to_lowercase().as_str() {
            "ms" | "millisecond" | "milliseconds" => 0.001,
            "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
            "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
            "h" | "hr" | "hrs" | "hour" | "hours" => 3600.0,
            "d" | "day" | "days" => 86400.0,
            _ => break,
        };
        *seconds.get_or_insert(0.0) += part[1].parse::<f64>().ok()? * unit;
        text = &text[part[0].len()..];
    }
    SignedDuration::try_from_secs_f64(seconds?).ok()
}

/// Such as `10:20pm (America/Edmonton)` or `Feb 23rd, 2027 9:01 PM`.
fn on_the_clock(text: &str, now: Timestamp, local: &TimeZone) -> Option<Timestamp> {
    let parts = CLOCK.captures(text)?;
    let zone = parts.name("zone").map_or(Some(local.clone()), |name| TimeZone::get(name.as_str()).ok())?;
    let time = time_of_day(&parts)?;
    let today = now.to_zoned(zone.clone()).date();
    // Of a time that the clock shows twice, the later is sure to be past the reset.
    let on = |date: Date| zone.to_ambiguous_timestamp(date.to_datetime(time)).later().ok();
    dates(&parts, today)?.into_iter().filter_map(on).find(|time| now.duration_since(*time) < JUST_PASSED)
}

fn number<T: std::str::FromStr>(parts: &Captures, name: &str) -> Option<T> {
    parts.name(name)?.as_str().parse().ok()
}

fn time_of_day(parts: &Captures) -> Option<Time> {
    let (hour, minute): (i8, _) = (number(parts, "hour")?, number(parts, "minute"));
    let hour = match parts.name("half") {
        Some(half) if (1..=12).contains(&hour) => {
            hour % 12 + 12 * i8::from(half.as_str().eq_ignore_ascii_case("pm"))
        }
        None if minute.is_some() => hour,
        _ => return None,
    };
    Time::new(hour, minute.unwrap_or(0), number(parts, "second").unwrap_or(0), 0).ok()
}

/// The days that may be meant, earliest first.
fn dates(parts: &Captures, today: Date) -> Option<Vec<Date>> {
    if let Some(date) = parts.name("iso") {
        return Some(vec![date.as_str().parse().ok()?]);
    }
    let Some(name) = parts.name("month") else {
        return Some(vec![today.yesterday().ok()?, today, today.tomorrow().ok()?]);
    };
    let (month, _) = (1..).zip(MONTHS).find(|(_, month)| name.as_str().eq_ignore_ascii_case(month))?;
    let years = number(parts, "year").map_or(vec![today.year(), today.year() + 1], |year| vec![year]);
    let day = number(parts, "day")?;
    Some(years.into_iter().filter_map(|year| Date::new(year, month, day).ok()).collect())
}
