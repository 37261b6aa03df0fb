//! Decides which half of the day a time such as "9" or "5:30" is in.

use jiff::civil::Time;

use super::{Asking, Setting, ask, terms::Terms};
use crate::{
    TimeOfDay,
    phrase::part::{Clock, ClockForm, DayPart},
};

impl Clock {
    pub(in crate::phrase) fn is_open(self) -> bool {
        matches!(self.form, ClockForm::Bare | ClockForm::Digital)
    }

    pub(in crate::phrase) fn as_written(self) -> Self {
        Self { form: ClockForm::Certain, ..self }
    }

    fn in_half(self, afternoon: bool) -> Self {
        Self { hour: self.hour % 12 + if afternoon { 12 } else { 0 }, form: ClockForm::Meridiem, ..self }
    }

    /// The time in that part of the day, unless it cannot be in it.
    pub(in crate::phrase) fn within(self, part: DayPart) -> Option<Self> {
        let fits = |clock: &Self| match part {
            DayPart::Morning => clock.hour < 12,
            DayPart::Afternoon => (12..20).contains(&clock.hour),
            DayPart::Evening => clock.hour >= 16 || (clock.hour == 0 && !self.is_open()),
            DayPart::Night => !(6..18).contains(&clock.hour),
        };
        self.readings().into_iter().find(fits)
    }

    /// What it could mean, earliest first.
    pub(super) fn readings(self) -> Vec<Self> {
        if self.is_open() { vec![self.in_half(false), self.in_half(true)] } else { vec![self] }
    }

    pub(super) fn minute_of_day(self) -> u32 {
        (i32::from(self.hour) * 60 + i32::from(self.minutes)).rem_euclid(1440) as u32
    }

    pub(super) fn time(self) -> Time {
        let minute = self.minute_of_day();
        Time::new((minute / 60) as i8, (minute % 60) as i8, 0, 0).unwrap_or_default()
    }

    pub(super) fn time_of_day(self) -> TimeOfDay {
        TimeOfDay::of_minute(self.minute_of_day())
    }

    /// Its first reading that is later in the day than `earlier`, or else its first.
    fn after(self, earlier: Self) -> Self {
        let readings = self.readings();
        *readings.iter().find(|own| own.minute_of_day() > earlier.minute_of_day()).unwrap_or(&readings[0])
    }

    /// Its last reading that is earlier in the day than `later`, or else its last.
    fn before(self, later: Self) -> Self {
        let readings = self.readings();
        let earlier = readings.iter().rfind(|own| own.minute_of_day() < later.minute_of_day());
        *earlier.unwrap_or(&readings[readings.len() - 1])
    }
}

pub(super) fn which_half<T>(clock: Clock) -> Asking<T> {
    let (early, late) = (clock.in_half(false).time_of_day(), clock.in_half(true).time_of_day());
    ask(format!("Is that {early} or {late}?"))
}

/// A time with nothing beside it to go by. In `office` hours, 4:30 is as likely to be the afternoon.
pub(super) fn alone(clock: Clock, office: bool, setting: &mut Setting) -> Asking<Clock> {
    match (clock.form, clock.hour) {
        (ClockForm::Bare, 1..=6) => return which_half(clock),
        (ClockForm::Digital, 1..=5) if office => return which_half(clock),
        (ClockForm::Bare, _) | (ClockForm::Digital, 1..=6) => assume(clock.as_written(), setting),
        _ => {}
    }
    Ok(clock.as_written())
}

pub(super) fn assume(clock: Clock, setting: &mut Setting) {
    setting.assume(format!("With no am or pm, the time is taken as {}.", clock.time_of_day()));
}

/// The times of a rule, each certain.
pub(super) fn of(terms: &Terms, office: bool, setting: &mut Setting) -> Asking<Vec<Clock>> {
    let placed: Option<Vec<_>> = match (&terms.times[..], &terms.day_parts[..]) {
        ([], _) => return ask("At what time of day should this run?"),
        (times, []) => return listed(times, office, setting),
        (times, [part]) => times.iter().map(|clock| clock.within(*part)).collect(),
        ([clock], parts) => parts.iter().map(|part| clock.within(*part)).collect(),
        (times, parts) if times.len() == parts.len() => {
            times.iter().zip(parts).map(|(clock, part)| clock.within(*part)).collect()
        }
        _ => None,
    };
    placed.map_or_else(|| ask("That time is not in that part of the day. At what time should this run?"), Ok)
}

/// A list runs forward through the day: "8, 12 and 4".
fn listed(times: &[Clock], office: bool, setting: &mut Setting) -> Asking<Vec<Clock>> {
    if times.iter().any(|clock| clock.form == ClockForm::Certain && clock.hour > 12) {
        return Ok(times.iter().map(|clock| clock.as_written()).collect());
    }
    let mut placed: Vec<Clock> = Vec::new();
    for (at, clock) in times.iter().copied().enumerate() {
        let marked = times[at..].iter().find(|later| later.form == ClockForm::Meridiem);
        placed.push(match (placed.last(), marked) {
            _ if !clock.is_open() => clock,
            (Some(earlier), _) => clock.after(*earlier),
            // "9 and 11pm".
            (None, Some(later)) if clock.hour > 6 && clock.before(*later).hour > 12 => {
                return which_half(clock);
            }
            (None, Some(later)) => clock.before(*later),
            (None, None) => alone(clock, office, setting)?,
        });
    }
    Ok(placed)
}

pub(super) fn window((from, to): (Clock, Clock), parts: &[DayPart]) -> Asking<(Clock, Clock)> {
    let from = match parts.first().and_then(|part| from.within(*part)) {
        Some(placed) => placed,
        None if !from.is_open() => from,
        None if to.form == ClockForm::Meridiem => from.before(to),
        None if from.form == ClockForm::Bare && from.hour < 6 && to.is_open() => return which_half(from),
        None => from.as_written(),
    };
    let to = to.after(from);
    if from.minute_of_day() == to.minute_of_day() { ask("Between which two times?") } else { Ok((from, to)) }
}
