//! Reads an RRULE and its DTSTART.

use std::str::FromStr;

use chrono::TimeZone as _;
use jiff::{
    civil::{Date, DateTime, Time},
    tz::Offset,
};
use rrule::{Frequency, NWeekday, RRule, Unvalidated};

use super::Recurrence;
use crate::{Moment, ScheduleError, Zone, error::quoted};

const LONGEST: usize = 2000;

fn invalid(cause: impl std::fmt::Display) -> ScheduleError {
    let cause = cause.to_string();
    let cause =
        cause.trim_start_matches("RRule parsing error: ").trim_start_matches("RRule validation error: ");
    ScheduleError::new(format!("The RRULE is not valid: {}", cause.trim_end_matches('.')))
        .with_hint("A rule looks like FREQ=WEEKLY;INTERVAL=2;BYDAY=TU;BYHOUR=9.")
}

impl FromStr for Recurrence {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        if text.len() > LONGEST {
            return Err(invalid(format!("it is longer than {LONGEST} bytes")));
        }
        let text = text.to_ascii_uppercase().replace("\\N", "\n").replace("; ", ";").replace(", ", ",");
        let (mut rule, mut start) = (None, None);
        for line in text.split_whitespace().filter(|line| *line != "RRULE:") {
            let (place, value) = match line.strip_prefix("DTSTART") {
                Some(value) => (&mut start, value),
                None if ["EXDATE", "RDATE", "EXRULE"].iter().any(|name| line.starts_with(name)) => {
                    return Err(invalid("EXDATE, RDATE and EXRULE are not supported"));
                }
                None => (&mut rule, line.trim_start_matches("RRULE:")),
            };
            if place.replace(value).is_some() {
                return Err(invalid(format!("{} follows its one rule and one DTSTART", quoted(line))));
            }
        }
        let (parts, until) = read_rule(rule.ok_or_else(|| invalid("it has no FREQ"))?)?;
        let (start, zone) = start.map(read_start).transpose()?.unzip();
        Ok(Self { parts, start, zone: zone.flatten(), until })
    }
}

fn read_rule(line: &str) -> Result<(RRule<Unvalidated>, Option<Moment>), ScheduleError> {
    if !line.is_ascii() {
        return Err(invalid("it has a character that is not ASCII"));
    }
    let (until, rest): (Vec<_>, Vec<_>) =
        line.split(';').filter(|part| !part.is_empty()).partition(|part| part.starts_with("UNTIL="));
    let parts: RRule<Unvalidated> = rest.join(";").parse().map_err(invalid)?;
    // No check depends on the start, now that UNTIL is out.
    parts.clone().validate(rrule::Tz::UTC.timestamp_nanos(0)).map_err(invalid)?;
    if parts.get_interval() == 0 || parts.get_count() == Some(0) {
        return Err(invalid("INTERVAL and COUNT must be at least 1"));
    }
    let numbered = parts.get_by_weekday().iter().any(|day| matches!(day, NWeekday::Nth(..)));
    if numbered && parts.get_freq() > Frequency::Monthly {
        return Err(invalid("a numbered BYDAY needs FREQ=MONTHLY or FREQ=YEARLY"));
    }
    let until = match until[..] {
        [] => None,
        [part] => Some(read_until(&part["UNTIL=".len()..])?),
        _ => return Err(invalid("it has UNTIL twice")),
    };
    Ok((parts, until))
}

fn read_until(value: &str) -> Result<Moment, ScheduleError> {
    let wall = read_time(value, Time::constant(23, 59, 59, 0))?;
    Ok(match Offset::UTC.to_timestamp(wall) {
        Ok(instant) if value.ends_with('Z') => Moment::Exact(instant),
        _ => Moment::Wall(wall),
    })
}

/// Reads what follows `DTSTART`: `;TZID=Europe/Berlin:20270105T090000`, `:20270105T090000Z` or `:20270105`.
fn read_start(rest: &str) -> Result<(DateTime, Option<Zone>), ScheduleError> {
    let (parameters, value) =
        rest.rsplit_once(':').ok_or_else(|| invalid("DTSTART needs a colon and a time"))?;
    let start = read_time(value, Time::midnight())?;
    if !(1970..9000).contains(&start.year()) {
        return Err(invalid("DTSTART must lie between 1970 and 8999"));
    }
    let zone = match parameters.split(';').find_map(|parameter| parameter.strip_prefix("TZID=")) {
        _ if value.ends_with('Z') => Some(Zone::utc()),
        name => name.map(|name| name.trim_matches('"').parse()).transpose()?,
    };
    Ok((start, zone))
}

fn read_time(value: &str, time_of_bare_date: Time) -> Result<DateTime, ScheduleError> {
    let local = value.trim_end_matches('Z');
    let wall = match local.contains('T') {
        true => local.parse(),
        false => local.parse().map(|date: Date| date.to_datetime(time_of_bare_date)),
    };
    wall.ok()
        .filter(|_| local.bytes().all(|byte| byte.is_ascii_digit() || byte == b'T'))
        .ok_or_else(|| invalid(format!("{} is not a time like 20270331T090000", quoted(value))))
}
