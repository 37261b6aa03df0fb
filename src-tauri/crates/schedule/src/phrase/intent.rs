//! Whether a plain message asks for something to be scheduled, or only speaks of time.

use winnow::Parser;

use super::{
    grammar::words::say,
    mention::Mention,
    opening,
    part::Part,
    tie::Tie,
    token::Token,
    vocabulary::{
        DETERMINERS, FINITE, RELATIVES, SUBORDINATORS, is_participle, is_verb, next_where, sentence_before,
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intent {
    Chat,
    /// It reads as a schedule, but in a conversation it could be something else.
    Possible,
    Clear,
}

const QUESTIONS: &str = "how what what's whats why when where which who is are was were does did should would \
                         can could will isn't doesn't explain describe translate convert";
const SUBJECTS: &str = "i i'm i'll i've im we we're we'll we've it it's its they he she there there's that that's \
                        this these those someone nobody you you're my our";
const CODE: &str = "timer cron crontab cronjob function script workflow action loop setinterval settimeout \
                    expression regex scheduler method class component hook goroutine thread worker daemon service \
                    endpoint timeout retry backoff ticker poller polling code program rrule config interval \
                    heartbeat countdown animation unit test tests logic feature option support parser logging";

pub(super) fn of(tokens: &[Token], main: Option<&Mention>, has_stop: bool) -> Intent {
    let Some(main) = main else {
        let first = tokens.get(opening::length(tokens));
        let reminds = say("remind me to").parse_next(&mut &tokens[opening::length(tokens)..]).is_ok();
        let paced = matches!(tokens, [every, count, ..] if every.is("every") && count.is_number());
        let keeps_on = has_stop && first.is_some_and(|word| word.is("keep"));
        return match () {
            () if tokens
                .iter()
                .take(opening::length(tokens))
                .any(|word| word.is("automation recurring scheduled schedule")) =>
            {
                Intent::Clear
            }
            () if keeps_on || reminds || paced => Intent::Possible,
            () => Intent::Chat,
        };
    };
    let own = main.tokens();
    let before = sentence_before(tokens, own.start);
    let after = &tokens[own.end..next_where(tokens, own.end, Token::ends_sentence)];
    if opening::names_scheduling(before) {
        return Intent::Clear;
    }
    // "Twice" says how thorough to be, and nothing of when.
    if main.parts().all(|part| matches!(part, Part::Count(_))) {
        return Intent::Chat;
    }
    let rest = if main.opens { after } else { before };
    let rest = &rest[next_where(rest, 0, |word| !word.is_pause())..];
    let rest = &rest[opening::length(rest)..];
    if opening::is_filler(rest) {
        let alone = before.len() + own.len() + after.len() + 1 >= tokens.len();
        let asked = tokens.last().is_some_and(|last| last.is("?")) && tokens[0].is(QUESTIONS);
        return match () {
            () if alone => Intent::Possible,
            () if asked => Intent::Chat,
            () => Intent::Clear,
        };
    }
    if main.tie == Tie::Adjective
        && after.iter().any(|word| word.is(FINITE) || is_participle(word) || word.is("?"))
    {
        return Intent::Chat;
    }
    // "Every day at 6pm: what did we ship?" is a question to be asked each day.
    let about_itself =
        rest.iter().any(|word| word.is("cron crontab rrule syntax expression that this often too"));
    if main.opens
        && main.repeats()
        && (after.first().is_some_and(Token::is_pause) || rest[0].is("explain describe translate convert"))
        && rest[0].is(QUESTIONS)
        && !about_itself
    {
        return Intent::Clear;
    }
    let wishes = rest[0].is("i i'd we id") && rest.iter().take(3).any(|word| word.is("want need like"))
        // "I need to leave at 5pm" is the person's own plan.
        && (main.repeats() || !rest.get(2).is_some_and(|word| word.is("to")));
    let remarks =
        !wishes && (is_remark(rest) || (!main.opens && !is_verb(&rest[0]) && is_remark_tail(after)));
    if remarks || (!main.opens && (is_about_code(rest) || is_asked_about(after))) {
        return Intent::Chat;
    }
    let firm = main.parts().any(|part| part.repeats() || matches!(part, Part::Times(_) | Part::Delay(_)));
    let vague = main.parts().all(|part| matches!(part, Part::Vague | Part::Unclear(_)));
    let orders = is_verb(&rest[0]) || wishes || (main.opens && main.repeats());
    match () {
        () if !firm && !orders => Intent::Chat,
        () if main.tie == Tie::Adjective && !wishes => Intent::Possible,
        () if !main.opens && is_in_a_source_file(after) => Intent::Possible,
        () if orders && !vague && (firm || main.opens) && (main.tie == Tie::Free || main.repeats()) => {
            Intent::Clear
        }
        () => Intent::Possible,
    }
}

/// A question, a statement or a farewell.
fn is_remark(words: &[Token]) -> bool {
    let second = |list| words.get(1).is_some_and(|word| word.is(list));
    let first = &words[0];
    // "The deploy is stuck, check it again in 10 minutes" ends in an order.
    let ordered = words.windows(2).any(|pair| {
        pair[0].is(", - so :")
            && (is_verb(&pair[1]) || opening::length(&pair[1..]) > 0 && pair[1].is("can could"))
    });
    let main_clause = &words[..next_where(words, 0, |word| {
        word.is(RELATIVES)
            || word.is(SUBORDINATORS)
            || word.is("sure until while stop once as and")
            || word.is_pause()
    })];
    let states = main_clause
        .iter()
        .skip(1)
        .any(|word| word.is(FINITE) || word.is("runs get keep seem always still usually currently"));
    match () {
        () if ordered => false,
        () if first.is(QUESTIONS)
            || first.is(SUBJECTS)
            || first.is("don't dont never brb back talk good") =>
        {
            !first.is("back") || !second("up")
        }
        () if first.is("do see") => second("you i we ya u not"),
        () if first.is("stop") => words.get(1).is_some_and(|word| word.word.ends_with("ing")),
        () if is_verb(first) => {
            second(FINITE) || (first.is("tell show") && words.iter().any(|word| word.is("cron crontab")))
        }
        () if second(DETERMINERS) && !states => false,
        // A plural opens a statement, and never an order: "pods restart".
        () if first.word.ends_with('s')
            && !["ss", "us", "is", "os"].iter().any(|end| first.word.ends_with(end))
            && words.len() > 1 =>
        {
            true
        }
        () => states || first.is("the") && words.len() > 2 || is_participle(first),
    }
}

fn is_remark_tail(after: &[Token]) -> bool {
    after.first().is_some_and(|next| next.is(FINITE) || next.is(SUBJECTS))
        || after.iter().any(|word| word.is("why investigate idea ideas fix debug"))
}

/// "Rotate the log every 24 hours in logger.py".
fn is_in_a_source_file(after: &[Token]) -> bool {
    let ending = |pair: &[Token]| {
        pair[0].is(".") && pair[1].glued && pair[1].is("py js ts tsx rs go rb java kt c cpp cs php swift")
    };
    after.first().is_some_and(|word| word.is("in")) && after.windows(2).any(ending)
}

/// "Every 5 minutes in cron syntax".
fn is_asked_about(after: &[Token]) -> bool {
    after.iter().take(4).any(|word| word.is("cron crontab rrule systemd setinterval instead code"))
}

/// An order to write or change something that has a timing of its own.
fn is_about_code(words: &[Token]) -> bool {
    let second = |list| words.get(1).is_some_and(|word| word.is(list));
    let object = &words[..next_where(words, 1, |word| word.is("of from about on")).min(7)];
    let names_code = object.iter().skip(1).any(|word| word.is(CODE));
    let makes =
        words[0].is("write add create build generate give need i set setup code use help put show draft");
    let changes = words[0]
        .is("implement change configure modify adjust reschedule refactor rewrite throttle debounce limit")
        || (words[0].is("make") && !second("sure a an"))
        || (words[0].is("have") && second("the it"))
        || (words[0].is("document note mention remember say") && second("that"))
        || (words[0].is("set") && !second("up a an"));
    let new_thing = words[0].is("add") || object.iter().any(|word| word.is("a an some cron crontab"));
    let report = object.iter().any(|word| word.is("report summary digest review reminder"));
    changes || ((makes || words[0].is("make")) && names_code && new_thing && !report)
}
