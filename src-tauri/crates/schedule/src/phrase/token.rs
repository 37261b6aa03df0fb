//! Cuts text into words, numbers and marks, each with its place in the text.

use std::ops::Range;

use winnow::{
    LocatingSlice, Parser,
    ascii::{Caseless, digit1},
    combinator::{alt, not, opt, peek, repeat, terminated},
    error::EmptyError,
    token::{any, one_of, take_until, take_while},
};

use super::spelling::corrected;

/// Stands for quoted text and code, which the grammar never looks into.
const QUOTED: &str = "\"…\"";
/// Marks that part two words even with no space around them.
const PARTING: &str = ",;()[]!?—\n&，。";
const SHORT_FORMS: &str = "mon tue tues wed thu thur thurs fri sat sun jan feb mar apr jun jul aug sep sept oct \
                           nov dec min mins hr hrs sec secs approx";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Token<'t> {
    /// Lower case, with common slips corrected.
    pub word: String,
    pub typed: &'t str,
    pub span: Range<usize>,
    /// It continues the token before, as in `9am` or `daily-report.sh`.
    pub glued: bool,
}

impl Token<'_> {
    /// Whether it is one of the space-separated `words`.
    pub fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.word)
    }

    pub fn is_number(&self) -> bool {
        self.word.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn is_mark(&self) -> bool {
        self.word != QUOTED && !self.word.starts_with(char::is_alphanumeric)
    }

    pub fn ends_sentence(&self) -> bool {
        !self.glued && self.is(". ! ? ; \n 。")
    }

    /// Punctuation that sets one stretch of a sentence off from the next.
    pub fn is_pause(&self) -> bool {
        self.ends_sentence() || (!self.glued && self.is(", : - ( ) [ ] | * > →"))
    }
}

/// How many tokens at each end of a request are searched. The middle of a long one is all task.
pub(super) const SEARCHED: usize = 300;

/// The first place from `at` on that is searched.
pub(super) fn searched(tokens: &[Token], at: usize) -> usize {
    if at < SEARCHED { at } else { at.max(tokens.len().saturating_sub(SEARCHED)) }
}

type Letters<'t> = LocatingSlice<&'t str>;

pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut letters = LocatingSlice::new(text);
    let mut tokens: Vec<Token> = Vec::new();
    let blank = |letter: char| letter != '\n' && (letter.is_whitespace() || letter == '\u{200b}');
    while let Ok((_, (word, span))) = (take_while(0.., blank), word.with_span()).parse_next(&mut letters) {
        let (typed, rest) = (&text[span.clone()], &text[span.end..]);
        let parts = |typed: &str| PARTING.contains(typed);
        let mut token = Token { word, typed, span, glued: false };
        if let Some(last) = tokens.last_mut().filter(|last| last.span.end == token.span.start) {
            let goes_on = rest.trim_start_matches(' ').starts_with(|next: char| {
                next.is_lowercase() || next.is_ascii_digit() || ",-–&".contains(next)
            });
            if typed == "." && last.is(SHORT_FORMS) && goes_on && !rest.starts_with(char::is_alphabetic) {
                last.span.end = token.span.end;
                continue;
            }
            let closes = token.is_mark() && !rest.starts_with(char::is_alphanumeric) && typed != "%";
            let label = typed == ":" && !rest.starts_with(|next: char| next.is_ascii_digit());
            let opened = parts(last.typed) || (last.is(": *") && !last.glued);
            token.glued = !(parts(typed) || closes || label || opened);
        }
        tokens.push(token);
    }
    tokens
}

fn word(letters: &mut Letters) -> Result<String, EmptyError> {
    let word_ends = || not(one_of(char::is_alphanumeric));
    let dotted = |half| (Caseless(half), word_ends(), opt('.'));
    let alphabetic = || take_while(1.., char::is_alphabetic);
    let suffix = repeat::<_, _, (), _, _>(0.., (one_of(['\'', '’']), alphabetic()));
    let enclosed = |open: char, close: char| {
        (open, take_while(1..2000, move |letter| letter != close && letter != '\n'), close).void()
    };
    let quoted = alt((
        ("```", take_until(0.., "```"), "```").void(),
        enclosed('`', '`'),
        enclosed('"', '"'),
        enclosed('“', '”'),
        (peek(('\'', alphabetic())), terminated(enclosed('\'', '\''), word_ends())).void(),
    ));
    alt((
        quoted.value(QUOTED.into()),
        dotted("a.m").value("am".into()),
        dotted("p.m").value("pm".into()),
        digit1.map(String::from),
        (alphabetic(), suffix).take().map(|word: &str| corrected(word.to_lowercase().replace('’', "'"))),
        one_of(['–', '—', '−', '‑']).value("-".into()),
        any.map(String::from),
    ))
    .parse_next(letters)
}
