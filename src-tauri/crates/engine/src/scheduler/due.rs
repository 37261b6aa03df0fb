//! Which due slots run, and which were noticed too late. Pure.

use jiff::{SignedDuration, Timestamp};
use rota_api::{Definition, Missed, Reason, ReasonCode};
use rota_schedule::{Slots, Timeline};

use crate::clock::LATE;

pub struct Due {
    pub skipped: Option<(Slots, Reason)>,
    pub to_run: Option<Slots>,
}

/// Sorts the slots after `accounted_until`, up to `now`.
pub fn sort(timeline: &Timeline, definition: &Definition, accounted_until: Timestamp, now: Timestamp) -> Due {
    let Some((cutoff, why)) = cutoff(definition, now).filter(|(cutoff, _)| *cutoff > accounted_until) else {
        return Due { skipped: None, to_run: timeline.slots_between(accounted_until, now) };
    };
    let reason = missed(&why);
    Due {
        skipped: timeline.slots_between(accounted_until, cutoff).map(|slots| (slots, reason)),
        to_run: timeline.slots_between(cutoff, now),
    }
}

/// Why a run that was queued when Rota ended must not start now that it is back.
pub fn too_late(definition: &Definition, last_slot: Timestamp, now: Timestamp) -> Option<Reason> {
    cutoff(definition, now).filter(|(cutoff, _)| last_slot <= *cutoff).map(|(_, why)| missed(&why))
}

fn missed(why: &str) -> Reason {
    Reason::new(ReasonCode::Missed, format!("The computer was asleep or Rota was not running, and {why}."))
}

/// The latest instant whose slot is too late to run, with the rule that says so.
fn cutoff(definition: &Definition, now: Timestamp) -> Option<(Timestamp, String)> {
    let skip =
        (definition.missed == Missed::Skip).then(|| (now - LATE, "this automation skips missed runs".into()));
    let limit = definition.catch_up_within.and_then(|limit| {
        // A slot exactly at the limit is still within it.
        let cutoff =
            now.checked_sub(limit.duration()).ok()?.checked_sub(SignedDuration::from_millis(1)).ok()?;
        Some((cutoff, format!("this automation catches up only within {limit}")))
    });
    skip.into_iter().chain(limit).max_by_key(|(cutoff, _)| *cutoff)
}
