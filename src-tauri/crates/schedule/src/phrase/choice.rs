//! Decides which mentions of time make up the schedule. The others stay in the task.

use super::{
    mention::{Mention, Tie},
    opening,
    part::{Day, Length, Part, Period},
    token::Token,
    vocabulary::{next_where, sentence_before},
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
        match role(tokens, main, &said, &other) {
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
        Tie::Adjective => wanted && is_new_routine(tokens, mention),
        Tie::Bound => false,
    }
}

/// "Schedule the tests to run…", as against "fix the job that runs…".
fn is_wished(before: &[Token]) -> bool {
    opening::names_scheduling(before) || before.iter().any(|word| word.is("want need like should"))
}

/// "A daily summary" asks for one each day; "the daily report" only names a thing.
fn is_new_routine(tokens: &[Token], mention: &Mention) -> bool {
    let before = sentence_before(tokens, mention.tokens().start);
    mention.repeats() && before.last().is_none_or(|last| last.is("a an"))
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

enum Role {
    Task,
    Schedule,
    Doubtful(&'static str),
}

fn role(tokens: &[Token], main: &Mention, said: &[&Part], other: &Mention) -> Role {
    let (own, mains) = (other.tokens(), main.tokens());
    let has = |test: fn(&Part) -> bool| said.iter().any(|part| test(part));
    let pace =
        said.iter().find_map(|part| if let Part::Pace(pace) = part { Some(pace.length) } else { None });
    let (recurs, frequent) = (has(Part::repeats), pace.is_some_and(|pace| pace < Period::Day.times(1)));
    let timed = frequent || has(|part| matches!(part, Part::Times(_) | Part::Delay(_)));
    let dated = recurs || has(|part| matches!(part, Part::Dates(_) | Part::Delay(_) | Part::Weekdays { .. }));
    let yes = |is_schedule| if is_schedule { Role::Schedule } else { Role::Task };
    match other.tie {
        Tie::Adjective => {
            return yes(!recurs
                && !has(|part| matches!(part, Part::Dates(_) | Part::Delay(_)))
                && is_new_routine(tokens, other));
        }
        Tie::Bound | Tie::Doing => return Role::Task,
        Tie::Free | Tie::Loose => {}
    }
    let lead = sentence_before(tokens, own.start);
    let whole = other.opens
        && !lead.first().is_some_and(|first| first.is("- * •"))
        && opening::is_filler(&tokens[own.end..next_where(tokens, own.end, Token::ends_sentence)]);
    let between = &tokens[own.end.min(mains.end)..own.start.max(mains.start)];
    let near = !between.iter().any(Token::ends_sentence);
    let gives_time = other.parts().any(|part| matches!(part, Part::Times(_)));
    let gives_pace = other.parts().any(|part| matches!(part, Part::Pace(_)));
    let free = other.tie == Tie::Free;
    if whole {
        return Role::Schedule;
    }
    if recurs
        && timed
        && other.repeats()
        && (gives_time || gives_pace)
        && free
        && !other.closes
        && other.set_off
    {
        return Role::Doubtful("That names two schedules with a task for each. Which one should this be?");
    }
    let apart = other.set_off && other.closes;
    if !near && !apart && (timed || !gives_time) {
        return Role::Task;
    }
    let edge = other.closes || other.opens || other.set_off;
    let word = &tokens[own.start];
    let Some(first) = other.parts().next() else { return yes(apart) };
    match first {
        Part::Vague => yes(!recurs && !timed),
        _ if apart && near => Role::Schedule,
        Part::Times(_) if !timed => yes(edge || free),
        Part::Times(_) if other.opens && !dated => Role::Schedule,
        Part::Times(_) if other.set_off && lead.last().is_some_and(|last| last.is("again")) => Role::Schedule,
        Part::Times(_) if !other.repeats() => Role::Task,
        _ if other.repeats() && !recurs => {
            yes(edge && (free || (!dated && !is_frequent(other))) || (free && !dated))
        }
        _ if other.repeats() => yes(free && edge && (other.closes || !timed || other.opens)),
        Part::Dates(_) | Part::Weekdays { .. } | Part::MonthDays(_) if !dated => {
            yes(free && (edge || !word.is("today")))
        }
        Part::Weekdays { .. } | Part::MonthDays(_) => {
            let lacks_day = !has(|part| matches!(part, Part::Weekdays { .. } | Part::MonthDays(_)));
            yes(edge && lacks_day && (pace >= Some(Period::Week.times(1)) || (frequent && free)))
        }
        Part::Dates(_) | Part::Delay(_) => yes(recurs && other.opens),
        Part::DayPart(_) => yes(free && other.closes),
        Part::Unclear(_) => {
            yes(free && edge && (!timed || word.is("except excluding but skip not skipping")))
        }
        _ if !(other.closes || other.opens) => Role::Task,
        Part::Zone(_) if word.is("in") && !tokens[own.end - 1].is("time timezone zone") && free => {
            Role::Doubtful("Is that time zone the schedule's? If so, put it straight after the time.")
        }
        Part::Zone(_) => yes(free),
        _ if !recurs => Role::Task,
        _ if other.opens => Role::Schedule,
        Part::Window(..) | Part::NamedHours { .. } | Part::Minutes(_) => yes(frequent),
        Part::For(length) => lasting(*length, pace, word, lead),
        Part::Count(_) if tokens[own].iter().any(|word| word.is("for stop max maximum total runs most")) => {
            Role::Schedule
        }
        Part::Count(_) if !free || lead.iter().any(|word| word.is("retry retrying")) => Role::Task,
        Part::Count(_) => {
            Role::Doubtful("Is that the number of runs? If so, put it straight after the schedule.")
        }
        Part::Start(_) | Part::Until(_) => {
            yes(!word.is("from this next for through up all") || (frequent && free && !word.is("from")))
        }
        Part::Except(_) => Role::Schedule,
        _ => Role::Task,
    }
}

fn is_frequent(mention: &Mention) -> bool {
    mention.parts().any(|part| matches!(part, Part::Pace(pace) if pace.length < Period::Day.times(1)))
}

/// A length at the end of the task is how long the schedule lasts only if several runs fit in it.
fn lasting(length: Length, pace: Option<Length>, word: &Token, lead: &[Token]) -> Role {
    let day = Period::Day.times(1);
    let looks_ahead =
        lead.iter().any(|word| word.is("forecast calendar agenda meetings plan events deadlines upcoming"));
    match pace.unwrap_or(day) {
        pace if length <= pace || word.is("over") || looks_ahead => Role::Task,
        _ => Role::Schedule,
    }
}
