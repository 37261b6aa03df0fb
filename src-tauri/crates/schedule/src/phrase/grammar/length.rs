//! Lengths of time: "90 minutes", "1h30m", "an hour and a half".

use winnow::{
    Parser,
    combinator::{alt, not, opt, preceded, repeat, terminated},
};

use super::words::{Parsed, Words, attached, boundary, digits, maybe, number, say, table};
use crate::phrase::part::{Length, Period};

pub(in crate::phrase) fn period(input: &mut Words) -> Parsed<Period> {
    table(&[
        ("second|seconds|sec|secs", Period::Second),
        ("minute|minutes|min", Period::Minute),
        ("hour|hours|hr|hrs", Period::Hour),
        ("day|days|calendar day|calendar days", Period::Day),
        ("week|weeks|wk|wks", Period::Week),
        ("month|months|calendar month", Period::Month),
        ("quarter|quarters|calendar quarter", Period::Quarter),
        ("year|years|yr|yrs", Period::Year),
    ])
    .parse_next(input)
}

/// A period, or its letter, which only a number makes a unit.
fn unit(input: &mut Words) -> Parsed<Period> {
    let letter = table(&[
        ("s", Period::Second),
        ("m|mn", Period::Minute),
        ("h", Period::Hour),
        ("d", Period::Day),
        ("w", Period::Week),
        ("mo", Period::Month),
    ]);
    preceded(maybe("-|more"), alt((period, letter))).parse_next(input)
}

/// In hundredths, so that "1.5" and "half a" stay exact.
fn amount(input: &mut Words) -> Parsed<i64> {
    let decimal = (digits, attached("."), digits).verify_map(|((whole, _), (), (part, places))| {
        (places <= 2).then(|| i64::from(whole) * 100 + i64::from(part) * if places == 1 { 10 } else { 1 })
    });
    let whole =
        (number, maybe("and a half|½")).map(|(whole, half)| i64::from(whole) * 100 + i64::from(half) * 50);
    let fraction = table(&[
        ("half a|half an|a half|half|1 / 2|½", 50),
        ("three quarters of an", 75),
        ("a quarter of an|quarter of an", 25),
    ]);
    let quarter_hour = terminated(say("a quarter|quarter"), winnow::combinator::peek(say("hour|- hour")));
    alt((fraction, quarter_hour.value(25), decimal, whole, say("a|an|another").value(100))).parse_next(input)
}

fn term(input: &mut Words) -> Parsed<(Length, Period)> {
    let fortnight = say("a fortnight|fortnight").value((200, Period::Week, false));
    alt((fortnight, (amount, unit, maybe("and a half"))))
        .verify_map(|(amount, period, half)| {
            let length = match period.times(amount + i64::from(half) * 50) {
                Length::Seconds(hundredths) if hundredths % 100 == 0 => Length::Seconds(hundredths / 100),
                Length::Months(hundredths) if hundredths % 100 == 0 => Length::Months(hundredths / 100),
                _ => return None,
            };
            Some((length, period))
        })
        .parse_next(input)
}

/// A length, with the largest unit that it was said in.
pub(super) fn length(input: &mut Words) -> Parsed<(Length, Period)> {
    let (first, period) = term.parse_next(input)?;
    let Length::Seconds(seconds) = first else { return Ok((first, period)) };
    let smaller =
        preceded(maybe("and"), terminated(term, not(say("past|after")))).verify_map(|term| match term {
            (Length::Seconds(seconds), own) if own < period => Some(seconds),
            _ => None,
        });
    let more: Vec<i64> = repeat(0..=3, smaller).parse_next(input)?;
    // The minutes of "1h30".
    let runs_on = period == Period::Hour && input.first().is_some_and(|next| next.glued);
    let minutes = opt(terminated(digits, boundary).verify(|(minutes, _)| runs_on && *minutes < 60));
    let minutes =
        minutes.map(|minutes| minutes.map_or(0, |(minutes, _)| i64::from(minutes))).parse_next(input)?;
    Ok((Length::Seconds(seconds + more.iter().sum::<i64>() + minutes * 60), period))
}
