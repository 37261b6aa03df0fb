//! Whether a message asks for an automation, and what the phrase reader makes of it. Pure.

use jiff::Timestamp;
use rota_schedule::{Doubt, Reading, ScheduleError, Zone, read_answer, read_request};

use crate::store::threads::OpenQuestion;

const COMMANDS: [&str; 2] = ["/automation", "/create-automation"];

const WITHDRAWALS: [&str; 9] =
    ["cancel", "never mind", "nevermind", "nvm", "forget it", "stop", "no", "nothing", "skip"];

pub struct Request {
    /// The request, then each answer to a question about it.
    pub messages: Vec<String>,
    pub reading: Reading,
}

impl Request {
    /// `None` for chat. A command that cannot be a schedule is an error, and the person keeps their text.
    pub fn read(
        text: &str,
        question: Option<&OpenQuestion>,
        now: Timestamp,
    ) -> Result<Option<Self>, ScheduleError> {
        let zone = Zone::system();

        let reading = match read_request(text, &zone, now) {
            reading if is_command(text) => Some(reading?),
            reading => reading.ok().filter(|reading| reading.asks_for_schedule),
        };
        let is_whole =
            reading.as_ref().is_some_and(|reading| reading.schedule.is_some() && reading.task.is_some());
        match question.filter(|_| !is_command(text) && !is_whole) {
            Some(question) => Self::answer(&question.messages, text, &zone, now),
            None => Ok(reading.map(|reading| Self { messages: vec![text.into()], reading })),
        }
    }

    /// `None` if the person has moved on: the message then goes to the agent, and the question is closed.
    fn answer(
        earlier: &[String],
        text: &str,
        zone: &Zone,
        now: Timestamp,
    ) -> Result<Option<Self>, ScheduleError> {
        if WITHDRAWALS.contains(&text.trim().trim_end_matches(['.', '!']).to_lowercase().as_str()) {
            return Ok(None);
        }
        let before = match earlier {
            [rest @ .., last] if !rest.is_empty() => read_answer(&rest.join("\n"), last, zone, now)?,
            _ => read_request(&earlier.concat(), zone, now)?,
        };
        let mut reading = read_answer(&earlier.join("\n"), text, zone, now)?;
        let adds_to_task = before.task.is_some() && reading.task != before.task;
        let is_no_help = reading.schedule.is_none() && (adds_to_task || reading == before);
        // Only the agent can tell whether an answer in another language helps.
        if is_no_help && before.doubt != Some(Doubt::Unreadable) {
            return Ok(None);
        }
        if adds_to_task || (before.task.is_none() && text.trim_end().ends_with('?')) {
            reading.assumptions.push("Your last message is taken as part of the task.".into());
        }
        Ok(Some(Self { messages: [earlier, &[text.into()]].concat(), reading }))
    }

    /// The request, if the person may have meant it as chat.
    pub fn plain_message(&self) -> Option<String> {
        self.messages.first().filter(|text| !is_command(text)).cloned()
    }
}

fn after_command(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let (word, rest) = text.split_at(text.find([' ', '\t', '\n', '\u{a0}', ':']).unwrap_or(text.len()));
    COMMANDS
        .iter()
        .any(|command| word.eq_ignore_ascii_case(command))
        .then(|| rest.trim_start_matches(':').trim())
}

fn is_command(text: &str) -> bool {
    after_command(text).is_some()
}

/// The text after its command, if there is any.
pub fn without_command(text: &str) -> &str {
    after_command(text).filter(|rest| !rest.is_empty()).unwrap_or(text)
}
