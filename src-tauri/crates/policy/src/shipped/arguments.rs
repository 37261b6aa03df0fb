//! Sorts a command's arguments into flags and operands, given all the flags it may have.

use crate::shell::{Shape, Word};

#[derive(Default)]
pub struct Arguments<'a> {
    /// Each flag's name, with its value or an empty one.
    flags: Vec<(String, Word)>,
    pub operands: Vec<&'a Word>,
    /// A flag follows an operand. BSD programs take it for another operand.
    pub has_late_flag: bool,
}

impl<'a> Arguments<'a> {
    pub fn unparsed(words: &'a [Word]) -> Self {
        Self { operands: words.iter().collect(), ..Self::default() }
    }

    /// `None` if there is, or may be, a flag that is not `allowed`.
    pub fn parse(mut words: &'a [Word], allowed: &str) -> Option<Self> {
        let mut arguments = Self::default();
        while let [word, rest @ ..] = words {
            if word.may_be_flag() && !word.is("-") {
                arguments.has_late_flag |= !arguments.operands.is_empty();
                words = arguments.take_flag(words, allowed)?;
            } else {
                arguments.operands.push(word);
                words = rest;
            }
        }
        Some(arguments)
    }

    pub fn values(&self, names: &[&str]) -> impl Iterator<Item = &Word> {
        self.flags.iter().filter(|(name, _)| names.contains(&&**name)).map(|(_, value)| value)
    }

    pub fn has(&self, names: &[&str]) -> bool {
        self.values(names).next().is_some()
    }

    /// Takes one flag or bundle of flags, with its value, and returns the words after it.
    fn take_flag(&mut self, words: &'a [Word], allowed: &str) -> Option<&'a [Word]> {
        let (word, rest) = words.split_first().filter(|(word, _)| !word.may_hide_flag())?;
        let is_switch = |name: &str| allowed.split_whitespace().any(|flag| flag == name);
        let takes_value =
            |name: &str| allowed.split_whitespace().any(|flag| flag.strip_suffix('=') == Some(name));
        let (name, attached) = if word.text.starts_with("--") {
            let (name, value) =
                word.text.split_once('=').map_or((&*word.text, None), |(name, value)| (name, Some(value)));
            (name.to_owned(), value)
        } else {
            let mut letters = word.text.strip_prefix('-')?.chars();
            loop {
                let name = format!("-{}", letters.next()?);
                if letters.as_str().is_empty() || !is_switch(&name) || takes_value(&name) {
                    break (name, Some(letters.as_str()).filter(|value| !value.is_empty()));
                }
                self.flags.push((name, Word::literal("")));
            }
        };
        // A flag listed both ways has an optional value, which must be attached.
        let (value, rest) = match attached {
            None if is_switch(&name) => (Word::literal(""), rest),
            _ if !takes_value(&name) => return None,
            Some(text) => (Word { text: text.to_owned(), shape: word.shape }, rest),
            None => rest
                .split_first()
                .filter(|(value, _)| value.shape <= Shape::One)
                .map(|(value, rest)| (value.clone(), rest))?,
        };
        self.flags.push((name, value));
        Some(rest)
    }
}

/// The words after any literal flags that are `allowed` before a subcommand.
pub fn after_leading<'a>(mut words: &'a [Word], allowed: &str) -> &'a [Word] {
    while let Some(rest) = Arguments::default().take_flag(words, allowed)
        && words[..words.len() - rest.len()].iter().all(Word::is_literal)
    {
        words = rest;
    }
    words
}
