//! Finds cron or an RRULE at the start of typed text.

use crate::{Rule, Schedule, ScheduleError, Zone, crontab::Crontab, recurrence::Recurrence};

/// The schedule and the text after it. A DTSTART that names a zone wins over `zone`.
pub(crate) fn read<'t>(text: &'t str, zone: &Zone) -> Result<Option<(Schedule, &'t str)>, ScheduleError> {
    let text = unquoted(text);
    let mut zone = zone.clone();
    let (rule, rest) = if looks_like_rrule(text) {
        let is_part = |word: &&str| word.contains(['=', ':', ',']) || !word.contains(char::is_lowercase);
        let (rule, rest) = split(text, text.split_whitespace().take_while(is_part).count());
        zone = rule.parse::<Recurrence>()?.zone.unwrap_or(zone);
        (Rule::Rrule { text: rule.into() }, rest)
    } else {
        let text =
            unquoted(["cron:", "cron "].iter().find_map(|label| text.strip_prefix(label)).unwrap_or(text));
        let (fields, rest) = split(text, if text.starts_with('@') { 1 } else { 5 });
        let has_task = rest.split_whitespace().next().is_some_and(|word| word.contains(char::is_alphabetic));
        let (expression, rest) = match has_task && fields.parse::<Crontab>().is_ok() {
            true => (fields, rest),
            false if looks_like_cron(text) => (text, ""),
            false => return Ok(None),
        };
        (Rule::Cron { expression: expression.split_whitespace().collect::<Vec<_>>().join(" ") }, rest)
    };
    Ok(Some((Schedule { rules: vec![rule], zone, ends: None }, rest)))
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || "\"'`".contains(letter))
}

/// The first `count` words, and the rest.
fn split(text: &str, count: usize) -> (&str, &str) {
    let rest = (0..count)
        .fold(text, |rest, _| rest.trim_start_matches(|letter: char| !letter.is_whitespace()).trim_start());
    (unquoted(text[..text.len() - rest.len()].trim_end().trim_end_matches(':')), rest)
}

fn looks_like_rrule(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default().to_ascii_uppercase();
    first.contains("FREQ=")
        || ["RRULE:", "DTSTART:", "DTSTART;", "INTERVAL=", "BYDAY=", "BYHOUR="]
            .iter()
            .any(|name| first.starts_with(name))
}

/// One @name, or words that open like the minute and hour of a crontab line.
fn looks_like_cron(text: &str) -> bool {
    let numeric =
        |word: &str| word.chars().all(|letter| letter.is_ascii_digit() || "*/,-–?".contains(letter));
    match text.split_whitespace().take(8).collect::<Vec<_>>()[..] {
        [word] => {
            word.strip_prefix('@').is_some_and(|name| name.starts_with(char::is_alphabetic))
                || (numeric(word) && word.contains('*'))
        }
        ref words @ [_, _, _, _, _] if words.iter().filter(|word| numeric(word)).count() >= 4 => true,
        [minute, hour, ref rest @ ..] => {
            numeric(minute)
                && numeric(hour)
                && (rest.len() == 3 || rest.iter().take(3).any(|word| numeric(word)))
        }
        [] => false,
    }
}
