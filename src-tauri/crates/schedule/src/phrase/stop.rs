//! Stop conditions: "until it passes", "stop when it is merged", "if there are no issues, stop".

use std::ops::Range;

use winnow::{Parser, combinator::alt};

use super::{
    grammar::{
        self,
        words::{Parsed, Words, maybe, say},
    },
    opening,
    part::Part,
    token::{Token, searched},
    vocabulary::{DETERMINERS, is_verb, next_where, sentence_before},
};

/// The longest condition, in tokens.
const LONGEST: usize = 120;

pub(super) struct Stop {
    pub tokens: Range<usize>,
    pub condition: String,
}

/// In the order of the text, with none inside another.
pub(super) fn find(tokens: &[Token], text: &str) -> Vec<Stop> {
    let (mut stops, mut at) = (Vec::<Stop>::new(), 0);
    while at < tokens.len() {
        let floor = stops.last().map_or(0, |stop| stop.tokens.end);
        let found = condition_after(tokens, text, at).or_else(|| condition_before(tokens, text, at, floor));
        at = searched(tokens, found.as_ref().map_or(at + 1, |stop| stop.tokens.end));
        stops.extend(found);
    }
    stops
}

pub(super) fn any_of(stops: Vec<Stop>) -> Option<String> {
    stops.into_iter().map(|stop| stop.condition).reduce(|one, other| format!("{one}, or {other}"))
}

fn halt(input: &mut Words) -> Parsed<()> {
    let object = maybe(
        "it|this|running|checking|polling|watching|looping|trying|yourself|the loop|the automation|\
                        this automation|the schedule|this task|the task|the checks|reminding me|automatically",
    );
    (
        maybe("you can|you may|please|just"),
        say("stop|stopping|quit|end|cancel|pause|finish|give up|disable"),
        object,
    )
        .void()
        .parse_next(input)
}

fn words(tokens: &[Token], text: &str, range: Range<usize>) -> Option<String> {
    let words = tokens.get(range)?;
    let last = words.iter().rposition(|word| !word.is_pause() && !word.is("then and please"))?;
    Some(text[words[0].span.start..words[last].span.end].into())
}

fn follows_schedule(tokens: &[Token], at: usize) -> bool {
    let at = at - usize::from(at > 0 && tokens[at - 1].is(","));
    (at.saturating_sub(10)..at)
        .any(|start| grammar::clause(&tokens[..at], start).last().is_some_and(|last| last.tokens.end == at))
}

fn condition_after(tokens: &[Token], text: &str, at: usize) -> Option<Stop> {
    let mut rest = &tokens[at..];
    let word = tokens.get(at).filter(|word| !word.glued)?;
    let before = sentence_before(tokens, at);
    let after = |words| before.last().is_some_and(|last| last.is(words));
    let when = || say("when|once|if|as soon as|whenever|only when|only if");
    let mut prefix = "";
    if say("until|up until").parse_next(&mut rest).is_ok() {
        (!after("wait waits sleep block hold waiting valid not") && !after("the a")).then_some(())?;
    } else if say("while|as long as|for as long as").parse_next(&mut rest).is_ok() {
        (follows_schedule(tokens, at) || !word.is("while")).then_some(())?;
        prefix = "it is no longer true that ";
    } else if (say("or"), alt((when(), say("until")))).parse_next(&mut rest).is_ok() {
        follows_schedule(tokens, at).then_some(())?;
    } else {
        rest = &tokens[at..];
        (!after(DETERMINERS) && !after("don't not never")).then_some(())?;
        halt(&mut rest).ok()?;
        // "After three failures" reads as a condition only with its first word.
        when().parse_next(&mut rest).or_else(|_| say("after|on").parse_next(&mut { rest })).ok()?;
    }
    let start = tokens.len() - rest.len();
    let timed = grammar::clause(tokens, at).first().map(|phrase| phrase.tokens.end);
    if timed.is_some_and(|end| end > start) {
        return None;
    }
    let leads =
        opening::is_filler(before) && word.is("until") || opens_with_schedule(tokens, at - before.len(), at);
    let end = condition_end(tokens, start, leads);
    Some(Stop { tokens: at..end, condition: format!("{prefix}{}", words(tokens, text, start..end)?) })
}

/// Whether only a schedule stands between `from` and `at`, so that the task is still to come.
fn opens_with_schedule(tokens: &[Token], from: usize, at: usize) -> bool {
    let start = from + opening::length(&tokens[from..at]);
    grammar::clause(&tokens[..at], start).last().is_some_and(|last| last.tokens.end + 1 >= at)
}

fn condition_end(tokens: &[Token], start: usize, task_follows: bool) -> usize {
    let tokens = &tokens[..tokens.len().min(start + LONGEST)];
    let end = next_where(tokens, start, Token::ends_sentence);
    let paused = next_where(tokens, start, |word| word.is_pause() && word.is(", :")) < end;
    let ends_here = |at: usize| {
        let (word, next) = (&tokens[at], tokens.get(at + 1));
        let schedule = |from| grammar::clause(&tokens[..end], from);
        let opens_task =
            is_verb(word) && !tokens[at - 1].is(DETERMINERS) && !tokens[at - 1].is("is are to you i we");
        match () {
            () if word.glued => false,
            () if word.is(", ( - : or and but") && at + 1 < end && !schedule(at + 1).is_empty() => true,
            () if word.is(", :") => {
                task_follows || next.is_some_and(|next| is_verb(next) || next.is("then checking otherwise"))
            }
            () if word.is(")") => !tokens[start..at].iter().any(|word| word.is("(")),
            () if word.is("and") && next.is_some_and(|next| next.is("then tell let notify ping report")) => {
                true
            }
            () if task_follows && !paused && at > start + 1 && at + 1 < end && opens_task => true,
            () => schedule(at)
                .first()
                .is_some_and(|first| word.is("every hourly") && first.parts.iter().any(Part::repeats)),
        }
    };
    (start + 1..end).find(|at| ends_here(*at)).unwrap_or(end)
}

/// `at` is the "stop" of "if it is green, stop".
fn condition_before(tokens: &[Token], text: &str, at: usize, floor: usize) -> Option<Stop> {
    let mut rest = &tokens[at..];
    halt(&mut rest).ok()?;
    let end = tokens.len() - rest.len();
    let plain = tokens[at..end].iter().any(|word| word.is("stop quit automation loop give"));
    let ends = rest.first().is_none_or(|next| next.is_pause() || next.is("and otherwise"));
    let before = sentence_before(tokens, at);
    let first = at - before.len() + before.iter().rposition(|word| word.is("if when once"))?;
    if !plain || !ends || first < floor || tokens[at - 1].is("don't not never to the a") {
        return None;
    }
    let acts = (first + 2..at).find(|at| is_verb(&tokens[*at]) && tokens[at - 1].is(", then"));
    let acts = acts.or_else(|| {
        (first + 2..at).find(|place| tokens[at - 1].is("and") && tokens[*place].is("tell let notify ping"))
    });
    let condition = words(tokens, text, first + 1..acts.unwrap_or(at))?;
    // In "if it is green, tell me and stop" the task needs the condition too.
    let shared = acts.is_some()
        || tokens[at - 1].is("and")
        || rest.first().is_some_and(|next| next.is("and otherwise"));
    Some(Stop { tokens: if shared { at } else { first }..end, condition })
}
