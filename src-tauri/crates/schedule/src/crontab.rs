//! Five-field cron with crontab's meaning, over the `cron` crate, whose dialect differs.

use std::str::FromStr;

use cron::TimeUnitSpec;
use jiff::civil::Date;

use crate::{ScheduleError, Weekday, error::quoted, sorted::sorted, timeline::wall_clock::ClockChange};

const LONGEST: usize = 1000;
const FIELDS: [(&str, &str); 5] = [
    ("minute", "0-59"),
    ("hour", "0-23"),
    ("day of the month", "1-31"),
    ("month", "1-12 or jan-dec"),
    ("day of the week", "0-7 or sun-sat"),
];

/// The sorted values of each field.
#[derive(Clone, Debug)]
pub(crate) struct Crontab {
    pub minutes: Vec<u32>,
    pub hours: Vec<u32>,
    pub dates: Vec<u32>,
    pub months: Vec<u32>,
    pub weekdays: Vec<Weekday>,
    /// Neither day field starts with `*`, so a day need match only one of them.
    pub either_day: bool,
    pub change: ClockChange,
}

impl Crontab {
    pub fn includes(&self, date: Date) -> bool {
        let by_date = || self.dates.contains(&(date.day() as u32));
        let by_weekday = || self.weekdays.contains(&Weekday::of(date));
        self.months.contains(&(date.month() as u32))
            && if self.either_day { by_date() || by_weekday() } else { by_date() && by_weekday() }
    }

    pub fn times(&self) -> Vec<u32> {
        self.hours
            .iter()
            .flat_map(|hour| self.minutes.iter().map(move |minute| hour * 3600 + minute * 60))
            .collect()
    }
}

impl FromStr for Crontab {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        if text.len() > LONGEST {
            return Err(ScheduleError::new(format!("A cron expression may be at most {LONGEST} bytes long")));
        }
        let text = text.trim().to_lowercase().replace('–', "-");
        let fields: Vec<_> = expand_name(&text)?.split_whitespace().collect();
        let [minute, hour, date, month, weekday] = fields[..] else {
            return Err(ScheduleError::new(format!("Cron needs five fields, and this has {}", fields.len()))
                .with_hint(
                    "They are minute, hour, day of the month, month and day of the week, as in 0 9 * * 1-5.",
                ));
        };
        let parse = |fields: [&str; 4]| cron::Schedule::from_str(&format!("0 {} *", fields.join(" ")));
        let parsed = parse([minute, hour, date, month]).map_err(|_| {
            let fails_alone = |index: &usize| {
                parse(std::array::from_fn(|other| if other == *index { fields[other] } else { "*" })).is_err()
            };
            let index = (0..4).find(fails_alone).unwrap_or(0);
            bad_field(index, fields[index])
        })?;
        let starred = |field: &str| field.starts_with(['*', '?']);
        Ok(Self {
            minutes: parsed.minutes().iter().collect(),
            hours: parsed.hours().iter().collect(),
            dates: parsed.days_of_month().iter().collect(),
            months: parsed.months().iter().collect(),
            weekdays: weekdays(weekday).ok_or_else(|| bad_field(4, weekday))?,
            either_day: !starred(date) && !starred(weekday),
            change: if starred(minute) || starred(hour) {
                ClockChange::RealClock
            } else {
                ClockChange::FixedTime
            },
        })
    }
}

fn expand_name(text: &str) -> Result<&str, ScheduleError> {
    Ok(match text {
        "@hourly" => "0 * * * *",
        "@daily" | "@midnight" => "0 0 * * *",
        "@weekly" => "0 0 * * 0",
        "@monthly" => "0 0 1 * *",
        "@yearly" | "@annually" => "0 0 1 1 *",
        _ if text.starts_with('@') => {
            return Err(ScheduleError::new(format!("{} does not name a time", quoted(text)))
                .with_hint("Use @hourly, @daily, @weekly, @monthly or @yearly."));
        }
        _ => text,
    })
}

fn bad_field(index: usize, field: &str) -> ScheduleError {
    let (name, values) = FIELDS[index];
    let is_quartz = matches!(index, 2 | 4) && (field.contains('#') || field.ends_with(['l', 'w']));
    let hint = if is_quartz {
        "Crontab has no L, W or #. Use a monthly schedule, or an RRULE such as FREQ=MONTHLY;BYDAY=-1FR."
            .into()
    } else {
        format!("Use {values}, with lists, rising ranges, and steps that fit in the field.")
    };
    ScheduleError::new(format!("{} is not a valid {name} in cron", quoted(field))).with_hint(hint)
}

/// The crate counts Sunday as 1; crontab counts it as 0 and 7.
fn weekdays(field: &str) -> Option<Vec<Weekday>> {
    let mut days = Vec::new();
    for item in field.split(',') {
        let (range, step) = match item.split_once('/') {
            Some((range, step)) => (range, Some(step.parse().ok().filter(|step| (1..=7).contains(step))?)),
            None => (item, None),
        };
        let (first, last) = match range.split_once('-') {
            Some((first, last)) => (weekday_number(first)?, weekday_number(last)?),
            None if range == "*" || range == "?" => (0, 7),
            None => (weekday_number(range)?, if step.is_some() { 7 } else { weekday_number(range)? }),
        };
        let last = if last == 0 && first > 0 { 7 } else { last };
        if first > last {
            return None;
        }
        days.extend((first..=last).step_by(step.unwrap_or(1)).map(|day| Weekday::ALL[(day + 6) % 7]));
    }
    Some(sorted(days))
}

fn weekday_number(text: &str) -> Option<usize> {
    let names = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
    let named = || names.iter().position(|name| text.len() >= 3 && name.starts_with(text));
    text.parse().ok().filter(|number| *number <= 7).or_else(named)
}
