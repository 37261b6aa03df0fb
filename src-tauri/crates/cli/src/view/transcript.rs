//! A transcript as text that only grows, although its entries are replaced as they change.

use std::collections::HashMap;

use anstream::adapter::strip_str;
use rota_api::{Card, Decision, Entry, EntryBody, EntryId, NoteLevel, ToolCall, ToolStatus};

use super::{indent, local_time, word};

#[derive(Default)]
pub struct Transcript {
    shown: HashMap<EntryId, (u32, String)>,
    last: Option<EntryId>,
    last_was_output: bool,
    in_mid_line: bool,
    settled: bool,
}

impl Transcript {
    /// From now on no entry is expected to change, so none is held back.
    pub fn settle(&mut self) {
        self.settled = true;
    }

    /// What to print for a new or changed entry.
    pub fn add(&mut self, entry: &Entry) -> String {
        // A call's title is a placeholder until it starts.
        let is_forming =
            matches!(&entry.body, EntryBody::Tool { call } if call.status == ToolStatus::Pending);
        let (revision, before) =
            self.shown.get(&entry.id).map_or((0, ""), |(revision, text)| (*revision, text));
        let text = render(entry);
        if (is_forming && !self.settled) || entry.revision < revision || text == before {
            return String::new();
        }

        let is_output = matches!(entry.body, EntryBody::Output { .. });
        let is_stream =
            is_output || matches!(entry.body, EntryBody::Message { .. } | EntryBody::Thought { .. });
        let is_last = self.last == Some(entry.id);
        let growth = text.strip_prefix(before).filter(|_| is_last || is_stream);
        let continues = growth.is_some() && (is_last || (is_output && self.last_was_output));
        let news = format!("{}{}", if continues { "" } else { self.end_line() }, growth.unwrap_or(&text));

        (self.last, self.last_was_output, self.in_mid_line) =
            (Some(entry.id), is_output, !news.ends_with('\n'));
        self.shown.insert(entry.id, (entry.revision, text));
        news
    }

    pub fn end_line(&mut self) -> &'static str {
        if std::mem::take(&mut self.in_mid_line) { "\n" } else { "" }
    }
}

fn render(entry: &Entry) -> String {
    match &entry.body {
        EntryBody::Prompt { text, header, .. } => {
            format!("[prompt]\n{}{}", indent(header.as_deref().unwrap_or_default()), indent(text))
        }
        EntryBody::FreshContext { reason, .. } => format!("[rota] Fresh context. {reason}\n"),
        EntryBody::Card { card, .. } => match card {
            Card::Question { text } => format!("[rota] {text}\n"),
            Card::Draft { definition, .. } => format!("[draft] {}\n", definition.name),
            Card::Created { automation } => format!("[created] See `rota show {automation}`.\n"),
            Card::Updated { automation } => format!("[updated] See `rota show {automation}`.\n"),
            Card::Proposed { automation, .. } => format!("[proposed] See `rota show {automation}`.\n"),
        },
        EntryBody::Message { text } => text.clone(),
        EntryBody::Thought { text } => format!("[thinking] {text}"),
        EntryBody::Output { text, .. } => strip_str(text).to_string(),
        EntryBody::Note { level: NoteLevel::Info, text } => format!("[rota] {text}\n"),
        EntryBody::Note { level, text } => format!("[rota] {}: {text}\n", word(level)),
        EntryBody::Plan { steps } => steps.iter().fold("[plan]\n".into(), |text, step| {
            format!("{text}  [{}] {}\n", if step.done { 'x' } else { ' ' }, step.text)
        }),
        EntryBody::Tool { call } => {
            let output = indent(&strip_str(call.output.as_deref().unwrap_or_default()).to_string());
            let failure = if call.status == ToolStatus::Failed { "  (failed)\n" } else { "" };
            format!("[{}] {}{output}{failure}", word(call.kind), describe(call))
        }
        EntryBody::Approval { call, deadline, decision, ground, .. } => {
            let run = entry.run_id.as_ref().map(ToString::to_string).unwrap_or_default();
            let state = match decision {
                None => format!(
                    "Answer by {} with `rota approve {run}` or `rota deny {run}`.",
                    deadline.map(local_time).unwrap_or_default()
                ),
                Some(Decision::Allowed) => "Allowed.".into(),
                Some(Decision::Denied) => "Denied.".into(),
                Some(Decision::Expired) => "Refused.".into(),
                Some(Decision::Withdrawn) => "Withdrawn.".into(),
            };
            let ground = ground.as_ref().map(|ground| match ground.by {
                rota_api::Decider::Judge => format!(" The judge: {}", ground.why),
                _ => format!(" {}", ground.why),
            });
            format!("[approval] {}  {state}{}\n", describe(call), ground.unwrap_or_default())
        }
    }
}

fn describe(call: &ToolCall) -> String {
    let details = call.command.iter().chain(&call.paths).filter(|detail| !call.title.contains(*detail));
    details.fold(format!("{}\n", call.title), |text, detail| text + &indent(detail))
}

#[cfg(test)]
mod tests {
    use rota_api::OutputSource;

    use super::*;

    fn printed(entries: impl IntoIterator<Item = (i64, u32, EntryBody)>) -> String {
        let mut transcript = Transcript::default();
        let at = jiff::Timestamp::UNIX_EPOCH;
        let entry = |(id, revision, body)| Entry {
            id: EntryId(id),
            run_id: None,
            thread_id: None,
            at,
            revision,
            body,
        };
        entries.into_iter().map(|parts| transcript.add(&entry(parts))).collect()
    }

    fn message(text: &str) -> EntryBody {
        EntryBody::Message { text: text.into() }
    }

    fn output(text: &str) -> EntryBody {
        EntryBody::Output { source: OutputSource::Script, text: text.into() }
    }

    #[test]
    fn a_growing_message_is_printed_once_whatever_the_order_of_its_copies() {
        let copies = [(1, 0, message("Hel")), (1, 2, message("Hello you")), (1, 1, message("Hello"))];
        assert_eq!(printed(copies), "Hello you");
    }

    #[test]
    fn pieces_of_output_join_and_other_entries_start_a_line() {
        let entries = [(1, 0, output("a")), (2, 0, output("\x1b[31mb")), (3, 0, message("c"))];
        assert_eq!(printed(entries), "ab\nc");
    }
}
