//! How often: "every 5 minutes", "nightly", "every other Tuesday", "twice a day".

use winnow::{
    Parser,
    combinator::{alt, not, opt, preceded, terminated},
};

use super::{
    clock::day_part,
    length::{length, period},
    weekdays::day_list,
    words::{Parsed, Words, and, maybe, number, ordinal, say, table},
};
use crate::phrase::part::{DayPart, Length, Pace, Part, Period};

const EVERY: &str = "every|each|once every|once each|every single";

fn every(count: i64, period: Period) -> Part {
    Part::Pace(Pace { length: period.times(count), period, counted: false })
}

/// One word for a pace. It may just as well describe a noun: "the daily report".
pub(in crate::phrase) fn adverb(input: &mut Words) -> Parsed<Vec<Part>> {
    let plain = table(&[
        ("hourly", (1, Period::Hour)),
        ("half - hourly|half hourly", (30, Period::Minute)),
        ("daily|everyday", (1, Period::Day)),
        ("weekly", (1, Period::Week)),
        ("fortnightly", (2, Period::Week)),
        ("monthly", (1, Period::Month)),
        ("quarterly", (1, Period::Quarter)),
        ("yearly|annually|annual", (1, Period::Year)),
    ]);
    alt((
        plain.map(|(count, period)| vec![every(count, period)]),
        say("nightly").map(|()| vec![every(1, Period::Day), Part::DayPart(DayPart::Night)]),
        say("biweekly|bi - weekly|bi weekly")
            .map(|()| vec![every(2, Period::Week), Part::Guess("\"Biweekly\" is taken as every two weeks.")]),
        say("bimonthly|bi - monthly|semimonthly|semi - monthly|biannually|semiannually")
            .map(|()| vec![Part::unclear("How often is that, and on which days?")]),
    ))
    .parse_next(input)
}

fn counted(input: &mut Words) -> Parsed<Part> {
    length.map(|(length, period)| Part::Pace(Pace { length, period, counted: true })).parse_next(input)
}

fn after_every(input: &mut Words) -> Parsed<Vec<Part>> {
    let skipping = || alt((say("other|alternate").value(2), ordinal.verify(|nth| *nth > 1)));
    let nth_period = (skipping(), period, not(say("of|in"))).map(|(count, period, ())| {
        let length = period.times(count.into());
        vec![Part::Pace(Pace { length, period, counted: period <= Period::Day })]
    });
    let day_parts = winnow::combinator::separated(1..=4, day_part, and).map(|parts: Vec<_>| {
        [every(1, Period::Day)].into_iter().chain(parts.into_iter().map(Part::DayPart)).collect()
    });
    // "Every second Tuesday" has nothing to do with seconds.
    let alone = terminated(period, not(alt((say("day|days"), period.void()))));
    let second_of = (say("second"), alt((day_list.void(), say("day|and"))));
    alt((
        say("fortnight").map(|()| vec![every(2, Period::Week)]),
        preceded(maybe("~|about"), counted).map(|pace| vec![pace]),
        nth_period,
        preceded(say("other"), day_part).map(|part| vec![every(2, Period::Day), Part::DayPart(part)]),
        say("day of the week").map(|()| vec![every(1, Period::Day)]),
        preceded(not(second_of), alone).map(|period| vec![every(1, period)]),
        day_parts,
    ))
    .parse_next(input)
}

fn alternate_weekdays(input: &mut Words) -> Parsed<Vec<Part>> {
    let lead = say("every other|alternate|on alternate|alternating|on alternating|every alternate");
    let ((days, _), part) = preceded(lead, (day_list, opt(day_part))).parse_next(input)?;
    if days.len() > 3 {
        return Ok(vec![Part::unclear("Which days of the week should it run on?")]);
    }
    let parts = [every(2, Period::Week), Part::Weekdays { days, repeats: true }];
    Ok(parts.into_iter().chain(part.map(Part::DayPart)).collect())
}

fn rate(input: &mut Words) -> Parsed<Vec<Part>> {
    let count =
        alt((table(&[("once", 1), ("twice", 2), ("thrice", 3)]), terminated(number, say("times|time|x"))));
    let adverb = table(&[
        ("hourly", Period::Hour),
        ("daily", Period::Day),
        ("weekly", Period::Week),
        ("monthly", Period::Month),
    ]);
    let per = alt((preceded(say("a|an|per|each|every|/"), period), preceded(maybe("-"), adverb)));
    alt((
        say("once a night|once per night")
            .map(|()| vec![every(1, Period::Day), Part::DayPart(DayPart::Night)]),
        (count, per).map(|(count, period)| {
            vec![if count == 1 { every(1, period) } else { Part::Rate(count, period) }]
        }),
    ))
    .parse_next(input)
}

pub(super) fn pace(input: &mut Words) -> Parsed<Vec<Part>> {
    let hour_edge = (
        maybe("at the|on the"),
        table(&[("top|start|beginning", 0), ("bottom", 30)]),
        say("of every hour|of each hour"),
    )
        .map(|(_, minute, ())| vec![Part::Pace(Pace::each(Period::Hour)), Part::Minutes(vec![minute])]);
    let intervals = alt((
        (say("at|in|on|on a|on an|with a"), counted, say("interval|intervals|cadence|loop|schedule|cycle"))
            .map(|(_, pace, ())| pace),
        preceded(say("at intervals of|at an interval of|with an interval of"), counted),
        say("on alternate days|alternate days").value(Part::Pace(Pace {
            length: Length::Seconds(2 * crate::phrase::part::DAY),
            period: Period::Day,
            counted: true,
        })),
    ));
    alt((
        alternate_weekdays,
        rate,
        hour_edge,
        intervals.map(|pace| vec![pace]),
        preceded(
            (maybe("about|roughly|approximately|around"), say(EVERY)),
            terminated(after_every, maybe("or so")),
        ),
        (say("on a|on an"), adverb, say("basis|schedule|cadence")).map(|(_, parts, ())| parts),
        say("7 days a week|seven days a week")
            .map(|()| vec![Part::Weekdays { days: crate::Weekday::ALL.into(), repeats: true }]),
        adverb,
    ))
    .parse_next(input)
}
