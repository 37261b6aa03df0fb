//! An agent's turn: its events go to the transcript, and its requests to a person.

use std::collections::HashMap;
use std::time::Duration;

use rota_agent::{Event, Session, SessionRequest};
use rota_api::{EntryBody, PlanStep};
use tokio::time::Instant;

use super::approvals::Approvals;
use super::transcript::{Place, Stream};
use super::watchdog::Watchdog;
use super::{ContextUse, Ending, Report, Transcript, Turn, summary, tool_call};
use crate::{agents, clock};

impl Turn<'_> {
    pub async fn open(&mut self, agent: &str, request: SessionRequest) -> Result<Session, Ending> {
        self.transcript.flush();
        let agent = agents::find(self.core, agent).await??;
        Ok(self.control.unless_interrupted(Session::open(&self.core.launcher, &agent, request)).await??)
    }

    /// The caller closes the session, which also stops an agent that was cut short.
    pub async fn converse(&mut self, session: &mut Session, prompt: &str, timeout: Duration) -> Report {
        let stall = clock::minutes(self.settings.stall_minutes);
        let mut watchdog = Watchdog::new(timeout, Some(stall), Instant::now());
        let mut approvals = Approvals::new(clock::minutes(self.settings.approval_minutes));
        let mut heard = Heard::default();
        session.prompt(prompt);
        let ending = loop {
            watchdog.hold(approvals.any_waits(), Instant::now());
            // The agent comes last, so that a flood of its events cannot hold up the rest.
            tokio::select! {
                biased;
                why = self.control.interrupted() => break why.into(),
                ending = watchdog.alarm() => break ending,
                () = approvals.deadline() => break approvals.expire(&mut self.transcript),
                answer = self.control.next_answer() => approvals.answer(answer, &mut self.transcript),
                () = self.transcript.flush_due() => self.transcript.flush(),
                event = session.next() => {
                    watchdog.note_activity(Instant::now());
                    if let Some(ending) = heard.take_in(event, &mut approvals, &mut self.transcript) {
                        break ending;
                    }
                }
            }
        };
        let (refused, last_refusal) = approvals.close(&mut self.transcript);
        self.transcript.flush();
        Report {
            ending,
            summary: summary(&heard.last_message),
            refused,
            last_refusal,
            statement: None,
            context: ContextUse {
                tokens: heard.context_tokens,
                bytes: prompt.len() + heard.text_bytes + heard.output_bytes.values().sum::<usize>(),
            },
            cost_usd: heard.cost_usd,
            tokens: heard.tokens,
        }
    }
}

#[derive(Default)]
struct Heard {
    last_message: String,
    /// Something else has happened since the last text, so more text is a new message.
    message_ended: bool,
    tools: HashMap<String, Place>,
    plan: Option<Place>,
    context_tokens: Option<u64>,
    text_bytes: usize,
    /// By tool call.
    output_bytes: HashMap<String, usize>,
    cost_usd: Option<f64>,
    tokens: Option<u64>,
}

impl Heard {
    fn take_in(
        &mut self,
        event: Event,
        approvals: &mut Approvals,
        transcript: &mut Transcript,
    ) -> Option<Ending> {
        match event {
            Event::Text(text) => self.hear(&text, transcript),
            Event::Thought(text) => transcript.stream(Stream::Thought, &text),
            Event::Tool(call) => {
                let is_mcp = call.mcp.is_some();
                self.output_bytes.insert(call.id.clone(), call.output.as_ref().map_or(0, String::len));
                let (id, body) = (call.id.clone(), EntryBody::Tool { call: tool_call::shown(call) });
                if let Some(place) = self.tools.get(&id) {
                    transcript.change(*place, body);
                } else {
                    self.message_ended = true;
                    self.tools.extend(transcript.add_if_room(body).map(|place| (id, place)));
                }
                // A card that the call adds to the thread belongs after what was said before it.
                if is_mcp {
                    transcript.flush();
                }
            }
            Event::Plan(steps) => {
                let steps = steps.into_iter().map(|step| PlanStep { text: step.text, done: step.done });
                let body = EntryBody::Plan { steps: steps.collect() };
                match self.plan {
                    Some(place) => transcript.change(place, body),
                    None => self.plan = transcript.add_if_room(body),
                }
            }
            Event::Usage { context_used, cost_usd, .. } => {
                self.cost_usd = cost_usd.or(self.cost_usd);
                self.context_tokens = Some(context_used).filter(|used| *used > 0).or(self.context_tokens);
            }
            Event::Permission(request) => {
                self.message_ended = true;
                approvals.ask(request, transcript);
            }
            Event::Ended(end) => {
                self.tokens = end.tokens;
                return Some(Ending::Agent(end.result));
            }
        }
        None
    }

    fn hear(&mut self, text: &str, transcript: &mut Transcript) {
        if !text.trim().is_empty() && std::mem::take(&mut self.message_ended) {
            self.last_message.clear();
        }
        if self.last_message.len() <= super::LONGEST_SUMMARY {
            self.last_message += text;
        }
        self.text_bytes += text.len();
        transcript.stream(Stream::Message, text);
    }
}
