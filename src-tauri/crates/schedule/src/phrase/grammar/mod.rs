//! The grammar of a schedule clause: phrases in any order, with little words between them.

pub(super) mod clock;
pub(super) mod dates;
pub(super) mod length;
mod limits;
mod month_days;
pub(super) mod pace;
mod unclear;
pub(super) mod weekdays;
pub(super) mod words;
mod zone;
mod zone_names;

use std::ops::Range;

use winnow::{
    Parser,
    combinator::{opt, repeat, terminated},
    error::EmptyError,
};

use self::words::{Parsed, Words, boundary, maybe, say};
use super::part::Part;

const MOST_PHRASES: usize = 40;
pub(super) const WHICH_TIMES: &str =
    "Which time goes with which days? For example: Monday to Thursday at 9:00 and Fridays at 10:00.";

/// Words that say one thing about a schedule, such as "on weekdays".
#[derive(Clone, Debug)]
pub(super) struct Phrase {
    pub parts: Vec<Part>,
    pub tokens: Range<usize>,
    /// A comma or an "and" comes before it, so it may open a second rule.
    pub joined: bool,
}

impl Phrase {
    pub fn of(part: Part, tokens: Range<usize>) -> Self {
        Self { parts: vec![part], tokens, joined: false }
    }
}

type Rule = fn(&mut Words) -> Parsed<Vec<Part>>;

/// The longest reading wins, and the earlier of two equals.
const RULES: [Rule; 17] = [
    pace::pace,
    weekdays::weekdays,
    weekdays::except,
    dates::dates,
    dates::delay,
    month_days::month_days,
    month_days::months,
    clock::times,
    clock::window,
    clock::minutes,
    clock::day_parts,
    limits::start,
    limits::end,
    limits::count,
    limits::manner,
    unclear::vague,
    unclear::unclear,
];

fn phrase(input: &mut Words, after_time: bool) -> Parsed<Vec<Part>> {
    let zone: Rule = if after_time { zone::after_time } else { zone::zone };
    let readings = RULES.iter().chain([&zone]).filter_map(|rule| {
        let mut rest = *input;
        let parts = rule(&mut rest).ok()?;
        // A zone may touch its time: `9amPT`, `09:00Z`.
        let whole =
            boundary(&mut rest).is_ok() || (has_time(&parts) && zone::after_time(&mut { rest }).is_ok());
        whole.then_some((rest, parts))
    });
    let (rest, parts) = readings.min_by_key(|(rest, _)| rest.len()).ok_or(EmptyError)?;
    *input = rest;
    opt(terminated(say("only"), boundary)).parse_next(input)?;
    Ok(parts)
}

fn has_time(parts: &[Part]) -> bool {
    use super::part::Point::{At, On};
    parts.iter().any(|part| {
        matches!(part, Part::Times(_) | Part::Window(..))
            || matches!(part, Part::Start(point) | Part::Until(point) if matches!(point, At(_) | On(_, Some(_), _)))
    })
}

/// The phrases that run on from `start`; none if no schedule wording stands there.
pub(super) fn clause<'t>(tokens: Words<'t>, start: usize) -> Vec<Phrase> {
    let place = |rest: Words| tokens.len() - rest.len();
    let mut input = &tokens[start..];
    let mut phrases: Vec<Phrase> = Vec::new();
    while phrases.len() < MOST_PHRASES {
        let after_time = phrases.last().is_some_and(|last| has_time(&last.parts));
        let before = input;
        let link = say(",|and|&|;|(|)|[|]|-|:|but|then|also|plus|again|only|+|/");
        let links: Parsed<()> = match phrases.is_empty() {
            true => maybe("only").void().parse_next(&mut input),
            false => repeat(0..=4, link).parse_next(&mut input),
        };
        let first = if phrases.is_empty() { start } else { place(input) };
        let joined = tokens[place(before)..place(input)].iter().any(|word| word.is(", and & ; plus + then"));
        let linked = links.and_then(|()| phrase(&mut input, after_time && !joined));
        // "But Sunday" and "+02:00" begin with what could be a link.
        let mut direct = before;
        let (parts, first) = match (place(before) < first).then(|| phrase(&mut direct, after_time)) {
            Some(Ok(parts)) if linked.is_err() || direct.len() <= input.len() => {
                input = direct;
                (parts, place(before))
            }
            _ => match linked {
                Ok(parts) => (parts, first),
                Err(_) => break,
            },
        };
        let overrides = has_time(&parts)
            && phrases.iter().any(|earlier| has_time(&earlier.parts))
            && tokens[place(before)..first].iter().any(|word| word.is("but"));
        let parts = if overrides { vec![Part::unclear(WHICH_TIMES)] } else { parts };
        phrases.push(Phrase { parts, tokens: first..place(input), joined });
    }
    phrases
}
