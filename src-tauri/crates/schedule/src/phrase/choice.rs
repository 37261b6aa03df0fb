//! Decides which mentions of time make up the schedule. The others stay in the task.

use super::{
    mention::Mention,
    opening,
    part::{Day, Part},
    role::{self, Role},
    tie::Tie,
    token::Token,
    vocabulary::sentence_before,
};

/// The main clause comes first.
pub(super) fn choose(tokens: &[Token], mentions: &[Mention], commanded: bool) -> Vec<Mention> {
    let wanted = commanded
        || tokens.first().is_some_and(|first| first.is("i i'd"))
        || opening::names_scheduling(tokens);
    let candidates =
        mentions.iter().enumerate().rev().filter(|(_, mention)| can_lead(tokens, mention, wanted));
    let Some((place, main)) = candidates.max_by_key(|(_, mention)| weight(mention)) else {
        return Vec::new();
    };
    let mut chosen = vec![main.clone()];
    for (_, other) in mentions.iter().enumerate().filter(|(other, _)| *other != place) {
        let said: Vec<_> = chosen.iter().flat_map(Mention::parts).collect();
        let mut other = other.clone();
        match role::of(tokens, main, &said, &other) {
            Role::Task => continue,
            Role::Schedule => other.phrases[0].joined = other.set_off,
            Role::Doubtful(question) => other.phrases[0].parts = vec![Part::unclear(question)],
        }
        chosen.push(other);
    }
    chosen
}

fn can_lead(tokens: &[Token], mention: &Mention, wanted: bool) -> bool {
    let before = sentence_before(tokens, mention.tokens().start);
    let says_when = mention.parts().any(|part| !part.only_limits());
    // "Today" or "on Friday" alone is mostly what the task is about.
    let faint = mention.parts().all(|part| match part {
        Part::Dates(days) => mention.tie != Tie::Free || days[..] == [Day::FromToday(0)],
        Part::Weekdays { repeats: false, .. } | Part::DayPart(_) | Part::Unclear(_) => {
            mention.tie != Tie::Free
        }
        Part::MonthDays(_) => !tokens[mention.tokens().start].is("on"),
        part => part.only_limits(),
    });
    match mention.tie {
        Tie::Free | Tie::Loose => says_when && (!faint || mention.opens) || (mention.opens && mention.closes),
        Tie::Doing => wanted && says_when && is_wished(before),
        Tie::Adjective => (wanted || mention.tokens().start == 0) && is_new_routine(tokens, mention),
        Tie::Bound => false,
    }
}

/// "Schedule the tests to run…", as against "fix the job that runs…".
fn is_wished(before: &[Token]) -> bool {
    opening::names_scheduling(before) || before.iter().any(|word| word.is("want need like should"))
}

/// "A daily summary" asks for one each day; "the daily report" only names a thing.
pub(super) fn is_new_routine(tokens: &[Token], mention: &Mention) -> bool {
    let before = sentence_before(tokens, mention.tokens().start);
    mention.repeats()
        && !before.iter().any(|word| word.is("add implement"))
        && before.last().is_none_or(|last| last.is("a an"))
}

fn weight(mention: &Mention) -> i32 {
    let timed = mention.parts().any(|part| matches!(part, Part::Times(_) | Part::Delay(_)));
    let firm =
        mention.parts().any(|part| !part.only_limits() && !matches!(part, Part::Vague | Part::Unclear(_)));
    let tie = match mention.tie {
        Tie::Free => 0,
        Tie::Loose => -2,
        _ => -9,
    };
    let place = if mention.opens { 4 } else { i32::from(mention.closes || mention.set_off) };
    tie + place + 3 * i32::from(mention.repeats()) + i32::from(timed) + 8 * i32::from(firm)
}
