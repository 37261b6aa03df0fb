//! Cuts a clause into one group of terms for each rule: "weekdays at 9 and Sundays at 11".

use super::{Asking, ask, terms::Terms};
use crate::phrase::{
    grammar::{Phrase, WHICH_TIMES},
    part::{DAY, Length, Pace, Part, Period},
};

fn says_day(part: &Part) -> bool {
    matches!(
        part,
        Part::Pace(_) | Part::Weekdays { .. } | Part::MonthDays(_) | Part::Dates(_) | Part::Delay(_)
    )
}

fn says_time(part: &Part) -> bool {
    matches!(part, Part::Times(_) | Part::Delay(_))
        || matches!(part, Part::Pace(pace) if pace.length < Length::Seconds(DAY))
}

pub(super) fn of(phrases: &[Phrase]) -> Asking<Vec<Terms>> {
    let has = |phrases: &[Phrase], test: fn(&Part) -> bool| {
        phrases.iter().flat_map(|phrase| &phrase.parts).any(test)
    };
    let whole = |phrases: &[Phrase]| has(phrases, says_day) && has(phrases, says_time);
    let (mut groups, mut start) = (Vec::new(), 0);
    for at in 1..phrases.len() {
        let (head, tail) = (&phrases[start..at], &phrases[at..]);
        // "In 10 minutes, then every hour" is one rule with a start.
        let starts = !has(head, Part::repeats) && has(tail, |part| matches!(part, Part::Pace(_)));
        let opens = has(&tail[..1], says_day) || has(&tail[..1], says_time);
        if tail[0].joined && opens && whole(head) && whole(tail) && !starts {
            groups.push(group(head)?);
            start = at;
        }
    }
    groups.push(group(&phrases[start..])?);
    let (first, rest) = groups.split_at_mut(1);
    for terms in rest.iter_mut().filter(|terms| terms.pace.is_none()) {
        if first[0].pace.is_some_and(|pace| pace.length > Period::Week.times(1)) && !terms.weekly {
            return ask("Do all of those days repeat at the same pace? Say how often for each.");
        }
        terms.weekly |= first[0].repeats() && terms.dates.is_empty() && !terms.weekdays.is_empty();
    }
    Ok(groups)
}

/// Asks where days after the times may be an exception: "daily at 9 (10 on Sundays)".
fn group(phrases: &[Phrase]) -> Asking<Terms> {
    let terms = Terms::of(phrases)?;
    let daily = terms.pace == Some(Pace::each(Period::Day));
    let timed = phrases.iter().position(|phrase| phrase.parts.iter().any(says_time)).unwrap_or(phrases.len());
    let (before, after) = phrases.split_at(timed);
    let has_days =
        daily || before.iter().any(|phrase| matches!(phrase.parts.first(), Some(Part::Weekdays { .. })));
    for phrase in after {
        let Some(Part::Weekdays { days, .. }) = phrase.parts.first() else { continue };
        if (daily && phrase.joined && days.len() == 1)
            || (has_days && terms.times.len() > 1 && days.len() < 5)
        {
            return ask(WHICH_TIMES);
        }
    }
    Ok(terms)
}
