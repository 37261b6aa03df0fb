//! Says a schedule in plain English.

mod cron;
mod recurrence;
mod sentence;
mod words;

use jiff::{
    Timestamp,
    civil::{Date, DateTime},
};

use self::words::{clock, counted, each_of, list, on_days, ordinal, place, weekday};
use crate::{Ends, Moment, MonthDay, Rule, Schedule, TimeOfDay, Unit, Window, Zone, sorted::sorted};

pub(crate) fn schedule(schedule: &Schedule) -> String {
    let rules = schedule.rules.iter().enumerate().map(|(index, each)| {
        let mut words = rule(each, &schedule.zone);
        if index > 0 && !words.starts_with("RRULE") {
            words[..1].make_ascii_lowercase();
        }
        words
    });
    let words = rules.collect::<Vec<_>>().join("; and ");
    match schedule.ends {
        Some(end @ Ends::LastDay(_)) => format!("{words}, through {}", ends(end, &schedule.zone)),
        Some(end) => format!("{words}, until {}", ends(end, &schedule.zone)),
        None => words,
    }
}

fn rule(rule: &Rule, zone: &Zone) -> String {
    let verbatim = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    match rule {
        Rule::Once { at } => format!("Once on {}", moment(*at, zone)),
        Rule::Hourly { minute } => format!("Every hour at :{minute:02}"),
        Rule::Daily { times } => format!("Every day at {}", at(times)),
        Rule::Weekdays { times } => format!("Every weekday at {}", at(times)),
        Rule::Weekly { days, times } => format!("Every {} at {}", each_of(days, "and"), at(times)),
        Rule::Monthly { on, times } => monthly(*on, times),
        Rule::Every { count, unit, window } => every(*count, *unit, window.as_ref()),
        Rule::Cron { expression } => match expression.parse() {
            Ok(crontab) => cron::describe(&crontab),
            Err(_) => format!("Cron {}", verbatim(expression)),
        },
        Rule::Rrule { text } => {
            let words = text.parse().ok().and_then(|parsed| recurrence::describe(&parsed, zone));
            words.unwrap_or_else(|| format!("RRULE {}", verbatim(&text.replace("RRULE:", ""))))
        }
    }
}

fn monthly(on: MonthDay, times: &[TimeOfDay]) -> String {
    let (day, note) = match on {
        MonthDay::Date { day: day @ 29.. } => (ordinal(day.into()), " (the last day in shorter months)"),
        MonthDay::Date { day } => (ordinal(day.into()), ""),
        MonthDay::LastDay => ("last day".into(), ""),
        MonthDay::NthWeekday { nth, weekday: day } => {
            let note = if nth == 5 { " (skipping months that have none)" } else { "" };
            (format!("{} {}", place(nth.into()), weekday(day)), note)
        }
        MonthDay::LastWeekday { weekday: day } => (format!("last {}", weekday(day)), ""),
    };
    format!("On the {day} of every month at {}{note}", at(times))
}

fn every(count: u32, unit: Unit, window: Option<&Window>) -> String {
    let unit = match unit {
        Unit::Seconds => "second",
        Unit::Minutes => "minute",
        Unit::Hours => "hour",
        Unit::Days => "day",
    };
    let pace = format!("Every {}", counted(count, unit));
    let Some(Window { from, to, days }) = window else { return pace };
    match to < from {
        true => format!("{pace} from {from}{} to {to} the next day", on_days(days)),
        false => format!("{pace} from {from} to {to}{}", on_days(days)),
    }
}

fn at(times: &[TimeOfDay]) -> String {
    list(sorted(times).into_iter().map(TimeOfDay::to_string))
}

fn date(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

fn wall(wall: DateTime) -> String {
    let second_of_day = wall.hour() as u32 * 3600 + wall.minute() as u32 * 60 + wall.second() as u32;
    format!("{} at {}", date(wall.date()), clock(second_of_day))
}

fn moment(moment: Moment, zone: &Zone) -> String {
    match moment {
        Moment::Wall(time) => wall(time),
        Moment::Exact(time) => instant(time, zone),
    }
}

pub(crate) fn instant(instant: Timestamp, zone: &Zone) -> String {
    wall(zone.time_zone().to_datetime(instant))
}

pub(crate) fn ends(ends: Ends, zone: &Zone) -> String {
    match ends {
        Ends::LastDay(day) => date(day),
        Ends::At(time) => instant(time, zone),
    }
}
