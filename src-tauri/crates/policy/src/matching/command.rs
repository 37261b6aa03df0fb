//! Command patterns: the first words of a command.

use super::Match;
use crate::{
    Place,
    shell::{Word, launchers, variables},
};

pub struct CommandPattern {
    written: Vec<Word>,
    /// In the form that calls have: without harmless variables and transparent launchers.
    plain: Vec<Word>,
}

impl CommandPattern {
    pub fn new(pattern: &str, place: &Place) -> Option<Self> {
        let word = |text: &String| Word::literal(place.expand_home(text).to_string_lossy().as_ref());
        let written: Vec<_> = shlex::split(pattern)?.iter().map(word).collect();
        let plain = written.iter().skip_while(|word| variables::is_harmless_setting(word)).cloned().collect();
        Some(Self { plain: launchers::unwrap(plain), written })
    }

    pub fn covers(&self, words: &[Word]) -> bool {
        !self.plain.is_empty() && words.starts_with(&self.plain)
    }

    pub fn catches(&self, words: &[Word]) -> Match {
        let starts = launchers::program_positions(words);
        let found = starts.map(|start| self.catches_program(&words[start..])).max().unwrap_or(Match::No);
        found.max(self.covers(words).into())
    }

    /// The program counts in any folder, the pattern's flags in any order, and other flags not at all.
    fn catches_program(&self, words: &[Word]) -> Match {
        let ([program, expected @ ..], [first, arguments @ ..]) = (&self.written[..], words) else {
            return Match::No;
        };
        if !first.is_literal() {
            return Match::Maybe;
        }
        if !first.base_name().eq_ignore_ascii_case(program.base_name()) {
            return Match::No;
        }
        let (flags, operands): (Vec<_>, Vec<_>) = expected.iter().partition(|word| word.may_be_flag());
        let flags = flags.iter().map(|flag| has_flag(arguments, &flag.text));
        flags.fold(has_operands(arguments, &operands), Match::min)
    }
}

fn has_operands(arguments: &[Word], operands: &[&Word]) -> Match {
    let mut operands = operands.iter().peekable();
    let (mut found, mut after_flag) = (Match::No, false);
    for word in arguments {
        let Some(operand) = operands.peek() else { break };
        if word.is(&operand.text) {
            operands.next();
        } else if word.may_be(&operand.text) {
            found = Match::Maybe;
        } else if !word.may_be_flag() && !after_flag {
            return found;
        }
        // The next word may be this flag's value, as in `git -C x push`.
        after_flag = word.may_be_flag();
    }
    if operands.peek().is_none() { Match::Yes } else { found }
}

fn has_flag(arguments: &[Word], flag: &str) -> Match {
    let given = |flag: &str| arguments.iter().any(|word| word.has_flag(flag));
    let letter_by_letter = || flag.chars().skip(1).all(|letter| given(&format!("-{letter}")));
    if given(flag) || !flag.starts_with("--") && letter_by_letter() {
        Match::Yes
    } else if arguments.iter().any(Word::may_hide_flag) {
        Match::Maybe
    } else {
        Match::No
    }
}
