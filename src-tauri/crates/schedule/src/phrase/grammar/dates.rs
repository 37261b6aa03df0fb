//! Single days and delays: "tomorrow", "3 March", "in 20 minutes".

use winnow::{
    Parser,
    combinator::{alt, not, opt, preceded, separated, terminated},
};

use super::{
    clock::{clock, day_part, is_evident},
    length::{length, period},
    weekdays::weekday,
    words::{Parsed, Words, and, attached, digits, maybe, ordinal, say, table},
};
use crate::{
    Weekday,
    phrase::part::{Day, DayPart, Pace, Part, Period},
};

pub(in crate::phrase) fn month(input: &mut Words) -> Parsed<i8> {
    table(&[
        ("january|jan", 1),
        ("february|feb", 2),
        ("march|mar", 3),
        ("april|apr", 4),
        ("may", 5),
        ("june|jun", 6),
        ("july|jul", 7),
        ("august|aug", 8),
        ("september|sep|sept", 9),
        ("october|oct", 10),
        ("november|nov", 11),
        ("december|dec", 12),
    ])
    .parse_next(input)
}

fn day_number(input: &mut Words) -> Parsed<i8> {
    let figure = terminated(digits, not(alt((say("am|pm"), attached(":"))))).map(|(day, _)| day);
    alt((ordinal, figure)).verify(|day| (1..=31).contains(day)).map(|day| day as i8).parse_next(input)
}

fn year(input: &mut Words) -> Parsed<i16> {
    digits.verify(|(year, _)| (2000..2200).contains(year)).map(|(year, _)| year as i16).parse_next(input)
}

/// `10/20` and `20/10` are the same day; `3/4` is not read.
fn date(input: &mut Words) -> Parsed<Day> {
    let small = || digits.verify(|(_, width)| *width <= 2).map(|(value, _)| value as i8);
    let in_year = || opt(preceded(maybe(","), year));
    let iso = (year, attached("- /"), small(), attached("- /"), small(), opt(attached("t")))
        .map(|(year, _, month, _, day, _)| (month, day, Some(year)));
    let slashed = (small(), attached("/"), small(), opt(preceded(attached("/"), year)));
    let dotted = (small(), attached("."), small(), preceded(attached("."), year).map(Some));
    let numeric = alt((slashed, dotted)).verify_map(|(one, (), other, year)| match (one, other) {
        (24, 7) => None,
        (1..=12, 13..=31) => Some((one, other, year)),
        (13..=31, 1..=12) => Some((other, one, year)),
        _ => (one == other).then_some((one, other, year)),
    });
    alt((
        iso,
        (month, maybe("the"), day_number, in_year()).map(|(month, _, day, year)| (month, day, year)),
        (maybe("the"), day_number, maybe("of"), month, in_year())
            .map(|(_, day, _, month, year)| (month, day, year)),
        numeric,
    ))
    .map(|(month, day, year)| Day::Date { year, month, day })
    .parse_next(input)
}

fn day(input: &mut Words) -> Parsed<Day> {
    alt((
        table(&[("today|later today", 0), ("tomorrow", 1), ("the day after tomorrow|day after tomorrow", 2)])
            .map(Day::FromToday),
        date,
        preceded(say("next week|next week on|next week ,"), weekday).map(Day::OfNextWeek),
        terminated(weekday, say("next week|of next week")).map(Day::OfNextWeek),
        preceded(say("this|this coming|the coming|coming"), weekday).map(Day::Coming),
        terminated(weekday, say("this week")).map(Day::Coming),
        preceded(say("next"), weekday).map(Day::Next),
    ))
    .parse_next(input)
}

pub(super) fn day_and_part(input: &mut Words) -> Parsed<(Day, Option<DayPart>)> {
    alt((
        say("tonight|later tonight").value((Day::FromToday(0), Some(DayPart::Night))),
        preceded(say("this|later this"), day_part).map(|part| (Day::FromToday(0), Some(part))),
        (day, opt(day_part)),
    ))
    .parse_next(input)
}

/// A day that only a start or an end may name: "Friday", "the 20th", "the end of the month".
pub(super) fn loose_day(input: &mut Words) -> Parsed<Day> {
    let long = || period.verify(|period| *period >= Period::Day);
    let end_of = || say("the end of|end of");
    alt((
        preceded((weekday, maybe(",")), date),
        weekday.map(Day::Coming),
        terminated(preceded(say("the"), ordinal), not(word_follows))
            .verify(|day| *day <= 31)
            .map(|day| Day::OfMonth(day as i8)),
        preceded((end_of(), say("next")), long()).map(Day::EndOfNext),
        preceded((end_of(), maybe("the|this")), long()).map(Day::EndOfThis),
        preceded(end_of(), month).map(Day::EndOfMonth),
        table(&[("year end|year - end|eoy", Period::Year), ("month end|month - end|eom", Period::Month)])
            .map(Day::EndOfThis),
    ))
    .parse_next(input)
}

/// "The third failure" is no date.
fn word_follows(input: &mut Words) -> Parsed<()> {
    say("run|failure|success|pass|attempt|time|try|error|one|green|result|review|approval|test|build")
        .parse_next(input)
}

pub(super) fn dates(input: &mut Words) -> Parsed<Vec<Part>> {
    let every = maybe("every|each").parse_next(input)?;
    // A weekday beside a date is kept, so that the two can be compared.
    let mut beside =
        preceded(maybe("on"), opt(terminated(weekday, (maybe(","), winnow::combinator::peek(date)))));
    let named: Option<Weekday> = beside.parse_next(input)?;
    let days: Vec<_> = separated(1..=12, day_and_part, (and, maybe("on"))).parse_next(input)?;
    if every && !matches!(days[0].0, Day::Date { .. }) {
        return Err(winnow::error::EmptyError);
    }
    let mut parts = vec![Part::Dates(days.iter().map(|(day, _)| *day).collect())];
    parts.extend(days.iter().filter_map(|(_, part)| part.map(Part::DayPart)));
    parts.extend(named.map(|day| Part::Weekdays { days: vec![day], repeats: false }));
    parts.extend(every.then(|| Part::Pace(Pace::each(Period::Year))));
    // The time of `2026-10-20T09:00`, which no space sets off.
    if input.first().is_some_and(|next| next.glued) {
        let time = opt(clock.with_taken().verify(|(_, words)| is_evident(words))).parse_next(input)?;
        parts.extend(time.map(|(clock, _)| Part::Times(vec![clock.as_written()])));
        parts.extend(opt(super::zone::suffix).parse_next(input)?);
    }
    Ok(parts)
}

pub(super) fn delay(input: &mut Words) -> Parsed<Vec<Part>> {
    let about = || maybe("about|around|roughly|approximately|approx|exactly|~|like|another");
    let from_now = || say("from now|later|from today|time|' time");
    alt((
        (
            say("in|after|wait|wait for|give it|sleep for"),
            about(),
            length,
            opt(from_now()),
            maybe("or so"),
            not(say("of|ago")),
        )
            .map(|(_, _, (length, _), ..)| length),
        (about(), length, say("from now|later|from today")).map(|(_, (length, _), ())| length),
    ))
    .map(|length| vec![Part::Delay(length)])
    .parse_next(input)
}
