//! What keeps a run back whatever else is in progress: a retry that is not due, or a usage limit.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use rota_api::{Reason, ReasonCode};

use crate::error::Result;
use crate::run::{setback, settle};
use crate::store::parking::Parking;
use crate::store::queued::Queued;
use crate::store::{Tx, runs};

const LONGEST_WAIT: SignedDuration = SignedDuration::from_hours(24);

pub enum Hold {
    None,
    Until(Timestamp),
    /// It has been skipped.
    Over,
}

/// Why a run that has been queued since then is skipped.
pub fn expiry(queued_at: Timestamp, waits_for: Option<&Reason>, now: Timestamp) -> Option<Reason> {
    let why = waits_for.map_or("", |reason| &reason.message);
    (now.duration_since(queued_at) >= LONGEST_WAIT)
        .then(|| Reason::new(ReasonCode::Expired, format!("It was queued for a day. {why}").trim_end()))
}

/// Records why the run is held. Where its agent is parked and its fallback is not, that one takes it over.
pub fn check(
    tx: &Tx<'_>,
    queued: &mut Queued,
    parked: &HashMap<String, Parking>,
    now: Timestamp,
) -> Result<Hold> {
    if expiry(queued.created_at, None, now).is_some() {
        let run = runs::get(tx, &queued.id)?;
        let reason = expiry(run.created_at, run.reason.as_ref(), now).expect("it has expired");
        return settle::skip(tx, run, reason, now).map(|()| Hold::Over);
    }
    if let Some(at) = queued.not_before.filter(|at| *at > now) {
        return Ok(Hold::Until(at));
    }
    let parked_until =
        |agent: &String| parked.get(agent).map(|parking| parking.until).filter(|until| *until > now);
    let Some((agent, until)) =
        queued.agent.clone().and_then(|agent| parked_until(&agent).map(|until| (agent, until)))
    else {
        return Ok(Hold::None);
    };
    if queued.fallback.as_ref().is_some_and(|fallback| parked_until(fallback).is_none())
        && let Some(run) = setback::with_fallback(runs::get(tx, &queued.id)?)
    {
        runs::save(tx, &run)?;
        (queued.thread, queued.waits_for) = (None, None);
        return Ok(Hold::None);
    }
    if queued.waits_for != Some(ReasonCode::Quota) {
        runs::update(tx, &queued.id, |run| run.reason = Some(setback::parked(&agent, until)))?;
    }
    Ok(Hold::Until(until))
}
