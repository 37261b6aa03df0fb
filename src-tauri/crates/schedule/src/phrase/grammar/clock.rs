//! Times of day, alone, in lists and as windows.

use winnow::{
    Parser,
    combinator::{alt, not, opt, peek, preceded, repeat, terminated},
};

use super::{
    length::period,
    words::{Parsed, Words, and, attached, digits, maybe, number, say, spelled, table, through, token},
};
use crate::phrase::{
    part::{Clock, ClockForm, DayPart, Pace, Part, Period},
    token::Token,
    vocabulary::is_verb,
};

pub(super) const AT: &str = "at|@|around|at around|at about|at approximately|at approx|at roughly|at exactly|at ~|~|at precisely|round about";

const AFTER_TIME: &str = "am pm a p h o'clock and on every each daily in at weekdays tomorrow today utc";

pub(super) fn day_part(input: &mut Words) -> Parsed<DayPart> {
    table(&[
        ("morning|mornings", DayPart::Morning),
        ("afternoon|afternoons", DayPart::Afternoon),
        ("evening|evenings", DayPart::Evening),
        ("night|nights", DayPart::Night),
    ])
    .parse_next(input)
}

pub(super) fn in_day_part(input: &mut Words) -> Parsed<DayPart> {
    let lead = say(
        "in the|in the early|in the late|early in the|late in the|first thing in the|at|late at|during the",
    );
    preceded(lead, day_part).parse_next(input)
}

/// Hours and minutes in digits.
fn figures(input: &mut Words) -> Parsed<(u32, u32, ClockForm)> {
    let (hour, width) = digits.parse_next(input)?;
    let two = || digits.verify(|(_, width)| *width == 2).map(|(value, _)| value);
    let padded = width % 2 == 0 && hour < 10_u32.pow(width.min(4) as u32 - 1);
    let form = |open| if padded { ClockForm::Certain } else { open };
    match width {
        1 | 2 => {}
        3 => return Ok((hour / 100, hour % 100, ClockForm::Digital)),
        4 => return Ok((hour / 100, hour % 100, form(ClockForm::Digital))),
        _ => return Err(winnow::error::EmptyError),
    }
    alt((
        (attached(": ."), two(), opt((attached(":"), attached("00"))))
            .map(|(_, minute, _)| (hour, minute, form(ClockForm::Digital))),
        preceded(attached("h"), opt(two())).map(|minute| (hour, minute.unwrap_or(0), ClockForm::Certain)),
        terminated(two(), peek(say("am|pm"))).map(|minute| (hour, minute, ClockForm::Digital)),
        winnow::combinator::empty.value((hour, 0, form(ClockForm::Bare))),
    ))
    .parse_next(input)
}

/// An hour and its minutes, in digits or in words, with no check of their range.
fn reading(input: &mut Words) -> Parsed<(u32, u32, ClockForm)> {
    let minutes = alt((preceded(say("oh|o"), spelled), spelled.verify(|minutes| *minutes >= 10)));
    let minutes = terminated(preceded(maybe("-"), minutes), not(say("times")));
    alt((
        say("noon|midday|mid - day|12 noon|12 : 00 noon|twelve noon|high noon").value((
            12,
            0,
            ClockForm::Certain,
        )),
        say("midnight|12 midnight|12 : 00 midnight|twelve midnight|24 : 00").value((
            0,
            0,
            ClockForm::Certain,
        )),
        figures,
        (spelled, opt(minutes.verify(|minutes| *minutes < 60)))
            .map(|(hour, minutes)| (hour, minutes.unwrap_or(0), ClockForm::Bare)),
    ))
    .parse_next(input)
}

fn minutes_past(input: &mut Words) -> Parsed<u32> {
    let counted = terminated(number, maybe("minutes|minute|min|m"));
    alt((table(&[("a quarter|quarter", 15), ("half", 30)]), counted.verify(|minutes| *minutes < 60)))
        .parse_next(input)
}

/// "Half past", "ten to". Digits before "to" are a window.
fn offset(input: &mut Words) -> Parsed<i16> {
    let before = alt((
        say("a quarter|quarter").value(15),
        terminated(number, say("minutes|min")).verify(|minutes| *minutes < 60),
        spelled.verify(|minutes| [5, 10, 20, 25].contains(minutes)),
    ));
    alt((
        terminated(minutes_past, say("past|after|- past")).map(|minutes| minutes as i16),
        terminated(before, say("to|before|until")).map(|minutes| -(minutes as i16)),
    ))
    .parse_next(input)
}

fn clock_with(offset: i16, input: &mut Words) -> Parsed<Clock> {
    let (hour, minutes, form) = reading.parse_next(input)?;
    let meridiem = alt((table(&[("am", 0), ("pm", 12)]), attached("a").value(0), attached("p").value(12)));
    let (_, half) = (maybe("o'clock|o clock"), opt(meridiem)).parse_next(input)?;
    let military = half.is_none() && form != ClockForm::Bare && maybe("h|hrs|hours").parse_next(input)?;
    if half.is_none() && form == ClockForm::Bare {
        not(alt((period.void(), say("times|runs|x|%|percent|of|more|st|nd|rd|th")))).parse_next(input)?;
    }
    maybe("sharp|ish|- ish|on the dot|exactly|or so").parse_next(input)?;
    let (hour, form) = match (hour, half) {
        (1..=12, Some(half)) => (hour % 12 + half, ClockForm::Meridiem),
        (13..=23, Some(12)) if form != ClockForm::Bare => (hour, ClockForm::Certain),
        (0, Some(0)) | (0 | 13..=23, None) => (hour, ClockForm::Certain),
        (1..=12, None) => (hour, if military { ClockForm::Certain } else { form }),
        _ => return Err(winnow::error::EmptyError),
    };
    if minutes > 59 {
        return Err(winnow::error::EmptyError);
    }
    Ok(Clock { hour: hour as u8, minutes: minutes as i16 + offset, form })
}

fn plain_clock(input: &mut Words) -> Parsed<Clock> {
    clock_with(0, input)
}

pub(in crate::phrase) fn clock(input: &mut Words) -> Parsed<Clock> {
    let shifted = |input: &mut Words| clock_with(offset.parse_next(input)?, input);
    alt((shifted, plain_clock)).parse_next(input)
}

/// Whether these words could be nothing but times, unlike a bare `9`.
pub(in crate::phrase) fn is_evident(words: Words) -> bool {
    let marked = |word: &Token| {
        word.is("am pm noon midday midnight o'clock past quarter") || (word.glued && word.is(": a p"))
    };
    words.iter().any(marked)
}

pub(super) fn evident_clock(input: &mut Words) -> Parsed<Clock> {
    clock.with_taken().verify(|(_, words)| is_evident(words)).map(|(clock, _)| clock).parse_next(input)
}

/// "7 in the evening" inside a list, where each time may have its own part of the day.
fn placed_clock(input: &mut Words) -> Parsed<Clock> {
    (clock, in_day_part).verify_map(|(clock, part)| clock.within(part)).parse_next(input)
}

pub(super) fn times(input: &mut Words) -> Parsed<Vec<Part>> {
    let item = || alt((placed_clock, clock));
    let first = alt((
        preceded((say(AT), maybe("both")), item()),
        preceded(
            maybe("about|approximately|roughly"),
            alt((terminated(placed_clock, not(say("of"))), evident_clock)),
        ),
    ));
    let again = (and, maybe("again|then|also|then again|once"), maybe(AT));
    // The second number in "at 9, 5 oldest issues" is no time.
    let noun = token.verify(|word: &Token| {
        !word.is_mark() && !word.is_number() && !is_verb(word) && !word.is(AFTER_TIME)
    });
    let amount = (say(","), number, noun);
    let later = preceded((not(amount), again), terminated(item(), not((through, clock))));
    let (first, later): (_, Vec<_>) = (first, repeat(0..48, later)).parse_next(input)?;
    Ok(vec![Part::Times([vec![first], later].concat())])
}

/// "In the evening", "mornings", and the second half of "every morning at 8 and evening at 7".
pub(super) fn day_parts(input: &mut Words) -> Parsed<Vec<Part>> {
    let plural = input.first().is_some_and(|word| word.is("mornings afternoons evenings nights"));
    let part = alt((in_day_part, terminated(day_part, peek((say(AT), clock))))).parse_next(input)?;
    Ok(plural.then(|| Part::Pace(Pace::each(Period::Day))).into_iter().chain([Part::DayPart(part)]).collect())
}

/// ":15", "at 20 past", "on the hour".
pub(super) fn minutes(input: &mut Words) -> Parsed<Vec<Part>> {
    let minute = || number.verify(|minute| *minute < 60);
    let colon = || preceded(say(":|xx :|hh :|x :"), minute());
    let list = |item: fn(&mut Words) -> Parsed<u32>| winnow::combinator::separated(1..30, item, and);

    let named = table::<&[u32]>(&[
        ("on the hour|at the top of the hour|top of the hour|at the start of the hour", &[0]),
        ("on the half hour|on the half - hour|at the bottom of the hour", &[30]),
        ("on the quarter hour|on the quarter - hour", &[0, 15, 30, 45]),
    ]);
    let minutes: Vec<u32> = alt((
        say("on the hour and half hour|on the hour and the half hour").value(vec![0, 30]),
        named.map(Vec::from),
        preceded(
            say("at|on|on the|at the|@"),
            terminated(winnow::combinator::separated(1..30, colon(), and), maybe("past|past the hour|mark")),
        ),
        preceded(say("at minute|on minute|at minutes"), list(minutes_past)),
        (maybe("at"), list(minutes_past), say("past|past the hour|after the hour"), not(clock))
            .map(|(_, minutes, ..)| minutes),
        (say("at"), minutes_past, say("to the hour|before the hour"))
            .map(|(_, minutes, ..)| vec![(60 - minutes) % 60]),
    ))
    .parse_next(input)?;
    Ok(vec![Part::Minutes(minutes.into_iter().map(|minute| minute as u8).collect())])
}

pub(super) fn window(input: &mut Words) -> Parsed<Vec<Part>> {
    let end = || alt((placed_clock, terminated(plain_clock, not(say("past"))), clock));
    let opens = maybe("from|during|starting at|starting from|starting|beginning at");
    let closes = alt((say("and ending at|ending at|, ending at|and stopping at|, until|up to"), through));
    let (from, to) = alt((
        (say("between|between the hours of"), end(), alt((say("and|&"), through)), end())
            .map(|(_, from, _, to)| (from, to)),
        (opens, end(), closes, end()).map(|(_, from, _, to)| (from, to)),
    ))
    .parse_next(input)?;
    maybe("inclusive").parse_next(input)?;
    Ok(vec![Part::Window(from, to)])
}
