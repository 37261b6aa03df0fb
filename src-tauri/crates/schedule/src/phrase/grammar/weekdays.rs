//! Days of the week: names, lists, ranges and exceptions.

use winnow::{
    Parser,
    combinator::{alt, not, opt, preceded, separated, terminated},
};

use super::{
    clock::day_part,
    words::{Parsed, Words, and, maybe, say, table, through},
};
use crate::{
    Weekday::{self, *},
    phrase::part::{DayPart, Part},
};

pub(super) const WORKDAY: &str =
    "weekday|week day|workday|work day|working day|business day|week - day|work - day";
const WORKDAYS: &str =
    "weekdays|week days|workdays|work days|working days|business days|during the week|during the work week";

pub(in crate::phrase) fn weekday(input: &mut Words) -> Parsed<Weekday> {
    table(&[
        ("monday|mon", Monday),
        ("tuesday|tue|tues", Tuesday),
        ("wednesday|wed|weds", Wednesday),
        ("thursday|thu|thur|thurs", Thursday),
        ("friday|fri", Friday),
        ("saturday|sat", Saturday),
        ("sunday|sun", Sunday),
    ])
    .parse_next(input)
}

/// Some days, and whether their wording already says that they come round again.
fn item(input: &mut Words) -> Parsed<(Vec<Weekday>, bool)> {
    let range = |(first, (), last): (Weekday, (), Weekday)| {
        let count = (last as usize + 7 - first as usize) % 7 + 1;
        Weekday::ALL.into_iter().cycle().skip(first as usize).take(count).collect()
    };
    let plural = || {
        table(&[
            ("mondays", Monday),
            ("tuesdays", Tuesday),
            ("wednesdays", Wednesday),
            ("thursdays", Thursday),
            ("fridays", Friday),
            ("saturdays", Saturday),
            ("sundays", Sunday),
        ])
    };
    let either = || alt((weekday, plural()));
    let sets = table::<&[Weekday]>(&[
        (WORKDAYS, &[Monday, Tuesday, Wednesday, Thursday, Friday]),
        (WORKDAY, &[Monday, Tuesday, Wednesday, Thursday, Friday]),
        ("m - f", &[Monday, Tuesday, Wednesday, Thursday, Friday]),
        ("mwf|m / w / f", &[Monday, Wednesday, Friday]),
        ("tth|t / th|tu / th", &[Tuesday, Thursday]),
        ("weekends|weekend|weekend day|weekend days|the weekend|the weekends", &[Saturday, Sunday]),
    ]);
    alt((
        preceded(maybe("from"), (either(), through, either())).map(range).map(|days| (days, true)),
        sets.map(|days| (days.into(), true)),
        plural().map(|day| (vec![day], true)),
        weekday.map(|day| (vec![day], false)),
    ))
    .parse_next(input)
}

pub(super) fn day_list(input: &mut Words) -> Parsed<(Vec<Weekday>, bool)> {
    // Names may follow each other with nothing between: "Mon Wed Fri".
    let later = alt((preceded((and, maybe("on")), item), weekday.map(|day| (vec![day], false))));
    let (first, mut items): (_, Vec<_>) =
        (item, winnow::combinator::repeat(0..14, later)).parse_next(input)?;
    items.insert(0, first);
    let repeats = items.iter().any(|(_, repeats)| *repeats);
    Ok((items.into_iter().flat_map(|(days, _)| days).collect(), repeats))
}

/// "On Mondays and Fridays", "weekday mornings".
pub(super) fn weekdays(input: &mut Words) -> Parsed<Vec<Part>> {
    if opt(preceded(maybe("on|every|each"), say("weeknight|weeknights"))).parse_next(input)?.is_some() {
        let days = Weekday::ALL[..5].into();
        return Ok(vec![Part::Weekdays { days, repeats: true }, Part::DayPart(DayPart::Night)]);
    }
    let every = opt(say("every|each|on every|on each|every single|all|on all")).parse_next(input)?.is_some();
    let (_, (days, repeats)) = (maybe("on|at|during|over|on both"), day_list).parse_next(input)?;
    let plural = input.first().is_some_and(|next| next.is("mornings afternoons evenings nights"));
    let part = opt(day_part).parse_next(input)?;
    let days = Part::Weekdays { days, repeats: repeats || every || plural };
    Ok([days].into_iter().chain(part.map(Part::DayPart)).collect())
}

pub(super) fn except(input: &mut Words) -> Parsed<Vec<Part>> {
    let lead = say(
        "except|except for|excluding|excl|excl .|but|not|never|no|skip|skipping|apart from|other than|\
                    besides|save|minus|without|unless it's|unless it is|don't run|do not run|don't run it|bar",
    );
    let lead = (
        opt(terminated(say("but"), winnow::combinator::peek(say("not|skip|never|don't|do")))),
        lead,
        maybe("on|at|during|over|a"),
    );
    let days = separated(1..=7, day_list, say("or|nor|or on"));
    let days: Vec<_> = preceded(lead, terminated(days, not(day_part))).parse_next(input)?;
    Ok(vec![Part::Except(days.into_iter().flat_map(|(days, _)| days).collect())])
}
