//! Words beside the schedule clause that change its meaning and that the grammar could not read.

use std::ops::Range;

use super::{
    grammar::{Phrase, dates::month, length::period, weekdays::weekday},
    mention::Mention,
    opening,
    part::{Ask, Part},
    tie::Tie,
    token::Token,
    vocabulary::{is_verb, next_where, sentence_before},
};

const QUALIFIERS: &str = "except excluding starting beginning ending between during before after or but until \
                          through of every am pm other alternating apart past ish";
const LONGEST: usize = 8;

/// Each becomes a question, so that no word of the clause is dropped.
pub(super) fn find(tokens: &[Token], text: &str, chosen: &[Mention], taken: &[Range<usize>]) -> Vec<Phrase> {
    let is_taken = |at: usize| taken.iter().any(|range| range.contains(&at));
    let recurs = chosen.iter().any(Mention::repeats);
    let mut strays = Vec::new();
    for mention in chosen.iter().filter(|mention| mention.tie != Tie::Adjective) {
        let own = mention.tokens();
        let next = next_where(tokens, own.end, |word| !word.is(", ( - and"));
        if !is_taken(next)
            && continues(
                &tokens[next..],
                next == own.end,
                tokens[next - 1].is("and"),
                mention.opens || !recurs,
            )
        {
            let end = next_where(tokens, next + 1, |word| word.is_pause() || is_verb(word));
            strays.push(next..(next + 1..end).find(|at| is_taken(*at)).unwrap_or(end).min(next + LONGEST));
        }
        let before = sentence_before(tokens, own.start);
        // "Every sprint at 9" is no one-shot.
        let every = before
            .iter()
            .rev()
            .take(3)
            .position(|word| word.is("every each"))
            .filter(|_| !recurs && tokens[own.start].is("at @ on"));
        let count = every.map_or_else(|| leads_in(before), |place| place + 1);
        if count > 0 && !is_taken(own.start - 1) {
            strays.push(own.start - count..own.start);
        }
    }
    let first = opening::length(tokens);
    if !is_taken(first) && tokens.get(first).is_some_and(|word| word.is("every whenever") && !recurs) {
        strays.push(
            first
                ..next_where(tokens, first + 1, |word| word.is_pause() || is_verb(word)).min(first + LONGEST),
        );
    }
    let phrase = |stray: Range<usize>| {
        let words = &text[tokens[stray.start].span.start..tokens[stray.end - 1].span.end];
        Phrase::of(Part::Unclear(Ask::unreadable(words)), stray)
    };
    strays.into_iter().map(phrase).collect()
}

fn is_timely(words: &[Token]) -> bool {
    let named = "odd even alternate holiday holidays weekend weekends weekday weekdays noon midnight rest next \
                 morning afternoon evening night tomorrow";
    words.first().is_some_and(|word| word.is_number() || word.is(named))
        || period(&mut { words }).is_ok()
        || weekday(&mut { words }).is_ok()
        || month(&mut { words }).is_ok()
}

/// Whether the words after a clause go on about time.
fn continues(after: &[Token], touching: bool, linked: bool, opens: bool) -> bool {
    let Some(next) = after.first() else { return false };
    let soon = |count: usize| {
        (1..after.len().min(count + 1))
            .take_while(|at| !is_verb(&after[*at]))
            .any(|at| is_timely(&after[at..]))
    };
    match () {
        () if next.is("at @ on in from for only to around unless not skip skipping plus") => soon(2),
        () if next.is("every of or but") => (touching && opens) || soon(2),
        () if next.is("before after during") => touching || soon(2),
        () if next.is(QUALIFIERS) => true,
        () if next.is_number() => touching && !after.get(1).is_some_and(|mark| mark.is(". )") && !mark.glued),
        () => {
            (touching || (linked && !next.is_number()))
                && is_timely(after)
                && !next.is("may next second rest")
        }
    }
}

/// How many of the words before a clause belong to it: "2 days before", "every third".
fn leads_in(before: &[Token]) -> usize {
    let joins = |word: &Token| word.is("every other half past or except not twice alternate st nd rd th");
    let count = before.iter().rev().take(LONGEST).take_while(|word| joins(word)).count();
    let (rest, last) = (&before[..before.len() - count], before.last());
    match last {
        // "See whether it passed or not every hour", "stop when it is green or at 5pm".
        Some(last) if last.is("not or") && !rest.last().is_some_and(Token::is_number) => 0,
        Some(last) if last.is_number() && before.len() > 1 && before[before.len() - 2].is("at every @") => 2,
        _ => count,
    }
}
