//! Wording that is plainly about time and has no one meaning, so that it is asked about and never dropped.

use winnow::{
    Parser,
    combinator::{alt, opt, preceded},
};

use super::{
    clock::{AT, clock, day_part, evident_clock},
    length::{length, period},
    weekdays::WORKDAY,
    words::{Parsed, Words, attached, digits, maybe, number, say, token},
};
use crate::phrase::part::Part;

pub(super) fn vague(input: &mut Words) -> Parsed<Vec<Part>> {
    let some =
        || alt((say("few|couple|couple of|several|so many|n|x"), (number, say("-|to|or"), number).void()));
    let loosely = say(
        "periodically|regularly|occasionally|frequently|repeatedly|continuously|continually|routinely|\
                       every so often|every now and then|every now and again|now and then|from time to time|\
                       once in a while|every once in a while|on a schedule|on a regular basis|at regular intervals|\
                       on a loop|on a recurring basis|on a regular schedule",
    );
    let few_times =
        (say("a few|several|a couple of|a couple|multiple|many"), say("times a|times an|times per"), period);
    let soon = alt((
        say(
            "later|in a bit|in a while|in a little while|in a little bit|later on|sometime|some time soon|at some point",
        ),
        (say("in|in a|after a"), some(), period).void(),
    ));
    let hours = |wordings, workdays| {
        preceded(maybe("during|in|within|throughout"), say(wordings))
            .value(vec![Part::NamedHours { workdays }])
    };
    alt((
        alt((loosely, (say("every"), some(), period).void(), few_times.void())).value(vec![Part::Vague]),
        say("during the day|throughout the day").value(vec![Part::NamedHours { workdays: false }]),
soon.map(|()| vec![Part::unclear("When exactly? For example: in 20 minutes, or at 15:00.")]),
        hours("business hours|working hours|work hours|office hours|the workday|the work day|the working day|market hours", true),
        hours("overnight|daytime|off hours|off - hours|after hours|all night|peak hours", false),
    ))
    .parse_next(input)
}

/// Tried last, when no other rule reads the words.
pub(super) fn unclear(input: &mut Words) -> Parsed<Vec<Part>> {
    let figures = || (digits, attached(":"), digits, opt((attached(":"), digits)), maybe("am|pm")).void();
    let no_time =
        alt((preceded(alt((say(AT), say("until"))), figures()), (maybe(AT), digits, say("am|pm")).void()));
    let slashed = (say("on|until|starting"), digits, attached("/"), digits, opt((attached("/"), digits)));
    let moment =
        say("lunch|lunchtime|lunch time|breakfast|dinner|dawn|dusk|sunrise|sunset|eod|cob|end of day|\
                      the end of the day|close of business|start of day|the start of the day|bedtime");
    let but = || {
        (say("except|except for|excluding|skip|skipping|not|never"), maybe("on|at|during|during the|in the"))
    };
    let holidays = (but(), maybe("public|bank|us|company|national|federal"), say("holiday|holidays"));
    let workdays = alt((say(WORKDAY), say("weekdays|workdays|business days|working days|work days")));
    alt((
        alt((
            no_time.value("That is not a time of day. What time should it run?"),
            holidays.value("Rota does not know the holidays. On which days should this run?"),
            (but(), alt((day_part.void(), say("overnight"))))
                .value("Between which two times should this run?"),
        )),
        slashed.value("Is that month/day or day/month? Name the month, as in 4 March."),
        (say("at|after|before|around|by|until"), moment).value("What time of day is that?"),
        (say("at the end of|at the start of|at the beginning of"), say("every|each"), token)
            .value("On which days, and at what time, is that?"),
        say("first thing").value("What time of day is that?"),
        (say("before|after|by|not before|not after|no earlier than"), evident_clock)
            .value("At what time exactly, or between which times?"),
        (say("or"), maybe(AT), clock).value("Which of those times should it be?"),
        (say("in|every|for"), number, workdays)
            .value("Rota does not count working days. Which dates or days of the week?"),
        (say("within"), length).value("When exactly? For example: in 20 minutes, or at 15:00."),
    ))
    .map(|question| vec![Part::unclear(question)])
    .parse_next(input)
}
