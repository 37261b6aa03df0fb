//! Completes a request with the answer to its question.

use jiff::Timestamp;

use super::{
    Request, build,
    grammar::Phrase,
    part::{Clock, DayPart, Part, Period},
    token::tokens,
};
use crate::Zone;

/// How many lines at the end of a request may be earlier answers.
const MOST_ANSWERS: usize = 8;

/// `request` holds the first message and any earlier answers, a line to each.
pub(crate) fn answered(request: &str, answer: &str, zone: &Zone, now: Timestamp) -> Request {
    let is_open = |request: &Request| build::schedule(&request.phrases, zone, now).is_err();
    let (mut first, mut answers) = (request, vec![answer]);
    while let Some((before, last)) = first.rsplit_once('\n')
        && answers.len() < MOST_ANSWERS
        && fragment(last).is_some()
    {
        first = before;
        answers.push(last);
    }
    let mut request = Request::parse(first, true);
    for answer in answers.into_iter().rev() {
        match fragment(answer) {
            Some(fragment) => amend(&mut request, fragment),
            None if !is_open(&request) && request.task.is_none() => {
                amend(&mut request, Request::of_task(answer))
            }
            None => {
                let whole = Request::parse(answer, true);
                if request.task.is_none() || !whole.phrases.is_empty() {
                    amend(&mut request, whole);
                }
            }
        }
    }
    request
}

/// An answer that is nothing but schedule words, which may lack the word that would lead them in.
fn fragment(answer: &str) -> Option<Request> {
    let answer = answer.trim().trim_end_matches(['.', '!']);
    let answer = match tokens(answer).as_slice() {
        [word] if word.is("am morning") => "in the morning",
        [word] if word.is("pm afternoon") => "in the afternoon",
        [word] if word.is("evening") => "in the evening",
        _ => answer,
    };
    ["", "at ", "on ", "every ", "timezone "]
        .iter()
        .map(|lead| Request::parse(&format!("{lead}{answer}"), true))
        .find(|read| {
            let unclear = read
                .phrases
                .iter()
                .flat_map(|phrase| &phrase.parts)
                .any(|part| matches!(part, Part::Unclear(_)));
            read.task.is_none() && !read.phrases.is_empty() && !unclear
        })
}

fn amend(request: &mut Request, answer: Request) {
    let new: Vec<_> = answer.phrases.iter().flat_map(|phrase| &phrase.parts).collect();
    let mut asked = false;
    for phrase in &mut request.phrases {
        if phrase.parts == [Part::NamedHours { workdays: true }]
            && new.iter().any(|part| matches!(part, Part::Window(..)))
        {
            phrase.parts = vec![Part::Weekdays { days: crate::Weekday::ALL[..5].into(), repeats: true }];
        }
        phrase.parts.retain(|old| match old {
            // Only the first doubt was put to the person.
            Part::Unclear(_) => std::mem::replace(&mut asked, true),
            _ => !new.iter().any(|new| replaces(new, old)),
        });
    }
    let added = answer
        .phrases
        .into_iter()
        .enumerate()
        .map(|(at, phrase)| Phrase { joined: phrase.joined && at > 0, ..phrase });
    request.phrases.extend(added);
    request.stop_when = answer.stop_when.or(request.stop_when.take());
    request.task = match (request.task.take(), answer.task) {
        (Some(old), Some(new)) if !new.contains(&old) => Some(format!("{old}\n{new}")),
        (old, new) => new.or(old),
    };
}

fn replaces(new: &Part, old: &Part) -> bool {
    use Part::*;
    let fits =
        |clocks: &[Clock], part: self::DayPart| clocks.iter().all(|clock| clock.within(part).is_some());
    match (new, old) {
        (Delay(_), old) => !matches!(old, Zone(_)),
        (Pace(pace), Times(_) | DayPart(_)) => pace.period < Period::Day,
        (Pace(pace), Weekdays { .. } | MonthDays(_)) => pace.period == Period::Day,
        (Pace(_), Rate(..) | Vague | Delay(_) | Once) => true,
        (Weekdays { .. } | MonthDays(_), Dates(_)) | (Dates(_), Weekdays { .. }) => true,
        (Weekdays { repeats: true, .. }, Vague) => true,
        (Window(..), NamedHours { .. } | DayPart(_)) => true,
        (Times(clocks), DayPart(part)) => !fits(clocks, *part),
        _ => new.same_kind(old),
    }
}
