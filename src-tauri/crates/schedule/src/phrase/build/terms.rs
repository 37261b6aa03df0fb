//! The terms of one rule, sorted out of the parts of a clause.

use super::{Asking, Setting, ask};
use crate::{
    Weekday,
    phrase::{
        grammar::Phrase,
        part::{Clock, DAY, Day, DayPart, Length, MonthPick, Pace, Part, Period},
    },
    sorted::sorted,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    pub pace: Option<Pace>,
    pub rate: Option<(u32, Period)>,
    pub weekdays: Vec<Weekday>,
    /// The weekdays come round again.
    pub weekly: bool,
    pub except: Vec<Weekday>,
    pub month_days: Vec<MonthPick>,
    pub months: Vec<i8>,
    pub times: Vec<Clock>,
    pub day_parts: Vec<DayPart>,
    pub minutes: Vec<u8>,
    pub window: Option<(Clock, Clock)>,
    pub delay: Option<Length>,
    pub dates: Vec<Day>,
    pub once: bool,
    pub vague: bool,
    /// "Daily" beside a shorter pace, which it only confirms.
    pub every_day: bool,
}

fn only<T: PartialEq>(place: &mut Option<T>, value: T, question: &str) -> Asking<()> {
    if place.as_ref().is_some_and(|old| *old != value) {
        return ask(question);
    }
    *place = Some(value);
    Ok(())
}

impl Terms {
    pub fn of(phrases: &[Phrase]) -> Asking<Self> {
        let mut terms = Self::default();
        for part in phrases.iter().flat_map(|phrase| &phrase.parts) {
            match part {
                Part::Pace(pace) => terms.add_pace(*pace)?,
                Part::Rate(count, period) => {
                    only(&mut terms.rate, (*count, *period), "How often should this run?")?
                }
                Part::Weekdays { days, repeats } => {
                    terms.add_weekdays(days);
                    terms.weekly |= repeats;
                }
                Part::Except(days) => terms.except.extend(days),
                Part::MonthDays(picks) => terms.month_days.extend(picks),
                Part::Months(months) => terms.months.extend(months),
                Part::Times(clocks) => terms.times.extend(clocks),
                Part::DayPart(part) if !terms.day_parts.contains(part) => terms.day_parts.push(*part),
                Part::Minutes(minutes) => terms.minutes.extend(minutes),
                Part::Window(from, to) => only(&mut terms.window, (*from, *to), "Between which two times?")?,
                Part::NamedHours { .. } => {
                    return ask("Which hours are those? For example: from 9:00 to 17:00.");
                }
                Part::Delay(length) => only(&mut terms.delay, *length, "How long from now?")?,
                Part::Dates(days) => terms.dates.extend(days),
                Part::Once => terms.once = true,
                Part::Vague => terms.vague = true,
                _ => {}
            }
        }
        Ok(terms)
    }

    /// "Weekdays (Mon-Thu)" narrows; "Mondays and every Friday" adds.
    fn add_weekdays(&mut self, days: &[Weekday]) {
        if days.len() > 1 && days.iter().all(|day| self.weekdays.contains(day)) {
            self.weekdays.clear();
        }
        self.weekdays.extend(days);
    }

    fn add_pace(&mut self, new: Pace) -> Asking<()> {
        let old = self.pace.unwrap_or(new);
        let (short, long) = if old.length <= new.length { (old, new) } else { (new, old) };
        self.every_day |= short.length != long.length;
        self.pace = Some(short);
        match short.length == long.length || long == Pace::each(Period::Day) {
            true => Ok(()),
            false => ask("That names two paces. How often should this run?"),
        }
    }

    /// "On the 1st and 15th" names no month, and "Mon and Wed, 10 times" no end of the week.
    pub fn assume_repetition(&mut self, is_counted: bool, setting: &mut Setting) {
        if self.repeats() || self.once || !self.dates.is_empty() || self.delay.is_some() {
            return;
        }
        if self.month_days.len() > 1 && self.months.is_empty() {
            self.pace = Some(Pace::each(Period::Month));
            setting.assume("Those days are taken to be of every month.");
        }
        self.weekly = is_counted && !self.weekdays.is_empty();
    }

    pub fn repeats(&self) -> bool {
        self.pace.is_some() || self.rate.is_some() || self.weekly || self.vague
    }

    pub fn is_frequent(&self) -> bool {
        self.pace.is_some_and(|pace| pace.length < Length::Seconds(DAY))
    }

    /// "Every 3 days", with no word on which day or what time.
    pub fn is_bare_interval(&self) -> bool {
        self.pace.is_some_and(|pace| pace.counted && matches!(pace.length, Length::Seconds(_)))
            && self.times.is_empty()
            && self.day_parts.is_empty()
            && self.days().is_none()
    }

    /// The days of the week that it keeps to, unless it names none.
    pub fn days(&self) -> Option<Vec<Weekday>> {
        let named = if self.weekdays.is_empty() { &Weekday::ALL[..] } else { &self.weekdays };
        let days = sorted(named.iter().copied().filter(|day| !self.except.contains(day)));
        (!self.weekdays.is_empty() || !self.except.is_empty()).then_some(days)
    }

    /// "Twice a day" is a pace once its two times are known.
    pub fn settle_rate(&mut self) -> Asking<()> {
        let Some((count, period)) = self.rate.take() else { return Ok(()) };
        let (named, question) = match period {
            Period::Minute | Period::Hour if self.minutes.is_empty() => {
                let whole: u32 = if period == Period::Hour { 3600 } else { 60 };
                if count == 0 || !whole.is_multiple_of(count) {
                    return ask("How long should it wait between runs?");
                }
                let length = Length::Seconds((whole / count).into());
                return self.add_pace(Pace { length, period, counted: true });
            }
            Period::Hour => (self.minutes.len(), "At which minutes of the hour?"),
            Period::Day => (self.times.len(), "At which times of day?"),
            Period::Week => {
                (self.days().map_or(0, |days| days.len()), "On which days of the week, and at what time?")
            }
            Period::Month => (self.month_days.len(), "On which days of the month, and at what time?"),
            _ => (0, "On which dates, and at what time?"),
        };
        if named != count as usize || named == 0 { ask(question) } else { self.add_pace(Pace::each(period)) }
    }
}
