//! Days of the month: "the 1st and 15th", "the last Friday of every quarter".

use winnow::{
    Parser,
    combinator::{alt, not, opt, preceded, separated, terminated},
};

use super::{
    dates::month,
    length::period,
    pace::pace,
    weekdays::{WORKDAY, weekday},
    words::{Parsed, Words, and, maybe, number, ordinal, say, table, through},
};
use crate::phrase::part::{MonthPick, Pace, Part, Period};

fn place(input: &mut Words) -> Parsed<i8> {
    let nth = || ordinal.verify(|nth| (1..=31).contains(nth)).map(|nth| nth as i8);
    alt((
        terminated(nth(), say("to last|last|- to - last|- last|from last|to the last")).map(|nth| -nth),
        table(&[("last|final|very last", -1), ("penultimate|next to last|next - to - last", -2)]),
        nth(),
    ))
    .parse_next(input)
}

/// Places that share a noun: "the first and third Monday".
fn picks(input: &mut Words) -> Parsed<Vec<MonthPick>> {
    let places: Vec<_> = separated(1..=31, place, (and, maybe("the|on the"))).parse_next(input)?;
    let each = |pick: &dyn Fn(i8) -> MonthPick| places.iter().copied().map(pick).collect::<Vec<_>>();
    let plural = super::weekdays::day_list.verify_map(|(days, _)| (days.len() == 1).then(|| days[0]));
    alt((
        say(WORKDAY).map(|()| each(&MonthPick::Workday)),
        alt((weekday, plural))
            .verify(|_| places.iter().all(|place| place.abs() <= 5))
            .map(|day| each(&|place| MonthPick::Weekday(place, day))),
        (maybe("day|days|calendar day"), not(period)).map(|_| each(&MonthPick::Date)),
    ))
    .parse_next(input)
}

pub(super) fn month_list(input: &mut Words) -> Parsed<Vec<i8>> {
    let range = (month, through, month).map(|(first, (), last)| {
        (0..=(last - first).rem_euclid(12)).map(|step| (first - 1 + step) % 12 + 1).collect()
    });
    let items: Vec<Vec<i8>> =
        separated(1..=12, alt((range, month.map(|month| vec![month]))), and).parse_next(input)?;
    Ok(items.concat())
}

/// "Of every month", "in March and September".
fn scope(input: &mut Words) -> Parsed<Vec<Part>> {
    let each = |period| Part::Pace(Pace::each(period));
    let long = || period.verify(|period| *period >= Period::Month);
    let guess = Part::Guess("It repeats, though the request does not say \"every\".");
    let scope = alt((
        pace.verify(
            |parts: &Vec<Part>| matches!(parts[..], [Part::Pace(pace)] if pace.period >= Period::Month),
        ),
        preceded(maybe("the|a"), long()).map(|period| vec![each(period), guess.clone()]),
        (maybe("every|each"), month_list).map(|(every, months)| {
            [Part::Months(months)].into_iter().chain(every.then(|| each(Period::Year))).collect()
        }),
    ));
    preceded(say("of|in"), scope).parse_next(input)
}

pub(super) fn month_days(input: &mut Words) -> Parsed<Vec<Part>> {
    let edge = (
        maybe("at the|on the|at"),
        table(&[("start|beginning", 1), ("end", -1)]),
        scope.verify(|parts: &Vec<Part>| parts.iter().any(Part::repeats)),
    );
    let month_end = say("at month end|at month - end|every month end|every month - end")
        .map(|()| (false, -1, vec![Part::Pace(Pace::each(Period::Month))]));
    if let Some((_, day, scope)) = opt(alt((edge, month_end))).parse_next(input)? {
        return Ok([vec![Part::MonthDays(vec![MonthPick::Date(day)])], scope].concat());
    }
    let (every, _) = (maybe("every|each|on every|on each"), maybe("on the|on|the")).parse_next(input)?;
    let day = number.verify(|day| (1..=31).contains(day)).map(|day| MonthPick::Date(day as i8));
    let numbered = preceded(say("day|days"), separated(1..=31, day, and));
    let picks = separated(1..=10, picks, (and, maybe("the|on the"))).map(|picks: Vec<_>| picks.concat());
    let (picks, scope): (Vec<_>, _) = (alt((numbered, picks)), opt(scope)).parse_next(input)?;
    let scope = match (scope, &picks[..]) {
        (Some(scope), _) if every => {
            scope.into_iter().filter(|part| !matches!(part, Part::Guess(_))).collect()
        }
        (Some(scope), _) => scope,
        (None, [MonthPick::Weekday(2.., _) | MonthPick::Workday(2..)]) if every => {
            vec![Part::unclear(
                "Is that counted within each month, or from one run to the next? \
                                Say \"the second Tuesday of every month\" or \"every 2 weeks on Tuesday\".",
            )]
        }
        (None, _) if every => vec![Part::Pace(Pace::each(Period::Month))],
        (None, _) => vec![],
    };
    Ok([vec![Part::MonthDays(picks)], scope].concat())
}

/// "In December", "from March to May".
pub(super) fn months(input: &mut Words) -> Parsed<Vec<Part>> {
    let every = preceded(say("every|each"), terminated(month_list, not(number)))
        .map(|months| vec![Part::Months(months), Part::Pace(Pace::each(Period::Year))]);
    let listed = alt((
        preceded(say("in|during|throughout"), month_list),
        preceded(maybe("from"), month_list).verify(|months: &Vec<i8>| months.len() > 1),
    ));
    alt((every, terminated(listed, not(number)).map(|months| vec![Part::Months(months)]))).parse_next(input)
}
