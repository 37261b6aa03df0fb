//! Programs that run other programs.

use super::{Shape, Word, variables};

const SYSTEM_FOLDERS: [&str; 4] = ["/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/"];
const SHELLS: [&str; 4] = ["bash", "sh", "zsh", "dash"];
/// These, like shells, may take a command as one string or from their input.
const TAKE_TEXT: &str = "eval fish flock ksh npx parallel script ssh su trap watch";
const TAKE_WORDS: &str = "builtin busybox caffeinate chroot command coproc doas env exec find ionice nice noglob nohup \
                          setsid stdbuf strace sudo taskset time timeout unshare xargs";
/// Launchers of launchers are seen through this many times.
const MAX_LAYERS: usize = 8;

/// The command behind `env`, `timeout` and `xargs` in their simple forms, without a system folder.
pub fn unwrap(mut words: Vec<Word>) -> Vec<Word> {
    for _ in 0..MAX_LAYERS {
        let Some(program) = words.first_mut().filter(|word| word.is_literal()) else { break };
        if SYSTEM_FOLDERS.iter().any(|folder| program.text.strip_prefix(folder) == Some(program.base_name()))
        {
            *program = Word::literal(program.base_name());
        }
        let inner = match (&*words[0].text, &words[1..]) {
            ("env", rest) => {
                Some(rest.iter().skip_while(|word| variables::is_harmless_setting(word)).cloned().collect())
            }
            ("timeout", [limit, rest @ ..]) if limit.is_literal() && !limit.may_be_flag() => {
                Some(rest.to_vec())
            }
            ("xargs", rest) => behind_xargs(rest),
            _ => None,
        };
        match inner.filter(|inner| inner.first().is_some_and(|word| word.is_literal() && !word.may_be_flag()))
        {
            Some(inner) => words = inner,
            None => break,
        }
    }
    words
}

fn behind_xargs(mut words: &[Word]) -> Option<Vec<Word>> {
    let mut placeholder = None;
    while let [flag, rest @ ..] = words
        && flag.may_be_flag()
    {
        words = rest;
        let (name, mut value) = flag.text.split_at_checked(2).filter(|_| flag.is_literal())?;
        if matches!(name, "-0" | "-r") && value.is_empty() {
            continue;
        }
        if value.is_empty() {
            let (next, rest) = words.split_first().filter(|(next, _)| next.is_literal())?;
            (value, words) = (&next.text, rest);
        }
        match name {
            "-I" => placeholder = Some(value),
            // After -I, a count may switch it off again.
            "-n" | "-L" if placeholder.is_none() => {}
            "-P" => {}
            _ => return None,
        }
    }
    let Some(placeholder) = placeholder else {
        return Some([words, &[Word::unknown(Shape::Many)]].concat());
    };
    let fill = |word: &Word| match word.text.split_once(placeholder) {
        _ if !word.is_literal() => Word::unknown(word.shape.max(Shape::One)),
        Some((start, _)) => Word { text: start.to_owned(), shape: Shape::One },
        None => word.clone(),
    };
    Some(words.iter().map(fill).collect())
}

/// The script of `bash -c SCRIPT` and its like.
pub fn shell_source(words: &[Word]) -> Option<&str> {
    let [shell, flags @ .., last_flag, source] = words else { return None };
    let is_plain = SHELLS.iter().any(|name| shell.is(name))
        && flags.iter().all(|flag| flag.is("-l") || flag.is("-e"))
        && ["-c", "-lc", "-ec"].iter().any(|flag| last_flag.is(flag));
    (is_plain && source.is_literal() && !source.text.starts_with(['-', '+'])).then_some(&source.text)
}

pub fn is_launcher(word: &Word) -> bool {
    takes_text(word) || TAKE_WORDS.split(' ').any(|name| name == word.base_name())
}

fn takes_text(word: &Word) -> bool {
    TAKE_TEXT.split(' ').chain(SHELLS).any(|name| name == word.base_name())
}

/// Where a program's name may stand: first after any variables and, behind a launcher, anywhere.
pub fn program_positions(words: &[Word]) -> impl Iterator<Item = usize> {
    let first = words.iter().take_while(|word| word.text.contains('=')).count();
    let launches = words.get(first).is_some_and(|word| match word.base_name() {
        "find" => words.iter().any(|word| word.text.starts_with("-exec") || word.text.starts_with("-ok")),
        "command" => !words.get(first + 1).is_some_and(|flag| flag.is("-v")),
        _ => is_launcher(word),
    });
    first..if launches { words.len() } else { words.len().min(first + 1) }
}

pub fn runs_text(words: &[Word]) -> bool {
    program_positions(words).any(|at| takes_text(&words[at]) || words[at].base_name() == "env")
}
