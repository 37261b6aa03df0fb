//! Turns what a clause says into a schedule, or into the one question that is in the way.

mod bounds;
mod calendar;
mod days;
mod groups;
mod interval;
mod once;
mod pattern;
mod terms;
mod times;

use jiff::{Timestamp, civil::DateTime};

use self::terms::Terms;
use super::{
    grammar::Phrase,
    part::{Ask, Part, Period, ZoneName},
};
use crate::{Rule, Schedule, Zone, timeline::wall_clock::instant_of};

type Asking<T> = Result<T, Ask>;

fn ask<T>(question: impl Into<String>) -> Asking<T> {
    Err(Ask::ambiguous(question))
}

pub(super) struct Built {
    pub schedule: Schedule,
    pub max_runs: Option<u32>,
    pub assumptions: Vec<String>,
}

/// When and where the request is read, and what has been assumed so far.
struct Setting {
    zone: Zone,
    now: Timestamp,
    assumptions: Vec<String>,
}

impl Setting {
    fn wall(&self, instant: Timestamp) -> DateTime {
        self.zone.time_zone().to_datetime(instant)
    }

    fn instant(&self, wall: DateTime) -> Timestamp {
        crate::timeline::timestamp(instant_of(wall, &self.zone.time_zone()))
    }

    fn assume(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        if !self.assumptions.contains(&sentence) {
            self.assumptions.push(sentence);
        }
    }
}

pub(super) fn schedule(phrases: &[Phrase], zone: &Zone, now: Timestamp) -> Asking<Built> {
    let parts: Vec<_> = phrases.iter().flat_map(|phrase| &phrase.parts).collect();
    let mut setting = Setting { zone: named_zone(&parts, zone)?, now, assumptions: Vec::new() };
    for part in &parts {
        match part {
            Part::Unclear(ask) => return Err(ask.clone()),
            Part::Guess(sentence) => setting.assume(*sentence),
            _ => {}
        }
    }
    if parts.iter().all(|part| part.only_limits()) {
        return Err(Ask::no_schedule());
    }
    let mut groups = groups::of(phrases)?;
    let is_counted = parts.iter().any(|part| matches!(part, Part::Count(_)));
    groups.iter_mut().for_each(|terms| terms.assume_repetition(is_counted, &mut setting));
    let bounds = bounds::read(&parts, &mut groups, &mut setting)?;
    let mut rules = Vec::new();
    for terms in groups {
        rules.extend(rules_of(terms, bounds.start, &mut setting)?);
    }
    if rules.len() > crate::timeline::MOST_RULES {
        return ask("That is more times than one schedule can hold. Which should it keep?");
    }
    let schedule = Schedule { rules, zone: setting.zone, ends: bounds.ends };
    Ok(Built { schedule, max_runs: bounds.max_runs, assumptions: setting.assumptions })
}

fn rules_of(mut terms: Terms, start: Option<Timestamp>, setting: &mut Setting) -> Asking<Vec<Rule>> {
    terms.settle_rate()?;
    match terms.pace {
        None if terms.vague && !terms.weekly => {
            ask("How often should this run? For example: every 30 minutes.")
        }
        None if !terms.weekly => once::rules(&terms, setting),
        _ if terms.once => ask("Should this run once, or repeat?"),
        Some(pace) if pace.length < Period::Day.times(1) || terms.is_bare_interval() => {
            interval::rules(&terms, pace, start, setting)
        }
        _ => calendar::rules(&terms, start, setting),
    }
}

fn named_zone(parts: &[&Part], own: &Zone) -> Asking<Zone> {
    let mut named = None;
    for part in parts {
        let zone = match part {
            Part::Zone(ZoneName::Own) => own,
            Part::Zone(ZoneName::One(zone)) => zone,
            Part::Zone(ZoneName::Shared(_, zones)) if zones.contains(&own.to_string().as_str()) => own,
            Part::Zone(ZoneName::Shared(short, zones)) => {
                return ask(format!("Which time zone is {short}: {}?", zones.join(" or ")));
            }
            _ => continue,
        };
        if let Some(other) = named.replace(zone).filter(|other| *other != zone) {
            return ask(format!("A schedule has one time zone. Should it be {other} or {zone}?"));
        }
    }
    Ok(named.unwrap_or(own).clone())
}
