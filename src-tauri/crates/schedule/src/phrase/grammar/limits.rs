//! Where a schedule starts and ends: dates, lengths and run counts.

use winnow::{
    Parser,
    combinator::{alt, not, opt, peek, preceded, terminated},
};

use super::{
    clock::{AT, clock, evident_clock},
    dates::{day_and_part, loose_day, month},
    length::{length, period},
    words::{Parsed, Words, maybe, number, say, table, through, token},
};
use crate::phrase::part::{Day, Part, Period, Point};

const STOP: &str =
    "stop|stopping|end|ending|ends|stops|finish|finishing|expire|expires|expiring|quit|give up|stop running";
const RUNS: &str =
    "times|time|x|runs|run|iterations|occurrences|executions|repetitions|checks|rounds|attempts|tries|cycles";

fn some_day(input: &mut Words) -> Parsed<(Day, Option<crate::phrase::part::DayPart>)> {
    alt((day_and_part, (loose_day, opt(super::clock::day_part)))).parse_next(input)
}

fn point(input: &mut Words) -> Parsed<Point> {
    // A bare number is a time only where no noun follows it: "until 5", but not "until 5 tests pass".
    let alone = terminated(
        clock,
        not(token.verify(|next: &crate::phrase::token::Token| {
            !next.is_pause()
                && !next.is("today tomorrow tonight on this every and")
                && !next.is(crate::phrase::vocabulary::VERBS)
        })),
    );
    let time = alt((preceded(say(AT), clock), evident_clock, alone));
    let day_time = preceded(maybe(","), alt((preceded(say(AT), clock), evident_clock)));
    alt((
        (preceded(maybe("on"), some_day), opt(day_time))
            .map(|((day, part), clock)| Point::On(day, clock, part)),
        (time, opt(preceded(maybe("on"), some_day))).map(|(clock, day)| match day {
            Some((day, part)) => Point::On(day, Some(clock), part),
            None => Point::At(clock),
        }),
        preceded(say("in|after"), length).map(|(length, _)| Point::After(length)),
        terminated(length, say("from now")).map(|(length, _)| Point::After(length)),
    ))
    .parse_next(input)
}

fn on(day: Day) -> Point {
    Point::On(day, None, None)
}

fn long_period(input: &mut Words) -> Parsed<Period> {
    period.verify(|period| *period >= Period::Day).parse_next(input)
}

pub(super) fn start(input: &mut Words) -> Parsed<Vec<Part>> {
    let lead = || {
        say(
            "starting|start|starts|beginning|begin|from|starting from|start from|as of|effective|commencing|first run|first one",
        )
    };
    let first_of = preceded(maybe("in"), month).map(|month| on(Day::Date { year: None, month, day: 1 }));
    let next = preceded(say("next"), long_period).map(|period| on(Day::StartOfNext(period)));
    let now = Part::Guess("The first run is at the first time shown. Use Run now for one straight away.");
    let range = (say("from|between"), some_day, alt((through, say("and"))), some_day)
        .verify(|(_, (first, _), _, (last, _))| !matches!((first, last), (Day::Coming(_), Day::Coming(_))))
        .map(|(_, (first, _), _, (last, _))| vec![Part::Start(on(first)), Part::Until(on(last))]);
    alt((
        range,
        (lead(), say("now|right now|immediately|right away"), not(say("on"))).map(|_| vec![now.clone()]),
        (
            say("now and|now and then|now , then|now then|right now and then|now , and then"),
            peek(say("every|each|hourly|daily")),
        )
            .map(|_| vec![now.clone()]),
        (lead(), alt((point, next, first_of)), maybe("onwards|onward"))
            .map(|(_, point, _)| vec![Part::Start(point)]),
    ))
    .parse_next(input)
}

pub(super) fn end(input: &mut Words) -> Parsed<Vec<Part>> {
    let until = alt((
        say("until|up until|through|thru|up to|no later than|until and including"),
        (say(STOP), maybe("by")).void(),
    ));
    let lasting = alt((
        preceded(
            maybe("the next|the following|the coming|next|up to|at most|about|a total of|the first"),
            length,
        )
        .map(|(length, _)| length),
        preceded(say("the next|the coming"), period).map(|period| period.times(1)),
    ));
    let rest_of = alt((
        preceded(
            say("for the rest of the|for the rest of this|for the remainder of the|this|for this|all this"),
            long_period,
        )
        .map(Day::EndOfThis),
        say("for the rest of today|for today").value(Day::FromToday(0)),
        preceded(say("for the rest of|through"), month).map(Day::EndOfMonth),
    ));
    alt((
        preceded(until, point).map(|point| vec![Part::Until(point)]),
        rest_of.map(|day| vec![Part::Until(on(day))]),
        (say("for|over|during"), lasting, maybe("straight|in total|total|only|max"))
            .map(|(_, length, _)| vec![Part::For(length)]),
        preceded(say("next|all next|for next"), long_period).map(|period| {
            vec![Part::Start(on(Day::StartOfNext(period))), Part::Until(on(Day::EndOfNext(period)))]
        }),
    ))
    .parse_next(input)
}

pub(super) fn count(input: &mut Words) -> Parsed<Vec<Part>> {
    let most = || {
        maybe(
            "at most|up to|max|max of|a max of|maximum|maximum of|a maximum of|no more than|a total of|total of|\
                         only|just|exactly|limit|limit to|limit it to|limited to|capped at|cap at|cap it at|the next",
        )
    };
    let runs = alt((
        (number, maybe("more"), say(RUNS)).map(|(count, ..)| count),
        table(&[("twice", 2), ("thrice", 3)]),
    ));
    let stop_after = preceded((say(STOP), say("after")), most()).void();
    let total = maybe("total|in total|max|maximum|at most|only|in all|altogether");
    alt((
        (
            alt((stop_after, (maybe("for|with|repeat|repeated"), most()).void())),
            runs,
            total,
            not(say("in a row|fail|pass|succeed|have|are")),
        )
            .map(|(_, count, ..)| count),
        (say(STOP), say("after the"), super::words::ordinal, say("run|time")).map(|(_, _, count, ())| count),
        preceded((say("max runs|max - runs|max _ runs|maximum runs"), maybe(":|=")), number),
        preceded(say("x|×"), number),
    ))
    .map(|count| vec![Part::Count(count)])
    .parse_next(input)
}

/// Wording that changes nothing, or says that it does not repeat.
pub(super) fn manner(input: &mut Words) -> Parsed<Vec<Part>> {
    alt((
        terminated(say("once|just once|only once|one time|once only|one - off|one - time"), not(say("the|it|it's|they|all|you|we|i|a|that|there"))).value(vec![Part::Once]),
        say("forever|indefinitely|around the clock|round the clock|24 / 7|all day|all day long|from now on|going forward|\
             until further notice|until i say stop|until i say so|until i stop it|until i cancel|until i cancel it|\
             until i tell you to stop|until stopped|until cancelled|until canceled|including weekends|weekends included")
            .value(vec![]),
    ))
    .parse_next(input)
}
