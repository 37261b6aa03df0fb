//! Whether a message asks for an automation, and what the phrase reader makes of it. Pure.

use jiff::Timestamp;
use rota_schedule::{Reading, ScheduleError, Zone, read_answer, read_request};

use crate::store::threads::OpenQuestion;

const COMMANDS: [&str; 2] = ["/automation", "/create-automation"];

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
        if let Some(question) = question.filter(|_| !is_command(text)) {
            let reading = read_answer(&question.messages.join("\n"), text, &zone, now)?;
            return Ok(Some(Self { messages: [&question.messages[..], &[text.into()]].concat(), reading }));
        }
        let reading = match read_request(text, &zone, now) {
            reading if is_command(text) => Some(reading?),
            reading => reading.ok().filter(|reading| reading.asks_for_schedule),
        };
        Ok(reading.map(|reading| Self { messages: vec![text.into()], reading }))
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
