//! A schedule: rules, their zone and their end.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Ends, Rule, ScheduleError, Timeline, Zone, describe};

/// Due whenever any of its rules is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Schedule {
    pub rules: Vec<Rule>,
    pub zone: Zone,
    pub ends: Option<Ends>,
}

impl Schedule {
    /// The schedule in words, without its zone: "Every weekday at 09:00".
    pub fn describe(&self) -> String {
        describe::schedule(self)
    }

    /// `anchor` is when it was saved: the phase of an interval, and the start of an RRULE that has none.
    pub fn timeline(&self, anchor: Timestamp) -> Result<Timeline, ScheduleError> {
        Timeline::new(self, anchor)
    }

    /// Refuses a schedule that is invalid or that, saved now, would never fire.
    pub fn validate(&self, now: Timestamp) -> Result<(), ScheduleError> {
        let timeline = self.timeline(now)?;
        let mut firsts = Vec::new();
        for rule in &self.rules {
            let alone = Self { rules: vec![rule.clone()], zone: self.zone.clone(), ends: None };
            let own = alone.timeline(now)?;
            match own.next_after(now) {
                Some(first) => firsts.push(first),
                // A rule that has run its course may stay beside live ones; an impossible one is a mistake.
                None if own.is_finite() => {}
                None => {
                    let words = alone.describe();
                    return Err(ScheduleError::new(format!(
                        "\"{words}\" never fires: no such time comes in the next 100 years"
                    ))
                    .with_hint("Check that the day exists in the months chosen."));
                }
            }
        }
        match (firsts.into_iter().min(), self.ends) {
            (None, _) => {
                Err(ScheduleError::new(format!("\"{}\" has already passed", self.describe())).with_hint(
                    format!("Pick a time after {} ({}).", describe::instant(now, &self.zone), self.zone),
                ))
            }
            (Some(first), Some(ends)) if timeline.next_after(now).is_none() => {
                Err(ScheduleError::new(format!(
                    "The schedule ends on {}, before its first run on {}",
                    describe::ends(ends, &self.zone),
                    describe::instant(first, &self.zone)
                ))
                .with_hint("Move the end later, or remove it."))
            }
            _ => Ok(()),
        }
    }
}
