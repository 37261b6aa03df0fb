//! Which variables a command may set without changing what its programs do.

use super::Word;

/// Names in capitals may be exported already, so only these usual ones count as a script's own.
const SCRATCH: &str = "AUTHOR BASE BRANCH COUNT CUTOFF DATE DIR END FILE FILES ID ISSUE LIMIT N NOW NUM NUMBER \
                       OWNER PR PRS REPO SHA SINCE START TAG TODAY UNTIL YESTERDAY";
/// Small-letter names that zsh or common programs obey.
const OBEYED_ENDINGS: [&str; 6] = ["path", "_proxy", "histchars", "options", "commands", "functions"];
const HARMLESS: &str = "AWS_DEFAULT_REGION AWS_REGION CLICOLOR COLUMNS GH_NO_UPDATE_NOTIFIER GH_PROMPT_DISABLED \
                        GIT_OPTIONAL_LOCKS LANG LC_ALL NO_COLOR TERM TZ";
const PAGERS: [&str; 4] = ["PAGER", "GIT_PAGER", "GH_PAGER", "AWS_PAGER"];

pub fn is_scratch(name: &str) -> bool {
    let is_small = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    let is_obeyed = name.starts_with("npm_") || OBEYED_ENDINGS.iter().any(|ending| name.ends_with(ending));
    is_small && !is_obeyed || SCRATCH.split(' ').any(|scratch| scratch == name)
}

pub fn setting(name: &str, value: &Word) -> Word {
    let mut word = Word::literal(&format!("{name}="));
    word.append(value);
    word
}

/// Whether `NAME=value` before a command changes only how its output looks.
pub fn is_harmless_setting(word: &Word) -> bool {
    let Some((name, value)) = word.text.split_once('=').filter(|_| word.is_literal()) else { return false };
    match name {
        "IFS" => value.is_empty(),
        _ if PAGERS.contains(&name) => matches!(value, "" | "cat"),
        _ => HARMLESS.split(' ').any(|harmless| harmless == name) && !value.starts_with(['/', ':', '.']),
    }
}
