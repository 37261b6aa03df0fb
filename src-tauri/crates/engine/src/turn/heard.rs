//! Puts what an agent says and does into the transcript, with secrets masked.

use std::collections::HashMap;

use rota_agent::Event;
use rota_api::{EntryBody, PlanStep};
use rota_secrets::{Mask, MaskedStream};

use super::transcript::{Place, Stream};
use super::{ContextUse, LONGEST_SUMMARY, Transcript, summary, tool_call};

pub struct Heard {
    mask: Mask,
    /// Each holds back what could be the start of a secret.
    words: MaskedStream,
    thoughts: MaskedStream,
    last_message: String,
    /// Something else has happened since the last text, so more text is a new message.
    message_ended: bool,
    tools: HashMap<String, Place>,
    plan: Option<Place>,
    context: ContextUse,
    /// By tool call.
    output_bytes: HashMap<String, usize>,
}

impl Heard {
    pub fn new(mask: Mask, prompt: &str) -> Self {
        Self {
            words: mask.stream(),
            thoughts: mask.stream(),
            mask,
            last_message: String::new(),
            message_ended: false,
            tools: HashMap::new(),
            plan: None,
            context: ContextUse { tokens: None, bytes: prompt.len() },
            output_bytes: HashMap::new(),
        }
    }

    pub fn take_in(&mut self, event: Event, transcript: &mut Transcript) {
        match event {
            Event::Text(text) => {
                transcript.stream(Stream::Thought, &self.thoughts.finish());
                let text = self.words.push(&text);
                self.hear(&text, transcript);
            }
            Event::Thought(text) => transcript.stream(Stream::Thought, &self.thoughts.push(&text)),
            Event::Tool(call) => self.see(call, transcript),
            Event::Plan(steps) => {
                let steps = steps
                    .into_iter()
                    .map(|step| PlanStep { text: self.mask.apply(&step.text).into(), done: step.done });
                let body = EntryBody::Plan { steps: steps.collect() };
                match self.plan {
                    Some(place) => transcript.change(place, body),
                    None => self.plan = transcript.add_if_room(body),
                }
            }
            Event::Usage { context_used, .. } if context_used > 0 => self.context.tokens = Some(context_used),
            _ => {}
        }
    }

    pub fn end_message(&mut self, transcript: &mut Transcript) {
        transcript.stream(Stream::Thought, &self.thoughts.finish());
        let rest = self.words.finish();
        self.hear(&rest, transcript);
        self.message_ended = true;
    }

    /// Gives the last message.
    pub fn finish(mut self, transcript: &mut Transcript) -> (Option<String>, ContextUse) {
        self.end_message(transcript);
        self.context.bytes += self.output_bytes.values().sum::<usize>();
        (summary(&self.last_message), self.context)
    }

    fn see(&mut self, call: rota_agent::ToolCall, transcript: &mut Transcript) {
        let (id, is_mcp) = (call.id.clone(), call.mcp.is_some());
        self.output_bytes.insert(id.clone(), call.output.as_ref().map_or(0, String::len));
        let body = EntryBody::Tool { call: tool_call::shown(call, &self.mask) };
        if let Some(place) = self.tools.get(&id) {
            transcript.change(*place, body);
        } else {
            self.end_message(transcript);
            self.tools.extend(transcript.add_if_room(body).map(|place| (id, place)));
        }
        // A card that the call adds to the thread belongs after what was said before it.
        if is_mcp {
            transcript.flush();
        }
    }

    fn hear(&mut self, text: &str, transcript: &mut Transcript) {
        if !text.trim().is_empty() && std::mem::take(&mut self.message_ended) {
            self.last_message.clear();
        }
        if self.last_message.len() <= LONGEST_SUMMARY {
            self.last_message += text;
        }
        self.context.bytes += text.len();
        transcript.stream(Stream::Message, text);
    }
}
