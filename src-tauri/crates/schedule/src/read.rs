//! Reads typed text into a schedule.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Rule, Schedule, ScheduleError, Span, Unit, Zone, error::quoted, recurrence::Recurrence};

/// What a request turned out to hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Reading {
    pub kind: ReadingKind,
    pub schedule: Option<Schedule>,
    pub task: Option<String>,
    pub max_runs: Option<u32>,
    pub stop_when: Option<String>,
    pub question: Option<String>,
    /// Why there is a question.
    pub doubt: Option<Doubt>,
    /// What was filled in because the text left it open, each as a sentence.
    pub assumptions: Vec<String>,
    /// Whether a plain chat message with this text clearly asks for something to be scheduled.
    pub asks_for_schedule: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    NoSchedule,
    Ambiguous,
    /// Beyond the grammar, as another language is.
    Unreadable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ReadingKind {
    Schedule,
    Question,
    #[default]
    None,
}

/// Reads text that is only a schedule: cron, an RRULE, or `every N units`.
///
/// It refuses a rule that can never fire. A DTSTART that names a zone wins over `zone`.
pub fn read_schedule(text: &str, zone: &Zone, now: Timestamp) -> Result<Schedule, ScheduleError> {
    read_request(text, zone, now)?.schedule.ok_or_else(|| {
        ScheduleError::new(format!("{} is not a schedule", quoted(text.trim()))).with_hint(
            "Use cron (0 9 * * 1-5), an RRULE (FREQ=DAILY;BYHOUR=9) or an interval (every 30 minutes).",
        )
    })
}

/// Reads any request. Text that looks like cron or an RRULE and is invalid is an error.
pub fn read_request(text: &str, zone: &Zone, now: Timestamp) -> Result<Reading, ScheduleError> {
    let text = text.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\"'`".contains(letter));
    let mut zone = zone.clone();
    let rule = if looks_like_rrule(text) {
        zone = text.parse::<Recurrence>()?.zone.unwrap_or(zone);
        Rule::Rrule { text: text.into() }
    } else if looks_like_cron(text) {
        Rule::Cron { expression: text.split_whitespace().collect::<Vec<_>>().join(" ") }
    } else if let Some(rule) = read_interval(text) {
        rule
    } else {
        return Ok(Reading::default());
    };
    let schedule = Schedule { rules: vec![rule], zone, ends: None };
    schedule.validate(now)?;
    Ok(Reading { kind: ReadingKind::Schedule, schedule: Some(schedule), ..Reading::default() })
}

/// Reads a request together with the answer to the question that it raised.
pub fn read_answer(
    request: &str,
    answer: &str,
    zone: &Zone,
    now: Timestamp,
) -> Result<Reading, ScheduleError> {
    read_request(&format!("{request}\n{answer}"), zone, now)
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
        [word] => word.starts_with('@') || (numeric(word) && word.contains('*')),
        ref words @ [_, _, _, _, _] if words.iter().filter(|word| numeric(word)).count() >= 4 => true,
        [minute, hour, ref rest @ ..] => {
            numeric(minute)
                && numeric(hour)
                && (rest.len() == 3 || rest.iter().take(3).any(|word| numeric(word)))
        }
        [] => false,
    }
}

fn read_interval(text: &str) -> Option<Rule> {
    let (every, length) = text.split_once(char::is_whitespace)?;
    if !every.eq_ignore_ascii_case("every") || length.contains(':') {
        return None;
    }
    let length = length.parse::<Span>().ok()?.duration();
    let seconds = if length.subsec_nanos() == 0 { length.as_secs() as i64 } else { return None };
    let units = [Unit::Days, Unit::Hours, Unit::Minutes, Unit::Seconds];
    let unit = units.into_iter().find(|unit| seconds % unit.seconds() == 0)?;
    Some(Rule::Every { count: u32::try_from(seconds / unit.seconds()).ok()?, unit, window: None })
}
