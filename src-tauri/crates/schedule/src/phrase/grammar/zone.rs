//! Time zones: IANA names, offsets, abbreviations and places.

use winnow::{
    Parser,
    combinator::{alt, opt, preceded, repeat, terminated},
    error::EmptyError,
};

use super::{
    words::{Parsed, Words, attached, boundary, digits, maybe, say, token},
    zone_names,
};
use crate::phrase::{
    part::{Part, ZoneName},
    token::Token,
};

const TIME: &str = "time|timezone|time zone|tz|standard time|daylight time|summer time|local time";

fn typed(words: Words) -> String {
    words.iter().map(|word| if word.word == "-" { "-" } else { word.typed }).collect()
}

fn signed(input: &mut Words) -> Parsed<()> {
    (say("+|-"), digits, opt((attached(":"), digits)), winnow::combinator::not(say("am|pm")))
        .void()
        .parse_next(input)
}

fn exact(input: &mut Words) -> Parsed<ZoneName> {
    let tail = repeat::<_, _, (), _, _>(1..10, token.verify(|next: &Token| next.glued));
    let iana = (token, winnow::combinator::peek(attached("/")), tail).take();
    alt(((say("utc|gmt"), signed).take(), iana))
        .verify_map(|words| typed(words).parse().ok().map(ZoneName::One))
        .parse_next(input)
}

/// The `Z` or `+02:00` that ends a time.
pub(super) fn suffix(input: &mut Words) -> Parsed<Part> {
    alt((attached("z"), signed))
        .take()
        .verify_map(|words| typed(words).parse().ok())
        .map(|zone| Part::Zone(ZoneName::One(zone)))
        .parse_next(input)
}

fn abbreviation(input: &mut Words) -> Parsed<ZoneName> {
    token.verify_map(zone_names::abbreviation).parse_next(input)
}

/// The longest run of words that names a place.
fn place(input: &mut Words) -> Parsed<ZoneName> {
    let name = |count: usize| {
        let words: Vec<_> = input.get(..count)?.iter().map(|word| word.word.as_str()).collect();
        Some((count, zone_names::place(&words.join(" "))?))
    };
    let (count, zone) = (1..=3).rev().find_map(name).ok_or(EmptyError)?;
    *input = &input[count..];
    Ok(zone)
}

/// A zone that says it is one, wherever it stands.
pub(super) fn zone(input: &mut Words) -> Parsed<Vec<Part>> {
    let own = say("my time|local time|my local time|my timezone|my time zone|our time").value(ZoneName::Own);
    let label = (maybe("use|using|in|in the|use the"), say("timezone|time zone|tz"), maybe(":|=|is"));
    let named = alt((own, terminated(alt((exact, abbreviation)), maybe(TIME)), terminated(place, say(TIME))));
    alt((
        preceded(label, alt((exact, abbreviation, place))),
        preceded(
            maybe("in|in the|use|using|times in|times are|times are in|all times|all times in|all times are"),
            named,
        ),
    ))
    .map(|zone| vec![Part::Zone(zone)])
    .parse_next(input)
}

/// What is a zone only straight after a time: "9am Berlin", or a name that Rota does not know.
pub(super) fn after_time(input: &mut Words) -> Parsed<Vec<Part>> {
    let word = || {
        token.verify(|word: &Token| {
            !word.is_mark()
                && !word.is_number()
                && !word.is(crate::phrase::vocabulary::VERBS)
                && !word.is("the a and every each one to")
        })
    };
    let capitals = token.verify(|word: &Token| {
        (2..=5).contains(&word.typed.len())
            && word.typed.ends_with('T')
            && word.typed.bytes().all(|byte| byte.is_ascii_uppercase())
            && !word.is("get post put test lint rest it at list git start audit print jwt rust next")
    });
    let unknown = alt((
        (maybe("in"), word(), opt(word().verify(|word: &Token| !word.is("time timezone"))), say(TIME)).void(),
        (say("europe|america|asia|africa|australia|pacific"), attached("/"), token).void(),
        (say("utc|gmt"), signed).void(),
        capitals.void(),
    ));
    let unknown = unknown.value(Part::unclear("Which time zone is that? Name a city, as in Europe/Berlin."));
    let bare = preceded(maybe("in"), terminated(place, boundary)).with_taken();
    let bare = bare.verify(|(_, words)| !words.iter().any(|word| word.is(zone_names::ALSO_WORDS)));
    alt((
        terminated(preceded(winnow::combinator::not((say("utc|gmt"), signed)), zone), boundary),
        terminated(exact, maybe(TIME)).map(|zone| vec![Part::Zone(zone)]),
        say("local").value(vec![Part::Zone(ZoneName::Own)]),
        preceded(winnow::combinator::peek(attached("z +")), suffix).map(|zone| vec![zone]),
        bare.map(|(zone, _)| vec![Part::Zone(zone)]),
        unknown.map(|part| vec![part]),
    ))
    .parse_next(input)
}
