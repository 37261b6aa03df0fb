//! Decides which mentions of time make up the schedule. The others stay in the task.

use super::{
    mention::{Mention, Tie},
    opening,
    part::{Day, Length, Part, Period},
    token::Token,
    vocabulary::{DOINGS, next_where, sentence_before},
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
        Tie::Adjective => (wanted || mention.tokens().start == 0) && is_new_routine(tokens, mention),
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
        Tie::Bound if other.repeats() && !recurs && own.end == mains.start => {
            return Role::Doubtful("Should this repeat? If so, on which days?");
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
    // A step of the task: "restart it and wait 2 minutes".
    if timed && own.start > mains.start && other.parts().all(|part| matches!(part, Part::Delay(_))) {
        return Role::Task;
    }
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
    // "On Fridays, also prune" is a condition within the task.
    let introduces = timed
        && dated
        && own.start > mains.start
        && tokens.get(own.end).is_some_and(|next| next.is(", :"))
        && other.parts().all(|part| {
            matches!(part, Part::Weekdays { .. } | Part::MonthDays(_) | Part::Dates(_) | Part::Times(_))
        });
    if introduces {
        return Role::Task;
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
        _ if recurs && timed && lead.last().is_some_and(|last| last.is(DOINGS)) && gives_pace => Role::Task,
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
        Part::For(length) => lasting(*length, pace, &tokens[own], lead),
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

/// A length at the end of the task is how long the schedule lasts if several runs fit in it and the task
/// is not one that could take a length itself.
fn lasting(length: Length, pace: Option<Length>, words: &[Token], lead: &[Token]) -> Role {
    let has = |list| lead.iter().any(|word| word.is(list));
    let looks_ahead =
        has("forecast calendar agenda meetings plan events deadlines upcoming schedule predict");
    let holds =
        has("snooze mute silence pause retain lock block sleep wait hold disable extend valid suspend ban");
    let watches =
        has("check watch monitor poll ping probe look track sample print say tell remind report post run");
    let state = lead.last().is_some_and(|last| last.word.ends_with("ing") && !last.is("staging ping"));
    let ahead = words.iter().any(|word| word.is("next total coming following"));
    match () {
        () if length <= pace.unwrap_or(Period::Day.times(1))
            || words[0].is("over")
            || looks_ahead
            || holds =>
        {
            Role::Task
        }
        () if ahead || (watches && !state) => Role::Schedule,
        () => {
            Role::Doubtful("Is that how long the schedule lasts? If so, put it straight after the schedule.")
        }
    }
}
