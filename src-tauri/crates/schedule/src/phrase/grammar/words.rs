//! The parsers that all others are built from: fixed wording and numbers.

use winnow::{
    Parser,
    combinator::{alt, opt, preceded},
    error::EmptyError,
    token::any,
};

use crate::phrase::token::Token;

pub(in crate::phrase) type Words<'t> = &'t [Token<'t>];
pub(in crate::phrase) type Parsed<T> = Result<T, EmptyError>;

/// The longest of several wordings, given as `at|round about`.
pub(in crate::phrase) fn say<'t>(wordings: &'static str) -> impl Parser<Words<'t>, (), EmptyError> + Copy {
    move |input: &mut Words<'t>| {
        let first = &input.first().ok_or(EmptyError)?.word;
        let length = |wording: &str| {
            wording.split(' ').try_fold(0, |at, word| (input.get(at)?.word == word).then_some(at + 1))
        };
        let likely = wordings.split('|').filter(|wording| wording.starts_with(first.as_str()));
        *input = &input[likely.filter_map(length).max().ok_or(EmptyError)?..];
        Ok(())
    }
}

pub(in crate::phrase) fn maybe<'t>(
    wordings: &'static str,
) -> impl Parser<Words<'t>, bool, EmptyError> + Copy {
    move |input: &mut Words<'t>| Ok(say(wordings).parse_next(input).is_ok())
}

/// The value of the first row whose wordings come next.
pub(super) fn table<'t, T: Copy>(
    rows: &'static [(&'static str, T)],
) -> impl Parser<Words<'t>, T, EmptyError> {
    move |input: &mut Words<'t>| {
        rows.iter()
            .find_map(|(wordings, value)| say(wordings).parse_next(input).ok().map(|()| *value))
            .ok_or(EmptyError)
    }
}

pub(in crate::phrase) fn token<'t>(input: &mut Words<'t>) -> Parsed<&'t Token<'t>> {
    let taken: Words = any.take().parse_next(input)?;
    Ok(&taken[0])
}

/// One of `words`, written with no space before it.
pub(super) fn attached<'t>(words: &'static str) -> impl Parser<Words<'t>, (), EmptyError> {
    token.verify(move |token: &Token| token.glued && token.is(words)).void()
}

/// Succeeds, taking nothing, unless it stands in the middle of a word such as `9x`.
pub(in crate::phrase) fn boundary(input: &mut Words) -> Parsed<()> {
    if input.first().is_some_and(|next| next.glued) { Err(EmptyError) } else { Ok(()) }
}

/// What stands between the items of a list.
pub(super) fn and(input: &mut Words) -> Parsed<()> {
    say(",|and|, and|&|, &|+|/|plus|as well as").parse_next(input)
}

pub(super) fn through(input: &mut Words) -> Parsed<()> {
    say("-|- -|to|through|thru|until|through to|~|. .|→|- to -").parse_next(input)
}

/// A number in digits, with how many digits it had.
pub(super) fn digits(input: &mut Words) -> Parsed<(u32, usize)> {
    token.verify_map(|token| Some((token.word.parse().ok()?, token.word.len()))).parse_next(input)
}

fn place_in<'t>(list: &'static str) -> impl Parser<Words<'t>, u32, EmptyError> {
    token
        .verify_map(move |token| (1..).zip(list.split(' ')).find(|(_, word)| *word == token.word))
        .map(|(place, _)| place)
}

const SMALL: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                     sixteen seventeen eighteen nineteen";
const PLACES: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth \
                      thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

fn tens(input: &mut Words) -> Parsed<u32> {
    place_in("twenty thirty forty fifty sixty seventy eighty ninety")
        .map(|place| place * 10 + 10)
        .parse_next(input)
}

fn ones<'t>(list: &'static str) -> impl Parser<Words<'t>, u32, EmptyError> {
    preceded(maybe("-"), place_in(list).verify(|ones| *ones < 10))
}

pub(super) fn spelled(input: &mut Words) -> Parsed<u32> {
    alt((
        say("a hundred|one hundred").value(100),
        say("a dozen").value(12),
        (tens, opt(ones(SMALL))).map(|(tens, ones)| tens + ones.unwrap_or(0)),
        place_in(SMALL),
    ))
    .parse_next(input)
}

pub(super) fn number(input: &mut Words) -> Parsed<u32> {
    alt((digits.map(|(value, _)| value), spelled)).parse_next(input)
}

pub(super) fn ordinal(input: &mut Words) -> Parsed<u32> {
    alt((
        (digits, attached("st nd rd th")).map(|((value, _), ())| value),
        (tens, ones(PLACES)).map(|(tens, ones)| tens + ones),
        say("thirtieth").value(30),
        place_in(PLACES),
    ))
    .parse_next(input)
}
