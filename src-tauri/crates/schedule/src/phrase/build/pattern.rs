//! Writes days and times as the form's own presets where one fits, and as RRULEs otherwise.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};

use super::{Asking, Setting, ask};
use crate::{MonthDay, Rule, Schedule, TimeOfDay, Weekday, phrase::part::MonthPick, sorted::sorted};

#[derive(Clone)]
pub(super) enum Days {
    /// Every so many days.
    Counted,
    Week(Vec<Weekday>),
    Month(MonthPick),
}

#[derive(Clone)]
pub(super) struct Pattern {
    pub days: Days,
    /// How many days, weeks or months lie between one round and the next.
    pub every: i64,
    pub months: Vec<i8>,
    pub times: Vec<TimeOfDay>,
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

fn code(day: Weekday) -> &'static str {
    ["MO", "TU", "WE", "TH", "FR", "SA", "SU"][day as usize]
}

impl Pattern {
    pub fn weekly(days: Vec<Weekday>, times: Vec<TimeOfDay>) -> Self {
        Self { days: Days::Week(days), every: 1, months: Vec::new(), times }
    }

    pub fn rules(&self, start: Option<Timestamp>, setting: &mut Setting) -> Asking<Vec<Rule>> {
        if !(1..=1000).contains(&self.every) {
            return ask("How often should this run?");
        }
        let each = Self { every: 1, ..self.clone() };
        let plain = each.preset().map_or_else(|| each.rrules(""), |rule| vec![rule]);
        let schedule = Schedule { rules: plain, zone: setting.zone.clone(), ends: None };
        let next = |after| schedule.timeline(setting.now).ok()?.next_after(after);
        let from = start.map_or(setting.now, |start| start - SignedDuration::from_secs(1));
        let Some(first) = next(from.max(setting.now)) else {
            return ask("No such day comes. When should this run?");
        };
        if self.every == 1 && Some(first) == next(setting.now) {
            return Ok(schedule.rules);
        }
        let first = setting.wall(first);
        if start.is_none() {
            setting
                .assume(format!("The count starts with the first run, on {}.", first.strftime("%-d %B %Y")));
        }
        Ok(self.rrules(&first.strftime("DTSTART:%Y%m%dT%H%M%S\nRRULE:").to_string()))
    }

    fn preset(&self) -> Option<Rule> {
        let times = sorted(self.times.iter().copied());
        let on = match &self.days {
            _ if !self.months.is_empty() => return None,
            Days::Week(days) if days[..] == Weekday::ALL[..5] => return Some(Rule::Weekdays { times }),
            Days::Week(days) if days.len() < 7 => {
                return Some(Rule::Weekly { days: sorted(days.clone()), times });
            }
            Days::Week(_) | Days::Counted => return Some(Rule::Daily { times }),
            Days::Month(MonthPick::Date(-1)) => MonthDay::LastDay,
            Days::Month(MonthPick::Date(day @ 1..)) => MonthDay::Date { day: *day as u8 },
            Days::Month(MonthPick::Weekday(-1, weekday)) => MonthDay::LastWeekday { weekday: *weekday },
            Days::Month(MonthPick::Weekday(nth @ 1.., weekday)) => {
                MonthDay::NthWeekday { nth: *nth as u8, weekday: *weekday }
            }
            Days::Month(_) => return None,
        };
        Some(Rule::Monthly { on, times })
    }

    fn rrules(&self, opening: &str) -> Vec<Rule> {
        let (frequency, days) = match &self.days {
            Days::Counted => ("DAILY", String::new()),
            Days::Week(days) => ("WEEKLY", format!(";BYDAY={}", list(days.iter().copied().map(code)))),
            Days::Month(MonthPick::Date(day)) => ("MONTHLY", format!(";BYMONTHDAY={day}")),
            Days::Month(MonthPick::Weekday(nth, day)) => ("MONTHLY", format!(";BYDAY={nth}{}", code(*day))),
            Days::Month(MonthPick::Workday(nth)) => {
                ("MONTHLY", format!(";BYDAY=MO,TU,WE,TH,FR;BYSETPOS={nth}"))
            }
        };
        let every = if self.every > 1 { format!(";INTERVAL={}", self.every) } else { String::new() };
        let months =
            if self.months.is_empty() { String::new() } else { format!(";BYMONTH={}", list(&self.months)) };
        let rule = |(hours, minutes): (Vec<u32>, Vec<u32>)| {
            let times = format!("BYHOUR={};BYMINUTE={}", list(hours), list(minutes));
            Rule::Rrule { text: format!("{opening}FREQ={frequency}{every}{months}{days};{times}") }
        };
        self.grids().into_iter().map(rule).collect()
    }

    /// An RRULE runs at each of its minutes in each of its hours, so other sets of times take several.
    fn grids(&self) -> Vec<(Vec<u32>, Vec<u32>)> {
        let times = sorted(
            self.times.iter().map(|time| (time.second_of_day() / 3600, time.second_of_day() / 60 % 60)),
        );
        // BYSETPOS counts times, not days.
        if matches!(self.days, Days::Month(MonthPick::Workday(_))) {
            return times.into_iter().map(|(hour, minute)| (vec![hour], vec![minute])).collect();
        }
        let mut hours: BTreeMap<Vec<u32>, Vec<u32>> = BTreeMap::new();
        for hour in times.chunk_by(|one, other| one.0 == other.0) {
            hours.entry(hour.iter().map(|(_, minute)| *minute).collect()).or_default().push(hour[0].0);
        }
        hours.into_iter().map(|(minutes, hours)| (hours, minutes)).collect()
    }
}
