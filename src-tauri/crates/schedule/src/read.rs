//! Reads typed text into a schedule.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Schedule, ScheduleError, Zone,
    error::quoted,
    notation,
    phrase::{Request, answered},
};

const LONGEST: usize = 64 * 1024;
const COMMANDS: [&str; 2] = ["/automation", "/create-automation"];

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

/// Reads text that is only a schedule: cron, an RRULE or a phrase.
///
/// It refuses a rule that can never fire, and anything that a `Schedule` cannot hold.
pub fn read_schedule(text: &str, zone: &Zone, now: Timestamp) -> Result<Schedule, ScheduleError> {
    let reading = read(text.trim().trim_matches(['"', '\'', '`']), true, zone, now)?;
    let refuse = |why: &str, hint: &str| {
        Err(ScheduleError::new(format!("{} {why}", quoted(text.trim()))).with_hint(hint))
    };
    match reading {
        Reading { doubt: Some(Doubt::NoSchedule), .. } => refuse(
            "is not a schedule",
            "Use a phrase (every weekday at 9:00), cron (0 9 * * 1-5) or an RRULE (FREQ=DAILY;BYHOUR=9).",
        ),
        Reading { schedule: None, question, .. } => refuse(
            &format!("is not a clear schedule. {}", question.unwrap_or_default()),
            "Write the whole schedule again, with the answer in it.",
        ),
        Reading { task: Some(rest), .. } => refuse(
            &format!("has words that are no part of a schedule: {}", quoted(&rest)),
            "Leave them out, or move them to the prompt.",
        ),
        Reading { max_runs: Some(_), .. } => {
            refuse("has a number of runs", "Set that as the run limit (`max-runs`).")
        }
        Reading { stop_when: Some(_), .. } => {
            refuse("has a stop condition", "Set that as Stop when (`stop-when`).")
        }
        Reading { schedule: Some(schedule), .. } => Ok(schedule),
    }
}

/// Reads any request. Text that looks like cron or an RRULE and is invalid is an error.
pub fn read_request(text: &str, zone: &Zone, now: Timestamp) -> Result<Reading, ScheduleError> {
    let command = after_command(text);
    read(command.unwrap_or(text), command.is_some(), zone, now)
}

/// Reads a request, and any earlier answers on the lines after it, together with the newest answer.
pub fn read_answer(
    request: &str,
    answer: &str,
    zone: &Zone,
    now: Timestamp,
) -> Result<Reading, ScheduleError> {
    let (request, answer) = (bounded(after_command(request).unwrap_or(request))?, bounded(answer)?);
    if let Some(reading) = read_notation(&format!("{request}\n{answer}"), true, zone, now)? {
        return Ok(reading);
    }
    if let Some(reading) = read_notation(answer, true, zone, now)? {
        let asked = Request::parse(request, true).reading(zone, now)?;
        return Ok(Reading { task: asked.task.or(reading.task), stop_when: asked.stop_when, ..reading });
    }
    answered(request, answer, zone, now).reading(zone, now)
}

fn read(text: &str, commanded: bool, zone: &Zone, now: Timestamp) -> Result<Reading, ScheduleError> {
    let text = bounded(text)?;
    match read_notation(text, commanded, zone, now)? {
        Some(reading) => Ok(reading),
        None => Request::parse(text, commanded).reading(zone, now),
    }
}

fn read_notation(
    text: &str,
    commanded: bool,
    zone: &Zone,
    now: Timestamp,
) -> Result<Option<Reading>, ScheduleError> {
    let Some((schedule, rest)) = notation::read(text, zone)? else { return Ok(None) };
    schedule.validate(now)?;
    if Request::limits_schedule(rest) {
        return Err(ScheduleError::new("A zone, an end or a number of runs cannot follow cron or an RRULE")
            .with_hint("Say the whole schedule in words, or set those in the form."));
    }
    let Request { task, stop_when, .. } = Request::of_task(rest);
    Ok(Some(Reading {
        kind: ReadingKind::Schedule,
        schedule: Some(schedule),
        task,
        stop_when,
        asks_for_schedule: commanded,
        ..Reading::default()
    }))
}

fn bounded(text: &str) -> Result<&str, ScheduleError> {
    if text.len() > LONGEST {
        return Err(ScheduleError::new(format!("A request is read only up to {} KiB", LONGEST / 1024))
            .with_hint("Put a longer prompt in the form or in a file."));
    }
    Ok(text.trim_start_matches('\u{feff}').trim())
}

fn after_command(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let (word, rest) = text
        .split_at(text.find(|letter: char| letter.is_whitespace() || letter == ':').unwrap_or(text.len()));
    COMMANDS.iter().any(|command| word.eq_ignore_ascii_case(command)).then(|| rest.trim_start_matches(':'))
}
